//! Arithmetic, comparison, membership and indexing.

use std::cmp::Ordering;

use jiff::SignedDuration;

use super::times::shifted;
use super::{Cost, Function, describe, in_range};
use crate::EvalError;
use crate::budget::Run;
use crate::value::Value::{self, *};
use crate::value::{Outcome, equal, order};

macro_rules! comparison {
    ($mark:literal, $holds:path) => {
        function!(
            concat!(
                $mark, "(T, T) -> bool for bool string bytes timestamp duration;",
                $mark, "(int, T) -> bool for int uint double;",
                $mark, "(uint, T) -> bool for int uint double;",
                $mark, "(double, T) -> bool for int uint double"
            ),
            Cost::Compare,
            |_| [left, right] => $holds(compare(left, right)?)
        )
    };
}

pub(super) const FUNCTIONS: &[Function] = &[
    function!("==(A, A) -> bool", Cost::Compare, |run| [left, right] => equal(run, left, right)?),
    function!("!=(A, A) -> bool", Cost::Compare, |run| [left, right] => !equal(run, left, right)?),
    comparison!("<", Ordering::is_lt),
    comparison!("<=", Ordering::is_le),
    comparison!(">", Ordering::is_gt),
    comparison!(">=", Ordering::is_ge),
    function!("!(bool) -> bool", Cost::Unit, |_| [Bool(value)] => !value),
    function!(
        "+(T, T) -> T for int uint double string bytes duration; +(list<A>, list<A>) -> list<A>;
        +(timestamp, duration) -> timestamp; +(duration, timestamp) -> timestamp",
        Cost::Concatenate, |run|
        [String(left), String(right)] => run.string(&[left, right].concat())?,
        [Bytes(left), Bytes(right)] => run.keep_all(&[left, right].concat())?,
        [List(left), List(right)] => List(left.join(run, right)?),
        [Timestamp(time), Duration(by)] | [Duration(by), Timestamp(time)] =>
            shifted(time, SignedDuration::from_nanos(by))?,
        [left, right] => add(left, right)?,
    ),
    function!(
        "-(T, T) -> T for int uint double duration; -(T) -> T for int double;
        -(timestamp, duration) -> timestamp; -(timestamp, timestamp) -> duration",
        Cost::Unit, |_|
        [Int(value)] => in_range(value.checked_neg())?,
        [Double(value)] => -value,
        [Int(left), Int(right)] => in_range(left.checked_sub(right))?,
        [Uint(left), Uint(right)] => in_range(left.checked_sub(right))?,
        [Double(left), Double(right)] => left - right,
        [Duration(left), Duration(right)] => Duration(in_range(left.checked_sub(right))?),
        [Timestamp(time), Duration(by)] => shifted(time, -SignedDuration::from_nanos(by))?,
        [Timestamp(left), Timestamp(right)] =>
            Duration(in_range((left.since_epoch - right.since_epoch).as_nanos().try_into().ok())?),
    ),
    function!("*(T, T) -> T for int uint double", Cost::Unit, |_|
        [Int(left), Int(right)] => in_range(left.checked_mul(right))?,
        [Uint(left), Uint(right)] => in_range(left.checked_mul(right))?,
        [Double(left), Double(right)] => left * right,
    ),
    function!("/(T, T) -> T for int uint double", Cost::Unit, |_|
        [Int(left), Int(right)] => in_range(left.checked_div(divisor(right)?))?,
        [Uint(left), Uint(right)] => left / divisor(right)?,
        [Double(left), Double(right)] => left / right,
    ),
    function!("%(T, T) -> T for int uint", Cost::Unit, |_|
        [Int(left), Int(right)] => in_range(left.checked_rem(divisor(right)?))?,
        [Uint(left), Uint(right)] => left % divisor(right)?,
    ),
    function!("in(A, list<A>) -> bool; in(A, map<A, B>) -> bool", Cost::Membership, |run|
        [item, List(list)] => list.contains(run, item)?,
        [key, Map(map)] => map.get(run, key)?.is_some(),
    ),
    function!(
        "[](list<A>, int) -> A; [](map<A, B>, A) -> B;
        [](optional<list<A>>, int) -> optional<A>; [](optional<map<A, B>>, A) -> optional<B>",
        Cost::Index, |run| [container, key] => index(run, container, key)?
    ),
    function!(
        "[?](list<A>, int) -> optional<A>; [?](map<A, B>, A) -> optional<B>;
        [?](optional<list<A>>, int) -> optional<A>; [?](optional<map<A, B>>, A) -> optional<B>",
        Cost::Index, |run| [container, key] => run.optional(look_up(run, container, key)?)
    ),
    function!(
        "size(T) -> int for string bytes; size(list<A>) -> int; size(map<A, B>) -> int;
        T.size() -> int for string bytes; list<A>.size() -> int; map<A, B>.size() -> int",
        Cost::Unit, |_|
        [value] => value.size().ok_or_else(|| value.is_not("something with a size"))? as i64
    ),
];

fn divisor<T: Default + PartialEq>(number: T) -> Result<T, EvalError> {
    if number == T::default() {
        Err(EvalError::new("it divides by zero"))
    } else {
        Ok(number)
    }
}

/// The sum of two numbers or durations.
pub(super) fn add<'a>(left: Value<'a>, right: Value<'a>) -> Outcome<'a> {
    match (left, right) {
        (Int(left), Int(right)) => in_range(left.checked_add(right)).map(Int),
        (Uint(left), Uint(right)) => in_range(left.checked_add(right)).map(Uint),
        (Double(left), Double(right)) => Ok(Double(left + right)),
        (Duration(left), Duration(right)) => in_range(left.checked_add(right)).map(Duration),
        _ => Err(super::mismatch("+", &[left, right])),
    }
}

pub(super) fn compare(left: Value<'_>, right: Value<'_>) -> Result<Ordering, EvalError> {
    order(left, right).ok_or_else(|| {
        EvalError::new(format!(
            "{} cannot be compared with {}",
            describe(left),
            describe(right)
        ))
    })
}

/// `container[key]` and `container.key`, which are optional if the container is.
pub(crate) fn index<'a>(run: &'a Run, container: Value<'a>, key: Value<'a>) -> Outcome<'a> {
    let found = look_up(run, container, key)?;
    match (container, found) {
        (Optional(_), _) => Ok(run.optional(found)),
        (_, Some(value)) => Ok(value),
        (List(_), None) => Err(EvalError::new(format!(
            "the list has no item {}",
            describe(key)
        ))),
        (_, None) => Err(EvalError::new(format!("{} is not set", describe(key)))),
    }
}

/// What `container` has for `key`, if anything.
pub(crate) fn look_up<'a>(
    run: &'a Run,
    container: Value<'a>,
    key: Value<'a>,
) -> Result<Option<Value<'a>>, EvalError> {
    let container = if let Optional(Some(inner)) = container {
        *inner
    } else {
        container
    };
    let (list, index) = match (container, key) {
        (Map(map), _) => return map.get(run, key),
        (List(list), Int(index)) => (list, usize::try_from(index)),
        (List(list), Uint(index)) => (list, usize::try_from(index)),
        (List(list), Double(index)) if index.fract() == 0.0 => {
            (list, usize::try_from(index as i64))
        }
        (List(_), _) => return Err(key.is_not("an index")),
        _ => return Ok(None),
    };
    list.get(run, index.unwrap_or(usize::MAX))
}
