//! Decoding a custom resource: unknown fields are reported and dropped, as are nulls with no meaning.
//!
//! Matches `PruneWithOptions` in `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning`,
//! `PruneNonNullableNullsWithoutDefaults` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting`, and `CoerceWithOptions` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta`.

use std::sync::LazyLock;

use kubemodel_document::{Map, Node, Value};
use kubemodel_schema::{Additional, Schema, SchemaRef, Type, builtin};

use super::{Decoded, decode, type_name, unknown_fields};
use crate::Reason;
use crate::field::Field;

static OBJECT_META: LazyLock<Option<SchemaRef>> =
    LazyLock::new(|| builtin::definition("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"));

/// `is_resource` says that `node` is a whole object, whose `apiVersion`, `kind` and
/// `metadata` no schema has to declare.
pub(crate) fn prune(place: Field<'_>, node: &mut Node, schema: &Schema, is_resource: bool) {
    let pruner = Pruner {
        schema,
        is_resource,
        keeps_unknown: false,
    };
    pruner.prune(place, node);
}

pub(crate) fn object_meta() -> Option<&'static Schema> {
    OBJECT_META.as_deref()
}

fn decode_metadata(place: Field<'_>, metadata: &mut Node) -> Decoded {
    object_meta().map_or(Decoded::Usable, |meta| decode(place, metadata, meta))
}

#[derive(Clone, Copy)]
struct Pruner<'s> {
    schema: &'s Schema,
    is_resource: bool,
    /// Whether a list above has asked to keep unknown fields.
    keeps_unknown: bool,
}

impl Pruner<'_> {
    fn prune(self, place: Field<'_>, node: &mut Node) {
        let schema = self.schema;
        let keeps_unknown = self.keeps_unknown
            || schema.preserve_unknown_fields
            || (schema.ty == Type::Any && schema.properties.is_empty());
        match (&mut node.value, &schema.items) {
            (Value::Map(map), _) if matches!(schema.ty, Type::Object | Type::Any) => {
                Self {
                    keeps_unknown,
                    ..self
                }
                .prune_map(place, map);
            }
            (Value::List(items), Some(schema)) => {
                let pruner = Pruner {
                    schema,
                    is_resource: false,
                    keeps_unknown,
                };
                for (index, item) in items.iter_mut().enumerate() {
                    pruner.prune(place.below_index(index, item), item);
                }
            }
            (Value::Map(_) | Value::List(_), _) if !keeps_unknown => {
                report_first_key(place.with_value(node), schema);
            }
            _ => {}
        }
    }

    fn prune_map(self, place: Field<'_>, map: &mut Map) {
        let is_resource = self.is_resource || self.schema.embedded_resource;
        let mut unknown = Vec::new();
        map.retain(|key, key_span, value| {
            let field = place.below(key, key_span);
            match (key, self.schema.child(key)) {
                ("metadata", _) if is_resource => {
                    return decode_metadata(field, value) == Decoded::Usable;
                }
                ("apiVersion" | "kind", _) if is_resource => {}
                (_, Some(child)) if value.is_null() => {
                    field.note_null();
                    return child.nullable || child.default.is_some();
                }
                (_, Some(child)) => prune(field, value, child, false),
                (_, None) if matches!(self.schema.additional, Additional::Allowed) => {
                    prune_schemaless(field, value);
                }
                // Left for the schema check, which has to know of it inside `oneOf` too.
                (_, None) if matches!(self.schema.additional, Additional::Forbidden) => {}
                (_, None) if self.keeps_unknown => {}
                (_, None) => {
                    unknown.push((key.into(), key_span));
                    return false;
                }
            }
            true
        });
        unknown_fields(place, &unknown, map, self.schema);
    }
}

/// In a collection of the wrong shape, the server finds every key unknown, and says only that.
/// One of them stands for all here, and the schema check goes on to name the cause.
fn report_first_key(collection: Field<'_>, schema: &Schema) {
    fn first_key(field: Field<'_>) -> Option<Field<'_>> {
        let own = field.fields().next().map(|(_, first)| first);
        own.or_else(|| field.each().find_map(first_key))
    }
    // A list of anything has no schema for its items, and is of the right shape.
    let is_untyped_list = schema.ty == Type::Array && collection.fields().next().is_none();
    if let Some(first) = first_key(collection).filter(|_| !is_untyped_list) {
        let wanted = type_name(schema.ty);
        let message = format_args!("is not a known field, since what holds it must be {wanted}");
        first.as_key().report(Reason::UnknownField, message);
    }
}

/// `additionalProperties: true` allows any key, but gives the keys inside its value no schema.
fn prune_schemaless(place: Field<'_>, node: &mut Node) {
    match &mut node.value {
        Value::Map(map) => {
            let entries = std::mem::take(map).into_entries().into_iter();
            let unknown: Vec<_> = entries.map(|entry| (entry.key, entry.key_span)).collect();
            unknown_fields(place, &unknown, map, &Schema::default());
        }
        Value::List(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                prune_schemaless(place.below_index(index, item), item);
            }
        }
        _ => {}
    }
}
