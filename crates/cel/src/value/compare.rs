//! Equality and order.

use std::cmp::Ordering;

use kubemodel_formats::url;

use super::Value::{self, *};
use crate::EvalError;
use crate::budget::Run;

/// `==`. Values of different types differ, except for numbers.
pub(crate) fn equal<'a>(
    run: &'a Run,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<bool, EvalError> {
    run.count_steps(1)?;
    Ok(match (left, right) {
        (String(left), String(right)) => left == right,
        (List(left), List(right)) => run.nested(|| left.equals(run, right))?,
        (Map(left), Map(right)) => run.nested(|| left.equals(run, right))?,
        (Optional(Some(left)), Optional(Some(right))) => {
            run.nested(|| equal(run, *left, *right))?
        }
        (Null, Null) | (Optional(None), Optional(None)) => true,
        (Type(left), Type(right)) => left == right,
        (Url(left), Url(right)) => url::parse(left) == url::parse(right),
        (Ip(left), Ip(right)) => left == right,
        (Cidr(left), Cidr(right)) => left == right,
        (Quantity(left), Quantity(right)) => left == right,
        (Semver(left), Semver(right)) => left.precedence(right).is_eq(),
        (Format(left), Format(right)) => left.name == right.name,
        _ => order(left, right) == Some(Ordering::Equal),
    })
}

/// The order of two values that `<` can compare.
pub(crate) fn order(left: Value<'_>, right: Value<'_>) -> Option<Ordering> {
    match (left, right) {
        (Int(left), Int(right)) => Some(left.cmp(&right)),
        (Uint(left), Uint(right)) => Some(left.cmp(&right)),
        (Int(left), Uint(right)) => Some(i128::from(left).cmp(&right.into())),
        (Uint(left), Int(right)) => Some(i128::from(left).cmp(&right.into())),
        (Bool(left), Bool(right)) => Some(left.cmp(&right)),
        (String(left), String(right)) => Some(left.cmp(right)),
        (Bytes(left), Bytes(right)) => Some(left.cmp(right)),
        (Duration(left), Duration(right)) => Some(left.cmp(&right)),
        (Timestamp(left), Timestamp(right)) => Some(left.since_epoch.cmp(&right.since_epoch)),
        _ => as_double(left)?.partial_cmp(&as_double(right)?),
    }
}

fn as_double(number: Value<'_>) -> Option<f64> {
    match number {
        Int(number) => Some(number as f64),
        Uint(number) => Some(number as f64),
        Double(number) => Some(number),
        _ => None,
    }
}
