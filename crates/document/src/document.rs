//! One document of a stream.

use std::sync::Arc;

use crate::{Node, Position, Source, Span, Warning};

/// One document: its tree, its text, and the warnings about it.
#[derive(Clone, Debug)]
pub struct Document {
    /// The tree.
    pub root: Node,
    /// What kubectl accepts silently, but probably not as the author meant it, in text order.
    pub warnings: Vec<Warning>,
    /// The text, which the items of a `List` share.
    pub source: Arc<Source>,
}

impl Document {
    /// The text that the tree's spans index.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Where `span` starts in the file.
    pub fn position(&self, span: Span) -> Position {
        self.source.position(span)
    }

    /// Whether this is a `List`, or a list of one kind such as a `PodList`.
    pub fn is_list(&self) -> bool {
        self.root.is_list()
    }

    /// The items of a `List` (and of the lists among them), or else the document itself.
    pub fn into_objects(self) -> Vec<Document> {
        if !self.is_list() {
            return vec![self];
        }
        let Self {
            mut root,
            warnings,
            source,
        } = self;
        let mut items = root.take_items().into_iter();
        let mut warnings = warnings.into_iter().peekable();
        let mut objects = Vec::with_capacity(items.len());
        while let Some(item) = items.next() {
            // The list's own warnings go with the nearest item, so that none is lost.
            let belongs_to_item =
                |warning: &Warning| items.len() == 0 || warning.span.start < item.span.end;
            let warnings = std::iter::from_fn(|| warnings.next_if(belongs_to_item)).collect();
            let document = Self {
                root: item,
                warnings,
                source: Arc::clone(&source),
            };
            objects.extend(document.into_objects());
        }
        objects
    }
}
