//! Resource quantities, and the comparisons that they share with versions.

use std::cmp::Ordering;

use kubemodel_formats::quantity;

use super::{Cost, Function, read};
use crate::EvalError;
use crate::value::Value::{self, Int, Quantity, Semver, String as Text};

pub(super) const FUNCTIONS: &[Function] = &[
    function!("isQuantity(string) -> bool", Cost::Scan(1), |_|
        [Text(text)] => text.parse::<quantity::Quantity>().is_ok()
    ),
    function!("quantity(string) -> Quantity", Cost::Scan(1), |run|
        [Text(text)] => Quantity(run.keep(read(text, str::parse)?))
    ),
    function!("sign(Quantity) -> int", Cost::Unit, |_| [Quantity(amount)] => amount.sign()),
    function!("Quantity.asApproximateFloat() -> double", Cost::Unit, |_| [Quantity(amount)] => amount.to_f64()),
    function!("Quantity.isInteger() -> bool", Cost::Unit, |_| [Quantity(amount)] => amount.as_written_integer().is_some()),
    function!("Quantity.asInteger() -> int", Cost::Unit, |_|
        [Quantity(amount)] => amount
            .as_written_integer()
            .ok_or_else(|| EvalError::new("the quantity is not written as an integer of 64 bits"))?
    ),
    function!("Quantity.add(T) -> Quantity for Quantity int", Cost::Unit, |run|
        [Quantity(left), Quantity(right)] => Quantity(run.keep(*left + *right)),
        [Quantity(left), Int(right)] => Quantity(run.keep(*left + right.into())),
    ),
    function!("Quantity.sub(T) -> Quantity for Quantity int", Cost::Unit, |run|
        [Quantity(left), Quantity(right)] => Quantity(run.keep(*left - *right)),
        [Quantity(left), Int(right)] => Quantity(run.keep(*left - right.into())),
    ),
    function!("T.compareTo(T) -> int for Quantity Semver", Cost::Unit, |_| [left, right] => rank(left, right)? as i64),
    function!("T.isLessThan(T) -> bool for Quantity Semver", Cost::Unit, |_| [left, right] => rank(left, right)?.is_lt()),
    function!("T.isGreaterThan(T) -> bool for Quantity Semver", Cost::Unit, |_| [left, right] => rank(left, right)?.is_gt()),
];

fn rank(left: Value<'_>, right: Value<'_>) -> Result<Ordering, EvalError> {
    match (left, right) {
        (Quantity(left), Quantity(right)) => Ok(left.cmp(right)),
        (Semver(left), Semver(right)) => Ok(left.precedence(right)),
        _ => Err(right.is_not("two quantities or two versions")),
    }
}
