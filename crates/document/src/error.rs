//! Why a document could not be read.

use std::fmt;
use std::sync::Arc;

use crate::{Position, Source, Span};

/// A document that could not be read. It displays as "line 3, column 1: MESSAGE".
///
/// The message never quotes a value, which may be a secret.
#[derive(Clone, Debug)]
pub struct ReadError {
    error: Box<ParseError>,
    position: Position,
    text: Option<Arc<Source>>,
}

/// The broad cause of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadErrorKind {
    /// The text is not YAML or JSON that kubectl reads.
    Syntax,
    /// The text is a template that has not been rendered.
    Template,
    /// The input is not text.
    Binary,
    /// The document is past one of the [limits](crate::limits).
    Limit,
    /// The operating system could not supply the bytes.
    Io,
}

/// What a parser found wrong, before its position in the file is known.
#[derive(Clone, Debug)]
pub(crate) struct ParseError {
    pub kind: ReadErrorKind,
    pub span: Span,
    pub message: String,
    pub hint: Option<&'static str>,
}

/// Boxed, so that the results that parsers pass up stay small.
pub(crate) type Parsed<T> = Result<T, Box<ParseError>>;

impl ParseError {
    pub fn new(kind: ReadErrorKind, span: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            kind,
            span,
            message: message.into(),
            hint: None,
        })
    }

    pub fn syntax(span: Span, message: impl Into<String>) -> Box<Self> {
        Self::new(ReadErrorKind::Syntax, span, message)
    }

    pub fn limit(span: Span, message: impl Into<String>) -> Box<Self> {
        Self::new(ReadErrorKind::Limit, span, message)
    }

    pub fn hint(mut self: Box<Self>, hint: &'static str) -> Box<Self> {
        self.hint = Some(hint);
        self
    }

    pub fn within(self: Box<Self>, source: Arc<Source>) -> ReadError {
        ReadError {
            position: source.position(self.span),
            error: self,
            text: Some(source),
        }
    }

    pub fn at(self: Box<Self>, position: Position) -> ReadError {
        ReadError {
            error: self,
            position,
            text: None,
        }
    }
}

impl ReadError {
    /// The broad cause.
    pub fn kind(&self) -> ReadErrorKind {
        self.error.kind
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.error.message
    }

    /// A suggested fix, if one is known.
    pub fn hint(&self) -> Option<&'static str> {
        self.error.hint
    }

    /// Where in the file it is wrong.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The text of the document and the place in it, unless reading stopped before there was any.
    pub fn place(&self) -> Option<(&Source, Span)> {
        Some((self.text.as_deref()?, self.error.span))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.position, self.message())?;
        match self.hint() {
            Some(hint) => write!(formatter, " ({hint})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for ReadError {}
