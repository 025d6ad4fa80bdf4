//! What to do with the objects of each type.

use std::sync::Arc;

use hashbrown::HashMap;
use kubemodel_schema::{Kind, Missing, SchemaRef};
use kubemodel_validate::{Fix, Rule};

use crate::TypeMeta;

/// The treatment of each type that the input uses.
pub type Treatments = HashMap<TypeMeta, Treatment>;

/// What to do with the objects of one type.
#[derive(Clone, Debug)]
pub enum Treatment {
    /// Judge them as this kind.
    Check(Arc<Kind>),
    /// The same, but allow unknown fields.
    AllowUnknownFields(Arc<Kind>),
    /// Judge them as this kind, but only warn of a field or a value that it lacks.
    SecondHand {
        /// A kind whose schema may be older than the cluster's.
        kind: Arc<Kind>,
        /// Where that came from, as a phrase for messages.
        source: String,
    },
    /// Check them against this schema, and nothing else.
    SchemaOnly(SchemaRef),
    /// Skip them, because the user asked.
    Skip {
        /// What reports say of each.
        reason: String,
        /// The warning to give, if the type looks like a misspelling of a known one.
        misspelling: Option<Failure>,
    },
    /// Fail them, since no schema serves them.
    Fail(Failure),
}

/// Why the objects of a type cannot be judged.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The rule that reports it.
    pub rule: Rule,
    /// The field that is probably wrong: `apiVersion` or `kind`.
    pub field: &'static str,
    /// What is wrong.
    pub message: String,
    /// A suggested fix.
    pub fix: Option<Fix>,
}

impl Treatment {
    /// Skips the objects without a warning.
    pub fn skip(reason: impl Into<String>) -> Self {
        Self::Skip {
            reason: reason.into(),
            misspelling: None,
        }
    }

    /// Skips the objects of a type that has no schema but resembles a known one, and warns of each.
    pub fn skip_with_warning(failure: Failure) -> Self {
        let warning = Failure {
            rule: Rule::MISSPELT_KIND,
            message: format!("{}, so it is skipped", failure.message),
            ..failure
        };
        Self::Skip {
            reason: failure.message,
            misspelling: Some(warning),
        }
    }

    /// The kind that the objects are judged as.
    pub fn kind(&self) -> Option<&Arc<Kind>> {
        match self {
            Self::Check(kind) | Self::AllowUnknownFields(kind) | Self::SecondHand { kind, .. } => {
                Some(kind)
            }
            _ => None,
        }
    }

    pub(crate) fn has_schema(&self) -> bool {
        !matches!(self, Self::Skip { .. } | Self::Fail(_))
    }
}

impl Failure {
    /// A type that the registry lacks. `advice` says where to get the schema of a kind that
    /// resembles no other.
    pub fn missing(missing: &Missing, advice: &str) -> Self {
        let hint = missing.hint().map(Fix::Advice);
        let (rule, field, fix) = match missing {
            Missing::Unknown {
                api_version,
                kind,
                nearest,
                ..
            } => {
                let (field, fix) = match nearest {
                    Some((other, name)) if name == kind => {
                        ("apiVersion", Some(Fix::Replace(other.clone())))
                    }
                    Some((other, name)) if other == api_version => {
                        ("kind", Some(Fix::Replace(name.clone())))
                    }
                    _ => ("kind", hint.or_else(|| Some(Fix::Advice(advice.into())))),
                };
                (Rule::MISSING_SCHEMA, field, fix)
            }
            Missing::Unreadable { .. } => (Rule::MISSING_SCHEMA, "kind", hint),
            Missing::Removed { .. } => (Rule::REMOVED_API, "apiVersion", hint),
            Missing::Unserved { .. } | Missing::NotYet { .. } => {
                (Rule::UNSERVED_API, "apiVersion", hint)
            }
        };
        Self {
            rule,
            field,
            message: missing.to_string(),
            fix,
        }
    }
}
