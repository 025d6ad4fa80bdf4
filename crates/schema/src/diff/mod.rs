//! What changes between two sets of schemas, and whether it can break what worked.
//!
//! `graph` compares each pair of schemas once, however many paths lead to it, by the rules in
//! `structure`, `constraints` and `branches`. `paths` then lists the changes under each kind.

mod branches;
mod constraints;
mod graph;
mod kinds;
mod notes;
mod paths;
mod structure;

use std::collections::{BTreeMap, HashSet};

use crate::limits::MAX_RECOMPARED_BYTES;
use crate::{Kind, SchemaSet};
use graph::Graph;
use notes::{Note, Notes};

/// One difference in one version of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The kind's `apiVersion`.
    pub api_version: String,
    /// The kind's name.
    pub kind: String,
    /// The field, with `[]` for a list's items and `*` for a map's keys; empty for the whole kind.
    pub path: String,
    /// The sort of change, such as `field-removed`.
    pub code: &'static str,
    /// Whether an object that was accepted may now be refused, or mean something else.
    pub breaking: bool,
    /// The change in words.
    pub message: String,
}

/// A comparison that is past [`MAX_RECOMPARED_BYTES`].
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "cannot compare {kind}: the two sides share their definitions so differently that more than \
     the limit of {} MiB of schemas would be compared repeatedly",
    MAX_RECOMPARED_BYTES >> 20
)]
pub struct LimitError {
    kind: String,
}

/// The changes from `old` to `new`, by group, kind and version. Descriptions are not compared.
pub fn between(old: &SchemaSet, new: &SchemaSet) -> Result<Vec<Change>, LimitError> {
    let [in_old, in_new] = [old, new].map(|set| -> HashSet<_> {
        let kinds = set.kinds.iter();
        kinds.map(|kind| (&kind.group, &kind.name)).collect()
    });
    let mut graph = Graph::default();
    let mut changes = Vec::new();
    for pair in served_versions(old, new) {
        let Some(kind) = pair[0].or(pair[1]) else {
            continue;
        };
        let name = (&kind.group, &kind.name);
        let mut notes = Notes::default();
        match pair {
            [Some(old), Some(new)] => kinds::compare(&mut notes, old, new),
            [Some(_), None] if in_new.contains(&name) => {
                notes.breaking("version-removed", "this version is no longer served")
            }
            [Some(_), None] => notes.breaking("kind-removed", "the kind is removed"),
            _ if in_old.contains(&name) => notes.compatible("version-added", "new version"),
            _ => notes.compatible("kind-added", "new kind"),
        }
        changes.extend(notes.into_iter().map(|note| note.at(kind, String::new())));
        if let [Some(old), Some(new)] = pair {
            let root = graph.compare(&old.schema, &new.schema);
            let root = root.ok_or_else(|| LimitError {
                kind: kind.to_string(),
            })?;
            let listed = paths::list(&graph, root).into_iter();
            changes.extend(listed.map(|(path, note)| note.at(kind, path)));
        }
    }
    Ok(changes)
}

/// Each version of each kind, as the old side and the new side serve it.
fn served_versions<'a>(
    old: &'a SchemaSet,
    new: &'a SchemaSet,
) -> impl Iterator<Item = [Option<&'a Kind>; 2]> {
    let mut pairs: BTreeMap<_, [Option<&Kind>; 2]> = BTreeMap::new();
    for (side, set) in [old, new].into_iter().enumerate() {
        for kind in set.kinds.iter().filter(|kind| kind.served) {
            let key = (&kind.group, &kind.name, &kind.version);
            pairs.entry(key).or_default()[side] = Some(kind);
        }
    }
    pairs.into_values()
}

impl Note {
    fn at(self, kind: &Kind, path: String) -> Change {
        Change {
            api_version: kind.api_version(),
            kind: kind.name.to_string(),
            path,
            code: self.code,
            breaking: self.breaking,
            message: self.message,
        }
    }
}
