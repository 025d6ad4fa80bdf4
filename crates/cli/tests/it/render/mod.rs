//! `validate --render` and `kubemodel render`, with the real kustomize and helm.

mod adoption;
mod changes;
mod remote;
#[cfg(unix)]
mod untrusted;

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

use crate::folder::{Folder, Outcome};
use crate::project::sandbox::{expect, files_under};
use crate::repository;

pub const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: web:1
";

/// A folder of the files in `archive`, each of which starts with a line `=== PATH`.
pub fn unpack(archive: &str) -> Folder {
    let folder = Folder::with(&[]);
    for file in archive.split("=== ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        folder
            .0
            .write(path, text.replace("DEPLOYMENT\n", DEPLOYMENT));
    }
    folder
}

impl Folder {
    /// Runs with the programs of this machine.
    pub fn render(&self, line: &str) -> Outcome {
        Outcome::of(self.command(line).env("PATH", env::var_os("PATH").unwrap()))
    }

    pub fn git(&self, line: &str) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        expect(git.args(line.split(' ')).current_dir(self.path()), 0, "");
    }

    pub fn commit(&self) {
        for line in [
            "init --quiet",
            "add --all",
            "commit --quiet --message=change",
        ] {
            self.git(line);
        }
    }

    /// `FILE:LINE RULE` for each line that ends with `# expect: RULE`.
    pub fn expected(&self) -> BTreeSet<String> {
        let mut marks = BTreeSet::new();
        for (file, bytes) in files_under(&self.path()) {
            for (index, line) in String::from_utf8_lossy(&bytes).lines().enumerate() {
                let rules = line.split("# expect: ").skip(1);
                marks.extend(
                    rules.map(|it| format!("{}:{} {}", file.display(), index + 1, it.trim())),
                );
            }
        }
        marks
    }
}

/// `FILE:LINE RULE` for each finding of a JSON report.
pub fn findings(outcome: &Outcome) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for resource in outcome.json()["resources"].as_array().unwrap() {
        for issue in resource["issues"].as_array().unwrap() {
            let file = issue["file"]
                .as_str()
                .or(resource["file"].as_str())
                .unwrap();
            let (line, rule) = (
                &issue["range"]["start"]["line"],
                issue["rule"].as_str().unwrap(),
            );
            found.insert(format!("{}:{line} {rule}", file.trim_start_matches("./")));
        }
    }
    found
}

pub fn unpack_fixture(name: &str) -> Folder {
    unpack(&fs::read_to_string(repository("crates/cli/tests/repositories").join(name)).unwrap())
}

/// The findings in a fixture are those that its lines expect.
pub fn assert_marks_hold(name: &str, flags: &str) {
    let folder = unpack_fixture(name);
    let outcome = folder.render(&format!(
        "validate . -o json --ignore-missing-schemas {flags}"
    ));
    let text = folder
        .render(&format!("validate . --ignore-missing-schemas {flags}"))
        .out;
    assert_eq!(findings(&outcome), folder.expected(), "{text}");
}

#[test]
#[ignore = "needs kustomize"]
fn a_finding_is_on_the_line_of_a_kustomization_that_made_it() {
    assert_marks_hold("kustomize.txt", "--render");
}

#[test]
#[ignore = "needs kustomize"]
fn a_build_that_fails_names_the_line_at_fault() {
    assert_marks_hold("broken.txt", "--render");
}

#[test]
#[ignore = "needs helm"]
fn a_finding_is_on_the_value_or_the_template_that_made_it() {
    assert_marks_hold("helm.txt", "--render");
}

#[test]
#[ignore = "needs kustomize and helm"]
fn flux_is_followed_through_its_variables_and_releases() {
    assert_marks_hold("flux.txt", "--render");
}

#[test]
#[ignore = "needs kustomize and helm"]
fn argo_cd_is_followed_through_its_applications_and_sets() {
    assert_marks_hold("argo.txt", "--render");
}

#[test]
fn without_rendering_only_what_a_kustomization_can_set_is_withheld() {
    assert_marks_hold("unrendered.txt", "");
}

#[test]
fn a_program_that_is_absent_is_named_with_its_source() {
    let folder =
        unpack("=== kustomization.yaml\nresources: [web.yaml]\n=== web.yaml\nDEPLOYMENT\n");
    let outcome = Outcome::of(
        folder
            .command("validate . --render")
            .env("PATH", folder.path()),
    );
    assert_eq!(outcome.code, 2);
    assert!(outcome.err.contains("kustomize") && outcome.err.contains("https://"));
}
