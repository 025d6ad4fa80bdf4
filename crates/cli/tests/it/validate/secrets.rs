//! The values in a Secret appear in no output.

use super::reports::FORMATS;
use crate::folder::Folder;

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
