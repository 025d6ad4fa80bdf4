use kubemodel_schema::{KubernetesVersion, Registry, SchemaSet};
use serde_json::{Map, Value, json};

use super::*;

fn built_in(path: &str) -> Result<Topic, LookupError> {
    Topic::find(&Registry::new(KubernetesVersion::v1(31)), path, None)
}

/// The `spec` of a kind. It is the first of `count` definitions, whose fields `fields` gives.
fn spec_of(count: usize, fields: impl Fn(Value) -> Value) -> Topic {
    let to = |index: usize| json!({"$ref": format!("#/definitions/D{index}")});
    let mut definitions: Map<_, _> = (0..count)
        .map(|index| {
            (
                format!("D{index}"),
                json!({"properties": fields(to(index + 1))}),
            )
        })
        .collect();
    definitions.insert(format!("D{count}"), json!({"type": "string"}));
    definitions.insert("Widget".into(), json!({
        "x-kubernetes-group-version-kind": [{"group": "example.com", "version": "v1", "kind": "Widget"}],
        "properties": {"spec": to(0)},
    }));
    let document = json!({"swagger": "2.0", "definitions": definitions}).to_string();
    let mut registry = Registry::new(KubernetesVersion::DEFAULT);
    registry.add(SchemaSet::read("api.json", document.as_bytes()).unwrap());
    Topic::find(&registry, "widget.spec", None).unwrap()
}

#[test]
fn a_path_from_a_report_works_as_it_is() {
    let path = "deploy.spec.template.spec.containers[0].resources.limits[example.com/gpu]";
    assert_eq!(
        built_in(path).unwrap().path,
        "Deployment.spec.template.spec.containers.resources.limits"
    );
}

#[test]
fn a_path_that_names_nothing_says_why() {
    for (path, message) in [
        (
            "Deploymnet",
            "no kind is called \"Deploymnet\": did you mean `Deployment`?",
        ),
        (
            "pod.spce",
            "Pod has no field \"spce\": did you mean `spec`?",
        ),
        (
            "pod.spec.resources",
            "Pod.spec.resources needs Kubernetes 1.32 or later, not 1.31",
        ),
    ] {
        assert_eq!(built_in(path).unwrap_err().to_string(), message);
    }
}

#[test]
fn known_values_may_hold_spaces() {
    let topic = built_in("csr.spec.usages").unwrap();
    let facts = topic.explain().facts;
    let known = facts.iter().find(|it| it.name == "known values").unwrap();
    assert!(known.is_about_each);
    assert!(
        known.value.starts_with("any, cert sign, client auth, "),
        "{known:?}"
    );
}

#[test]
fn a_small_tree_repeats_a_shared_type() {
    let topic = spec_of(3, |next| json!({"a": next, "b": next}));
    let tree = topic.field_tree();
    assert_eq!(tree.len(), 2 + 4 + 8);
    assert!(tree.iter().all(|it| it.omitted.is_none()));
}

#[test]
fn a_huge_tree_lists_each_type_once() {
    let topic = spec_of(60, |next| json!({"a": next, "b": next}));
    let tree = topic.field_tree();
    assert_eq!(tree.len(), 120);
    let last = tree.last().unwrap();
    assert_eq!(
        (last.field.name(), last.omitted),
        ("b", Some(Omitted::ListedAbove))
    );
}

#[test]
fn a_long_chain_stops_at_the_depth_limit() {
    let topic = spec_of(5000, |next| json!({"a": next}));
    let last = topic.field_tree().pop().unwrap();
    assert_eq!((last.depth, last.omitted), (127, Some(Omitted::TooDeep)));
}
