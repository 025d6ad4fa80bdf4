//! Why a source gives no schema.

use std::fmt;

use kubemodel_document::{Document, Node, Span};

/// Something wrong at one node of a document.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The node at fault.
    pub span: Span,
    /// The cause.
    pub message: String,
}

impl Fault {
    pub(crate) fn at(node: &Node, message: impl Into<String>) -> Self {
        Self {
            span: node.span,
            message: message.into(),
        }
    }

    /// The fault, placed in the file that `document` came from.
    pub fn in_file(self, file: &str, document: &Document) -> SchemaError {
        let position = document.position(self.span.or(document.root.span));
        SchemaError {
            place: Some((position.line, position.column)),
            ..SchemaError::new(file, self.message)
        }
    }
}

/// A source that cannot be read: the file, the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
pub struct SchemaError {
    /// The file, as the user named it.
    pub file: String,
    /// The line and column, from 1, unless the whole file is at fault.
    pub place: Option<(usize, usize)>,
    /// The cause.
    pub message: String,
}

impl SchemaError {
    pub(crate) fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            place: None,
            message: cause.to_string(),
        }
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.file)?;
        if let Some((line, column)) = self.place {
            write!(formatter, ":{line}:{column}")?;
        }
        write!(formatter, ": {}", self.message)
    }
}
