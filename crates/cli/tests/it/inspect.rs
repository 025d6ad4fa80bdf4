//! `kubemodel explain` and `kubemodel diff`.

use serde_json::json;

use crate::folder::Folder;

const BACKUP: &str = include_str!("../../../../examples/crds/backup.yaml");

#[test]
fn explain_gives_a_fields_prose_default_and_rules() {
    let folder = Folder::with(&[("backup.yaml", BACKUP)]);
    let page = folder
        .run("explain --crd backup.yaml backups.spec.retention")
        .out;
    for part in [
        "How many copies to keep.",
        r#""max":30"#,
        "self.min <= self.max",
        "min: int32",
    ] {
        assert!(page.contains(part), "no {part:?} in:\n{page}");
    }
}

#[test]
fn explain_takes_short_names_and_can_list_every_depth() {
    let folder = Folder::with(&[]);
    let flat = folder.run("explain ro.spec.strategy.canary.steps").out;
    let deep = folder
        .run("explain ro.spec.strategy.canary.steps --recursive")
        .out;
    assert!(flat.starts_with("Rollout.spec.strategy.canary.steps (argoproj.io/v1alpha1)"));
    assert!(
        !flat.contains("specRef") && deep.contains("specRef"),
        "{deep}"
    );
}

#[test]
fn explain_names_the_nearest_field() {
    let outcome = Folder::with(&[]).run("explain deploy.spec.replica");
    assert_eq!(outcome.code, 2);
    assert!(
        outcome.err.contains("did you mean `replicas`?"),
        "{}",
        outcome.err
    );
}

#[test]
fn diff_fails_only_in_the_direction_that_breaks() {
    let narrower = BACKUP.replace("[none, gzip, zstd]", "[gzip, zstd]");
    let folder = Folder::with(&[("wide.yaml", BACKUP), ("narrow.yaml", &narrower)]);
    assert_eq!(folder.run("diff narrow.yaml wide.yaml").code, 0);
    assert_eq!(folder.run("diff wide.yaml absent.yaml").code, 2);

    let outcome = folder.run("diff wide.yaml narrow.yaml --output json");
    let change = json!({
        "apiVersion": "example.com/v1",
        "kind": "Backup",
        "path": "spec.compression",
        "change": "enum",
        "message": "no longer allows \"none\"",
    });
    assert_eq!(outcome.code, 1);
    assert_eq!(
        outcome.json(),
        json!({"breaking": [change], "compatible": []})
    );
}

#[test]
fn diff_escapes_what_a_terminal_or_a_ci_runner_would_act_on() {
    let value = "##[error]\u{9b}2J\u{202e}";
    let hostile = BACKUP.replace("[none, ", r###"["##[error]\u009b2J\u202e", none, "###);
    let folder = Folder::with(&[("old.yaml", &hostile), ("new.yaml", BACKUP)]);
    let [text, json] =
        ["text", "json"].map(|it| folder.run(&format!("diff old.yaml new.yaml -o {it}")));
    for out in [&text.out, &json.out] {
        assert!(out.is_ascii() && !out.contains("##["), "{out}");
    }
    let message = format!("no longer allows \"{value}\"");
    assert_eq!(json.json()["breaking"][0]["message"], message);
}
