//! Large schemas and objects: where work must be shared, and where a limit stops it.

use kubemodel_document::{Node, read_all};
use kubemodel_schema::{Constraints, Kind, Property, Schema, SchemaRef, Type, builtin};
use kubemodel_validate::{Issue, Options, validate, validate_part};
use serde_json::{Map, Value, json};

fn node(value: &Value) -> Node {
    read_all(json!([value]).to_string().as_bytes()).unwrap()[0]
        .root
        .items()[0]
        .clone()
}

fn check(schema: &Schema, value: &Value) -> Vec<Issue> {
    validate_part(schema, &mut node(value), None, &Options::default())
}

/// `depth` schemas, each of which has the next twice under `keyword`, and then a string.
fn shared_chain(keyword: &str, depth: usize) -> SchemaRef {
    (0..depth).fold(Schema::of(Type::String).into(), |next: SchemaRef, _| {
        let mut limits = Constraints::default();
        let twice = vec![next.clone(), next];
        match keyword {
            "allOf" => limits.all_of = twice,
            "anyOf" => limits.any_of = twice,
            _ => limits.one_of = twice,
        }
        Schema {
            constraints: Some(limits.into()),
            ..Schema::any()
        }
        .into()
    })
}

#[test]
fn an_alternative_that_is_shared_is_tried_once() {
    for (keyword, string_issues) in [("allOf", 0), ("anyOf", 0), ("oneOf", 1)] {
        let schema = shared_chain(keyword, 100);
        assert_eq!(
            check(&schema, &json!("a")).len(),
            string_issues,
            "{keyword}"
        );
        assert_eq!(check(&schema, &json!(1)).len(), 1, "{keyword}");
    }
}

#[test]
fn a_value_that_both_a_field_and_an_alternative_lead_to_is_reported_once() {
    let wrap = |(inner, value): (SchemaRef, Value), _| {
        let plain = Schema {
            properties: vec![Property::new("a", inner)],
            ..Schema::of(Type::Object)
        };
        let limits = Constraints {
            all_of: vec![plain.clone().into()],
            ..Constraints::default()
        };
        (
            Schema {
                constraints: Some(limits.into()),
                ..plain
            }
            .into(),
            json!({"a": value}),
        )
    };
    let (schema, value) = (0..100).fold((Schema::of(Type::String).into(), json!(1)), wrap);
    assert_eq!(check(&schema, &value).len(), 1);
}

#[test]
fn alternatives_that_nest_too_deeply_are_an_error_and_never_a_pass() {
    assert_eq!(check(&shared_chain("anyOf", 200), &json!("a")), []);
    let issues = check(&shared_chain("anyOf", 201), &json!("a"));
    assert!(
        matches!(&issues[..], [issue] if issue.is_error()),
        "{issues:?}"
    );
}

#[test]
fn only_the_first_of_many_unknown_fields_get_a_suggestion() {
    let named = |prefix: &str, value: Value| -> Map<_, _> {
        (0..2000)
            .map(|number| (format!("{prefix}{number}"), value.clone()))
            .collect()
    };
    let spec = json!({"type": "object", "properties": named("field", json!({"type": "string"}))});
    let schema = Schema::from_node(&node(
        &json!({"type": "object", "properties": {"spec": spec}}),
    ));
    let kind = Kind::new("example.com/v1", "Wide", schema.unwrap());
    let mut object = node(&json!({"metadata": {"name": "a"}, "spec": named("feild", json!(""))}));
    let issues = validate(&kind, &mut object, None, &Options::default());
    assert_eq!(issues.len(), 2000);
    assert_eq!(
        issues
            .iter()
            .take_while(|issue| issue.fix.is_some())
            .count(),
        50
    );
}

#[test]
fn a_long_enum_gives_the_same_answers_once_it_has_an_index() {
    let choices: Vec<_> = (0..1000)
        .flat_map(|number| [json!(number), json!(format!("v{number}"))])
        .collect();
    let schema = json!({"type": "array", "items": {"x-kubernetes-preserve-unknown-fields": true, "enum": choices}});
    let schema = Schema::from_node(&node(&schema)).unwrap();
    let values: Vec<_> = (0..100)
        .flat_map(|_| [json!(7), json!("v7"), json!(7.5), json!("7")])
        .collect();
    assert_eq!(check(&schema, &json!(values)).len(), 100);
}

#[test]
fn a_crd_that_is_too_deep_to_read_does_not_pass_in_silence() {
    let nested = (0..130).fold(
        json!({"type": "string"}),
        |items, _| json!({"type": "array", "items": items}),
    );
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": nested}}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": schema});
    let names = json!({"kind": "Deep", "plural": "deeps"});
    let spec =
        json!({"group": "example.com", "scope": "Cluster", "names": names, "versions": [version]});
    let mut crd = node(&json!({"metadata": {"name": "deeps.example.com"}, "spec": spec}));
    let kind = builtin::kind("apiextensions.k8s.io/v1", "CustomResourceDefinition").unwrap();
    let issues = validate(&kind, &mut crd, None, &Options::default());
    let rules: Vec<_> = issues.iter().map(|issue| issue.rule.id()).collect();
    assert_eq!(rules, ["crd-schema-unchecked"]);
}
