use kubemodel_schema::{Kind, Schema, builtin, read_json_schema};
use serde_json::{Value, json};

fn generate(kind: &Kind, path: &str) -> Value {
    serde_json::from_str(&super::files(&[kind]).unwrap()[path]).unwrap()
}

#[test]
fn says_what_the_server_leaves_implied() {
    let schema = json!({"type": "object", "required": ["size", "mode"], "properties": {
        "size": {"type": "integer", "minimum": 0, "exclusiveMinimum": true},
        "mode": {"type": "string", "enum": ["a"], "default": "a", "pattern": "(?i)a"},
        "extra": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
    }});
    let schema = Schema::from_node(&serde_json::from_value(schema).unwrap()).unwrap();
    let out = generate(
        &Kind::new("example.com/v1", "Widget", schema),
        "example.com/widget_v1.json",
    );
    assert_eq!(out["additionalProperties"], false);
    assert_eq!(out["required"], json!(["size", "apiVersion", "kind"]));
    let fields = &out["properties"];
    assert_eq!(
        fields["size"],
        json!({"type": "integer", "exclusiveMinimum": 0})
    );
    assert_eq!(
        fields["mode"],
        json!({"type": ["string", "null"], "enum": ["a", null], "default": "a"})
    );
    assert_eq!(fields["extra"], json!({"type": ["object", "null"]}));
    assert_eq!(fields["kind"]["enum"], json!(["Widget"]));
}

#[test]
fn a_type_that_contains_itself_is_a_definition() {
    let crd = builtin::kind("apiextensions.k8s.io/v1", "CustomResourceDefinition").unwrap();
    let out = generate(
        &crd,
        "apiextensions.k8s.io/customresourcedefinition_v1.json",
    );
    let not = &out["definitions"]["apiextensions.v1.JSONSchemaProps"]["properties"]["not"];
    assert_eq!(
        not["$ref"],
        "#/definitions/apiextensions.v1.JSONSchemaProps"
    );
}

/// The JSON Schema of a kind whose `spec` is the first of `count` definitions.
fn with_definitions(count: usize, definition: impl Fn(Value) -> Value) -> Value {
    let to = |index: usize| json!({"$ref": format!("#/definitions/D{}", index % count)});
    let definitions = (0..count).map(|index| (format!("D{index}"), definition(to(index + 1))));
    let definitions: serde_json::Map<_, _> = definitions.collect();
    let root = json!({"properties": {"spec": to(0)}, "definitions": definitions});
    let schema = read_json_schema("test.json", root.to_string().as_bytes()).unwrap();
    super::strict::document(&Kind::new("example.com/v1", "Widget", schema))
}

#[test]
fn a_ring_of_definitions_is_written_once() {
    let out = with_definitions(5000, |next| json!({"properties": {"a": next}}));
    assert_eq!(
        out["definitions"]["D4999"]["properties"]["a"]["$ref"],
        "#/definitions/D0"
    );

    let out = with_definitions(
        60,
        |next| json!({"oneOf": [{"properties": {"a": next}}, {"properties": {"b": next}}]}),
    );
    let branch = &out["definitions"]["D59"]["oneOf"][1];
    assert_eq!(branch["properties"]["b"]["$ref"], "#/definitions/D0-2");
}

#[test]
fn schemas_that_are_shared_without_a_name_become_definitions() {
    let out = with_definitions(40, |next| {
        let inherits = json!({"allOf": [next, {"minProperties": 1}]});
        json!({"properties": {"a": inherits, "b": inherits}})
    });
    assert!(out["definitions"]["shared"].is_object());
    assert!(out.to_string().len() < 4 << 20);
}

#[test]
fn kinds_that_differ_only_in_case_are_refused() {
    let kinds = ["Widget", "WIDGET"].map(|name| Kind::new("example.com/v1", name, Schema::any()));
    let error = super::files(&kinds.each_ref()).unwrap_err().to_string();
    let expected = "example.com/v1 Widget and example.com/v1 WIDGET would both be written to example.com/widget_v1.json";
    assert!(error.starts_with(expected), "{error}");
}
