//! The server's first step: reading the object, and refusing what does not fit.

mod go;
mod prune;

use kubemodel_document::{Map, Node, Span, Text, Value};
use kubemodel_schema::{Schema, Type, nearest};

pub(crate) use self::go::{Decoded, decode, fits_32_bits};
pub(crate) use self::prune::{object_meta, prune};
use crate::field::Field;
use crate::{Fix, Reason};

/// Reports the keys of `unknown`, which `parent` does not declare. `map` has the other keys.
pub(crate) fn unknown_fields(
    place: Field<'_>,
    unknown: &[(Text, Span)],
    map: &Map,
    parent: &Schema,
) {
    let version = place.version();
    for (name, key_span) in unknown {
        let fix = place.suggest(parent.properties.len(), || {
            let declared = parent
                .properties
                .iter()
                .filter(|it| it.versions.contains(version));
            match nearest(name, declared.map(|property| property.name.as_str())) {
                // Renaming the key would repeat one.
                Some(meant) if map.get(meant).is_some() => Some(Fix::Advice(format!(
                    "did you mean `{meant}`? That field is there already"
                ))),
                Some(meant) => Some(Fix::Replace(meant.to_owned())),
                None => misplaced(name, parent),
            }
        });
        let key = place.below(name, *key_span).as_key();
        key.report_with_fix(Reason::UnknownField, "is not a known field", fix);
    }
}

/// A field that belongs one level down is usually indented wrongly.
fn misplaced(name: &str, parent: &Schema) -> Option<Fix> {
    let mut parents = parent.properties.iter().filter(|property| {
        let inner = property.schema.items.as_ref().unwrap_or(&property.schema);
        property.name != "status" && inner.property(name).is_some()
    });
    let (owner, None) = (parents.next()?, parents.next()) else {
        return None;
    };
    Some(Fix::Advice(format!(
        "`{name}` belongs under `{}`",
        owner.name
    )))
}

/// Reports a value of the wrong type, without showing it: it may be a secret.
pub(crate) fn wrong_type(field: Field<'_>, node: &Node, wanted: Type) {
    let found = node.kind_name();
    let advice = |text: &str| Some(Fix::Advice(text.to_owned()));
    let hint = match (&node.value, wanted) {
        (Value::Bool(_), Type::String | Type::IntOrString) => Some(Fix::Quote(found)),
        (Value::Int(_) | Value::Float(_), Type::String) => Some(Fix::Quote("a number")),
        (Value::String(_), _) if unquoted(node, wanted).is_some() => advice("remove the quotes"),
        (Value::Null, _) => None,
        (_, Type::Array) => advice("each item of a list begins with `- `"),
        _ => None,
    };
    let message = format_args!("must be {}, not {found}", type_name(wanted));
    field
        .with_value(node)
        .report_with_fix(Reason::TypeInvalid, message, hint);
}

/// What a quoted number or boolean would be without its quotes.
fn unquoted(node: &Node, wanted: Type) -> Option<Value> {
    let text = node.as_str()?;
    match wanted {
        Type::Integer => text.parse().ok().map(Value::Int),
        Type::Number => text
            .parse()
            .ok()
            .filter(|n: &f64| n.is_finite())
            .map(Value::from),
        Type::Boolean => text.parse().ok().map(Value::Bool),
        _ => None,
    }
}

fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Any | Type::String => "a string",
        Type::Object => "a map",
        Type::Array => "a list",
        Type::Integer => "an integer",
        Type::Number => "a number",
        Type::Boolean => "true or false",
        Type::IntOrString => "an integer or a string",
    }
}
