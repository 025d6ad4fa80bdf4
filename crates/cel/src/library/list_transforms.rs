//! The functions that make one list from another.

use std::cmp::Ordering;

use super::{Cost, Function};
use crate::EvalError;
use crate::budget::Run;
use crate::value::Value::{self, Int, List};
use crate::value::{self, Outcome, equal, order};

pub(super) const FUNCTIONS: &[Function] = &[
    function!("lists.range(int) -> list<int>", Cost::NewList, |run|
        [Int(count)] => range(run, count)?
    ),
    function!("list<A>.slice(int, int) -> list<A>", Cost::NewList, |run|
        [List(list), Int(start), Int(end)] => slice(run, list, start, end)?
    ),
    function!("list<A>.reverse() -> list<A>", Cost::NewList, |run|
        [List(list)] => run.list(list.to_vec(run)?.into_iter().rev())?
    ),
    function!("list<list<A>>.flatten() -> list<A>; list<dyn>.flatten(int) -> list<dyn>", Cost::NewList, |run|
        [List(list)] => flatten(run, list, 1)?,
        [List(list), Int(depth)] => flatten(run, list, depth)?,
    ),
    function!("list<A>.distinct() -> list<A>", Cost::Sort, |run| [List(list)] => distinct(run, list)?),
    function!(
        "list<T>.sort() -> list<T> for int uint double bool duration timestamp string bytes",
        Cost::Sort, |run|
        [List(list)] => sort_by_keys(run, list.to_vec(run)?.into_iter().map(|it| (it, it)).collect())?
    ),
];

fn range(run: &Run, count: i64) -> Outcome<'_> {
    run.list((0..count).map(Int))
}

fn slice<'a>(run: &'a Run, list: value::List<'a>, start: i64, end: i64) -> Outcome<'a> {
    let length = list.len();
    if start < 0 || start > end || end > length as i64 {
        let message = format!("a list of {length} items has no slice from {start} to {end}");
        return Err(EvalError::new(message));
    }
    let items = (start..end).map(|index| list.at(run, index as usize));
    run.list(items.collect::<Result<Vec<_>, _>>()?)
}

fn flatten<'a>(run: &'a Run, list: value::List<'a>, depth: i64) -> Outcome<'a> {
    if depth < 0 {
        return Err(EvalError::new("the depth to flatten to is negative"));
    }
    let mut items = Vec::new();
    add_flattened(run, list, depth, &mut items)?;
    run.list(items)
}

fn add_flattened<'a>(
    run: &'a Run,
    list: value::List<'a>,
    depth: i64,
    items: &mut Vec<Value<'a>>,
) -> Result<(), EvalError> {
    run.count_steps(list.len())?;
    list.iter(run).try_for_each(|item| match item? {
        List(inner) if depth > 0 => run.nested(|| add_flattened(run, inner, depth - 1, items)),
        item => {
            items.push(item);
            Ok(())
        }
    })
}

fn distinct<'a>(run: &'a Run, list: value::List<'a>) -> Outcome<'a> {
    let mut kept = Vec::new();
    'items: for item in list.to_vec(run)? {
        for &earlier in &kept {
            if equal(run, item, earlier)? {
                continue 'items;
            }
        }
        kept.push(item);
    }
    run.list(kept)
}

/// The second of each pair, in the order of the first.
pub(crate) fn sort_by_keys<'a>(
    run: &'a Run,
    mut pairs: Vec<(Value<'a>, Value<'a>)>,
) -> Outcome<'a> {
    let first = pairs.first().map(|(key, _)| key.type_name());
    let is_ordered = |key: Value<'_>| Some(key.type_name()) == first && order(key, key).is_some();
    if !pairs.iter().all(|(key, _)| is_ordered(*key)) {
        return Err(EvalError::new(
            "only values of one type that has an order can be sorted",
        ));
    }
    pairs.sort_by(|(left, _), (right, _)| order(*left, *right).unwrap_or(Ordering::Equal));
    run.list(pairs.into_iter().map(|(_, item)| item))
}
