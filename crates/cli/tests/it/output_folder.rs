//! `kubemodel generate` beside other runs, when it is killed, and when it cannot write.

use std::fs;
use std::process::{Child, Stdio};

use crate::folder::Folder;

const BACKUP: &str = include_str!("../../../../examples/crds/backup.yaml");
const ROLLOUTS: &str = "generate argo-rollouts --lang typescript --out out";

fn start(folder: &Folder, line: &str) -> Child {
    let mut command = folder.0.command(line);
    command.stdout(Stdio::null()).spawn().unwrap()
}

#[test]
fn concurrent_runs_all_succeed_and_leave_the_folder_whole() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(ROLLOUTS).code, 0);
    let whole = folder.0.files();
    for _ in 0..4 {
        fs::remove_dir_all(folder.0.path("out")).unwrap();
        for mut run in [(); 3].map(|()| start(&folder, ROLLOUTS)) {
            assert!(run.wait().unwrap().success());
        }
        assert!(folder.0.files() == whole);
    }
}

#[test]
fn the_next_run_removes_all_that_a_killed_one_left() {
    const OTHER: &str = "generate backup.yaml --lang typescript --out out";
    let folder = Folder::with(&[("backup.yaml", BACKUP)]);
    assert_eq!(folder.run(OTHER).code, 0);
    let whole = folder.0.files();
    // One moment while it writes drafts, and one while it moves them into place.
    for moment in ["out/.kubemodel-tmp/0.new", "out/argoproj.io"] {
        let mut run = start(&folder, ROLLOUTS);
        while !folder.0.path(moment).exists() && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        run.kill().unwrap();
        run.wait().unwrap();
        assert_eq!(folder.run(OTHER).code, 0);
        assert!(folder.0.files() == whole, "{moment}");
        assert!(!folder.0.path("out/argoproj.io").exists(), "{moment}");
        assert!(!folder.0.path("out/.kubemodel-tmp").exists(), "{moment}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_changes_nothing() {
    let folder = Folder::with(&[("backup.yaml", BACKUP)]);
    assert_eq!(folder.run("generate backup.yaml --out out").code, 0);
    let before = folder.0.files();
    // With the signal ignored, a write past the size limit fails as it does on a full disk.
    let script =
        r#"trap '' XFSZ; ulimit -f 16; exec "$0" generate argo-rollouts --no-project --out out"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_kubemodel")]);
    let output = shell.current_dir(folder.path()).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains("cannot write out/"), "{error}");
    assert!(folder.0.files() == before);
}

#[test]
fn a_lost_ledger_is_written_again_in_every_language() {
    for language in ["rust", "typescript", "json-schema"] {
        let folder = Folder::with(&[("backup.yaml", BACKUP)]);
        let line = format!("generate backup.yaml --lang {language} --out out");
        assert_eq!(folder.run(&line).code, 0);
        let ledger = folder.0.path(&format!("out/.kubemodel-{language}"));
        fs::remove_file(&ledger).unwrap();
        let other = BACKUP.replace("example.com", "example.org");
        let changed = BACKUP.replace("gzip", "lz4");
        folder
            .0
            .write("backup.yaml", format!("{changed}\n---\n{other}"));
        let outcome = folder.run(&line);
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        assert!(ledger.exists());
    }
}
