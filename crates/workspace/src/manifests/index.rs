//! Where in the spool the objects are that must be found again.

use std::num::NonZeroU32;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::hash_map::{Entry, HashMap};

use super::InputFile;

/// Objects with one key that are written in more ways than this are taken to differ.
const MAX_SPELLINGS: usize = 64;

/// An object's chunk in the spool. There may be millions of these, so it is small.
#[derive(Clone)]
pub(super) struct Location {
    pub file: Arc<InputFile>,
    pub start: u64,
    pub length: u32,
    /// The line of an item of a list, whose chunk is a copy that does not know it.
    pub item_line: Option<NonZeroU32>,
}

#[derive(Default)]
pub(super) struct Index {
    first: HashMap<u64, Location>,
    /// The later objects with each key, with the fingerprints of their texts: one for each text.
    /// The list is empty once there are too many.
    later: HashMap<u64, Vec<(u64, Location)>>,
}

impl Location {
    pub fn range(&self) -> Range<u64> {
        self.start..self.start + u64::from(self.length)
    }
}

impl Index {
    /// Adds an object. `text` is the fingerprint of its text.
    pub fn insert(&mut self, key: u64, location: Location, text: u64) {
        if let Entry::Vacant(first) = self.first.entry(key) {
            first.insert(location);
            return;
        }
        let later = match self.later.entry(key) {
            Entry::Occupied(later) if later.get().is_empty() => return,
            entry => entry.or_insert_with(|| Vec::with_capacity(1)),
        };
        if later.len() == MAX_SPELLINGS {
            *later = Vec::new();
        } else if later.iter().all(|(known, _)| *known != text) {
            later.push((text, location));
        }
    }

    /// Whether more than one object has this key.
    pub fn is_shared(&self, key: u64) -> bool {
        self.later.contains_key(&key)
    }

    /// The object with this key, unless there are several.
    pub fn only(&self, key: u64) -> Option<&Location> {
        self.first.get(&key).filter(|_| !self.is_shared(key))
    }

    /// The objects with this key that may differ; none if there are too many to compare.
    pub fn copies(&self, key: u64) -> Vec<&Location> {
        let later = self.later.get(&key);
        let first = self
            .first
            .get(&key)
            .filter(|_| later.is_none_or(|it| !it.is_empty()));
        let later = later.into_iter().flatten().map(|(_, location)| location);
        first.into_iter().chain(later).collect()
    }
}
