use std::path::Path;
use std::sync::Arc;

use kubemodel_files::Walk;

use crate::folder;

fn names(walk: &Walk) -> Vec<String> {
    let files = walk.files().unwrap();
    let name = |path: &Path| path.to_string_lossy().replace('\\', "/");
    files.map(|file| name(&file.relative_path())).collect()
}

#[test]
fn options_choose_the_files() {
    let paths = [
        ".git/a.yaml",
        ".h/b.yaml",
        "c.YML",
        "d.go",
        "e/f.json",
        "g.yaml",
    ];
    let mut files = paths.map(|path| (path, "")).to_vec();
    files.push((".gitignore", "g.yaml"));
    let folder = folder(&files);
    let with = |change: fn(&mut Walk)| {
        let mut walk = Walk::new([folder.path()]);
        change(&mut walk);
        names(&walk).join(" ")
    };
    assert_eq!(with(|_| ()), ".h/b.yaml c.YML e/f.json");
    assert_eq!(with(|it| it.hidden = false), "c.YML e/f.json");
    assert_eq!(
        with(|it| it.gitignore = false),
        ".h/b.yaml c.YML e/f.json g.yaml"
    );
    assert_eq!(with(|it| it.extensions = &["go"]), "d.go");
    assert_eq!(
        with(|it| it.exclude = vec!["./e".into()]),
        ".h/b.yaml c.YML"
    );
    assert_eq!(
        with(|it| it.leave_out_folder = Some(Arc::new(|path| path.ends_with("e")))),
        ".h/b.yaml c.YML"
    );
}

#[test]
fn a_missing_path_is_an_error_or_a_file() {
    let mut walk = Walk::new(["no-such-file"]);
    let error = walk.files().err().unwrap().to_string();
    assert!(error.starts_with("cannot read no-such-file: "), "{error}");
    walk.paths_must_exist = false;
    assert_eq!(names(&walk), ["no-such-file"]);
}

#[cfg(unix)]
mod links {
    use super::*;

    fn found(files: &[&str], links: &[(&str, &str)], change: fn(&mut Walk)) -> String {
        let folder = folder(&files.iter().map(|path| (*path, "")).collect::<Vec<_>>());
        let repo = folder.path().join("repo");
        std::fs::create_dir_all(&repo).unwrap();
        for (link, target) in links {
            std::os::unix::fs::symlink(target, repo.join(link)).unwrap();
        }
        let mut walk = Walk::new([repo]);
        change(&mut walk);
        names(&walk).join(" ")
    }

    #[test]
    fn every_file_behind_overlapping_links_is_found_once() {
        let files = ["shared/x.yaml", "shared/sub/y.yaml"];
        let with = |a, b| found(&files, &[("a", a), ("b", b)], |_| ());
        assert_eq!(with("../shared/sub", "../shared"), "a/y.yaml b/x.yaml");
        assert_eq!(with("../shared", "../shared/sub"), "a/sub/y.yaml a/x.yaml");
        assert_eq!(with("../shared/sub", ".."), "a/y.yaml");
        assert_eq!(with(".", "../repo"), "");
    }

    #[test]
    fn a_file_has_its_own_path_unless_that_is_left_out() {
        let (files, links) = (["repo/z/x.yaml"], [("a", "z"), ("b", "z")]);
        assert_eq!(found(&files, &links, |_| ()), "z/x.yaml");
        assert_eq!(
            found(&files, &links, |it| it.exclude = vec!["z".into()]),
            "a/x.yaml"
        );
    }

    #[test]
    fn links_to_folders_can_be_turned_off() {
        let links = [("a", "../shared"), ("b.yaml", "../shared/x.yaml")];
        assert_eq!(
            found(&["shared/x.yaml"], &links, |it| it.follow_links = false),
            "b.yaml"
        );
    }

    #[test]
    fn a_dead_link_is_found_only_if_a_file_of_its_name_would_be() {
        let links = [(".#a.yaml", "none"), ("b.yaml", "none"), ("c", "none")];
        assert_eq!(found(&[], &links, |it| it.hidden = false), "b.yaml");
    }
}
