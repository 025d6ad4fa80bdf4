//! Why a walk could not start.

use std::io;

/// Why a walk could not start. A file that cannot be read is [`Found`](crate::Found) all the same.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("cannot read {path}: {cause}")]
    Path { path: String, cause: String },
    #[error("cannot exclude `{pattern}`: {cause}")]
    Pattern { pattern: String, cause: String },
}

/// The operating system's words for an error, without the number that Rust adds to them.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or(&text);
    words.to_lowercase()
}
