//! Finding a key or an item by its hash. The server charges one unit for that, so a scan would make
//! a loop over a long map quadratic.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use hashbrown::HashMap;

use super::{Map, Outcome, Value, equal};
use crate::EvalError;
use crate::budget::Run;

/// Up to this many keys or items are scanned, which is faster than hashing.
pub(super) const SCANNED: usize = 32;

/// The hash and position of each key or item, in the order of the hashes.
type Index = Rc<[(u64, usize)]>;

/// The indexes of long maps and lists, by the address of their contents.
#[derive(Default)]
pub(crate) struct Indexes(RefCell<HashMap<*const (), Index>>);

/// The first position among `items` whose key, by `key_of`, equals `wanted`.
pub(super) fn position<'a, T>(
    run: &'a Run,
    items: &'a [T],
    key_of: impl Fn(&'a T) -> Value<'a>,
    wanted: Value<'a>,
) -> Result<Option<usize>, EvalError> {
    if items.len() <= SCANNED {
        return first_equal(run, (items.iter().map(key_of)).enumerate(), wanted);
    }
    let address = items.as_ptr().cast();
    let known = run.indexes.0.borrow().get(&address).cloned();
    let index = known.unwrap_or_else(|| {
        let mut index: Vec<_> = items
            .iter()
            .map(|item| hash(run, key_of(item)))
            .zip(0..)
            .collect();
        index.sort_unstable();
        let index = Index::from(index);
        run.indexes.0.borrow_mut().insert(address, index.clone());
        index
    });
    let hash = hash(run, wanted);
    let from = &index[index.partition_point(|(other, _)| *other < hash)..];
    let same = from.iter().take_while(|(other, _)| *other == hash);
    first_equal(run, same.map(|&(_, at)| (at, key_of(&items[at]))), wanted)
}

fn first_equal<'a>(
    run: &'a Run,
    candidates: impl Iterator<Item = (usize, Value<'a>)>,
    wanted: Value<'a>,
) -> Result<Option<usize>, EvalError> {
    for (position, candidate) in candidates {
        if equal(run, candidate, wanted)? {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

/// A hash that equal values share. What cannot be read is left out: comparing it is an error.
pub(super) fn hash<'a>(run: &'a Run, value: Value<'a>) -> u64 {
    fn of(value: impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        hasher.finish()
    }
    // Numbers of different types can be equal, as can 0 and -0.
    let number = |number: f64| of((number + 0.0).to_bits());
    // Sets and maps have no order, so the hashes of their parts are added.
    let sum = |parts: Result<Vec<u64>, _>| parts.into_iter().flatten().fold(0, u64::wrapping_add);
    match value {
        Value::Bool(value) => of(value),
        Value::Int(value) | Value::Duration(value) => number(value as f64),
        Value::Uint(value) => number(value as f64),
        Value::Double(value) => number(value),
        Value::String(text) => of(text),
        Value::Bytes(bytes) => of(bytes),
        Value::Timestamp(time) => of(time.since_epoch),
        Value::List(list) => sum(run.nested(|| {
            Ok(list
                .to_vec(run)?
                .into_iter()
                .map(|item| of(hash(run, item)))
                .collect())
        })),
        Value::Map(map) => sum(run.nested(|| {
            let pairs = map
                .to_vec(run)?
                .into_iter()
                .filter(|(_, value)| !matches!(value, Value::Null));
            Ok(pairs
                .map(|(key, value)| of((hash(run, key), hash(run, value))))
                .collect())
        })),
        _ => 0,
    }
}

/// The entries of a map that an expression is making.
#[derive(Default)]
pub(crate) struct PairsBuilder<'a> {
    pairs: Vec<(Value<'a>, Option<Value<'a>>)>,
    positions: HashMap<u64, Vec<usize>>,
}

impl<'a> PairsBuilder<'a> {
    /// Sets or removes the value of `key`, and says whether the key is new.
    pub fn set(
        &mut self,
        run: &'a Run,
        key: Value<'a>,
        value: Option<Value<'a>>,
    ) -> Result<bool, EvalError> {
        let same_hash = self.positions.entry(hash(run, key)).or_default();
        let earlier = first_equal(run, same_hash.iter().map(|&at| (at, self.pairs[at].0)), key)?;
        match earlier {
            Some(position) => self.pairs[position].1 = value,
            None => {
                same_hash.push(self.pairs.len());
                self.pairs.push((key, value));
            }
        }
        Ok(earlier.is_none())
    }

    pub fn finish(self, run: &'a Run) -> Outcome<'a> {
        let pairs = self
            .pairs
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        Ok(Value::Map(Map::Pairs(
            run.keep_all(&pairs.collect::<Vec<_>>())?,
        )))
    }
}
