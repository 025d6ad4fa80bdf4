//! The pairs of an old and a new schema that lie at the same path, each compared once.

use std::collections::HashMap;
use std::ptr;

use kubemodel_document::Text;

use super::branches::Equality;
use super::notes::{Note, Notes};
use super::structure;
use crate::limits::MAX_RECOMPARED_BYTES;
use crate::{Revisits, Schema};

/// An index into the pairs of a [`Graph`].
pub(super) type PairId = usize;

/// What a pair holds, one step from it or at the pair itself.
pub(super) struct Entry {
    /// `.name`, `[]`, `.*` or nothing.
    pub step: Text,
    pub content: Content,
}

pub(super) enum Content {
    Change(Note),
    Pair(PairId),
}

/// All kinds use one graph, so that a definition that they share is compared once too.
#[derive(Default)]
pub(super) struct Graph<'a> {
    pairs: Vec<Pair<'a>>,
    ids: HashMap<[*const Schema; 2], PairId>,
    revisits: Revisits,
    pub equality: Equality,
}

struct Pair<'a> {
    schemas: [&'a Schema; 2],
    entries: Vec<Entry>,
    /// Whether there is a change at or anywhere below it.
    has_changes: bool,
}

/// The entries of the pair that is being compared.
pub(super) struct Comparison<'g, 'a> {
    pub graph: &'g mut Graph<'a>,
    entries: Vec<Entry>,
}

impl<'a> Comparison<'_, 'a> {
    /// Adds the changes at `step`.
    pub fn add_notes(&mut self, step: &str, notes: Notes) {
        self.entries.extend(notes.into_iter().map(|note| Entry {
            step: step.into(),
            content: Content::Change(note),
        }));
    }

    /// Adds the schemas at `step`, to be compared later.
    pub fn add_pair(&mut self, step: &str, old: &'a Schema, new: &'a Schema) {
        self.entries.push(Entry {
            step: step.into(),
            content: Content::Pair(self.graph.id_of([old, new])),
        });
    }
}

impl<'a> Graph<'a> {
    /// Compares two schemas and all inside them, unless that takes the graph past its limit.
    pub fn compare(&mut self, old: &'a Schema, new: &'a Schema) -> Option<PairId> {
        let first_new = self.pairs.len();
        let root = self.id_of([old, new]);
        let mut next = first_new;
        while let Some(&Pair { schemas, .. }) = self.pairs.get(next) {
            self.pairs[next].entries = self.entries_of(schemas);
            if self.revisits.bytes() > MAX_RECOMPARED_BYTES || self.equality.is_past_limit() {
                return None;
            }
            next += 1;
        }
        self.drop_unchanged(first_new);
        Some(root)
    }

    /// The changes of a pair, and the pairs inside it that lead to a change.
    pub fn entries(&self, id: PairId) -> &[Entry] {
        &self.pairs[id].entries
    }

    fn id_of(&mut self, schemas: [&'a Schema; 2]) -> PairId {
        let addresses = schemas.map(ptr::from_ref);
        *self.ids.entry(addresses).or_insert_with(|| {
            self.pairs.push(Pair {
                schemas,
                entries: Vec::new(),
                has_changes: false,
            });
            self.pairs.len() - 1
        })
    }

    fn entries_of(&mut self, [old, new]: [&'a Schema; 2]) -> Vec<Entry> {
        if ptr::eq(old, new) {
            return Vec::new();
        }
        self.revisits.record(old);
        self.revisits.record(new);
        let mut comparison = Comparison {
            graph: self,
            entries: Vec::new(),
        };
        structure::compare(&mut comparison, old, new);
        comparison.entries
    }

    /// Removes the entries that lead to no change, from the pairs at `first` and after.
    fn drop_unchanged(&mut self, first: PairId) {
        let ids = first..self.pairs.len();
        let mut parents = vec![Vec::new(); ids.len()];
        let mut changed = Vec::new();
        for id in ids.clone() {
            for entry in self.entries(id) {
                match entry.content {
                    Content::Pair(child) if child >= first => parents[child - first].push(id),
                    _ if self.leads_to_change(entry) => changed.push(id),
                    _ => {}
                }
            }
        }
        while let Some(id) = changed.pop() {
            self.pairs[id].has_changes = true;
            changed.append(&mut parents[id - first]);
        }
        for id in ids {
            let entries = std::mem::take(&mut self.pairs[id].entries).into_iter();
            let mut kept: Vec<_> = entries.filter(|it| self.leads_to_change(it)).collect();
            kept.shrink_to_fit();
            self.pairs[id].entries = kept;
        }
    }

    fn leads_to_change(&self, entry: &Entry) -> bool {
        match entry.content {
            Content::Change(_) => true,
            Content::Pair(id) => self.pairs[id].has_changes,
        }
    }
}
