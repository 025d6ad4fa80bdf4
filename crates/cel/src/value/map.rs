//! Maps, and objects, which at run time are maps with escaped keys.

use super::index::{SCANNED, position};
use std::borrow::Cow;

use kubemodel_document::{self as document, Entry};
use kubemodel_schema::Schema;

use super::{Outcome, Value, equal, field_schema, typed};
use crate::EvalError;
use crate::budget::Run;
use crate::escape::{escape, unescape};

#[derive(Clone, Copy)]
pub(crate) enum Map<'a> {
    /// A map or an object in the document.
    Nodes {
        map: &'a document::Map,
        schema: &'a Schema,
        is_root: bool,
    },
    /// A map that the rule made.
    Pairs(&'a [(Value<'a>, Value<'a>)]),
}

type Found<'a> = Result<Option<Value<'a>>, EvalError>;

impl<'a> Map<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Nodes { map, .. } => map.entries().len(),
            Self::Pairs(pairs) => pairs.len(),
        }
    }

    fn is_object(self) -> bool {
        matches!(self, Self::Nodes { schema, is_root, .. }
            if is_root || schema.embedded_resource || !schema.properties.is_empty())
    }

    /// The value for `key`, as a rule writes it.
    pub fn get(self, run: &'a Run, key: Value<'a>) -> Found<'a> {
        match self {
            Self::Nodes { .. } if self.is_object() => match unescape(key.as_str()?) {
                Cow::Borrowed(name) => self.field(run, name),
                Cow::Owned(name) => self.field(run, run.keep_text(&name)?),
            },
            Self::Nodes { .. } => self.field(run, key.as_str()?),
            Self::Pairs(pairs) => position(run, pairs, |pair| pair.0, key)?
                .map(|index| pairs[index].1.known())
                .transpose(),
        }
    }

    /// The value for `name`, as the document writes it.
    #[inline]
    pub(super) fn field(self, run: &'a Run, name: &'a str) -> Found<'a> {
        match self {
            Self::Nodes { map, .. } => {
                entry(run, map, name)?.map_or(Ok(None), |entry| self.value_of(run, entry))
            }
            Self::Pairs(_) => self.get(run, name.into()),
        }
    }

    /// Rules see neither undeclared fields nor null ones.
    #[inline]
    fn value_of(self, run: &'a Run, entry: &'a Entry) -> Found<'a> {
        let schema = self
            .schema_of(entry)
            .filter(|_| !(entry.value.is_null() && self.is_object()));
        schema
            .map(|schema| typed(run, &entry.value, schema, false))
            .transpose()
    }

    fn schema_of(self, entry: &Entry) -> Option<&'a Schema> {
        let Self::Nodes {
            schema, is_root, ..
        } = self
        else {
            return None;
        };
        field_schema(schema, is_root, &entry.key)
    }

    /// The key at `index`, which must be in range, unless rules cannot see it.
    pub fn key_at(self, run: &'a Run, index: usize) -> Found<'a> {
        let entry = match self {
            Self::Nodes { map, .. } => &map.entries()[index],
            Self::Pairs(pairs) => return Ok(Some(pairs[index].0)),
        };
        match self.is_object().then(|| escape(&entry.key)).flatten() {
            _ if self.schema_of(entry).is_none() => Ok(None),
            Some(escaped) => run.string(&escaped).map(Some),
            None => Ok(Some(Value::String(&entry.key))),
        }
    }

    /// The value at `index`, which must be in range.
    pub fn value_at(self, run: &'a Run, index: usize) -> Outcome<'a> {
        match self {
            Self::Nodes { map, .. } => Ok(self
                .value_of(run, &map.entries()[index])?
                .unwrap_or(Value::Null)),
            Self::Pairs(pairs) => pairs[index].1.known(),
        }
    }

    pub fn to_vec(self, run: &'a Run) -> Result<Vec<(Value<'a>, Value<'a>)>, EvalError> {
        run.count_steps(self.len())?;
        let mut pairs = Vec::new();
        for index in 0..self.len() {
            if let Some(key) = self.key_at(run, index)? {
                pairs.push((key, self.value_at(run, index)?));
            }
        }
        Ok(pairs)
    }

    pub(super) fn equals(self, run: &'a Run, other: Self) -> Result<bool, EvalError> {
        if self.len() != other.len() {
            return Ok(false);
        }
        if let (Self::Nodes { map: ours, .. }, Self::Nodes { map: theirs, .. }) = (self, other) {
            for (entry, beside) in ours.entries().iter().zip(theirs.entries()) {
                let counterpart = if beside.key == entry.key {
                    Some(beside)
                } else {
                    self::entry(run, theirs, &entry.key)?
                };
                if !self.entry_equals(run, entry, other, counterpart)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        for (key, ours) in self.to_vec(run)? {
            if !other
                .get(run, key)?
                .map_or(Ok(false), |theirs| equal(run, ours, theirs))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn entry_equals(
        self,
        run: &'a Run,
        entry: &'a Entry,
        other: Self,
        counterpart: Option<&'a Entry>,
    ) -> Result<bool, EvalError> {
        // The server compares an undeclared field only if both sides have it.
        if self.schema_of(entry).is_none() {
            return Ok(counterpart.is_none_or(|counterpart| counterpart.value == entry.value));
        }
        let theirs =
            counterpart.map_or(Ok(None), |counterpart| other.value_of(run, counterpart))?;
        match (self.value_of(run, entry)?, theirs) {
            (Some(ours), Some(theirs)) => equal(run, ours, theirs),
            (ours, theirs) => Ok(ours.is_none() && theirs.is_none()),
        }
    }
}

#[inline]
fn entry<'a>(
    run: &'a Run,
    map: &'a document::Map,
    key: &'a str,
) -> Result<Option<&'a Entry>, EvalError> {
    let entries = map.entries();
    if entries.len() <= SCANNED {
        return Ok(map.entry(key));
    }
    let found = position(run, entries, |entry| Value::String(&entry.key), key.into())?;
    Ok(found.map(|index| &entries[index]))
}
