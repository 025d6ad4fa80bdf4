//! Why generation failed.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::{fmt, io};

/// Why nothing was generated. The message names the file or the place, and the cause.
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<AssertUnwindSafe<Box<dyn std::error::Error + Send + Sync>>>,
}

/// What went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A source of schemas is missing or cannot be read.
    Source,
    /// An option names a kind, a group or a place that the sources lack.
    NotFound,
    /// A file of the output, or of the Go sources, cannot be read or written.
    Io,
    /// The sources, the options or the output folder do not allow what was asked.
    Invalid,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::of(ErrorKind::Invalid, message)
    }

    fn of(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
            source: None,
        }
    }

    fn caused_by(mut self, cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.source = Some(AssertUnwindSafe(Box::new(cause)));
        self
    }

    pub(crate) fn in_source(cause: kubemodel_schema::SchemaError) -> Self {
        Self::of(ErrorKind::Source, &cause).caused_by(cause)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A failure to do something to a file.
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let message = format!("cannot {action} {}: {cause}", path.display());
        Self::of(ErrorKind::Io, message).caused_by(io::Error::new(cause.kind(), cause.to_string()))
    }

    /// A name that is none of the `known` ones.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let hint =
            kubemodel_schema::nearest(name, known).map(|near| format!("; did you mean {near:?}?"));
        Self::of(
            ErrorKind::NotFound,
            format!(
                "the sources have no {what} {name:?}{}",
                hint.unwrap_or_default()
            ),
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

// A build script's `main` prints its error with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The source is the error of the file system, or of the reader of schemas, if one failed.
impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.source.as_ref()?.0)
    }
}
