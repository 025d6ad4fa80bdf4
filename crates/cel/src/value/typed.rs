//! What a schema makes of a node: the same JSON string may be text, bytes, a duration or a time.

use std::sync::LazyLock;

use kubemodel_document::{Node, Value as Json};
use kubemodel_formats::time::{self, Time};
use kubemodel_formats::{Fault, base64, duration};
use kubemodel_schema::{Additional, Property, Scalar, Schema, Type};

use super::{List, Map, Outcome, Value};
use crate::budget::Run;
use crate::library::read;

static ANY: LazyLock<Schema> = LazyLock::new(Schema::default);
static STRING: LazyLock<Schema> = LazyLock::new(|| Schema {
    ty: Type::String,
    ..Schema::default()
});
static METADATA: LazyLock<Schema> = LazyLock::new(|| Schema {
    ty: Type::Object,
    properties: ["generateName", "name"]
        .map(|name| Property::new(name, STRING.clone()))
        .into(),
    ..Schema::default()
});

/// The kind of value that rules see under a schema.
#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Untyped,
    IntOrString,
    Bool,
    Int,
    Double,
    String,
    Bytes,
    Duration,
    Date,
    DateTime,
    List(&'a Schema),
    Map(&'a Schema),
    Object,
}

impl<'a> Shape<'a> {
    #[inline]
    pub fn of(schema: &'a Schema) -> Self {
        match schema.ty {
            // In a CRD, a quantity is declared as an int-or-string.
            _ if schema.scalar() == Some(Scalar::Quantity) => Self::IntOrString,
            Type::Any => Self::Untyped,
            Type::IntOrString => Self::IntOrString,
            Type::Boolean => Self::Bool,
            Type::Integer => Self::Int,
            Type::Number => Self::Double,
            Type::Array => Self::List(schema.items.as_deref().unwrap_or(&ANY)),
            Type::Object => schema.values().map_or(Self::Object, Self::Map),
            Type::String => match schema.format.as_deref() {
                Some("byte") => Self::Bytes,
                Some("duration") => Self::Duration,
                Some("date") => Self::Date,
                Some("date-time") => Self::DateTime,
                _ => Self::String,
            },
        }
    }
}

/// The schema of what rules can see under `key`.
#[inline]
pub(crate) fn field_schema<'a>(schema: &'a Schema, is_root: bool, key: &str) -> Option<&'a Schema> {
    let is_resource = is_root || schema.embedded_resource;
    match key {
        "apiVersion" | "kind" if is_resource && !declares_identity(schema) => Some(&STRING),
        "metadata" if is_resource && !declares_identity(schema) => Some(&METADATA),
        _ if schema.ty == Type::Any && matches!(schema.additional, Additional::Unstated) => {
            schema.child(key).or(Some(&ANY))
        }
        _ => schema.child(key),
    }
}

/// Whether a resource declares all that the server would otherwise declare for it.
fn declares_identity(schema: &Schema) -> bool {
    let has = |schema: &Schema, name| {
        schema
            .property(name)
            .is_some_and(|field| field.schema.ty == Type::String)
    };
    let metadata = schema
        .property("metadata")
        .map(|metadata| &*metadata.schema);
    metadata.is_some_and(|metadata| has(metadata, "name") && has(metadata, "generateName"))
        && has(schema, "apiVersion")
        && has(schema, "kind")
}

/// The value of `node` under `schema`.
pub(crate) fn typed<'a>(
    run: &'a Run,
    node: &'a Node,
    schema: &'a Schema,
    is_root: bool,
) -> Outcome<'a> {
    let shape = Shape::of(schema);
    Ok(match (&node.value, shape) {
        (Json::String(text), Shape::String | Shape::IntOrString | Shape::Untyped) => {
            Value::String(text)
        }
        (Json::String(text), Shape::Bytes) => {
            // The server validates the standard alphabet, but reads the other one here.
            let bytes = base64::decode_url_safe(text);
            Value::Bytes(run.keep_all(&bytes.map_err(|_| unreadable_bytes())?)?)
        }
        (Json::String(text), Shape::Duration) => {
            Value::Duration(read(text, duration::parse_openapi)?)
        }
        (Json::String(text), Shape::Date) => Value::Timestamp(read(text, time::parse_date)?),
        (Json::String(text), Shape::DateTime) => Value::Timestamp(read(text, parse_date_time)?),
        (Json::Bool(value), Shape::Bool | Shape::Untyped) => Value::Bool(*value),
        (Json::Int(value), Shape::Int | Shape::IntOrString | Shape::Untyped) => Value::Int(*value),
        (Json::Int(value), Shape::Double) => Value::Double(*value as f64),
        (Json::Float(value), Shape::Double | Shape::Untyped) => Value::Double(*value),
        (Json::List(items), Shape::List(_) | Shape::Untyped) => {
            Value::List(List::Nodes(items, schema))
        }
        (Json::Map(map), Shape::Object | Shape::Map(_) | Shape::Untyped) => {
            Value::Map(Map::Nodes {
                map,
                schema,
                is_root,
            })
        }
        (Json::Null, _) if schema.nullable || schema.ty == Type::Any => Value::Null,
        _ => {
            let found = node.kind_name();
            return Err(crate::EvalError::new(format!(
                "it reads {found} where the schema has another type"
            )));
        }
    })
}

/// The value of `node` without a schema.
pub(crate) fn untyped<'a>(run: &'a Run, node: &'a Node) -> Outcome<'a> {
    typed(run, node, &ANY, false)
}

/// The value of an item of a list with this schema.
pub(super) fn typed_item<'a>(run: &'a Run, node: &'a Node, list: &'a Schema) -> Outcome<'a> {
    typed(run, node, list.items.as_deref().unwrap_or(&ANY), false)
}

fn unreadable_bytes() -> crate::EvalError {
    crate::EvalError::new(
        "rules can read a field of format byte only if it is base64 without '+' and '/'",
    )
}

fn parse_date_time(text: &str) -> Result<Time, Fault> {
    if text.is_empty() {
        return Ok(Time::utc(Default::default()));
    }
    time::parse(text).or_else(|_| time::parse(&format!("{text}Z")))
}
