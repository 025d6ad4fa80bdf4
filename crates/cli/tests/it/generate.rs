//! `kubemodel generate`.

use std::fs;
use std::path::Path;

use snapbox::cmd::{Command, cargo_bin};

const BACKUP: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../examples/crds/backup.yaml"
);

fn generate(folder: &Path, arguments: &[&str]) -> Command {
    let command = Command::new(cargo_bin!("kubemodel")).current_dir(folder);
    command
        .args(["generate", "--lang", "rust", "--out", "out"])
        .args(arguments)
}

#[test]
fn writes_checks_and_narrows() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, out) = (folder.path(), folder.path().join("out"));
    generate(folder, &[BACKUP, "--check"]).assert().code(1);
    assert!(!out.exists());

    generate(folder, &[BACKUP, "gke"]).assert().success();
    generate(folder, &[BACKUP, "gke", "--check"])
        .assert()
        .success();
    assert!(out.join("autoscaling_gke_io/v1beta1/mod.rs").exists());
    let before = fs::read(out.join("example_com/v1/backup.rs")).unwrap();

    fs::write(out.join("mine.rs"), "").unwrap();
    generate(folder, &[BACKUP, "gke", "--kind", "Backup"])
        .assert()
        .success();
    assert!(out.join("mine.rs").exists() && !out.join("autoscaling_gke_io").exists());
    assert_eq!(
        fs::read(out.join("example_com/v1/backup.rs")).unwrap(),
        before
    );
}

#[test]
fn reads_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let command = generate(folder.path(), &["-"]).stdin(fs::read(BACKUP).unwrap());
    command
        .assert()
        .success()
        .stdout_eq("out: 5 files written\n");
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let broken = fs::read_to_string(BACKUP)
        .unwrap()
        .replace("type: integer\n", "type: whole\n");
    fs::write(folder.path().join("broken.yaml"), broken).unwrap();
    for (arguments, message) in [
        (&["broken.yaml"][..], "error: broken.yaml:[..]whole[..]\n"),
        (&["absent.yaml"], "error: [..]absent.yaml[..]\n"),
        (
            &[BACKUP, "--kind", "Bakup"],
            "error: [..]did you mean \"Backup\"?\n",
        ),
        (
            &[BACKUP, "--rename", "Backup.spec=Backup"],
            "error: [..]Backup has that name\n",
        ),
    ] {
        generate(folder.path(), arguments)
            .assert()
            .code(2)
            .stderr_eq(message);
    }
    assert!(!folder.path().join("out").exists());
}
