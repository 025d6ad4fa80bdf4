//! Decoding into Go structs, as for built-in kinds and all metadata.
//!
//! It leaves the tree as rules may assume it: no unknown fields, no nulls, quantities as strings.
//!
//! Matches `Serializer.unmarshal` in `k8s.io/apimachinery/pkg/runtime/serializer/json`.

use kubemodel_document::{Map, Node, Value};
use kubemodel_formats::quantity::Quantity;
use kubemodel_formats::{base64, time};
use kubemodel_schema::{Property, Scalar, Schema, Type};

use super::{unknown_fields, unquoted, wrong_type};
use crate::Reason;
use crate::field::Field;
use crate::rules::Warning;

/// How much of a value survived decoding. Errors were reported either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Decoded {
    /// Enough for the rules to have something true to say.
    Usable,
    /// Part of it has the wrong shape, and the rules would only repeat that.
    Malformed,
}

pub(crate) fn decode(place: Field<'_>, node: &mut Node, schema: &Schema) -> Decoded {
    if node.is_null() {
        node.value = zero(schema);
        return Decoded::Usable;
    }
    if let Some(scalar) = schema.scalar() {
        return decode_scalar(place, node, scalar);
    }
    match (schema.ty, &mut node.value) {
        (Type::Any, _) => return decode_union(place, node, schema),
        (Type::Object, Value::Map(map)) => return decode_map(place, map, schema),
        (Type::Array, Value::List(items)) => return decode_list(place, items, schema),
        (Type::String, _) if schema.format.as_deref() == Some("byte") => {
            return decode_bytes(place, node);
        }
        (Type::Integer, Value::Int(_)) if schema.format.as_deref() == Some("int32") => {
            fits_32_bits(place.with_value(node));
        }
        (Type::Integer | Type::Number | Type::IntOrString, Value::Int(_))
        | (Type::Number, Value::Float(_))
        | (Type::String | Type::IntOrString, Value::String(_))
        | (Type::Boolean, Value::Bool(_)) => {}
        (wanted, _) => return mistyped(place, node, wanted),
    }
    Decoded::Usable
}

/// The "schema or something else" types inside a CRD, which Go decodes by hand and not strictly.
fn decode_union(place: Field<'_>, node: &mut Node, schema: &Schema) -> Decoded {
    let forms = schema
        .constraints
        .as_ref()
        .map_or(&[][..], |limits| &limits.any_of);
    let written = match node.value {
        Value::Map(_) => Type::Object,
        Value::List(_) => Type::Array,
        Value::Bool(_) => Type::Boolean,
        _ => Type::Any,
    };
    let Some(form) = forms.iter().find(|form| form.ty == written) else {
        let is_strict = forms.iter().any(|form| form.ty == Type::Boolean);
        return if is_strict {
            mistyped(place, node, Type::Object)
        } else {
            Decoded::Usable
        };
    };
    let mut outcome = Decoded::Usable;
    let mut issues = place.collect_issues(|| outcome = decode(place, node, form));
    for issue in &mut issues {
        issue.downgrade_if(
            issue.reason == Reason::UnknownField,
            Warning::CRD_UNKNOWN_KEYWORD,
        );
    }
    place.report_all(issues);
    outcome
}

fn decode_map(place: Field<'_>, map: &mut Map, schema: &Schema) -> Decoded {
    let (mut outcome, mut unknown) = (Decoded::Usable, Vec::new());
    map.retain(|key, key_span, value| {
        let field = place.below(key, key_span);
        let declared = match (schema.property(key), schema.values()) {
            (Some(property), _) if !exists(field, property) => return false,
            (Some(_), _) if value.is_null() => {
                field.note_null();
                return false;
            }
            (Some(property), _) => decode(field, value, &property.schema),
            (None, Some(values)) => decode(place.below_key(key, key_span), value, values),
            (None, None) if schema.preserve_unknown_fields => Decoded::Usable,
            (None, None) => {
                unknown.push((key.into(), key_span));
                return false;
            }
        };
        outcome = outcome.max(declared);
        true
    });
    unknown_fields(place, &unknown, map, schema);
    outcome
}

