//! Lists, of which sets and map lists have their own idea of `==` and `+`.

use std::collections::HashMap;

use super::index::{hash, position};
use kubemodel_document::Node;
use kubemodel_schema::{ListType, Schema};

use super::typed::typed_item;
use super::{Outcome, Value, equal};
use crate::EvalError;
use crate::budget::Run;
use crate::escape::escape;

#[derive(Clone, Copy)]
pub(crate) enum List<'a> {
    /// A list in the document, with its schema.
    Nodes(&'a [Node], &'a Schema),
    /// A list that the rule made, with the type of the list that it extends.
    Values(&'a [Value<'a>], Option<&'a ListType>),
}

impl<'a> List<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Nodes(items, _) => items.len(),
            Self::Values(items, _) => items.len(),
        }
    }

    /// The item at `index`, which must be in range.
    pub fn at(self, run: &'a Run, index: usize) -> Outcome<'a> {
        match self {
            Self::Nodes(items, schema) => typed_item(run, &items[index], schema),
            Self::Values(items, _) => Ok(items[index]),
        }
    }

    pub fn get(self, run: &'a Run, index: usize) -> Result<Option<Value<'a>>, EvalError> {
        (index < self.len())
            .then(|| self.at(run, index))
            .transpose()
    }

    pub fn iter(self, run: &'a Run) -> impl Iterator<Item = Outcome<'a>> {
        (0..self.len()).map(move |index| self.at(run, index))
    }

    pub fn to_vec(self, run: &'a Run) -> Result<Vec<Value<'a>>, EvalError> {
        run.count_steps(self.len())?;
        self.iter(run).collect()
    }

    /// The first of `indexes` at which the list has `wanted`.
    pub fn search(
        self,
        run: &'a Run,
        wanted: Value<'a>,
        indexes: impl Iterator<Item = usize>,
    ) -> Result<Option<usize>, EvalError> {
        for index in indexes {
            if equal(run, self.at(run, index)?, wanted)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn contains(self, run: &'a Run, wanted: Value<'a>) -> Result<bool, EvalError> {
        let found = match self {
            Self::Values(items, _) => position(run, items, |item| *item, wanted)?,
            Self::Nodes(..) => self.search(run, wanted, 0..self.len())?,
        };
        Ok(found.is_some())
    }

    /// The type of a set or a map list.
    fn keyed_type(self) -> Option<&'a ListType> {
        match self {
            Self::Nodes(_, schema) => Some(&schema.list_type).filter(|ty| **ty != ListType::Atomic),
            Self::Values(_, list_type) => list_type,
        }
    }

    /// `==`, which ignores order if this is a set or a map list.
    pub(super) fn equals(self, run: &'a Run, other: Self) -> Result<bool, EvalError> {
        if self.len() != other.len() {
            return Ok(false);
        }
        let may_collide = self.keyed_type().is_some_and(has_unread_key);
        let mut index = None;
        for (ours, theirs) in self.iter(run).zip(other.iter(run)) {
            let theirs = theirs?;
            if !may_collide && equal(run, ours?, theirs)? {
                continue;
            }
            let index = match (&index, self.keyed_type()) {
                (Some(index), _) => index,
                (None, Some(list_type)) => index.insert(Index::new(run, self, list_type)?),
                (None, None) => return Ok(false),
            };
            match index.position(theirs)? {
                Some(position) if equal(run, index.items[position], theirs)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// `+`, which is a union if this is a set, and a merge if it is a map list.
    pub fn join(self, run: &'a Run, other: Self) -> Result<Self, EvalError> {
        let Some(list_type) = self.keyed_type() else {
            let items = [self.to_vec(run)?, other.to_vec(run)?].concat();
            return Ok(Self::Values(run.keep_all(&items)?, None));
        };
        let mut index = Index::new(run, self, list_type)?;
        for item in other.to_vec(run)? {
            match index.position(item)? {
                Some(position) => index.items[position] = item,
                None => index.push(item)?,
            }
        }
        Ok(Self::Values(run.keep_all(&index.items)?, Some(list_type)))
    }
}

/// The items of a set or a map list, found by what identifies them.
struct Index<'a> {
    run: &'a Run,
    list_type: &'a ListType,
    items: Vec<Value<'a>>,
    positions: HashMap<u64, Vec<usize>>,
}

impl<'a> Index<'a> {
    fn new(run: &'a Run, list: List<'a>, list_type: &'a ListType) -> Result<Self, EvalError> {
        let mut index = Self {
            run,
            list_type,
            items: Vec::new(),
            positions: HashMap::new(),
        };
        list.to_vec(run)?
            .into_iter()
            .try_for_each(|item| index.push(item))?;
        Ok(index)
    }

    fn push(&mut self, item: Value<'a>) -> Result<(), EvalError> {
        let hash = self.hash(&self.identity(item)?);
        self.positions
            .entry(hash)
            .or_default()
            .push(self.items.len());
        self.items.push(item);
        Ok(())
    }

    fn position(&self, item: Value<'a>) -> Result<Option<usize>, EvalError> {
        let wanted = self.identity(item)?;
        for &position in self
            .positions
            .get(&self.hash(&wanted))
            .into_iter()
            .flatten()
            .rev()
        {
            let mut pairs = self
                .identity(self.items[position])?
                .into_iter()
                .zip(&wanted);
            if pairs.try_fold(true, |same, (ours, theirs)| {
                Ok(same && equal(self.run, ours, *theirs)?)
            })? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn hash(&self, identity: &[Value<'a>]) -> u64 {
        let hashes = identity.iter().map(|&part| hash(self.run, part));
        hashes.fold(0, |all: u64, part| all.rotate_left(1) ^ part)
    }

    fn identity(&self, item: Value<'a>) -> Result<Vec<Value<'a>>, EvalError> {
        let (ListType::Map(keys), Value::Map(fields)) = (self.list_type, item) else {
            return Ok(vec![item]);
        };
        let field = |key: &'a str| Ok(fields.field(self.run, key)?.unwrap_or(Value::Null));
        keys.iter()
            .filter(|key| is_read(key))
            .map(|key| field(key))
            .collect()
    }
}

/// The server looks for a key under its escaped name, so it never finds one such as `namespace`.
fn is_read(key: &str) -> bool {
    escape(key).is_none_or(|escaped| escaped == key)
}

fn has_unread_key(list_type: &ListType) -> bool {
    matches!(list_type, ListType::Map(keys) if !keys.iter().all(|key| is_read(key)))
}
