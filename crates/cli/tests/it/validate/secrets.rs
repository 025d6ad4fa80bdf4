//! The values in a Secret appear in no output.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::reports::FORMATS;
use crate::folder::Folder;
use crate::samples;

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";

#[test]
fn no_mistake_in_a_secret_shows_its_value() {
    let secret = r#"{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "stringData": {"k": "73914"}}"#;
    let mistakes = [
        format!("{HEAD}data:\n  k: '!73914'\n"),
        format!("{HEAD}stringData:\n  k: 73914\n"),
        format!("{HEAD}stringData:\n  k: [73914]\n"),
        format!("{HEAD}stringData: x73914\n"),
        format!("{HEAD}stringdata: {{k: x73914}}\n"),
        format!("{HEAD}stringData:\n  bad key: x73914\n"),
        format!("{HEAD}stringData:\n  k: x73914\n  k: x73914\nimmutable: 1\n"),
        format!("{HEAD}stringData:\n  k: x73914: y\n"),
        format!("{HEAD}stringData:\n\tk: x73914\n"),
        format!("{HEAD}stringData:\n  k: *x73914\n"),
        format!("{HEAD}stringData:\n  k: |\n-----BEGIN KEY-----\nx73914\n"),
        format!(
            "{HEAD}type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: '{{x73914'\n"
        ),
        "{apiVersion: v2, kind: secret, data: {k: x73914}}".into(),
        "{kind: Secret, data: {k: x73914}}".into(),
        r#"{"apiVersion": "v1", "kind": "SecretList", "items": [{"data": {"k": "!73914"}}]}"#
            .into(),
        format!(
            r#"{{"kind": "List", "items": [{secret}, {{"apiVersion": "v1", "kind": "Nod"}}, {secret}]}}"#
        ),
        format!(r#"{secret}{{"apiVersion": "v1", "kind": "Nod"}}"#),
        format!(r#"{{"apiVersion": "example.com/v1", "objects": [{secret}], "kind": "Bundle"}}"#),
    ];
    let names: Vec<_> = (0..mistakes.len())
        .map(|number| format!("{number}.yaml"))
        .collect();
    let files: Vec<_> = names
        .iter()
        .zip(&mistakes)
        .map(|(name, text)| (&**name, &**text))
        .collect();
    let folder = Folder::with(&files);
    let ours = FORMATS.map(|format| format!("validate . --verbose -o {format}"));
    let theirs = ["text", "json"].map(|format| format!("kubeconform -strict -output {format} ."));
    for command in ours.iter().chain(&theirs) {
        let outcome = folder.run(command);
        assert!(
            names.iter().all(|name| outcome.out.contains(name)),
            "{command}: {}",
            outcome.out
        );
        assert!(
            !(outcome.out + &outcome.err).contains("73914"),
            "{}",
            folder.run(command).out
        );
    }
}

#[test]
fn the_lines_of_other_objects_beside_a_secret_are_still_shown() {
    let text = format!("{HEAD}---\n{}", super::config_map("a", "k: 5150"));
    assert!(
        Folder::with(&[])
            .pipe(&text, "validate -")
            .out
            .contains("|   k: 5150")
    );
}

const VALUE: &str = "hunter2Zq";

/// A Secret in one of YAML's or JSON's many spellings, with some mistake so that it is reported.
fn spellings() -> impl Strategy<Value = String> {
    let kinds = [
        "kind: Secret",
        "kind: secret",
        "kind: Secrets",
        "kind: Secert",
        "kind: 'Secret'",
        "\"kind\" : \"Secret\"",
        "kind: &k Secret",
        "kind: !!str Secret",
        "kind: >-\n  Secret",
        "kind: # it is\n  Secret",
        "? kind\n: Secret",
        "kind: \"\\x53ecret\"",
        "x: &k Secret\nkind: *k",
        "<<: {kind: Secret}",
        "Kind: Secret",
        "kind: Secret\nkind: ConfigMap",
        "kind: Credentials",
        "",
    ];
    let entries = [
        "\n  p: @!",
        "\n  p: '@!'",
        "\n  p: [@]",
        "\n  p: {@: 1, @: 2}",
        "\n  p: @\n  p: @",
        "\n  p: |\n    @!\n    @",
        "\n  p: \"a\\n@\\\"`\"",
        "\n  p: @: x",
        "\n  p: *@",
        "\n  p: !@ x",
        "\n  p: \"@",
        "\n  p:@",
        "\n  @",
        "\n  - @",
        "\n  p @: x",
        "\n  p: a\n@!",
        "\n\tp: @",
        "\n  p: a\n---\nq: @",
        " @",
        " {p:@}",
        " {p: a,@!}",
        " {p: a,@}",
        " {p: @",
    ];
    let extras = [
        "",
        "immutable: 1",
        "type: [a]",
        "metadata: {name: a, labels: {a: '{\"p\": \"@\"}'}}",
        "metadata: {name: a, labels: {a: @!}}",
        "x: &v @!\nmetadata: {name: a, labels: {a: *v}}",
    ];
    let parts = (
        select(kinds.to_vec()),
        select(vec!["data", "stringData"]),
        select(entries.to_vec()),
        select(extras.to_vec()),
    );
    let secret = (parts, any::<bool>()).prop_map(|((kind, field, entry, extra), is_kind_first)| {
        let metadata = if extra.contains("metadata") {
            ""
        } else {
            "metadata: {name: a}"
        };
        let mut lines = vec!["apiVersion: v1", metadata, extra];
        let data = format!("{field}:{entry}");
        lines.insert(1, kind);
        // Without its kind, the part before a stray `---` is all that says what this is.
        let at = if is_kind_first || entry.contains("---") {
            lines.len()
        } else {
            1
        };
        lines.insert(at, &data);
        lines.join("\n").replace('@', VALUE) + "\n"
    });
    (secret, 0..6, any::<Index>()).prop_map(|(text, form, cut)| match form {
        0 => format!(
            "apiVersion: v1\nkind: List\nitems:\n- {}",
            text.replace('\n', "\n  ")
        ),
        1 => text.replace('\n', "\r\n"),
        2 | 3 => {
            let documents = kubemodel_document::read_all(text.as_bytes()).unwrap_or_default();
            let json = documents.first().map(|it| it.root.to_string());
            // As a quoted key with a value, a false key is a real one; and JSON that was written
            // from the tree has lost an overwritten `kind`.
            let is_no_secret = [&format!("{VALUE}\":"), "ConfigMap"];
            let json = json.filter(|json| !is_no_secret.iter().any(|it| json.contains(it)));
            let mut text = json.unwrap_or(text);
            if let Some(at) = text.rfind(VALUE).filter(|_| form == 3) {
                text.truncate(at + VALUE.len() + cut.index(text.len() - at - VALUE.len() + 1));
            }
            text
        }
        _ => text,
    })
}

#[test]
fn no_spelling_of_a_secret_shows_its_value_in_any_report() {
    let texts = samples(spellings(), 1500);
    let folder = Folder::with(&[]);
    for (number, text) in texts.iter().enumerate() {
        folder.0.write(&format!("{number}.yaml"), text);
    }
    let ours = FORMATS.map(|format| format!("validate . --verbose -o {format}"));
    let theirs = ["text", "json", "junit", "tap"]
        .map(|format| format!("kubeconform -strict -verbose -output {format} ."));
    let others = [
        "validate . --ignore-missing-schemas --verbose",
        "validate 0.yaml --old .",
    ];
    for command in ours.iter().chain(&theirs).map(String::as_str).chain(others) {
        let outcome = folder.run(command);
        let output = outcome.out + &outcome.err;
        assert!(output.lines().count() > 100, "{command}: {output}");
        if let Some(at) = output.find(VALUE) {
            let context = &output[output.floor_char_boundary(at.saturating_sub(300))..at];
            panic!("{command} shows the value after:\n{context}");
        }
    }
}
