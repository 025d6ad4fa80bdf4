//! What is hidden of a document that may be a Secret's, and what is not.

use crate::{config_map, judge};

const HEAD: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";

#[test]
fn a_valid_key_stays_in_the_path_and_a_value_does_not() {
    for (rest, expected) in [
        ("data: {tls.key: '!'}", "data[tls.key]"),
        ("stringData: {password:hunter2}", "data[…]"),
        ("dta: {a: b}", "dta"),
    ] {
        let resources = judge(&format!("{HEAD}{rest}"));
        let paths: Vec<_> = resources[0]
            .findings
            .iter()
            .map(|it| it.path.to_string())
            .collect();
        assert_eq!(paths, [expected]);
    }
}

#[test]
fn a_hint_stays_unless_it_holds_a_value() {
    let suggestion = |rest| {
        judge(&format!("{HEAD}{rest}"))[0].findings[0]
            .suggestion
            .clone()
            .unwrap()
    };
    let misspelt = suggestion("dta: {a: b}");
    assert_eq!(misspelt.replacement.as_deref(), Some("data"));
    let unquoted = suggestion("stringData: {pin: 73914}");
    assert_eq!(unquoted.hint, "the value is a number here: quote it");
    assert_eq!(unquoted.replacement, None);
}

#[test]
fn other_documents_keep_their_excerpts() {
    let beside_a_secret = |text: &str| format!("{HEAD}---\n{text}");
    for text in [
        beside_a_secret(&config_map("a: 1")),
        beside_a_secret("apiVersion: v1\nkind: Service\nspec: [\n"),
        "{apiVersion: a.io/v1, kind: Gate, spec: {refs: [{kind: Secret, name: tls}]}}".into(),
        "{apiVersion: a.io/v1, kind: SecretStore, metadata: {name: a}}".into(),
        "{apiVersion: v1, kind: Service, metadata: {name: my-secret}, x: 1}".into(),
        "replicas: 1".into(),
    ] {
        let resource = judge(&text).pop().unwrap();
        assert!(resource.findings[0].place.excerpt.is_some(), "{text}");
    }
}

#[test]
fn a_value_is_in_no_part_of_a_verdict() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n";
    for text in [
        format!("{HEAD}stringData: {{a: x,hunter2,hunter2}}"),
        format!("{HEAD}stringData:\n  a: {{hunter2: 1, hunter2: 2}}"),
        format!("{HEAD}stringData:\n  a: b\n---\nb: hunter2\n"),
        format!("{HEAD}stringData:\n  a: b\n---\nb: hunter2: c\n"),
        "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: b}, hunter2}".into(),
        "apiVersion: v1\nstringData: {a: &a hunter2}\nkind: Secret\nmetadata: {name: *a}".into(),
        "apiVersion: v1\nkind: Secret\n  hunter2\nmetadata: {name: a}".into(),
        "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n    hunter2".into(),
        format!("kind: Secret\n{map}data: {{a: [hunter2]}}"),
        format!("<<: {{kind: Secret}}\n{map}data: {{a: [hunter2]}}"),
        format!("x: &k Secret\nkind: *k\n{map}data: {{a: [hunter2]}}"),
        "{apiVersion: v1, kind: Credentials, data: {a: hunter2}}".into(),
        "{apiVersion: v1, \"k\\u0069nd\": \"\\x53ecret\", metadata: {labels: {a: hunter2!}}}"
            .into(),
        "{apiVersion: a.io/v1, kind: Bundle, objects: [{kind: Secret, dat: {a: hunter2}}]}".into(),
    ] {
        let verdict = format!("{:?}", judge(&text));
        assert!(!verdict.contains("hunter2"), "{text}\n{verdict}");
    }
}
