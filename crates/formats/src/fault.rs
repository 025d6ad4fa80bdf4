//! What is wrong with a string.

use std::borrow::Cow;

/// Why a string lacks a format, as a phrase that follows the quoted string:
/// "must be at most 63 characters long".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(Cow<'static, str>);

impl Fault {
    /// A fault with this phrase.
    pub fn new(phrase: impl Into<Cow<'static, str>>) -> Self {
        Self(phrase.into())
    }

    /// This fault, said of one part of the string.
    pub(crate) fn in_part(self, part: &str) -> Self {
        Self::new(format!("has {part} that {self}"))
    }
}

/// Fails with `phrase` unless the condition holds.
pub(crate) fn ensure(holds: bool, phrase: &'static str) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err(Fault::new(phrase))
    }
}
