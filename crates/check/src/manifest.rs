//! An object that was read from text.

use std::sync::{Arc, OnceLock};

use kubemodel_document::{Document, Node, Position, Source, Span, Warning};

use crate::ignores::Comment;
use crate::secrets::Redaction;

/// A file that manifests were read from, as far as their verdicts depend on it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct File {
    /// What reports call it.
    pub name: String,
    /// Whether it was found in a folder and not named, so that it may be meant for another tool.
    pub is_optional: bool,
    /// Whether [`may_hold_a_secret`](crate::may_hold_a_secret) holds for any of its documents.
    pub may_hold_a_secret: bool,
}

/// One object, with the text that it was read from.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// The object.
    pub root: Node,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) comments: Vec<Comment>,
    pub(crate) text: Arc<DocumentText>,
}

/// The text of one document, which the items of a `List` share.
#[derive(Debug)]
pub(crate) struct DocumentText {
    pub file: Arc<File>,
    pub source: Arc<Source>,
    /// Where the object is in its file, if `source` is a copy that was written anew.
    pub original: Option<Position>,
    /// What must be hidden. Only a document with findings pays for working that out.
    pub redaction: OnceLock<Option<Redaction>>,
}

impl DocumentText {
    fn new(file: &Arc<File>, document: &Document, original: Option<Position>) -> Arc<Self> {
        Arc::new(Self {
            file: Arc::clone(file),
            source: Arc::clone(&document.source),
            original,
            redaction: OnceLock::new(),
        })
    }
}

impl Manifest {
    /// The objects of a document: the items of a `List`, or else the document itself.
    pub fn all_in(file: &Arc<File>, document: Document) -> Vec<Self> {
        let text = DocumentText::new(file, &document, None);
        let mut comments = Comment::all_in(&document).into_iter().peekable();
        let mut objects = document.into_objects().into_iter();
        let mut manifests = Vec::with_capacity(objects.len());
        while let Some(Document { root, warnings, .. }) = objects.next() {
            let applies = |comment: &Comment| objects.len() == 0 || comment.target < root.span.end;
            manifests.push(Self {
                comments: std::iter::from_fn(|| comments.next_if(applies)).collect(),
                text: Arc::clone(&text),
                root,
                warnings,
            });
        }
        manifests
    }

    /// An object that a tool has built, or that has been read already.
    pub fn built(file: &Arc<File>, document: Document) -> Self {
        Self {
            text: DocumentText::new(file, &document, None),
            comments: Vec::new(),
            root: document.root,
            warnings: document.warnings,
        }
    }

    /// An object that was copied out of a `List`, in which it starts at `original`.
    pub fn copied(file: &Arc<File>, copy: Document, original: Position) -> Self {
        Self {
            text: DocumentText::new(file, &copy, Some(original)),
            root: copy.root,
            warnings: Vec::new(),
            comments: Vec::new(),
        }
    }

    /// The file that it is in.
    pub fn file(&self) -> &Arc<File> {
        &self.text.file
    }

    /// Where `span` of it starts.
    pub fn position_of(&self, span: Span) -> Position {
        self.text
            .original
            .unwrap_or_else(|| self.text.source.position(span))
    }

    /// Where it starts.
    pub fn position(&self) -> Position {
        self.position_of(self.root.span)
    }
}
