//! One kind as a JSON Schema that states what Kubernetes leaves implied.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ptr;

use kubemodel_schema::limits::MAX_DEPTH;
use kubemodel_schema::{Additional, Kind, Provenance, Revisits, Scalar, Schema, Type, builtin};
use serde_json::{Map, Value, json};

use super::keywords;

/// How many bytes of schemas one file may repeat inline. After that, a repeat is a reference.
const MAX_REPEATED_BYTES: usize = 4 << 20;

pub(super) fn document(kind: &Kind) -> Value {
    let metadata = builtin::definition(crate::plan::OBJECT_META);
    let mut writer = Writer {
        built_in: kind.provenance == Provenance::BuiltIn,
        metadata: metadata.as_deref(),
        ..Writer::default()
    };
    let mut root = writer.inline(&kind.schema, Role::Value);
    writer.add_identity(&mut root, &kind.schema);
    root["title"] = kind.to_string().into();
    root["properties"]["apiVersion"]["enum"] = json!([kind.api_version()]);
    root["properties"]["kind"]["enum"] = json!([kind.name.as_str()]);
    let required = root["required"].as_array_mut();
    if let Some(required) = required.filter(|_| kind.status_subresource) {
        required.retain(|name| name != "status");
    }
    let mut definitions = Map::new();
    while let Some((key, schema, role)) = writer.unwritten.pop_front() {
        definitions.insert(key, writer.inline(schema, role));
    }
    root["definitions"] = definitions.into();
    root
}

/// How a schema is used, which decides how it is written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    /// It declares a value, which may be null only if the schema says so.
    Value,
    /// It declares a value whose null the server drops or replaces with a default.
    ValueOrNull,
    /// It is in a branch of `allOf` or the like, where it adds conditions and closes no object.
    Branch,
}

#[derive(Default)]
struct Writer<'a> {
    built_in: bool,
    metadata: Option<&'a Schema>,
    /// The key of each definition.
    keys: HashMap<(*const Schema, Role), String>,
    /// How many definitions have each name.
    namesakes: HashMap<String, usize>,
    /// The definitions that are referred to but not written yet.
    unwritten: VecDeque<(String, &'a Schema, Role)>,
    /// The schemas that the current one is being written inside.
    enclosing: Vec<*const Schema>,
    revisits: Revisits,
}

impl<'a> Writer<'a> {
    /// The schema inline, or a reference if it is a named type or could not be written inline.
    fn write(&mut self, schema: &'a Schema, role: Role) -> Value {
        let address = ptr::from_ref(schema);
        let is_definition = self.keys.contains_key(&(address, role))
            || is_named_type(schema, role)
            || self.enclosing.len() >= MAX_DEPTH
            || self.enclosing.contains(&address)
            || (self.revisits.record(schema) && self.revisits.bytes() > MAX_REPEATED_BYTES);
        if !is_definition {
            return self.inline(schema, role);
        }
        let key = self.keys.entry((address, role)).or_insert_with(|| {
            let key = new_key(schema, &mut self.namesakes);
            self.unwritten.push_back((key.clone(), schema, role));
            key
        });
        json!({"$ref": format!("#/definitions/{key}")})
    }

    fn inline(&mut self, schema: &'a Schema, role: Role) -> Value {
        self.enclosing.push(schema);
        let mut out = keywords::own(schema);
        self.add_branches(&mut out, schema);
        match role {
            Role::Branch => self.add_conditions_on_children(&mut out, schema),
            Role::Value => self.declare(&mut out, schema, schema.nullable),
            Role::ValueOrNull => self.declare(&mut out, schema, true),
        }
        self.enclosing.pop();
        out
    }

    fn add_branches(&mut self, out: &mut Value, schema: &'a Schema) {
        let Some(constraints) = &schema.constraints else {
            return;
        };
        for (keyword, list) in constraints.branch_lists() {
            if !list.is_empty() {
                out[keyword] = list.iter().map(|it| self.write(it, Role::Branch)).collect();
            }
        }
        if let Some(not) = &constraints.not {
            out["not"] = self.write(not, Role::Branch);
        }
    }

