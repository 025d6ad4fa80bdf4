use super::ledger::digest;
use super::*;

fn files(entries: &[(&str, &str)]) -> Files {
    entries
        .iter()
        .map(|&(name, text)| (name.into(), text.into()))
        .collect()
}

fn write(folder: &Path, entries: &[(&str, &str)]) -> Result<Changes, Error> {
    Folder::open(folder, "test")?.write(&files(entries))
}

#[test]
fn writes_what_changed_and_removes_only_its_own_stale_files() {
    let out = tempfile::tempdir().unwrap();
    let out = out.path();
    write(
        out,
        &[("a", "1"), ("b", "1"), ("old/c", "1"), ("adopted", "1")],
    )
    .unwrap();
    fs::write(out.join("mine"), "mine").unwrap();
    fs::write(out.join("adopted"), "mine now").unwrap();

    let changes = write(out, &[("a", "1"), ("b", "2")]).unwrap();
    assert_eq!(changes.written(), [Path::new("b")]);
    assert_eq!(changes.removed(), [Path::new("old/c")]);
    assert!(!out.join("old").exists() && out.join("mine").exists() && out.join("adopted").exists());
    assert!(write(out, &[("a", "1"), ("b", "2")]).unwrap().is_empty());
}

#[test]
fn a_file_in_the_way_stops_everything() {
    let out = tempfile::tempdir().unwrap();
    fs::write(out.path().join("z"), "mine").unwrap();
    let error = write(out.path(), &[("a/b", "1"), ("z", "1")]).unwrap_err();
    assert!(
        error.to_string().contains("kubemodel did not write it"),
        "{error}"
    );
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 1);
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let out = tempfile::tempdir().unwrap();
    let too_long = format!("b/{}", "x".repeat(300));
    assert!(write(&out.path().join("new"), &[("a/b", "1"), (&too_long, "1")]).is_err());
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 0);
}

#[test]
fn comparing_writes_nothing() {
    let out = tempfile::tempdir().unwrap();
    let changes = Folder::open(out.path(), "test")
        .unwrap()
        .compare(&files(&[("a", "1")]));
    assert_eq!(changes.unwrap().written(), [Path::new("a")]);
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 0);
}

#[test]
fn no_path_leads_out_of_the_folder() {
    let top = tempfile::tempdir().unwrap();
    let out = top.path().join("out");
    for name in ["../a", "/a", "a/../../b", "a\\b", "c:a", "a//b"] {
        assert!(write(&out, &[(name, "1")]).is_err(), "{name}");
    }
    fs::create_dir(&out).unwrap();
    fs::write(top.path().join("kept"), "1").unwrap();
    fs::write(
        out.join(".kubemodel-test"),
        format!("{:x} ../kept\n", digest(b"1")),
    )
    .unwrap();
    write(&out, &[("a", "1")]).unwrap();
    assert!(top.path().join("kept").exists());

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(top.path(), out.join("link")).unwrap();
        assert!(write(&out, &[("link/a", "1")]).is_err());
    }
}

/// Every file below `folder`, with its text.
fn contents(folder: &Path) -> Files {
    let mut found = Files::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.insert(format!("{name}/"), String::new());
            let inner = contents(&entry.path()).into_iter();
            found.extend(inner.map(|(path, text)| (format!("{name}/{path}"), text)));
        } else {
            found.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    found
}

#[test]
fn a_failure_halfway_undoes_the_changes_before_it() {
    let out = tempfile::tempdir().unwrap();
    write(out.path(), &[("a", "1"), ("old/b", "1")]).unwrap();
    let before = contents(out.path());
    // The folder `z` does not exist, so the name fails only when the file is moved there.
    let too_long = format!("z/{}", "x".repeat(300));
    let error = write(out.path(), &[("a", "2"), ("new/c", "1"), (&too_long, "1")]).unwrap_err();
    assert!(error.to_string().starts_with("cannot write"), "{error}");
    assert_eq!(contents(out.path()), before);
}

#[test]
fn concurrent_runs_leave_the_output_of_one_of_them() {
    let top = tempfile::tempdir().unwrap();
    let outputs = ["1", "2", "3", "4"].map(|it| [("shared/a", it), ("shared/b", it), (it, it)]);
    let whole = outputs.map(|entries| {
        let folder = top.path().join(entries[0].1);
        write(&folder, &entries).unwrap();
        contents(&folder)
    });
    for round in 0..30 {
        let out = &top.path().join(format!("round/{round}"));
        std::thread::scope(|scope| {
            for entries in &outputs {
                scope.spawn(move || write(out, entries).unwrap());
            }
        });
        assert!(whole.contains(&contents(out)), "{:?}", contents(out));
    }
}

#[test]
fn the_next_run_cleans_up_after_a_killed_one() {
    let out = tempfile::tempdir().unwrap();
    write(out.path(), &[("sub/a", "1")]).unwrap();
    let clean = contents(out.path());
    let interrupted = Ledger::of(&files(&[("sub/a", "1"), ("gone/b", "old")]))
        .union(&Ledger::of(&files(&[("gone/b", "new")])));
    for leftovers in [
        &[(".kubemodel-tmp/lock", ""), (".kubemodel-tmp/0.new", "1")][..],
        &[("sub/other.kubemodel-draft", "1")],
        &[
            ("gone/b", "old"),
            (".kubemodel-test", &interrupted.to_text()),
        ],
    ] {
        for (name, text) in leftovers {
            let path = out.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        write(out.path(), &[("sub/a", "1")]).unwrap();
        assert_eq!(contents(out.path()), clean);
    }
}

#[test]
fn a_lost_ledger_stops_only_at_files_that_do_not_show_that_they_are_ours() {
    let out = tempfile::tempdir().unwrap();
    let marked = |version: u8| {
        files(&[
            ("mod.rs", &format!("// generated by kubemodel\n{version}")),
            (
                "a.schema.json",
                &format!("{{\"x-kubemodel-kind\":{version}}}"),
            ),
            (
                "package.json",
                &format!("{{\n{version}\n\"generated by kubemodel\"\n}}"),
            ),
        ])
    };
    let folder = Folder::open(out.path(), "test").unwrap();
    let ledger = out.path().join(".kubemodel-test");
    folder.write(&marked(1)).unwrap();
    fs::remove_file(&ledger).unwrap();
    assert_eq!(folder.write(&marked(2)).unwrap().written().len(), 3);

    write(out.path(), &[("plain", "1")]).unwrap();
    fs::remove_file(&ledger).unwrap();
    let error = write(out.path(), &[("plain", "2")])
        .unwrap_err()
        .to_string();
    assert!(error.contains(".kubemodel-test is missing"), "{error}");
    assert!(error.contains("delete it and run again"), "{error}");
}

#[test]
fn paths_that_would_be_one_file_are_refused() {
    let out = tempfile::tempdir().unwrap();
    for names in [["a/Widget.js", "a/widget.js"], ["A/b", "a/b"], ["A", "a/b"]] {
        let error = write(out.path(), &names.map(|name| (name, "1"))).unwrap_err();
        assert!(
            error.to_string().starts_with("will not write both"),
            "{error}"
        );
    }
    write(out.path(), &[("Widget.js", "1")]).unwrap();
    write(out.path(), &[("widget.js", "1")]).unwrap();
    assert!(
        contents(out.path())
            .keys()
            .eq([".kubemodel-test", "widget.js"])
    );
}
