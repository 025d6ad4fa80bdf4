//! No failed, killed or concurrent command loses a source or a pin.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Instant;

use super::fixtures::{archive_path, crd, object, widget_archive};
use super::sandbox::{Sandbox, expect, files_under};

const CHECK: &str = "validate a.yaml --locked --offline";

/// A project with `keda@v8.0.0`, where a Widget's size is at most 5. In `v9.0.0` it is at most 1.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .mirror
        .serve(&archive_path("v8.0.0"), widget_archive(5));
    sandbox
        .mirror
        .serve(&archive_path("v9.0.0"), widget_archive(1));
    sandbox.write("a.yaml", object("Widget", 4));
    sandbox.write("crds/b.json", crd("B", 1));
    sandbox.expect("add keda@v8.0.0", 0, "Added keda");
    sandbox
}

fn start(sandbox: &Sandbox, line: &str) -> Child {
    let mut command = sandbox.command(line);
    command.stdout(Stdio::null()).spawn().unwrap()
}

#[test]
fn if_either_file_cannot_be_written_neither_changes() {
    let sandbox = project();
    let add = format!("add {}", sandbox.mirror.serve("c.yaml", crd("C", 1)));
    let before = files_under(&sandbox.path(""));
    for file in ["kubemodel.toml", "kubemodel.lock"] {
        // Permissions would not stop root, but a folder where the draft goes does.
        let obstacle = sandbox.path(&format!(".{file}.tmp"));
        fs::create_dir(&obstacle).unwrap();
        for line in ["remove keda", "update keda@v9.0.0", &add] {
            sandbox.expect(line, 2, &format!("cannot write {file}"));
            assert!(files_under(&sandbox.path("")) == before, "{line}");
        }
        fs::remove_dir(obstacle).unwrap();
    }
}

#[test]
fn the_pins_of_a_command_killed_between_its_renames_are_recovered() {
    let sandbox = project();
    let old_lock = sandbox.read("kubemodel.lock");
    sandbox.expect("update keda@v9.0.0", 0, "Updated keda");
    let after = files_under(&sandbox.path(""));
    sandbox.write(".kubemodel.lock.new", sandbox.read("kubemodel.lock"));
    sandbox.write("kubemodel.lock", old_lock);
    sandbox.write(".kubemodel.toml.tmp", "format =");
    // Pinning it again would give another answer.
    sandbox
        .mirror
        .serve(&archive_path("v9.0.0"), widget_archive(9));
    sandbox.expect(CHECK, 2, "out of date for keda");
    sandbox.expect("validate a.yaml", 1, "spec.size");
    assert!(files_under(&sandbox.path("")) == after);
}

#[test]
fn a_command_that_is_killed_at_any_moment_loses_no_pin() {
    const MOMENTS: u32 = 8;
    let sandbox = project();
    let add = format!("add {}", sandbox.mirror.serve("c.yaml", crd("C", 1)));
    let before = files_under(&sandbox.path(""));
    let restore = || {
        before
            .iter()
            .for_each(|(path, it)| fs::write(sandbox.path("").join(path), it).unwrap())
    };
    for line in ["remove keda", "update keda@v9.0.0", &add] {
        let began = Instant::now();
        sandbox.expect(line, 0, "");
        let (duration, after) = (began.elapsed(), files_under(&sandbox.path("")));
        for moment in 1..=MOMENTS {
            restore();
            let mut child = start(&sandbox, line);
            std::thread::sleep(duration * moment / MOMENTS);
            child.kill().unwrap();
            child.wait().unwrap();
            // Without a cache or a connection, this fails if it has to pin a source again.
            let mut save = sandbox.command("add crds --offline");
            expect(
                save.env("KUBEMODEL_CACHE", sandbox.cache().join("none")),
                0,
                "",
            );
            sandbox.expect("remove crds", 0, "");
            let now = files_under(&sandbox.path(""));
            assert!(now == before || now == after, "{line}: {:?}", now.keys());
        }
        restore();
    }
}

#[test]
fn edits_with_separate_caches_take_turns_and_readers_see_whole_projects() {
    let sandbox = project();
    let mut children = Vec::new();
    for kind in ["C", "D", "E", "F"] {
        let url = sandbox.mirror.serve(&format!("{kind}.yaml"), crd(kind, 1));
        let mut add = sandbox.command(&format!("add {url}"));
        add.env("KUBEMODEL_CACHE", sandbox.cache().join(kind));
        children.push(add.stdout(Stdio::null()).spawn().unwrap());
        children.push(start(&sandbox, "validate a.yaml --locked"));
    }
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
    let removals = ["C", "D", "E", "F"].map(|kind| {
        let check = start(&sandbox, "validate a.yaml --locked");
        [start(&sandbox, &format!("remove {kind}")), check]
    });
    for mut child in removals.into_iter().flatten() {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(
        sandbox
            .read("kubemodel.lock")
            .matches("\n[sources.")
            .count(),
        2
    );
    sandbox.expect(CHECK, 0, "");
}
