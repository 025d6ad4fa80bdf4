//! What server-side apply needs of a manifest, and a create does not.
//!
//! Matches `typeConverter.ObjectToTyped` in `k8s.io/apimachinery/pkg/util/managedfields/internal`.

use std::collections::HashMap;

use kubemodel_document::{Node, Value};
use kubemodel_schema::{Kind, ListType, Provenance, Schema, Type};

use super::Shape;
use crate::decode::wrong_type;
use crate::field::Field;
use crate::{Fix, Reason};

pub(super) fn check_manifest(kind: &Kind, manifest: Field<'_>) {
    let managed = manifest.at("metadata.managedFields").if_set().as_key();
    managed.forbidden("cannot be in a manifest that is applied on the server's side");
    check_value(manifest, Shape::of(kind));
}

fn check_value(field: Field<'_>, shape: Shape<'_>) {
    let (Some(node), Some(schema)) = (field.node(), shape.schema) else {
        return;
    };
    if !has_type(node, schema) {
        return wrong_type(field, node, schema.ty);
    }
    for (name, child) in field.fields() {
        check_value(child, shape.field(name));
    }
    if node.as_list().is_some() {
        check_identities(field, shape);
        field
            .each()
            .for_each(|item| check_value(item, shape.item()));
    }
}

/// Even a value that a create would drop, or that an update would let stand, needs its type.
fn has_type(node: &Node, schema: &Schema) -> bool {
    schema.scalar().is_some()
        || matches!(
            (schema.ty, &node.value),
            (Type::Any | Type::IntOrString, _)
                | (_, Value::Null)
                | (Type::Object, Value::Map(_))
                | (Type::Array, Value::List(_))
                | (Type::String, Value::String(_))
                | (
                    Type::Integer | Type::Number,
                    Value::Int(_) | Value::Float(_)
                )
                | (Type::Boolean, Value::Bool(_))
        )
}

fn check_identities(list: Field<'_>, shape: Shape<'_>) {
    let keys = match shape.list_type() {
        ListType::Atomic => return,
        ListType::Set => "value".to_owned(),
        ListType::Map(keys) => format!("`{}`", keys.join("` and `")),
    };
    let mut first_places = HashMap::new();
    for (index, item) in list.each().enumerate() {
        let Some(identity) = item.node().and_then(|node| shape.identity(node)) else {
            let is_mistyped = item.is_present() && item.node().and_then(Node::as_map).is_none();
            item.when(!is_mistyped).missing(format_args!(
                "needs its {keys}, by which server-side apply merges the list"
            ));
            continue;
        };
        let first = *first_places.entry(identity).or_insert(index);
        let message = format_args!(
            "has the same {keys} as item {first}, so server-side apply cannot merge the list"
        );
        if first != index {
            item.repeats(list.index(first).span())
                .report(Reason::Duplicate, message);
        }
    }
}

/// A create drops the nulls of a custom resource. Server-side apply leaves them to be refused.
pub(super) fn check_nulls(kind: &Kind, merged: Field<'_>) {
    if kind.provenance != Provenance::BuiltIn {
        let is_ignored = |name| name == "status" && kind.status_subresource;
        check_fields(
            merged.fields().filter(|(name, _)| !is_ignored(*name)),
            Shape::of(kind),
        );
    }
}

fn check_fields<'a>(fields: impl Iterator<Item = (&'a str, Field<'a>)>, owner: Shape<'_>) {
    for (name, field) in fields.filter(|(name, _)| !owner.is_metadata(name)) {
        let shape = owner.field(name);
        let Some(schema) = shape.schema else {
            continue;
        };
        if field.is_present() {
            check_below(field, shape);
        } else if !schema.nullable && schema.default.is_none() && schema.ty != Type::Any {
            let advice = Fix::Advice("leave the field out".to_owned());
            let message = "would be null, which server-side apply does not drop";
            field
                .as_key()
                .report_with_fix(Reason::TypeInvalid, message, Some(advice));
        }
    }
}

fn check_below(field: Field<'_>, shape: Shape<'_>) {
    check_fields(field.fields(), shape);
    field
        .each()
        .for_each(|item| check_below(item, shape.item()));
}
