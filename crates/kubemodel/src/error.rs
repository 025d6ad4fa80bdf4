//! Why text is not a model, or a model not text.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use kubemodel_document::{Position, ReadError};

/// Why reading or writing failed, and where.
///
/// ```
/// use kubemodel::{Model, k8s::core::v1::ConfigMap};
///
/// let error = ConfigMap::from_yaml("apiVersion: v1\nkind: ConfigMap\nimmutable: 1").unwrap_err();
/// assert_eq!((error.path(), error.line(), error.column()), ("immutable", Some(3), Some(1)));
/// ```
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    path: String,
    position: Option<Position>,
    message: String,
    source: Option<Arc<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>>,
}

/// What went wrong, for a program to act on.
///
/// ```
/// use kubemodel::{ErrorKind, Model, k8s::core::v1::ConfigMap};
///
/// assert_eq!(ConfigMap::from_yaml("{").unwrap_err().kind(), ErrorKind::Syntax);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not YAML or JSON, has a key twice, or is not the one document that was wanted.
    Syntax,
    /// The type has no such field.
    UnknownField,
    /// A required field is absent.
    MissingField,
    /// The type cannot hold the value.
    InvalidValue,
    /// A schema or a CRD is missing or cannot be used.
    Schema,
    /// The value cannot be serialized.
    Write,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            path: String::new(),
            position: None,
            message: message.to_string(),
            source: None,
        }
    }

    /// An error with the message of its `cause`.
    pub(crate) fn of(
        kind: ErrorKind,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        Self::new(kind, &cause).caused_by(cause)
    }

    pub(crate) fn unreadable(error: ReadError) -> Self {
        let unplaced = Self::new(ErrorKind::Syntax, error.message()).with_hint(error.hint());
        let placed = unplaced.at(String::new(), Some(error.position()));
        placed.caused_by(error)
    }

    pub(crate) fn at(mut self, path: String, position: Option<Position>) -> Self {
        (self.path, self.position) = (path, position);
        self
    }

    pub(crate) fn caused_by(
        mut self,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.source = Some(Arc::new(AssertUnwindSafe(Box::new(cause))));
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn with_hint(mut self, hint: Option<&str>) -> Self {
        self.message
            .extend(hint.into_iter().flat_map(|hint| ["; ", hint]));
        self
    }

    /// The field that is wrong, such as `spec.ports[0].name`; empty if it is the whole text.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The line of the error, counted from 1, if text was read.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|position| position.line)
    }

    /// The column of the error, counted from 1, if text was read.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|position| position.column)
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(formatter, "{}: ", self.path)?;
        }
        formatter.write_str(&self.message)?;
        self.position
            .map_or(Ok(()), |position| write!(formatter, " ({position})"))
    }
}

// `unwrap`, and a `main` that returns the error, print it with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (&self.path, self.position, &self.message) == (&other.path, other.position, &other.message)
    }
}

impl Eq for Error {}

/// The source is the error of the parser, of serde or of the reader of schemas, if one failed.
impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.source.as_ref()?.0)
    }
}
