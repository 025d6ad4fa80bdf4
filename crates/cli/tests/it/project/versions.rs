//! Packages at versions other than the catalog's.

use super::fixtures::{COMMIT, CRDS, archive, archive_path, crd, object, widget_archive};
use super::sandbox::Sandbox;

#[test]
fn the_globs_find_the_crds_of_an_archive() {
    let sandbox = Sandbox::new();
    let files: [(&str, &[u8]); 4] = [
        ("widget.yaml", &crd("Widget", 5)),
        ("kustomization.yaml", b"resources: [widget.yaml]"),
        ("deeper/gadget.yaml", &crd("Gadget", 5)),
        ("../../../../../../escape.yaml", &crd("Escape", 5)),
    ];
    sandbox
        .mirror
        .serve(&archive_path("release/9"), archive(Some(COMMIT), &files));
    sandbox.expect("add keda@release/9", 0, "1 kind");
    let lock = sandbox.read("kubemodel.lock");
    assert!(lock.contains(&format!("commit = \"{COMMIT}\"")), "{lock}");
    assert_eq!(lock.matches(".yaml\" = \"sha256:").count(), 1, "{lock}");
    assert!(
        !sandbox
            .files()
            .keys()
            .any(|path| path.ends_with("escape.yaml"))
    );
}

#[test]
fn crds_that_have_moved_are_searched_for_and_then_locked() {
    let sandbox = Sandbox::new();
    let ours = String::from_utf8(crd("Widget", 5)).unwrap();
    let ours = ours.replace("example.com", "keda.sh");
    let files: [(&str, &[u8]); 2] = [
        ("moved/widget.yaml", ours.as_bytes()),
        ("moved/gadget.yaml", &crd("Gadget", 5)),
    ];
    let mirror = &sandbox.mirror;
    mirror.serve(&archive_path("v1.0.0"), archive(Some(COMMIT), &files));
    let said = sandbox.expect("add keda@v1.0.0", 0, "1 kind\n");
    assert!(
        said.contains("searched for") && said.contains("moved/widget.yaml"),
        "{said}"
    );
    sandbox.empty_cache();
    let object = object("Widget", 7).replace("example.com", "keda.sh");
    sandbox.write("a.yaml", object);
    sandbox.expect("validate a.yaml", 1, "spec.size");
}

#[test]
fn a_locked_version_comes_by_commit_or_else_from_its_archive() {
    let sandbox = Sandbox::new();
    sandbox
        .mirror
        .serve(&archive_path("main"), widget_archive(5));
    sandbox.expect("add keda@main", 0, "");
    sandbox.empty_cache();
    sandbox.expect("generate", 0, "written");

    sandbox.empty_cache();
    sandbox
        .mirror
        .serve(&archive_path("main"), widget_archive(6));
    sandbox.expect("generate --check", 2, "404");
    let file = format!("kedacore/keda/{COMMIT}/{CRDS}/widget.yaml");
    sandbox.mirror.serve(&file, crd("Widget", 5));
    sandbox.mirror.take_requests();
    sandbox.expect("generate --check", 0, "up to date");
    assert_eq!(sandbox.mirror.take_requests(), [format!("/{file}")]);
}

#[test]
fn an_unusable_archive_is_explained_and_begins_no_project() {
    let sandbox = Sandbox::new();
    let whole = widget_archive(1);
    let cases = [
        (
            archive(Some(COMMIT), &[("a.txt", b"")]),
            "`config/crd/bases/*.yaml` matches no file",
        ),
        (
            archive(None, &[("a.yaml", &crd("A", 1))]),
            "does not name its commit",
        ),
        (
            archive(Some(COMMIT), &[("a.yaml", b"a: [")]),
            "keda@v9/config/crd/bases/a.yaml:",
        ),
        (
            archive(Some(COMMIT), &[("..\\a.yaml", b"")]),
            "not a plain path",
        ),
        (whole[..whole.len() - 4].to_vec(), "not a valid .tar.gz"),
        (b"<html>Sign in</html>".to_vec(), "not a valid .tar.gz"),
    ];
    for (archive, cause) in cases {
        sandbox.mirror.serve(&archive_path("v9"), archive);
        sandbox.expect("add keda@v9", 2, cause);
        assert!(sandbox.files().is_empty());
    }
    sandbox.expect("add keda@v8", 2, "no tag, branch or commit `v8`");
    sandbox.expect("add keda@../../v8", 2, "is not a tag");
}

#[test]
fn without_a_project_a_release_is_fetched_once_and_a_branch_each_time() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", object("Widget", 7));
    for (git_ref, requests) in [("v9.0.0", 1), ("main", 2)] {
        sandbox
            .mirror
            .serve(&archive_path(git_ref), widget_archive(5));
        let line = format!("validate a.yaml --package keda@{git_ref}");
        sandbox.expect(&format!("{line} --offline"), 2, "--offline forbids");
        for line in [&line, &line, &format!("{line} --offline")] {
            sandbox.expect(line, 1, "spec.size");
        }
        assert_eq!(sandbox.mirror.take_requests().len(), requests);
    }
}

#[test]
fn update_moves_a_branch_or_goes_to_another_version() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", object("Widget", 7));
    sandbox
        .mirror
        .serve(&archive_path("main"), widget_archive(5));
    sandbox.expect("add keda@main", 0, "");
    let moved = archive(Some(&"f".repeat(40)), &[("widget.yaml", &crd("Widget", 9))]);
    sandbox.mirror.serve(&archive_path("main"), moved);
    sandbox.expect("validate a.yaml --package keda", 1, "spec.size");
    sandbox.expect(
        "update keda",
        0,
        "Updated keda main (0123456) -> main (fffffff)",
    );
    sandbox.expect("validate a.yaml", 0, "");

    sandbox
        .mirror
        .serve(&archive_path("v9.0.0"), widget_archive(5));
    sandbox.expect("diff keda keda@v9.0.0", 1, "spec.size");
    sandbox.expect("update keda@v9.0.0", 0, "-> v9.0.0");
    assert!(
        sandbox
            .read("kubemodel.toml")
            .contains("{ package = \"keda\", ref = \"v9.0.0\" }")
    );
    sandbox.expect("update kedda", 2, "no source \"kedda\" (it has keda)");
}
