//! An object as a policy sees it. A built-in one has been through its Go type.
//!
//! Matches `structToUnstructured` in `k8s.io/apimachinery/pkg/runtime`.

use kubemodel_document::{Entry, Map, Node, Value};
use kubemodel_schema::builtin::go_struct;
use kubemodel_schema::{Kind, KubernetesVersion, Property, Provenance, Scalar, Schema, Type};

use crate::builtin::pod::amount_of;
use crate::decode::object_meta;

/// `object` in `namespace`, which is empty if it has none.
pub(super) fn of(
    object: &Node,
    kind: Option<&Kind>,
    namespace: &str,
    version: KubernetesVersion,
) -> Node {
    let built_in = kind.filter(|it| it.provenance == Provenance::BuiltIn);
    let mut object =
        built_in.map_or_else(|| object.clone(), |it| convert(object, &it.schema, version));
    if let Some(metadata) = object.get_mut("metadata") {
        if let Some(schema) = object_meta().filter(|_| built_in.is_none()) {
            *metadata = convert(metadata, schema, version);
        }
        if let Some(metadata) = metadata.as_map_mut().filter(|_| !namespace.is_empty()) {
            metadata.insert("namespace", namespace);
        }
    }
    object
}

fn convert(node: &Node, schema: &Schema, version: KubernetesVersion) -> Node {
    let is_quantity = schema.scalar() == Some(Scalar::Quantity);
    if let Some(amount) = is_quantity.then(|| amount_of(node)).flatten() {
        return amount.to_string().into();
    }
    match (&node.value, &schema.items, schema.values()) {
        (Value::List(items), Some(item), _) => {
            Vec::from_iter(items.iter().map(|it| convert(it, item, version))).into()
        }
        (Value::Map(map), _, Some(values)) => {
            let entry =
                |it: &Entry| Entry::new(it.key.clone(), convert(&it.value, values, version));
            Map::from_unique(map.entries().iter().map(entry).collect()).into()
        }
        (Value::Map(map), ..) => convert_struct(map, schema, version).into(),
        _ => node.clone(),
    }
}

fn convert_struct(map: &Map, schema: &Schema, version: KubernetesVersion) -> Map {
    let go = go_struct(schema);
    let mut entries = Vec::with_capacity(map.entries().len() + go.always_written().len());
    for Entry { key, value, .. } in map.entries() {
        let Some(property) = schema
            .property(key)
            .filter(|it| it.versions.contains(version))
        else {
            entries.push(Entry::new(key.clone(), value.clone()));
            continue;
        };
        let value = convert(value, &property.schema, version);
        let is_always_written = || go.always_written().iter().any(|it| it.name == key);
        if !is_empty(&value) || go.field(key).is_pointer || is_always_written() {
            entries.push(Entry::new(key.clone(), value));
        }
    }
    let is_left_out = |it: &&Property| it.versions.contains(version) && map.get(&it.name).is_none();
    for Property { name, schema, .. } in go.always_written().iter().filter(is_left_out) {
        let value = match go.field(name).is_pointer {
            true => Node::default(),
            false => convert(&zero(schema), schema, version),
        };
        entries.push(Entry::new(name.clone(), value));
    }
    Map::from_unique(entries)
}

fn zero(schema: &Schema) -> Node {
    match (schema.scalar(), schema.ty) {
        (Some(Scalar::Quantity), _) => "0".into(),
        (Some(Scalar::IntOrString), _) | (None, Type::Integer) => 0.into(),
        (None, Type::String) => "".into(),
        (None, Type::Boolean) => false.into(),
        (None, _) if !schema.properties.is_empty() => Map::default().into(),
        _ => Node::default(),
    }
}

fn is_empty(node: &Node) -> bool {
    match &node.value {
        Value::Null | Value::Bool(false) | Value::Int(0) => true,
        Value::String(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(map) => map.entries().is_empty(),
        _ => false,
    }
}
