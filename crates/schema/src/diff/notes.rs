//! Changes before their path is known.

use std::collections::HashSet;
use std::hash::Hash;

/// A [`Change`](super::Change) without its kind and path.
#[derive(Clone)]
pub(super) struct Note {
    pub code: &'static str,
    pub breaking: bool,
    pub message: String,
}

/// The changes at one path.
#[derive(Default)]
pub(super) struct Notes(Vec<Note>);

impl Notes {
    pub fn breaking(&mut self, code: &'static str, message: impl Into<String>) {
        self.add(true, code, message.into());
    }

    pub fn compatible(&mut self, code: &'static str, message: impl Into<String>) {
        self.add(false, code, message.into());
    }

    pub fn add(&mut self, breaking: bool, code: &'static str, message: String) {
        self.0.push(Note {
            code,
            breaking,
            message,
        });
    }

    /// Notes that `what` differs, if it does. `compatible` says that this direction breaks nothing.
    pub fn setting(
        &mut self,
        code: &'static str,
        what: &str,
        [old, new]: [Option<String>; 2],
        compatible: bool,
    ) {
        let message = match (old, new) {
            (Some(old), Some(new)) if old != new => format!("{what} changes from {old} to {new}"),
            (None, Some(new)) => format!("{what} is now {new}"),
            (Some(old), None) => format!("{what} is no longer {old}"),
            _ => return,
        };
        self.add(!compatible, code, message);
    }
}

impl IntoIterator for Notes {
    type Item = Note;
    type IntoIter = std::vec::IntoIter<Note>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// The items of `these` that `those` lacks, in order.
pub(super) fn only_in<'a, T: Eq + Hash>(
    these: &'a [T],
    those: &'a [T],
) -> impl Iterator<Item = &'a T> {
    let those: HashSet<&T> = those.iter().collect();
    these.iter().filter(move |item| !those.contains(item))
}
