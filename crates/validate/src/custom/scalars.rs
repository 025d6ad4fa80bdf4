//! Types, enums, and the limits on strings and numbers.

use kubemodel_document::{Node, Value};
use kubemodel_formats::openapi;
use kubemodel_schema::{Bound, Constraints, Schema, Type};

use crate::decode::{fits_32_bits, wrong_type};
use crate::field::Field;
use crate::words::{Choices, Quoted};
use crate::{Fix, Reason};

/// Whether the value has the declared type; it is reported if not.
pub(super) fn check_type(field: Field<'_>, node: &Node, schema: &Schema) -> bool {
    let fits = match (schema.ty, &node.value) {
        (Type::Any, _)
        | (Type::Object, Value::Map(_))
        | (Type::Array, Value::List(_))
        | (Type::String | Type::IntOrString, Value::String(_))
        | (Type::Integer | Type::Number | Type::IntOrString, Value::Int(_))
        | (Type::Number, Value::Float(_))
        | (Type::Boolean, Value::Bool(_)) => true,
        (Type::Integer | Type::IntOrString, Value::Float(number)) => is_nearly_whole(*number),
        (_, Value::Null) => schema.nullable,
        _ => false,
    };
    if !fits {
        // The server lets a string or a list stand for anything but a number that has a format.
        let overlooked = matches!(node.value, Value::String(_) | Value::List(_))
            && !matches!(schema.ty, Type::Integer | Type::Number | Type::IntOrString)
            && schema
                .format
                .as_deref()
                .and_then(openapi::checker)
                .is_some();
        wrong_type(
            if overlooked {
                field.as_warning()
            } else {
                field
            },
            node,
            schema.ty,
        );
    }
    fits
}

pub(super) fn check_value(field: Field<'_>, node: &Node, schema: &Schema) {
    let mut field = field;
    if let Some(limits) = &schema.constraints {
        field = check_enum(field, node, &limits.enum_values);
        match &node.value {
            Value::String(text) => check_text(field, text, limits),
            Value::Int(_) | Value::Float(_) => check_number(field, node, limits),
            _ => {}
        }
    }
    if schema.ty == Type::Integer && schema.format.as_deref() == Some("int32") {
        fits_32_bits(field.when(field.since(36)));
    }
    if let (Some(text), Some(format)) = (node.as_str(), &schema.format)
        && let Some(is_valid) = openapi::checker(format)
    {
        let message = format_args!("{} is not in the format `{format}`", Quoted(text));
        field.unless(is_valid(text), Reason::TypeInvalid, message);
    }
}

fn check_enum<'a>(field: Field<'a>, node: &Node, allowed: &[Node]) -> Field<'a> {
    let is_this = |choice: &Node| match (&choice.value, &node.value) {
        // The server converts the value to the choice's type first.
        (Value::Int(choice), Value::Float(number)) => *choice == *number as i64,
        (Value::Null, _) => false,
        _ => choice == node,
    };
    if allowed.is_empty() || allowed.iter().any(is_this) {
        return field;
    }
    let spell = |node: &Node| {
        node.as_str()
            .map_or_else(|| node.to_string(), str::to_owned)
    };
    let choices: Vec<String> = allowed.iter().map(spell).collect();
    let (written, hint) = match &node.value {
        Value::String(text) => {
            let hint = Fix::nearest(text, choices.iter().map(String::as_str));
            (Quoted(text).to_string(), hint)
        }
        Value::List(_) | Value::Map(_) => ("this".to_owned(), None),
        _ => (node.to_string(), None),
    };
    let message = format_args!("must be {}, not {written}", Choices(&choices));
    field.report_with_fix(Reason::NotSupported, message, hint)
}

fn check_text(field: Field<'_>, text: &str, limits: &Constraints) {
    let length = text.chars().count() as u64;
    if let Some(most) = limits.max_length.filter(|&most| length > most) {
        let message = format_args!("must be at most {most} characters long, not {length}");
        field.report(Reason::TooLong, message);
    } else if let Some(least) = limits.min_length.filter(|&least| length < least) {
        match least {
            1 => field.invalid("must not be empty"),
            _ => field.invalid(format_args!("must be at least {least} characters long")),
        };
    } else if let Some(pattern) = &limits.pattern {
        let source = pattern.source();
        match pattern.regex() {
            Ok(regex) => {
                let message = format_args!("{} does not match `{source}`", Quoted(text));
                field.ensure(regex.is_match(text), message)
            }
            Err(fault) => field.invalid(format_args!(
                "cannot be checked: the schema's pattern `{source}` is broken: {fault}"
            )),
        };
    }
}

fn check_number(field: Field<'_>, node: &Node, limits: &Constraints) {
    // Against an integer, the server drops the fraction of a limit.
    let compare = |limit: f64| match node.value {
        Value::Int(value) => Some(value.cmp(&(limit as i64))),
        _ => node.as_number()?.partial_cmp(&limit),
    };
    if let Some(Bound { limit, exclusive }) = limits.minimum {
        let holds = compare(limit).is_some_and(|o| o.is_gt() || (o.is_eq() && !exclusive));
        let relation = if exclusive { "above" } else { "at least" };
        field.ensure(
            holds,
            format_args!("must be {relation} {limit}, not {node}"),
        );
    }
    if let Some(Bound { limit, exclusive }) = limits.maximum {
        let holds = compare(limit).is_some_and(|o| o.is_lt() || (o.is_eq() && !exclusive));
        let relation = if exclusive { "below" } else { "at most" };
        field.ensure(
            holds,
            format_args!("must be {relation} {limit}, not {node}"),
        );
    }
    if let Some(factor) = limits.multiple_of {
        let holds = match node.value {
            Value::Int(value) => factor >= 1.0 && value % (factor as i64) == 0,
            Value::Float(value) if factor < 1.0 => is_nearly_whole(1.0 / factor * value),
            _ => node
                .as_number()
                .is_some_and(|value| is_nearly_whole(value / factor)),
        };
        let message = format_args!("must be a multiple of {factor}, not {node}");
        field.ensure(factor > 0.0 && holds, message);
    }
}

/// Whole as the server has it: exactly representable, or just above a positive whole number.
fn is_nearly_whole(number: f64) -> bool {
    const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    const TOLERANCE: f64 = 1e-9;
    let whole = number.trunc();
    number.abs() <= LARGEST_EXACT
        && (number == whole || (whole > 0.0 && (number - whole) / (number + whole) < TOLERANCE))
}
