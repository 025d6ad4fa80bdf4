//! Regular expressions.

/// A compiled pattern.
#[derive(Clone, Debug)]
pub struct Regex(regex::Regex);

/// Why a pattern does not compile.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(String);

impl Regex {
    /// Compiles `pattern`.
    pub fn new(pattern: &str) -> Result<Self, PatternError> {
        let compiled = regex::Regex::new(pattern);
        compiled
            .map(Self)
            .map_err(|error| PatternError(error.to_string()))
    }

    /// Whether the pattern matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        self.0.is_match(text)
    }
}