    fn add_conditions_on_children(&mut self, out: &mut Value, branch: &'a Schema) {
        if is_built_in(branch) {
            return;
        }
        for field in &branch.properties {
            out["properties"][field.name.as_str()] = self.write(&field.schema, Role::Branch);
        }
        if let Some(items) = &branch.items {
            out["items"] = self.write(items, Role::Branch);
        }
    }

    fn declare(&mut self, out: &mut Value, schema: &'a Schema, nullable: bool) {
        self.add_structure(out, schema);
        if schema.embedded_resource {
            self.add_identity(out, schema);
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
        if nullable {
            keywords::allow_null(out);
        }
    }

    fn add_structure(&mut self, out: &mut Value, schema: &'a Schema) {
        // The server drops a null field, then fills in defaults, and only then looks for what is required.
        let lacks_default = |name: &&str| schema.child(name).is_none_or(|it| it.default.is_none());
        let required = schema.required.iter().map(|name| name.as_str());
        let required = required.filter(lacks_default);
        if !schema.required.is_empty() {
            out["required"] = required.clone().collect();
        }
        let required: HashSet<&str> = required.collect();
        for field in &schema.properties {
            let name = field.name.as_str();
            let mut value = self.write(&field.schema, Role::of_value(!required.contains(name)));
            if let Some(description) = &field.description {
                value["description"] = description.as_ref().into();
            }
            out["properties"][name] = value;
        }
        if let Some(items) = &schema.items {
            out["items"] = self.write(items, Role::of_value(items.default.is_some()));
        }
        match &schema.additional {
            Additional::Values(values) => {
                out["additionalProperties"] = self.write(values, Role::ValueOrNull);
            }
            Additional::Unstated
                if schema.ty == Type::Object && !schema.preserve_unknown_fields =>
            {
                out["additionalProperties"] = false.into();
            }
            _ => {}
        }
    }

    /// Every object has `apiVersion`, `kind` and `metadata`, whatever its schema declares.
    fn add_identity(&mut self, out: &mut Value, schema: &'a Schema) {
        let mut required = out["required"].as_array().cloned().unwrap_or_default();
        for name in ["apiVersion", "kind"] {
            out["properties"][name]["type"] = "string".into();
            if !required.contains(&name.into()) {
                required.push(name.into());
            }
        }
        out["required"] = required.into();
        if let Some(standard) = self.metadata {
            let mut all = vec![self.write(standard, Role::ValueOrNull)];
            let own = schema
                .child("metadata")
                .filter(|it| it.definition.is_none() && !it.properties.is_empty());
            all.extend(own.map(|own| self.write(own, Role::Branch)));
            out["properties"]["metadata"] = json!({"allOf": all});
        }
    }
}

impl Role {
    fn of_value(takes_null: bool) -> Self {
        if takes_null {
            Self::ValueOrNull
        } else {
            Self::Value
        }
    }
}

fn is_built_in(schema: &Schema) -> bool {
    schema.definition.as_deref().is_some_and(builtin::owns)
}

/// Whether `schema` has a name, and other schemas inside it that would be written.
fn is_named_type(schema: &Schema, role: Role) -> bool {
    if is_built_in(schema) {
        let has_elements = schema.items.is_some() || schema.values().is_some();
        return role != Role::Branch && (has_elements || !schema.properties.is_empty());
    }
    schema.definition.is_some() && schema.children().next().is_some()
}

/// The definition's id, and after the first of that id, a number. The `-` before it keeps keys unique.
fn new_key(schema: &Schema, namesakes: &mut HashMap<String, usize>) -> String {
    let id = schema
        .definition
        .as_deref()
        .map_or("shared", builtin::short_id);
    let name = id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_");
    let count = namesakes.entry(name.clone()).or_default();
    *count += 1;
    match count {
        1 => name,
        _ => format!("{name}-{count}"),
    }
}
