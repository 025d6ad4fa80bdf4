//! A CRD's keywords in the terms of JSON Schema draft 7.

use kubemodel_document::Node;
use kubemodel_schema::{ListType, Schema, Type};
use serde_json::{Map, Value, json};

/// Go's pattern syntax that JavaScript reads differently or not at all.
const GO_ONLY: [&str; 10] = [
    "(?i", "(?m", "(?s", "(?U", "(?P<", "[:", r"\A", r"\z", r"\Q", r"\p",
];

/// The keywords of `schema` that hold no other schema.
pub(super) fn own(schema: &Schema) -> Value {
    let mut out = json!(Node::from(schema.to_keywords(&mut |_| Node::default())));
    if let Some(keywords) = out.as_object_mut() {
        keywords.retain(|key, value| match key.as_str() {
            "nullable" | "properties" | "items" | "allOf" | "anyOf" | "oneOf" | "not" => false,
            "additionalProperties" => value.is_boolean(),
            // Other formats have other meanings in JSON Schema.
            "format" => value == "date-time",
            "pattern" => value
                .as_str()
                .is_some_and(|it| !GO_ONLY.iter().any(|go| it.contains(go))),
            _ => !key.starts_with("x-kubernetes-"),
        });
        for (flag, limit) in [
            ("exclusiveMinimum", "minimum"),
            ("exclusiveMaximum", "maximum"),
        ] {
            if keywords.contains_key(flag) {
                keywords[flag] = keywords.remove(limit).unwrap_or_default();
            }
        }
    }
    if schema.ty == Type::IntOrString {
        out["type"] = json!(["string", "integer"]);
    }
    if schema.list_type == ListType::Set {
        out["uniqueItems"] = true.into();
    }
    out
}

/// Makes a schema accept null as well.
pub(super) fn allow_null(out: &mut Value) {
    let Some(keywords) = out.as_object_mut() else {
        return;
    };
    match keywords.get_mut("type") {
        Some(Value::Array(types)) => types.push("null".into()),
        Some(ty) => *ty = json!([ty, "null"]),
        None => {}
    }
    if let Some(Value::Array(values)) = keywords.get_mut("enum")
        && !values.contains(&Value::Null)
    {
        values.push(Value::Null);
    }
    let branch_keywords = ["allOf", "anyOf", "oneOf", "not"].into_iter();
    let branches: Map<_, _> = branch_keywords
        .filter_map(|key| keywords.remove_entry(key))
        .collect();
    if !branches.is_empty() {
        out["if"] = json!({"type": "null"});
        out["else"] = branches.into();
    }
}
