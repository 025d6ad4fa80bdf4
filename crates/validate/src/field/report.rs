//! Saying that a field is wrong. Each of these silences the rest of the chain.

use std::fmt::Display;

use kubemodel_document::{Span, Value};

use super::Field;
use crate::{Fix, Issue, Reason, Rule};

/// A point in the search for issues.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize);

impl Field<'_> {
    /// Reports an issue. Pass `format_args!` as the message, so that silence costs nothing.
    pub fn report(self, reason: Reason, message: impl Display) -> Self {
        self.report_with_fix(reason, message, None)
    }

    pub fn report_with_fix(self, reason: Reason, message: impl Display, fix: Option<Fix>) -> Self {
        if !self.silent {
            let path = self.path();
            let null = self
                .findings
                .null_on(&path)
                .filter(|_| self.node.is_none_or(|node| node.span == Span::NONE));
            self.findings.push(Issue {
                rule: Rule::refusal(reason),
                severity: self.severity,
                origin: self.origin,
                path,
                reason,
                message: message.to_string(),
                fix,
                related: Vec::new(),
                span: null.map_or(self.span(), |key| key.or(self.span())),
            });
        }
        self.when(false)
    }

    pub fn invalid(self, message: impl Display) -> Self {
        self.report(Reason::Invalid, message)
    }

    pub fn forbidden(self, message: impl Display) -> Self {
        self.report(Reason::Forbidden, message)
    }

    /// Reports what the server accepts, but is unlikely to be what was meant.
    pub fn warn(self, message: impl Display) -> Self {
        self.as_warning().invalid(message);
        self.when(false)
    }

    /// Reports `Required`, in words of the rule's own.
    pub fn missing(self, message: impl Display) -> Self {
        self.report(Reason::Required, message)
    }

    /// The present point in the search for issues.
    pub fn mark(self) -> Mark {
        Mark(self.findings.count())
    }

    /// Whether an error whose reason passes `test` was found after `mark`.
    pub fn found_since(self, mark: Mark, test: impl Fn(Reason) -> bool) -> bool {
        self.findings.any_error_since(mark.0, test)
    }

    /// Runs `checks` and returns what they found, which stays out of the verdict.
    pub fn trial(self, checks: impl FnOnce()) -> Vec<Issue> {
        let before = self.findings.count();
        checks();
        self.findings.split_off(before)
    }

    /// Adds issues that a [`Field::trial`] found to the verdict after all.
    pub fn adopt(self, issues: impl IntoIterator<Item = Issue>) {
        for issue in issues {
            self.findings.push(issue);
        }
    }

    /// A scalar is marked itself; a collection, which may run for pages, by its key.
    fn span(self) -> Span {
        match self.node {
            Some(node) if !matches!(node.value, Value::List(_) | Value::Map(_)) => {
                let written = node.span.start < node.span.end;
                if written { node.span } else { self.key_span }
            }
            _ => self.key_span,
        }
    }
}
