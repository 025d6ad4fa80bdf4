//! Checks that nothing is repeated, whose issues point at the first use.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Display;

use kubemodel_document::Span;

use super::Field;
use crate::Reason;
use crate::messages::Quoted;

/// Names or other keys, with the text that first had each.
#[derive(Clone)]
pub(crate) struct Seen<K>(BTreeMap<K, Span>);

impl<K> Default for Seen<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord> Seen<K> {
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `key`, unless it is there.
    pub fn insert(&mut self, key: K, span: Span) {
        self.0.entry(key).or_insert(span);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl<'a> Seen<&'a str> {
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Where `name` was first written.
    pub fn span_of(&self, name: &str) -> Option<Span> {
        self.0.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }
}

impl<'a, const CAN_REPORT: bool> FromIterator<Field<'a, CAN_REPORT>> for Seen<&'a str> {
    fn from_iter<I: IntoIterator<Item = Field<'a, CAN_REPORT>>>(names: I) -> Self {
        let mut seen = Self::new();
        for name in names {
            seen.insert(name.str(), name.span());
        }
        seen
    }
}

impl<'a> Field<'a> {
    /// `Duplicate` if the string is among `seen`, which it then joins.
    pub fn unique_in(self, seen: &mut Seen<&'a str>) -> Self {
        let message = format_args!("{} is used twice", Quoted(self.str()));
        self.unique_by(self.str(), seen, Reason::Duplicate, message)
    }

    /// An issue for `reason` if `key` is among `seen`, which it then joins.
    pub fn unique_by<K: Ord>(
        self,
        key: K,
        seen: &mut Seen<K>,
        reason: Reason,
        message: impl Display,
    ) -> Self {
        if self.silent {
            return self;
        }
        match seen.0.entry(key) {
            Entry::Occupied(first) => self.repeats(*first.get()).report(reason, message),
            Entry::Vacant(entry) => {
                entry.insert(self.span());
                self
            }
        }
    }

    /// The same field, with issues that point at the `first` use of what it repeats.
    pub fn repeats(self, first: Span) -> Self {
        self.see_span(None, first, "first used here")
    }
}
