//! Keeps the values of Secrets out of reports, which end up in logs.
//!
//! The text of any document that may be a Secret's is hidden: `detect` decides which those are, and
//! a [`Redaction`] takes that text out of findings.

mod detect;
mod redaction;

pub use detect::may_hold_a_secret;
pub(crate) use redaction::Redaction;

/// The fields that hold a Secret's values.
const DATA_FIELDS: [&str; 2] = ["data", "stringData"];

/// Whether `text` could be a name, a kind or a key, and so is no piece of a value.
pub(crate) fn is_plain_name(text: &str) -> bool {
    const LONGEST: usize = 317;
    let is_allowed =
        |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b'-' | b'.' | b'_' | b'/');
    text.len() <= LONGEST && text.bytes().all(is_allowed)
}
