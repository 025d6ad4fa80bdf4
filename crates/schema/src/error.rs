//! Why a source of schemas cannot be read.

use std::fmt;

use kubemodel_document::{Document, Node, ReadError, Span};

/// Something wrong at one node of a document.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct NodeError {
    /// The node that is wrong.
    pub span: Span,
    /// The cause.
    pub message: String,
}

impl NodeError {
    pub(crate) fn at(node: &Node, message: impl Into<String>) -> Self {
        Self {
            span: node.span,
            message: message.into(),
        }
    }

    /// The error, with its position in the file that `document` came from.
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
    /// The line and column, from 1, unless the error is about the whole file.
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

    /// A file that is not valid YAML or JSON.
    pub fn unreadable(file: &str, error: &ReadError) -> Self {
        let hint = error.hint().map(|hint| format!(" ({hint})"));
        let cause = format!("{}{}", error.message(), hint.unwrap_or_default());
        Self {
            place: Some((error.position().line, error.position().column)),
            ..Self::new(file, cause)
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
