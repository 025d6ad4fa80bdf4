use kubemodel_schema::{Kind, Schema, builtin};
use serde_json::{Value, json};

fn generate(kind: &Kind, path: &str) -> Value {
    serde_json::from_str(&super::files(&[kind])[path]).unwrap()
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
