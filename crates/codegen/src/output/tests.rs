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