fn decode_list(place: Field<'_>, items: &mut [Node], schema: &Schema) -> Decoded {
    let Some(item_schema) = &schema.items else {
        return Decoded::Usable;
    };
    let outcomes = items.iter_mut().enumerate();
    outcomes
        .map(|(index, item)| decode(place.below_index(index, item), item, item_schema))
        .fold(Decoded::Usable, Decoded::max)
}

/// Whether the release to answer for has this field; it is reported if not.
fn exists(field: Field<'_>, property: &Property) -> bool {
    let version = field.version();
    let message = match (property.versions.since, property.versions.removed) {
        (Some(since), _) if version < since => {
            format!("is not a field in Kubernetes {version}: it comes with {since}")
        }
        (_, Some(removed)) if version >= removed => {
            format!("is not a field in Kubernetes {version}: it was removed in {removed}")
        }
        _ => return true,
    };
    field.as_key().report(Reason::UnknownField, message);
    false
}

fn decode_scalar(place: Field<'_>, node: &mut Node, scalar: Scalar) -> Decoded {
    if scalar == Scalar::Quantity && node.as_number().is_some() {
        node.value = Value::String(node.to_string().into());
    }
    let field = place.with_value(node);
    match (scalar, &node.value) {
        (Scalar::IntOrString, Value::Int(_)) => fits_32_bits(field),
        (Scalar::IntOrString, Value::String(_)) => field,
        (Scalar::IntOrString, _) => return mistyped(place, node, Type::IntOrString),
        (Scalar::Quantity, Value::String(_)) => {
            field.format(|text| text.trim().parse::<Quantity>())
        }
        (Scalar::Time, Value::String(_)) => field.format(time::parse),
        (Scalar::MicroTime, Value::String(_)) => field.format(time::parse_micro),
        _ => return mistyped(place, node, Type::String),
    };
    Decoded::Usable
}

fn decode_bytes(place: Field<'_>, node: &mut Node) -> Decoded {
    let is_byte = |item: &Node| item.is_null() || item.as_int().is_some_and(|n| n >> 8 == 0);
    match &node.value {
        Value::String(text) => {
            let encoded = base64::decode(text).is_ok();
            place
                .with_value(node)
                .ensure(encoded, "must be encoded as base64");
        }
        // Go also reads a list of numbers as bytes.
        Value::List(items) if items.iter().all(is_byte) => {
            let bytes: Vec<u8> = items
                .iter()
                .map(|n| n.as_int().unwrap_or(0) as u8)
                .collect();
            node.value = Value::String(base64::encode(&bytes).into());
        }
        _ => return mistyped(place, node, Type::String),
    }
    Decoded::Usable
}

pub(crate) fn fits_32_bits(field: Field<'_>) -> Field<'_> {
    let value = field.int();
    let message = format_args!("{value} does not fit in 32 bits");
    field.ensure(i32::try_from(value).is_ok(), message)
}

/// Reports the value, and fixes a mistake in its quotes so that the rules can still be run.
fn mistyped(place: Field<'_>, node: &mut Node, wanted: Type) -> Decoded {
    wrong_type(place, node, wanted);
    let meant = match (&node.value, wanted) {
        (Value::Bool(_) | Value::Int(_) | Value::Float(_), Type::String) => {
            Some(Value::String(node.to_string().into()))
        }
        _ => unquoted(node, wanted),
    };
    let Some(meant) = meant else {
        return Decoded::Malformed;
    };
    node.value = meant;
    Decoded::Usable
}

/// What Go leaves in a list or map where the JSON has null.
fn zero(schema: &Schema) -> Value {
    match (schema.scalar(), schema.ty) {
        (Some(Scalar::Quantity), _) => Value::String("0".into()),
        (Some(Scalar::Time | Scalar::MicroTime), _) | (None, Type::Any) => Value::Null,
        (Some(Scalar::IntOrString), _) | (_, Type::Integer | Type::Number | Type::IntOrString) => {
            Value::Int(0)
        }
        (_, Type::Object) => Value::Map(Map::default()),
        (_, Type::Array) => Value::List(Vec::new()),
        (_, Type::String) => Value::String("".into()),
        (_, Type::Boolean) => Value::Bool(false),
    }
}
