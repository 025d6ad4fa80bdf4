//! Values that a program built.

use kubemodel_check::{Subject, TypeMeta, Value, check_values};
use kubemodel_document::parse_all;
use kubemodel_validate::{Issue, Options};

use crate::{NONE, ROLLOUT, SERVICE, config_map};

/// `RULE PATH` for each issue of each value.
fn check(values: &[(Subject, &str)]) -> Vec<Vec<String>> {
    let values = values.iter().map(|(subject, text)| Value {
        subject: subject.clone(),
        root: parse_all(text).unwrap().remove(0).root,
        old: None,
    });
    let describe = |issue: &Issue| format!("{} {}", issue.rule, issue.path);
    let issues = check_values(values.collect(), Options::default());
    (issues.iter().map(|it| it.iter().map(describe).collect())).collect()
}

fn one(subject: Subject, text: &str) -> Vec<String> {
    check(&[(subject, text)]).remove(0)
}

fn claimed(kind: &str) -> Subject {
    Subject::Claimed(TypeMeta {
        api_version: "v1".into(),
        kind: kind.into(),
    })
}

#[test]
fn placeholders_are_plain_text() {
    let text = "{apiVersion: v1, kind: ConfigMap, metadata: {name: '${NAME}'}}";
    assert_eq!(one(Subject::Declared, text), ["invalid metadata.name"]);
}

#[test]
fn a_value_must_be_what_its_type_claims() {
    assert_eq!(one(claimed("ConfigMap"), &config_map("a: x")), NONE);
    assert_eq!(
        one(claimed("Secret"), &config_map("a: x")),
        ["wrong-kind kind"]
    );
    let list = |items| format!("{{apiVersion: v1, kind: ConfigMapList, items: {items}}}");
    let items = format!("[{{metadata: {{name: a}}}}, {SERVICE}, {{}}]");
    assert_eq!(
        one(claimed("ConfigMapList"), &list(&*items)),
        [
            "wrong-kind items[1].kind",
            "required items[2].metadata.name"
        ]
    );
    assert_eq!(
        one(claimed("ConfigMapList"), &list("none")),
        ["wrong-kind items"]
    );
}

#[test]
fn the_objects_of_a_set_or_a_list_are_neighbours() {
    let alone = one(Subject::Declared, ROLLOUT);
    let together = check(&[ROLLOUT, SERVICE, SERVICE].map(|text| (Subject::Declared, text)));
    assert_eq!((alone.len(), together[0].len()), (0, 1));
    assert_eq!(
        together[1..],
        [&NONE[..], &["duplicate-object metadata.name"]]
    );
    let list = format!("{{apiVersion: v1, kind: List, items: [{SERVICE}, {ROLLOUT}]}}");
    assert_eq!(
        one(Subject::Declared, &list),
        [together[0][0].replace(' ', " items[1].")]
    );
}

#[test]
fn a_crd_in_the_set_gives_the_schema_of_its_kind() {
    let crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, \
        metadata: {name: pears.example.com}, spec: {group: example.com, scope: Cluster, \
        names: {kind: Pear, plural: pears}, versions: [{name: v1, served: true, storage: true, \
        schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}]}}";
    let pear = "{apiVersion: example.com/v1, kind: Pear, metadata: {name: a}, size: big}";
    assert_eq!(one(Subject::Declared, pear), ["missing-schema kind"]);
    let issues = check(&[pear, crd].map(|text| (Subject::Declared, text)));
    assert_eq!(issues, [&["type-invalid size"], &NONE[..]]);
}
