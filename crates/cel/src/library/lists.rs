//! Lists, and lists as sets.

use std::cmp::Ordering;

use super::operators::{add, compare};
use super::strings::{last_position, search};
use super::{Cost, Function, position};
use crate::EvalError;
use crate::budget::Run;
use crate::value::Value::{self, Int, List, String as Text};
use crate::value::{self, Outcome, order};

macro_rules! of_comparables {
    ($signature:literal) => {
        concat!(
            $signature,
            " for int uint double bool duration timestamp string bytes"
        )
    };
}

pub(super) const FUNCTIONS: &[Function] = &[
    function!(of_comparables!("list<T>.isSorted() -> bool"), Cost::Traverse, |run|
        [List(list)] => list.to_vec(run)?.is_sorted_by(|a, b| order(*a, *b) != Some(Ordering::Greater))
    ),
    function!(of_comparables!("list<T>.min() -> T"), Cost::Traverse, |run|
        [List(list)] => extreme(list.to_vec(run)?, Ordering::Less)?
    ),
    function!(of_comparables!("list<T>.max() -> T"), Cost::Traverse, |run|
        [List(list)] => extreme(list.to_vec(run)?, Ordering::Greater)?
    ),
    function!("list<T>.sum() -> T for int uint double duration", Cost::Traverse, |run|
        [List(list)] => sum(run, list)?
    ),
    function!(
        "list<A>.indexOf(A) -> int; string.indexOf(string) -> int; string.indexOf(string, int) -> int",
        Cost::Traverse, |run|
        [List(list), item] => position(list.search(run, item, 0..list.len())?),
        [Text(text), Text(part)] => search(text, part, 0, false)?,
        [Text(text), Text(part), Int(from)] => search(text, part, from, false)?,
    ),
    function!(
        "list<A>.lastIndexOf(A) -> int; string.lastIndexOf(string) -> int;
        string.lastIndexOf(string, int) -> int",
        Cost::Traverse, |run|
        [List(list), item] => position(list.search(run, item, (0..list.len()).rev())?),
        [Text(text), Text(part)] => last_position(text, part),
        [Text(text), Text(part), Int(from)] => search(text, part, from, true)?,
    ),
    function!("sets.contains(list<A>, list<A>) -> bool", Cost::Pairs(1), |run|
        [List(whole), List(part)] => !any_is(run, part, whole, false)?
    ),
    function!("sets.intersects(list<A>, list<A>) -> bool", Cost::Pairs(1), |run|
        [List(left), List(right)] => any_is(run, left, right, true)?
    ),
    function!("sets.equivalent(list<A>, list<A>) -> bool", Cost::Pairs(2), |run|
        [List(left), List(right)] => !(any_is(run, left, right, false)? || any_is(run, right, left, false)?)
    ),
];

fn extreme(items: Vec<Value<'_>>, wanted: Ordering) -> Outcome<'_> {
    let mut items = items.into_iter();
    let first = items
        .next()
        .ok_or_else(|| EvalError::new("an empty list has no least or greatest item"))?;
    items.try_fold(first, |best, item| {
        Ok(if compare(item, best)? == wanted {
            item
        } else {
            best
        })
    })
}

fn sum<'a>(run: &'a Run, list: value::List<'a>) -> Outcome<'a> {
    let mut items = list.iter(run);
    let first = items.next().unwrap_or(Ok(zero_of(list)))?;
    items.try_fold(first, |total, item| add(total, item?))
}

/// The sum of an empty list, which has the type that its items would have.
fn zero_of<'a>(list: value::List<'a>) -> Value<'a> {
    let value::List::Nodes(_, schema) = list else {
        return Int(0);
    };
    match schema.items.as_deref().map(value::Shape::of) {
        Some(value::Shape::Double) => Value::Double(0.0),
        Some(value::Shape::Duration) => Value::Duration(0),
        _ => Int(0),
    }
}

/// Whether any of `items` is inside `list`, or with `inside` false, outside it.
fn any_is<'a>(
    run: &'a Run,
    items: value::List<'a>,
    list: value::List<'a>,
    inside: bool,
) -> Result<bool, EvalError> {
    for item in items.to_vec(run)? {
        if list.contains(run, item)? == inside {
            return Ok(true);
        }
    }
    Ok(false)
}
