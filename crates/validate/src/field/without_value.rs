//! Places without their values, for walks that change the tree as they go.

use kubemodel_document::{Node, Span};

use super::{Field, LinkedPath, Segment, first_key};

impl<'a, const CAN_REPORT: bool> Field<'a, CAN_REPORT> {
    /// The place of the field `name`, written at `key_span`.
    pub fn below(self, name: &'a str, key_span: Span) -> Self {
        self.empty_child(Segment::Field(name), key_span)
    }

    /// The place of a map's `key`, written at `key_span`.
    pub fn below_key(self, key: &'a str, key_span: Span) -> Self {
        self.empty_child(Segment::Key(key), key_span)
    }

    /// The place of `item` in this list.
    pub fn below_index(self, index: usize, item: &Node) -> Self {
        self.empty_child(Segment::Index(index), first_key(item))
    }

    pub(super) fn empty_child(self, last: Segment<'a>, key_span: Span) -> Self {
        let parent = self.path;
        Self {
            node: None,
            key_span: key_span.or(self.key_span),
            path: Some(self.findings().store(LinkedPath { parent, last })),
            ..self
        }
    }
}
