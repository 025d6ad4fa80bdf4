//! Values that are filled in later.

use kubemodel_check::{History, Settings};

use crate::{NONE, findings, judge, judge_with};

fn secret(annotation: &str, data: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Secret, metadata: {{name: a, annotations: {{{annotation}}}}}, data: {{{data}}}}}"
    )
}

fn passes(text: &str) -> bool {
    !judge(text)[0].is_failure()
}

fn passes_literally(text: &str) -> bool {
    let mut settings = Settings {
        literal: true,
        ..Settings::default()
    };
    !judge_with(&mut settings, text, History::default)[0].is_failure()
}

#[test]
fn the_vault_plugin_fills_in_a_bare_key_only_under_its_annotation() {
    let path = "avp.kubernetes.io/path: kv/app";
    let off = "avp.kubernetes.io/ignore: 'true'";
    for (annotation, data, expected) in [
        ("", "a: '<path:kv/app#a>'", true),
        ("", "a: 'x-<path:kv/app#a#2 | base64encode>'", true),
        (path, "a: <password>", true),
        ("", "a: <password>", false),
        ("", "a: '<path:kv/app>'", false),
        ("", "a: '<path:kv/app#a>', b: <password>", false),
        (path, "<key>: YQ==", false),
        (off, "a: '<path:kv/app#a>'", false),
    ] {
        let text = secret(annotation, data);
        assert_eq!(passes(&text), expected, "{text}");
        assert!(!passes_literally(&text), "{text}");
    }
}

#[test]
fn a_placeholder_may_stand_for_a_number_and_hides_no_mistake() {
    let service = "{apiVersion: v1, kind: Service, metadata: {name: a}, \
        spec: {ports: [{port: '<path:kv/app#port>'}]}}";
    assert!(passes(service) && judge(service)[0].note.is_some());
    assert_eq!(
        findings(&judge(&service.replace("spec: {", "spec: {typ: a, "))),
        ["1 unknown-field spec.typ"]
    );
}

#[test]
fn an_encrypted_comment_in_a_list_is_no_item() {
    let comment = "'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:comment]'";
    let pod = |containers: &str, sops: &str| {
        format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: a}}, spec: {{containers: [{containers}]}}{sops}}}"
        )
    };
    let containers = format!("{comment}, {{name: a, image: a, env: [{comment}, {{name: A}}]}}");
    let sops = ", sops: {mac: x}";
    assert_eq!(findings(&judge(&pod(&containers, sops))), NONE);
    assert!(!passes_literally(&pod(&containers, sops)));
    assert!(!passes(&pod(&containers, "")));
    assert_eq!(
        findings(&judge(&pod(comment, sops))),
        ["1 required spec.containers"]
    );
}
