//! Types, formats, and the limits on strings and numbers.
//!
//! Matches `typeValidator.Validate`, `stringValidator.Validate`, `formatValidator.Validate` and
//! `numberValidator.Validate` in `k8s.io/kube-openapi/pkg/validation/validate`.

use crate::rules::Warning;
use kubemodel_document::{Node, Value};
use kubemodel_formats::openapi;
use kubemodel_schema::{Bound, Constraints, Schema, Type};

use crate::Reason;
use crate::decode::{fits_32_bits, wrong_type};
use crate::field::Field;
use crate::messages::Quoted;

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
            field.warning_unless(!overlooked, Warning::TYPE_HIDDEN_BY_FORMAT),
            node,
            schema.ty,
        );
    }
    fits
}

pub(super) fn check_value(field: Field<'_>, node: &Node, schema: &Schema) {
    if let Some(limits) = &schema.constraints {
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
        let field = field.ensure(
            node.as_int().is_none() || !overflows(limit),
            format_args!(
                "is refused, as any integer is: the schema's maximum of {limit} overflows 64 bits"
            ),
        );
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

/// Whether a limit is past the integers. A server on x86 then takes it for the least of them.
pub(crate) fn overflows(limit: f64) -> bool {
    limit >= i64::MAX as f64
}

/// Whole as the server has it: exactly representable, or just above a positive whole number.
fn is_nearly_whole(number: f64) -> bool {
    const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    const TOLERANCE: f64 = 1e-9;
    let whole = number.trunc();
    number.abs() <= LARGEST_EXACT
        && (number == whole || (whole > 0.0 && (number - whole) / (number + whole) < TOLERANCE))
}
