//! The parts of a schema that are small programs, compiled on first use.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use kubemodel_formats::regex::{PatternError, Regex};

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// The CEL expression.
    pub rule: String,
    /// What to say when it is false.
    pub message: Option<String>,
    /// A CEL expression for what to say.
    pub message_expression: Option<String>,
    /// The reason to give, such as `FieldValueForbidden`.
    pub reason: Option<String>,
    /// The field to report, relative to the value that the rule is on.
    pub field_path: Option<String>,
    /// Whether the rule also runs when there is no old value.
    pub optional_old_self: bool,
    /// Where the validator keeps the compiled form. Untyped, because the CEL crate depends on this one.
    pub compiled: OnceLock<Arc<dyn Any + Send + Sync>>,
}

/// A `pattern`, in Go's syntax.
#[derive(Clone, Debug)]
pub struct Pattern {
    source: Box<str>,
    compiled: OnceLock<Result<Regex, PatternError>>,
}

impl Pattern {
    /// A pattern that is not compiled yet.
    pub fn new(source: &str) -> Self {
        Self {
            source: source.into(),
            compiled: OnceLock::new(),
        }
    }

    /// The pattern as written.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The compiled pattern, or why Go would refuse it.
    pub fn regex(&self) -> Result<&Regex, &PatternError> {
        self.compiled
            .get_or_init(|| Regex::new(&self.source))
            .as_ref()
    }
}
