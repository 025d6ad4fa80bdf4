//! What the readers share: collecting lists and maps, finding repeated keys, and keeping to the limits.

use std::collections::HashMap;

use crate::error::{ParseError, Parsed};
use crate::limits::{MAX_DEPTH, MAX_VALUES};
use crate::{Entry, Map, Node, Span, Text, Value, Warning, WarningCause};

/// Up to this many keys, comparing each is faster than hashing.
const SMALL_MAP: usize = 32;

/// The most warnings that are kept for one document.
const MAX_WARNINGS: usize = 1000;

/// Builds a tree. Children are kept on shared stacks until their parent closes, so that each list
/// or map is allocated once, at its exact size.
pub(crate) struct Builder {
    items: Vec<Node>,
    entries: Vec<Entry>,
    depth: usize,
    values: usize,
    warnings: Vec<Warning>,
}

pub(crate) struct OpenList {
    first: usize,
}

pub(crate) struct OpenMap {
    first: usize,
    slots: Option<HashMap<Text, usize>>,
}

/// A document's tree, and the warnings about it.
pub(crate) type Tree = (Node, Vec<Warning>);

impl Default for Builder {
    fn default() -> Self {
        Self {
            items: Vec::with_capacity(16),
            entries: Vec::with_capacity(16),
            depth: 0,
            values: 0,
            warnings: Vec::new(),
        }
    }
}

impl Builder {
    pub fn open_list(&mut self, at: Span) -> Parsed<OpenList> {
        self.descend(at)?;
        Ok(OpenList {
            first: self.items.len(),
        })
    }

    pub fn push(&mut self, item: Node) -> Parsed<()> {
        self.count(item.span)?;
        self.items.push(item);
        Ok(())
    }

    pub fn close_list(&mut self, list: OpenList, span: Span) -> Node {
        self.depth -= 1;
        let value = Value::List(self.items.split_off(list.first));
        Node { value, span }
    }

    pub fn open_map(&mut self, at: Span) -> Parsed<OpenMap> {
        self.descend(at)?;
        Ok(OpenMap {
            first: self.entries.len(),
            slots: None,
        })
    }

    /// Adds an entry, and warns if that replaces an earlier one.
    #[inline(always)]
    pub fn insert(&mut self, map: &mut OpenMap, entry: Entry) -> Parsed<()> {
        let earlier = &self.entries[map.first..];
        if earlier.len() >= SMALL_MAP || earlier.iter().any(|other| other.key == entry.key) {
            return self.insert_or_replace(map, entry);
        }
        self.count(entry.key_span)?;
        self.entries.push(entry);
        Ok(())
    }

    fn insert_or_replace(&mut self, map: &mut OpenMap, entry: Entry) -> Parsed<()> {
        let span = entry.key_span;
        if let Some(Entry { key, key_span, .. }) = self.replace(map, entry)? {
            let cause = WarningCause::DuplicateKey { earlier: key_span };
            let message =
                format!("`{key}` is set twice in this map, and only the last value counts");
            self.warn(Warning::new(span, cause, message));
        }
        Ok(())
    }

    /// Adds an entry, and returns the earlier one that it replaces.
    pub fn replace(&mut self, map: &mut OpenMap, entry: Entry) -> Parsed<Option<Entry>> {
        self.count(entry.key_span)?;
        let entries = &mut self.entries[map.first..];
        let slot = if entries.len() < SMALL_MAP {
            entries.iter().position(|other| other.key == entry.key)
        } else {
            let keys = entries.iter().map(|other| other.key.clone());
            let slots = map.slots.get_or_insert_with(|| keys.zip(0..).collect());
            let slot = *slots.entry(entry.key.clone()).or_insert(entries.len());
            (slot < entries.len()).then_some(slot)
        };
        Ok(match slot {
            Some(slot) => Some(std::mem::replace(&mut entries[slot], entry)),
            None => {
                self.entries.push(entry);
                None
            }
        })
    }

    #[inline]
    pub fn close_map(&mut self, map: OpenMap, span: Span) -> Node {
        self.depth -= 1;
        let value = Value::Map(Map::from_unique(self.entries.split_off(map.first)));
        Node { value, span }
    }

    /// Checks that a tree that is `height` collections deep fits where the reader is.
    pub fn check_depth(&self, height: usize, at: Span) -> Parsed<()> {
        if self.depth + height > MAX_DEPTH {
            return Err(too_deep(at));
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: Warning) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(warning);
        }
    }

    pub fn finish(mut self, root: Node) -> Tree {
        self.warnings.sort_by_key(|warning| warning.span);
        (root, self.warnings)
    }

    fn descend(&mut self, at: Span) -> Parsed<()> {
        self.check_depth(1, at)?;
        self.depth += 1;
        Ok(())
    }

    #[inline]
    fn count(&mut self, at: Span) -> Parsed<()> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(too_many(at));
        }
        Ok(())
    }
}

#[cold]
fn too_many(at: Span) -> Box<ParseError> {
    let message = format!("the document holds more than the limit of {MAX_VALUES} values");
    ParseError::limit(at, message)
}

#[cold]
pub(crate) fn too_deep(at: Span) -> Box<ParseError> {
    let message = format!("lists and maps nest deeper than the limit of {MAX_DEPTH} levels");
    ParseError::limit(at, message)
}
