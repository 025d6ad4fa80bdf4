//! Values that may be absent.

use super::{Cost, Function};
use crate::EvalError;
use crate::budget::Run;
use crate::value::Value::{self, *};
use crate::value::{self, Outcome};

/// The seconds from year 1, which is Go's zero time, to 1970.
pub(super) const YEAR_ONE: i64 = -62_135_596_800;

pub(super) const FUNCTIONS: &[Function] = &[
    function!("optional.of(A) -> optional<A>", Cost::Unit, |run| [value] => run.optional(Some(value))),
    function!("optional.ofNonZeroValue(A) -> optional<A>", Cost::Unit, |run|
        [value] => run.optional((!is_zero(value)).then_some(value))
    ),
    function!("optional.none() -> optional<A>", Cost::Unit, |_| [] => Optional(None)),
    function!("optional<A>.hasValue() -> bool", Cost::Unit, |_| [Optional(inner)] => inner.is_some()),
    function!("optional<A>.value() -> A", Cost::Unit, |_|
        [Optional(inner)] => *inner.ok_or_else(|| EvalError::new("it takes the value of an empty optional"))?
    ),
    function!("optional<A>.or(optional<A>) -> optional<A>", Cost::Fallback, |_|
        [present @ Optional(Some(_)), _] => present,
        [Optional(None), other @ Optional(_)] => other,
    ),
    function!("optional<A>.orValue(A) -> A", Cost::Fallback, |_|
        [Optional(inner), other] => inner.copied().unwrap_or(other)
    ),
    function!("list<A>.first() -> optional<A>", Cost::Unit, |run|
        [List(list)] => run.optional(list.get(run, 0)?)
    ),
    function!("list<A>.last() -> optional<A>", Cost::Unit, |run|
        [List(list)] => run.optional(list.get(run, list.len().wrapping_sub(1))?)
    ),
    function!("optional.unwrap(list<optional<A>>) -> list<A>", Cost::Unit, |run|
        [List(list)] => present(run, list)?
    ),
    function!("list<optional<A>>.unwrapOpt() -> list<A>", Cost::Unit, |run|
        [List(list)] => present(run, list)?
    ),
];

fn is_zero(value: Value<'_>) -> bool {
    match value {
        Null | Bool(false) | Int(0) | Uint(0) | Double(0.0) | Duration(0) | String("")
        | Bytes([]) => true,
        Timestamp(time) => time.since_epoch == jiff::SignedDuration::from_secs(YEAR_ONE),
        // On the server, the lists and maps of a document are never zero.
        List(value::List::Values([], _)) | Map(value::Map::Pairs([])) => true,
        _ => false,
    }
}

fn present<'a>(run: &'a Run, list: value::List<'a>) -> Outcome<'a> {
    let items: Result<Vec<_>, _> = list
        .to_vec(run)?
        .into_iter()
        .map(Value::as_optional)
        .collect();
    run.list(items?.into_iter().flatten())
}
