//! One kind as a JSON Schema that says aloud what Kubernetes leaves implied.

use std::collections::HashMap;
use std::ptr;

use kubemodel_document::Node;
use kubemodel_schema::{
    Additional, Kind, ListType, Provenance, Scalar, Schema, SchemaRef, Type, builtin,
};
use serde_json::{Map, Value, json};

/// Go's syntax that JavaScript reads differently or not at all.
const GO_ONLY: [&str; 10] = [
    "(?i", "(?m", "(?s", "(?U", "(?P<", "[:", r"\A", r"\z", r"\Q", r"\p",
];

pub(super) fn document(kind: &Kind) -> Value {
    let metadata = builtin::definition("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta");
    let built_in = kind.provenance == Provenance::BuiltIn;
    let mut writer = Writer {
        built_in,
        metadata,
        keys: HashMap::new(),
        definitions: Map::new(),
    };
    let mut root = writer.inline(&kind.schema, false);
    writer.add_identity(&mut root, &kind.schema);
    root["title"] = kind.to_string().into();
    root["properties"]["apiVersion"]["enum"] = json!([kind.api_version()]);
    root["properties"]["kind"]["enum"] = json!([kind.name.as_str()]);
    if let Some(required) = root["required"]
        .as_array_mut()
        .filter(|_| kind.status_subresource)
    {
        required.retain(|name| name != "status");
    }
    root["definitions"] = writer.definitions.into();
    root
}

struct Writer {
    built_in: bool,
    metadata: Option<SchemaRef>,
    /// The key among the definitions of each named struct, with null allowed or not.
    keys: HashMap<(*const Schema, bool), String>,
    definitions: Map<String, Value>,
}

impl Writer {
    fn value(&mut self, schema: &Schema, nullable: bool) -> Value {
        let Some(id) = schema.definition.as_deref().filter(|_| {
            !schema.properties.is_empty() || schema.items.is_some() || schema.values().is_some()
        }) else {
            return self.inline(schema, nullable);
        };
        let place = (ptr::from_ref(schema), nullable);
        if !self.keys.contains_key(&place) {
            let mut key = builtin::short_id(id)
                .replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_");
            while self.keys.values().any(|taken| *taken == key) {
                key.push('_');
            }
            self.keys.insert(place, key.clone());
            let definition = self.inline(schema, nullable);
            self.definitions.insert(key, definition);
        }
        json!({"$ref": format!("#/definitions/{}", self.keys[&place])})
    }

    fn inline(&mut self, schema: &Schema, nullable: bool) -> Value {
        let mut out = conditions(schema, &mut Vec::new());
        self.add_structure(&mut out, schema);
        if schema.embedded_resource {
            self.add_identity(&mut out, schema);
        }
        if let Some(description) = &schema.description {
            out["description"] = description.as_ref().into();
        }
        if !schema.known_values.is_empty() {
            out["examples"] = schema.known_values.iter().map(|it| it.as_str()).collect();
        }
        if self.built_in && schema.scalar() == Some(Scalar::Quantity) {
            out["type"] = json!(["string", "number"]);
        }
        if nullable || schema.nullable {
            allow_null(&mut out);
        }
        out
    }

    fn add_structure(&mut self, out: &mut Value, schema: &Schema) {
        // The server drops a null field, then fills in defaults, and only then looks for what is required.
        let needed = |name: &str| {
            schema.requires(name) && schema.child(name).is_none_or(|it| it.default.is_none())
        };
        for field in &schema.properties {
            let mut value = self.value(&field.schema, !needed(&field.name));
            if let Some(description) = &field.description {
                value["description"] = description.as_ref().into();
            }
            out["properties"][field.name.as_str()] = value;
        }
        if !schema.required.is_empty() {
            out["required"] = schema
                .required
                .iter()
                .map(|it| it.as_str())
                .filter(|it| needed(it))
                .collect();
        }
        if let Some(items) = &schema.items {
            out["items"] = self.value(items, items.default.is_some());
        }
        match &schema.additional {
            Additional::Values(values) => out["additionalProperties"] = self.value(values, true),
            Additional::Unstated
                if schema.ty == Type::Object && !schema.preserve_unknown_fields =>
            {
                out["additionalProperties"] = false.into();
            }
            _ => {}
        }
    }

    /// Every object has these three fields, whatever its schema declares.
    fn add_identity(&mut self, out: &mut Value, schema: &Schema) {
        let mut required = out["required"].as_array().cloned().unwrap_or_default();
        for name in ["apiVersion", "kind"] {
            out["properties"][name]["type"] = "string".into();
            if !required.contains(&name.into()) {
                required.push(name.into());
            }
        }
        out["required"] = required.into();
        if let Some(standard) = self.metadata.clone() {
            let mut all = vec![self.value(&standard, true)];
            let own = schema
                .child("metadata")
                .filter(|it| it.definition.is_none() && !it.properties.is_empty());
            all.extend(own.map(|own| branch(own, &mut Vec::new())));
            out["properties"]["metadata"] = json!({"allOf": all});
        }
    }
}

/// The keywords of `schema` in draft 7's terms, without its fields, items and values.
fn conditions(schema: &Schema, inside: &mut Vec<*const Schema>) -> Value {
    let mut out = json!(Node::from(schema.to_keywords(&mut |_| Node::default())));
    if let Some(keywords) = out.as_object_mut() {
        keywords.retain(|key, value| match key.as_str() {
            "nullable" | "properties" | "items" => false,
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
    if let Some(constraints) = &schema.constraints {
        for (keyword, list) in constraints
            .branch_lists()
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
        {
            out[keyword] = list.iter().map(|it| branch(it, inside)).collect();
        }
        if let Some(not) = &constraints.not {
            out["not"] = branch(not, inside);
        }
    }
    out
}

/// A branch adds conditions, and closes nothing. Where it contains itself, it adds no more.
fn branch(schema: &Schema, inside: &mut Vec<*const Schema>) -> Value {
    if inside.contains(&ptr::from_ref(schema)) {
        return json!({});
    }
    inside.push(schema);
    let mut out = conditions(schema, inside);
    if !schema.definition.as_deref().is_some_and(builtin::owns) {
        for field in &schema.properties {
            out["properties"][field.name.as_str()] = branch(&field.schema, inside);
        }
        if let Some(items) = &schema.items {
            out["items"] = branch(items, inside);
        }
    }
    inside.pop();
    out
}

fn allow_null(out: &mut Value) {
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
    let junctors = ["allOf", "anyOf", "oneOf", "not"].into_iter();
    let branches: Map<_, _> = junctors
        .filter_map(|key| keywords.remove_entry(key))
        .collect();
    if !branches.is_empty() {
        out["if"] = json!({"type": "null"});
        out["else"] = branches.into();
    }
}
