//! Why a check could not run.

use std::io;

/// Why a check could not run. What is wrong with one file is a [`Resource`](crate::Resource).
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("cannot read {path}: {cause}")]
    Path { path: String, cause: String },
    #[error("{place}: {cause}")]
    Unreadable { place: String, cause: String },
    #[error("cannot exclude `{pattern}`: {cause}")]
    Pattern { pattern: String, cause: String },
    #[error("cannot keep the input in a temporary file: {0}")]
    Spool(io::Error),
    #[error("cannot write the report: {0}")]
    Report(io::Error),
}
