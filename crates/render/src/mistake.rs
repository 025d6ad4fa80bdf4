//! What goes wrong with a build, apart from the objects that it gives.

use std::io;

use kubemodel_check::{File, Finding, RelatedPlace};
use kubemodel_document::{Path, ReadError, Span};
use kubemodel_validate::{Fix, Issue, Reason, Rule, Severity};
use std::sync::Arc;

use crate::{Field, Location};

/// Why nothing can be rendered at all.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("{program} is needed, and is not on the PATH: install it from {source_of_it}")]
    NoProgram {
        program: &'static str,
        source_of_it: &'static str,
    },
    #[error("cannot run {0}: {1}")]
    Run(&'static str, io::Error),
    #[error("cannot take the old side from git: {0}")]
    Revision(String),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// A mistake of the build itself, or the reason why a root was not rendered.
#[derive(Clone)]
pub struct Mistake {
    /// Where it is.
    pub location: Location,
    pub(crate) rule: Rule,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) fix: Option<Fix>,
}

/// Why a build ended early.
pub(crate) enum Stop {
    Mistake(Box<Mistake>),
    /// It needs the ConfigMap or Secret of this kind and name, which another root may yet give.
    Waits(String, String),
    Fatal(Error),
}

pub(crate) type Outcome<T> = Result<T, Stop>;

impl Mistake {
    pub(crate) fn error(rule: Rule, location: Location, message: impl Into<String>) -> Self {
        Self {
            location,
            rule,
            severity: Severity::Error,
            message: message.into(),
            fix: None,
        }
    }

    /// A warning at `location`.
    pub fn warning(rule: Rule, location: Location, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(rule, location, message)
        }
    }

    /// The error of a tool, or one that it would give.
    pub(crate) fn failure(field: &Field, message: impl Into<String>) -> Self {
        Self::error(Rule::BUILD_FAILED, field.location(), message)
    }

    pub(crate) fn not_rendered(field: &Field, reason: &str) -> Self {
        Self::warning(
            Rule::NOT_RENDERED,
            field.location(),
            format!("not rendered: {reason}"),
        )
    }

    pub(crate) fn unreadable(file: &Arc<File>, error: &ReadError) -> Self {
        let mistake = Self::error(
            Rule::SYNTAX,
            Location::of_error(file, error),
            error.message(),
        );
        mistake.with_fix(error.hint().map(|hint| Fix::Advice(hint.into())))
    }

    pub(crate) fn with_fix(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }

    pub(crate) fn advising(self, advice: &str) -> Self {
        self.with_fix(Some(Fix::Advice(advice.into())))
    }

    /// The same for a report. It may still quote a Secret's value.
    pub fn finding(&self) -> Finding {
        let reason = match self.rule {
            Rule::MISSING_PATH => Reason::NotFound,
            Rule::UNKNOWN_KUSTOMIZATION_KEY => Reason::UnknownField,
            _ => Reason::Invalid,
        };
        let issue = Issue {
            severity: self.severity,
            fix: self.fix.clone(),
            ..Issue::input(
                self.rule,
                reason,
                Path::default(),
                Span::NONE,
                self.message.clone(),
            )
        };
        let related = self.location.related.iter();
        Finding {
            related: related
                .map(|(label, it)| RelatedPlace {
                    label,
                    place: it.place(),
                })
                .collect(),
            ..Finding::at(self.location.place(), issue)
        }
    }
}

impl From<Mistake> for Stop {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(Box::new(mistake))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

impl From<Box<Mistake>> for Stop {
    fn from(mistake: Box<Mistake>) -> Self {
        Self::Mistake(mistake)
    }
}
