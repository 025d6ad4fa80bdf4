//! Why text is not a model, or a model not text.

use std::fmt;

use kubemodel_document::{Position, ReadError};

/// Why reading or writing failed, and where.
///
/// ```
/// use kubemodel::{Model, k8s::core::v1::ConfigMap};
///
/// let error = ConfigMap::from_yaml("apiVersion: v1\nkind: ConfigMap\nimmutable: 1").unwrap_err();
/// assert_eq!((error.path(), error.line(), error.column()), ("immutable", Some(3), Some(1)));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    path: String,
    position: Option<Position>,
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::at(String::new(), None, message)
    }

    pub(crate) fn at(path: String, position: Option<Position>, message: impl fmt::Display) -> Self {
        Self {
            path,
            position,
            message: message.to_string(),
        }
    }

    pub(crate) fn unreadable(error: &ReadError) -> Self {
        Self::at(String::new(), Some(error.position()), error.message()).with_hint(error.hint())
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

impl std::error::Error for Error {}
