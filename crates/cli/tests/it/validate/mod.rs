//! `kubemodel validate`.

mod apply;
mod ci;
mod objects;
mod one_verdict;
mod project;
mod reports;
mod repositories;
mod secrets;
mod updates;

use std::fs;

use serde_json::Value;

use crate::folder::{Folder, Outcome};

pub fn config_map(name: &str, data: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  {data}\n")
}

fn resources(outcome: &Outcome) -> Vec<Value> {
    outcome.json()["resources"].as_array().unwrap().clone()
}

/// `FILE STATUS` for each resource of a JSON report.
fn statuses(outcome: &Outcome) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    resources(outcome)
        .iter()
        .map(|r| format!("{} {}", text(&r["file"]), text(&r["status"])))
        .collect()
}

/// `LINE SEVERITY PATH` for each issue of a JSON report.
fn issues(outcome: &Outcome) -> Vec<String> {
    let describe =
        |i: &Value| format!("{} {} {}", i["line"], i["severity"], i["path"]).replace('"', "");
    let of = |resource: &Value| {
        resource["issues"]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect::<Vec<_>>()
    };
    resources(outcome).iter().flat_map(of).collect()
}

/// The issues of one stream.
fn issues_in(text: &str, flags: &str) -> Vec<String> {
    issues(&Folder::with(&[]).pipe(text, &format!("validate - -o json {flags}")))
}

#[test]
fn the_examples_are_what_they_say() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let run = |folder| {
        Outcome::of(
            Folder::with(&[])
                .command("validate")
                .arg(folder)
                .current_dir(examples),
        )
    };
    let valid = run("manifests");
    assert_eq!((valid.code, &*valid.out), (0, "✓ 5 valid\n"));
    let mistaken = run("mistakes");
    assert_eq!(mistaken.code, 1);
    assert!(
        mistaken
            .out
            .ends_with("✗ 0 valid, 2 invalid, 1 could not be checked\n"),
        "{}",
        mistaken.out
    );
}

#[test]
fn exit_codes_tell_invalid_from_unable() {
    let folder = Folder::with(&[
        ("good.txt", &config_map("a", "k: v")),
        ("odd.yaml", &config_map("a", "on: v")),
        ("broken.yaml", "a: ["),
        ("unknown.yaml", "{apiVersion: example.com/v1, kind: Widget}"),
        ("empty.yaml", "# nothing\n"),
        ("values/values.yaml", "replicas: 1\n"),
    ]);
    for (arguments, code) in [
        ("good.txt", 0),
        ("odd.yaml", 0),
        ("odd.yaml --deny-warnings", 1),
        ("broken.yaml", 1),
        ("unknown.yaml", 1),
        ("unknown.yaml --ignore-missing-schemas", 0),
        ("unknown.yaml --skip Pod,example.com/v1/Widget", 0),
        ("good.txt empty.yaml", 1),
        ("values", 1),
        ("values/values.yaml good.txt", 1),
        ("absent.yaml", 2),
        ("good.txt --crd broken.yaml", 2),
        ("good.txt --old broken.yaml", 2),
        ("good.txt --kubernetes-version 1.2", 2),
        (". --exclude {a", 2),
        ("- --old -", 2),
    ] {
        let outcome = folder.run(&format!("validate {arguments}"));
        assert_eq!(
            outcome.code, code,
            "{arguments}: {}{}",
            outcome.out, outcome.err
        );
    }
    assert!(
        folder
            .run("validate values")
            .err
            .contains("found no manifest")
    );
}

#[test]
fn a_closed_pipe_changes_neither_the_verdict_nor_the_silence() {
    let stream = vec![config_map("a", "k: 1"); 2000].join("---\n");
    let folder = Folder::with(&[("a.yaml", &stream)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_kubemodel"));
    let output = command
        .args(["validate", "."])
        .current_dir(folder.path())
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), &b""[..]));
}

mod corpus {
    use super::*;

    #[test]
    #[ignore = "needs the corpus"]
    fn files_as_people_save_them_get_kubectls_verdict() {
        let inputs = kubemodel_testbed::corpus().join("inputs");
        let verdicts = fs::read_to_string(inputs.join("verdicts.tsv")).unwrap();
        assert!(!verdicts.is_empty());
        for (file, verdict) in verdicts.lines().filter_map(|line| line.split_once('\t')) {
            let outcome = Outcome::of(Folder::with(&[]).command("validate").arg(inputs.join(file)));
            assert_eq!(
                outcome.code,
                i32::from(verdict == "refused"),
                "{file}: {}",
                outcome.out
            );
        }
    }
}
