//! Where the path of an issue is written.

use kubemodel_document::{Node, Span};

use super::first_key;
use crate::{Issue, Step};

impl Issue {
    /// Where `path` is written in `root`. That is `span`, unless the server names a whole map or
    /// list for an error in one of its entries: `span` marks the entry, and this the map's key.
    pub fn path_span(&self, root: &Node) -> Span {
        let start = (Span::NONE, root);
        let end = self
            .path
            .0
            .iter()
            .try_fold(start, |(_, node), step| match step {
                Step::Index(index) => node.items().get(*index).map(|item| (first_key(item), item)),
                Step::Field(key) | Step::Key(key) => {
                    let entry = node.as_map()?.entry(key)?;
                    Some((entry.key_span, &entry.value))
                }
            });
        match end {
            Some((key, node)) if node.span != self.span && node.span.contains(self.span) => {
                key.or(self.span)
            }
            _ => self.span,
        }
    }
}
