//! Looking up many keys in one map. A map is a list of entries, so each plain look-up scans it.

use std::collections::HashMap;

use kubemodel_document::{Entry, Node};

use super::{Field, Segment};

/// A map of up to this many entries is scanned, which is faster than hashing.
const SCANNED: usize = 32;

/// The entries of a map, found in constant time.
pub(crate) enum MapIndex<'a> {
    Short(&'a [Entry]),
    Long(HashMap<&'a str, &'a Entry>),
}

impl<'a> MapIndex<'a> {
    /// The index of `map`, which is empty for any other value.
    pub fn new(map: Option<&'a Node>) -> Self {
        Self::of(map.map_or(&[], Node::entries))
    }

    pub fn of(entries: &'a [Entry]) -> Self {
        match entries {
            entries if entries.len() <= SCANNED => Self::Short(entries),
            entries => Self::Long(entries.iter().map(|entry| (&*entry.key, entry)).collect()),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    fn entry(&self, key: &str) -> Option<&'a Entry> {
        match self {
            Self::Short(entries) => entries.iter().find(|entry| entry.key == key),
            Self::Long(entries) => entries.get(key).copied(),
        }
    }
}

/// A field that holds a map, with its index.
pub(crate) struct ByKey<'a, const CAN_REPORT: bool = true> {
    pub field: Field<'a, CAN_REPORT>,
    index: MapIndex<'a>,
}

impl<'a, const CAN_REPORT: bool> Field<'a, CAN_REPORT> {
    /// This map, for a loop that looks up a key at each turn.
    pub fn by_key(self) -> ByKey<'a, CAN_REPORT> {
        ByKey {
            field: self,
            index: MapIndex::new(self.node),
        }
    }
}

impl<'a, const CAN_REPORT: bool> ByKey<'a, CAN_REPORT> {
    /// As [`Field::key`].
    pub fn key<'k>(&self, key: &'k str) -> Field<'k, CAN_REPORT>
    where
        'a: 'k,
    {
        self.field.enter(Segment::Key(key), self.index.entry(key))
    }

    /// As [`Field::get`].
    pub fn get(&self, name: &'a str) -> Field<'a, CAN_REPORT> {
        self.field
            .enter(Segment::Field(name), self.index.entry(name))
    }

    /// As [`Field::has`].
    pub fn has(&self, name: &str) -> bool {
        self.index.get(name).is_some_and(|value| !value.is_null())
    }
}
