//! Places without their values, for walks that change the tree as they go.

use kubemodel_document::{Node, Span};

use super::{Field, Turn, first_key};

impl<'a> Field<'a> {
    /// The place of the field `name`, written at `key_span`.
    pub fn below(self, name: &'a str, key_span: Span) -> Self {
        self.vacant(Turn::Field(name), key_span)
    }

    /// The place of a map's `key`, written at `key_span`.
    pub fn below_key(self, key: &'a str, key_span: Span) -> Self {
        self.vacant(Turn::Key(key), key_span)
    }

    /// The place of `item` in this list.
    pub fn below_index(self, index: usize, item: &Node) -> Self {
        self.vacant(Turn::Index(index), first_key(item))
    }

    pub(super) fn vacant(self, turn: Turn<'a>, key_span: Span) -> Self {
        Self {
            node: None,
            key_span: key_span.or(self.key_span),
            trail: Some(self.findings.extend(self.trail, turn)),
            ..self
        }
    }
}
