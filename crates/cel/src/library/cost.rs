//! What the server charges for a call.

use crate::EvalError;
use crate::budget::Run;
use crate::eval::LIST_COST;
use crate::value::Value;

/// How the cost of a function grows with its arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cost {
    Unit,
    /// A step into a list or a map.
    Index,
    /// `or` and `orValue`, which are free, and evaluate their argument only if they need it.
    Fallback,
    /// So many passes over the first argument, if it is text.
    Scan(u64),
    /// A pass over the first argument, if it is a string that becomes bytes or the reverse.
    Recode,
    /// A pass over a list and all that is in it.
    Traverse,
    /// A pass over the shorter argument.
    Compare,
    Concatenate,
    Membership,
    Contains,
    /// A regular expression, which is the second argument.
    Match,
    /// Two passes over the result, which the function charges itself.
    Join,
    /// So many comparisons for each pair of items.
    Pairs(u64),
    /// A new list, by its length.
    NewList,
    /// A new list, for which each item is compared with every other.
    Sort,
    Validate,
    /// A comparison with a CIDR range, at this price.
    Range(u64),
}

/// The cost of reading so many characters.
pub(crate) fn pass(characters: u64) -> u64 {
    (characters as f64 * 0.1).ceil() as u64
}

/// The cost of a call that takes so many steps to make a list.
pub(crate) fn new_list(steps: u64) -> u64 {
    steps.saturating_add(LIST_COST + 1)
}

/// The cost of running a pattern of one length on a text of another.
pub(crate) fn matching(text: u64, pattern: u64) -> u64 {
    pass(text.saturating_add(1)).saturating_mul(pattern.div_ceil(4))
}

fn size(value: &Value<'_>) -> u64 {
    value.size().map_or(1, |size| size as u64)
}

impl Cost {
    pub fn of_arguments<'a>(self, run: &'a Run, arguments: &[Value<'a>]) -> Result<u64, EvalError> {
        Ok(match (self, arguments) {
            (Self::Fallback | Self::Join, _) | (Self::Unit, [Value::Type(_)]) => 0,
            (Self::Scan(passes), [text, ..]) => pass(passes * size(text)),
            (Self::Recode, [Value::Bytes(bytes)]) => pass(bytes.len() as u64),
            (Self::Traverse, [first, ..]) => traverse(run, *first)?,
            (Self::Compare, [left, right]) => pass(size(left).min(size(right))),
            (Self::Concatenate, [left @ (Value::String(_) | Value::Bytes(_)), right]) => {
                pass(size(left) + size(right))
            }
            (Self::Membership, [_, Value::List(list)]) => list.len() as u64,
            (Self::Contains, [text, part]) => pass(size(text)) * pass(size(part)),
            (Self::Match, [text, pattern, ..]) => matching(size(text), size(pattern)),
            (Self::Pairs(each), [left, right]) => 1 + each * size(left) * size(right),
            (Self::NewList, [Value::Int(count)]) => new_list((*count).max(0) as u64),
            (Self::NewList, [_, Value::Int(start), Value::Int(end)]) => {
                new_list(end.saturating_sub(*start).max(0) as u64)
            }
            (Self::NewList, [list, Value::Int(depth)]) => {
                new_list(size(list).saturating_mul((*depth).max(0) as u64))
            }
            (Self::NewList, [list]) => new_list(size(list)),
            (Self::Sort, [list]) => new_list(2 * size(list) * size(list)),
            (Self::Validate, [Value::Format(format), text]) => {
                matching(size(text), format.pattern_length)
            }
            _ => 1,
        })
    }
}

fn traverse<'a>(run: &'a Run, value: Value<'a>) -> Result<u64, EvalError> {
    let parts = match value {
        Value::String(text) => return Ok(text.len() as u64 / 10),
        Value::Bytes(bytes) => return Ok(bytes.len() as u64 / 10),
        Value::List(list) => list.to_vec(run)?,
        Value::Map(map) => map
            .to_vec(run)?
            .into_iter()
            .flat_map(<[_; 2]>::from)
            .collect(),
        _ => return Ok(1),
    };
    run.nested(|| parts.into_iter().map(|part| traverse(run, part)).sum())
}
