//! Why an expression does not compile, or has no value.

/// Why an expression does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (at character {character})")]
pub struct CompileError {
    message: String,
    character: usize,
}

/// A [`CompileError`] whose place is still an offset in bytes.
#[derive(Debug)]
pub(crate) struct SourceError {
    offset: usize,
    message: String,
}

impl SourceError {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
        }
    }

    pub fn in_source(self, source: &str) -> CompileError {
        let before = source
            .char_indices()
            .take_while(|(offset, _)| *offset < self.offset);
        CompileError {
            message: self.message,
            character: before.count() + 1,
        }
    }
}

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    /// It read a missing field, divided by zero, or the like.
    #[error("{0}")]
    Failed(String),
    /// Its value depends on a [`Binding::Unknown`](crate::Binding::Unknown) of this name.
    #[error("it depends on {0}, which only the cluster knows")]
    Unknown(&'static str),
    /// It did more work than one rule may.
    #[error("it takes more work than the server allows one rule")]
    TooCostly,
    /// It used up the [`Budget`](crate::Budget) of the whole object.
    #[error("the rules take more work than the server allows for one object")]
    OutOfBudget,
}

impl EvalError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::Failed(message.into())
    }

    /// Whether the server runs no further rule after this.
    pub fn is_fatal(&self) -> bool {
        matches!(self, Self::TooCostly | Self::OutOfBudget)
    }
}
