//! Text that kubectl accepts, but reads differently from how it was written.

use crate::Span;

/// Something that can be read, but loses or changes what was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Where it is.
    pub span: Span,
    /// Which warning it is.
    pub cause: WarningCause,
    /// What happens to the text. It may quote a key, never a value.
    pub message: String,
    /// A suggested fix, unless the message makes it obvious.
    pub hint: Option<&'static str>,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WarningCause {
    /// A key is set twice in one map, which stricter readers refuse.
    DuplicateKey {
        /// The earlier key, whose value is lost.
        earlier: Span,
    },
    /// A `<<` merge overwrites a key that was written above it.
    MergeOverwritesKey {
        /// The earlier key, whose value is lost.
        earlier: Span,
    },
    /// An unquoted key is a boolean or a number, and is spelled differently as a string.
    NonStringKey,
    /// Text follows the end of the document, and kubectl drops it.
    TextAfterDocument,
    /// Some bytes are not valid UTF-8, and are read as U+FFFD.
    InvalidUnicode,
}

impl Warning {
    pub(crate) fn new(span: Span, cause: WarningCause, message: impl Into<String>) -> Self {
        let hint = match cause {
            WarningCause::DuplicateKey { .. } => None,
            WarningCause::MergeOverwritesKey { .. } => Some("put `<<` first in the map"),
            WarningCause::NonStringKey => Some("quote it"),
            WarningCause::TextAfterDocument => {
                Some("check the indentation, and put `---` between documents")
            }
            WarningCause::InvalidUnicode => Some("save the file as UTF-8"),
        };
        Self {
            span,
            cause,
            message: message.into(),
            hint,
        }
    }
}
