//! An object as a policy sees it. A built-in one has been through its Go type.
//!
//! Matches `structToUnstructured` in `k8s.io/apimachinery/pkg/runtime`.

use kubemodel_document::{Map, Node, Value};
use kubemodel_schema::builtin::{self, go_field};
use kubemodel_schema::{Kind, KubernetesVersion, Provenance, Scalar, Schema, Type};

use crate::builtin::pod::amount_of;

/// `object` in `namespace`, which is empty if it has none.
pub(super) fn of(
    object: &Node,
    kind: Option<&Kind>,
    namespace: &str,
    version: KubernetesVersion,
) -> Node {
    let mut object = object.clone();
    let metadata = object.get_mut("metadata");
    if let Some(metadata) = metadata
        .and_then(Node::as_map_mut)
        .filter(|_| !namespace.is_empty())
    {
        metadata.insert("namespace", namespace);
    }
    if let Some(kind) = kind.filter(|it| it.provenance == Provenance::BuiltIn) {
        convert(&mut object, &kind.schema, version);
    } else if let Some((metadata, schema)) = object.get_mut("metadata").zip(builtin::definition(
        "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta",
    )) {
        convert(metadata, &schema, version);
    }
    object
}

fn convert(node: &mut Node, schema: &Schema, version: KubernetesVersion) {
    if let (Some(Scalar::Quantity), Some(amount)) = (schema.scalar(), amount_of(node)) {
        node.value = Value::String(amount.to_string().into());
    }
    if let Some(item) = &schema.items {
        node.items_mut()
            .iter_mut()
            .for_each(|it| convert(it, item, version));
    }
    let Some(map) = node.as_map_mut() else { return };
    if let Some(values) = schema.values() {
        return map
            .iter_mut()
            .for_each(|(_, it)| convert(it, values, version));
    }
    for property in schema
        .properties
        .iter()
        .filter(|it| it.versions.contains(version))
    {
        let (name, inner) = (&*property.name, &*property.schema);
        let (go, is_struct) = (go_field(schema, name), !inner.properties.is_empty());
        // Go writes a struct that is no pointer, whatever its tag says.
        let is_kept =
            go.is_kept_empty || (!go.is_pointer && (is_struct || is_number_struct(inner)));
        if is_kept && map.get(name).is_none() {
            map.insert(
                name,
                if go.is_pointer {
                    Node::default()
                } else {
                    zero(inner)
                },
            );
        }
        let Some(value) = map.get_mut(name) else {
            continue;
        };
        convert(value, inner, version);
        if !is_kept && !go.is_pointer && is_empty(value) {
            map.remove(name);
        }
    }
}

fn is_number_struct(schema: &Schema) -> bool {
    matches!(
        schema.scalar(),
        Some(Scalar::Quantity | Scalar::IntOrString)
    )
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
