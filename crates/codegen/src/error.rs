//! Why generation failed.

use std::path::Path;
use std::{fmt, io};

/// Why nothing was generated. The message names the file or the place, and the cause.
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// A failure to do something to a file.
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        Self(format!("cannot {action} {}: {cause}", path.display()))
    }

    /// A name that is none of the `known` ones.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let hint =
            kubemodel_schema::nearest(name, known).map(|near| format!("; did you mean {near:?}?"));
        Self(format!(
            "the sources have no {what} {name:?}{}",
            hint.unwrap_or_default()
        ))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

// A build script's `main` prints its error with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
