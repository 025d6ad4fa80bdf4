//! Shared, mutual and chained references, which must cost no more than their size.

use kubemodel_schema::diff::{self, Change};
use kubemodel_schema::{SchemaError, SchemaSet, compact};
use serde_json::{Map, Value, json};

fn to(index: usize) -> Value {
    json!({"$ref": format!("#/definitions/D{index}")})
}

/// A kind whose `spec` is the first of `count` definitions, after which comes `last`.
fn try_read(
    count: usize,
    definition: impl Fn(usize) -> Value,
    last: Value,
) -> Result<SchemaSet, SchemaError> {
    let definitions = (0..count).map(|index| (format!("D{index}"), definition(index)));
    let mut definitions: Map<_, _> = definitions.collect();
    definitions.insert(format!("D{count}"), last);
    let identity = json!([{"group": "example.com", "version": "v1", "kind": "Widget"}]);
    let kind = json!({"x-kubernetes-group-version-kind": identity, "properties": {"spec": to(0)}});
    definitions.insert("Widget".into(), kind);
    let document = json!({"swagger": "2.0", "definitions": definitions});
    SchemaSet::read("api.json", document.to_string().as_bytes())
}

/// The changes when the last definition narrows from a number to an integer.
fn narrowing(count: usize, definition: impl Fn(usize) -> Value) -> Vec<Change> {
    let read = |ty| try_read(count, &definition, json!({"type": ty})).unwrap();
    assert_eq!(diff::between(&read("number"), &read("number")).unwrap(), []);
    diff::between(&read("number"), &read("integer")).unwrap()
}

fn paths(changes: &[Change]) -> Vec<&str> {
    changes.iter().map(|change| change.path.as_str()).collect()
}

fn chain(index: usize) -> Value {
    json!({"properties": {"a": to(index + 1)}})
}

fn diamond(index: usize) -> Value {
    json!({"properties": {"a": to(index + 1), "b": to(index + 1)}})
}

#[test]
fn a_change_in_a_shared_definition_is_listed_at_each_path() {
    let changes = narrowing(2, diamond);
    assert_eq!(
        paths(&changes),
        ["spec.a.a", "spec.a.b", "spec.b.a", "spec.b.b"]
    );
}

#[test]
fn a_change_with_too_many_paths_is_listed_at_its_shortest() {
    let changes = narrowing(60, diamond);
    assert_eq!(paths(&changes), [format!("spec{}", ".a".repeat(60))]);
    assert!(changes[0].breaking && changes[0].message.contains("wherever else"));

    let clique =
        |_| json!({"properties": Map::from_iter((0..=30).map(|it| (format!("p{it}"), to(it))))});
    assert_eq!(paths(&narrowing(30, clique)), ["spec.p30"]);
}

#[test]
fn a_change_inside_shared_branches_is_found() {
    for keyword in ["allOf", "anyOf", "oneOf"] {
        let changes = narrowing(30, |index| json!({keyword: [to(index + 1), to(index + 1)]}));
        let change = changes.iter().find(|it| it.code == "alternatives").unwrap();
        assert_eq!(change.message, format!("a schema inside {keyword} changes"));
        assert!(change.breaking);
    }
    let changes = narrowing(3000, |index| json!({"oneOf": [chain(index)]}));
    assert_eq!(paths(&changes), ["spec"]);
}

#[test]
fn a_long_chain_is_compared_written_and_dropped_on_a_test_threads_stack() {
    let changes = narrowing(10_000, chain);
    assert_eq!(paths(&changes), [format!("…{}", ".a".repeat(128))]);

    let set = try_read(10_000, chain, json!({"type": "string"})).unwrap();
    let kind = compact::read_kind(&compact::write_kind(&set.kinds[0])).unwrap();
    let back = SchemaSet {
        kinds: vec![kind.into()],
        ..SchemaSet::default()
    };
    assert_eq!(diff::between(&set, &back).unwrap(), []);

    let error = try_read(10_000, chain, json!({"type": "strung"})).unwrap_err();
    assert!(error.message.contains("strung"), "{error}");
}

#[test]
fn a_schema_without_a_name_may_contain_itself() {
    let list = |_| json!({"type": "array", "items": {"allOf": [to(0), {"minItems": 1}]}});
    let set = try_read(1, list, json!({})).unwrap();
    let item = crate::at(&set.kinds[0].schema, "spec")
        .items
        .as_ref()
        .unwrap();
    assert!(item.type_name().starts_with("list<list<"));
    assert!(item.outline().to_string().contains('…'));
    assert!(compact::read(&compact::write(item)).is_ok());
}

#[test]
fn a_rule_that_is_inherited_along_many_paths_counts_once() {
    let both = |index: usize| json!({"allOf": [to(index + 1), to(index + 1)]});
    let last = json!({"type": "string", "x-kubernetes-validations": [{"rule": "self != ''"}]});
    let set = try_read(30, both, last).unwrap();
    assert_eq!(crate::at(&set.kinds[0].schema, "spec").rules.len(), 1);
}

#[test]
fn copying_too_much_is_refused() {
    let large = json!({"type": "string", "default": "x".repeat(1 << 20)});
    for copy in [
        json!({"allOf": [to(300), {}]}),
        json!({"allOf": [to(300)], "nullable": true}),
        to(300),
    ] {
        let error = try_read(300, |_| copy.clone(), large.clone()).unwrap_err();
        assert_eq!(
            error.message,
            "`$ref` and `allOf` copy more than the limit of 256 MiB"
        );
    }
}

#[test]
fn too_many_references_in_a_row_are_refused() {
    assert!(try_read(64, |index| to(index + 1), json!({})).is_ok());
    let error = try_read(65, |index| to(index + 1), json!({})).unwrap_err();
    assert!(error.message.contains("limit of 64 references"), "{error}");
}

#[test]
fn rings_that_never_line_up_are_refused() {
    let description = "x".repeat(50_000);
    let ring = |count: usize| {
        let link = |index| json!({"description": description, "properties": {"a": to((index + 1) % count)}});
        try_read(count, link, json!({})).unwrap()
    };
    assert_eq!(diff::between(&ring(10), &ring(11)).unwrap(), []);
    let error = diff::between(&ring(60), &ring(61)).unwrap_err();
    assert!(error.to_string().contains("limit of 256 MiB"), "{error}");
}
