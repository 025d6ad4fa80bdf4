//! Saying that a field is wrong. Each of these silences the rest of the chain.

use std::fmt::Display;

use kubemodel_document::{Span, Value};

use super::Field;
use super::context::ReportAs;
use crate::rules::Warning;
use crate::{Fix, Issue, Reason, Rule, Severity};

impl Field<'_> {
    /// Reports an issue. Pass `format_args!` as the message, so that silence costs nothing.
    pub fn report(self, reason: Reason, message: impl Display) -> Self {
        self.report_with_fix(reason, message, None)
    }

    pub fn report_with_fix(self, reason: Reason, message: impl Display, fix: Option<Fix>) -> Self {
        if !self.silent {
            self.add_issue(reason, &message, fix);
        }
        self.when(false)
    }

    #[cold]
    fn add_issue(self, reason: Reason, message: &dyn Display, fix: Option<Fix>) {
        let issue = self.issue(reason, message.to_string(), fix);
        self.findings().issues.borrow_mut().push(issue);
    }

    /// Reports `Invalid`.
    pub fn invalid(self, message: impl Display) -> Self {
        self.report(Reason::Invalid, message)
    }

    /// Reports `Forbidden`.
    pub fn forbidden(self, message: impl Display) -> Self {
        self.report(Reason::Forbidden, message)
    }

    /// Reports `Required`.
    pub fn missing(self, message: impl Display) -> Self {
        self.report(Reason::Required, message)
    }

    /// Reports what the server accepts, but is unlikely to be what was meant.
    pub fn warn(self, rule: Warning, message: impl Display) -> Self {
        if !self.silent {
            self.as_warning(rule).invalid(message);
        }
        self.when(false)
    }

    /// The result of `search`, which looks for a fix among so many `candidates`. Once an object has
    /// used up its budget for that, its further issues have no suggestion.
    pub fn suggest(self, candidates: usize, search: impl FnOnce() -> Option<Fix>) -> Option<Fix> {
        let budget = &self.findings().suggestion_budget;
        if self.silent || budget.get() == 0 {
            return None;
        }
        budget.set(budget.get().saturating_sub(candidates));
        search()
    }

    fn issue(self, reason: Reason, message: String, fix: Option<Fix>) -> Issue {
        let (severity, rule) = match self.context.report_as {
            ReportAs::Refusal => (Severity::Error, Rule::refusal(reason)),
            ReportAs::Warning(rule) => (Severity::Warning, rule.into()),
            ReportAs::ServerError(rule) => (Severity::Error, rule.into()),
            ReportAs::ControllerError(rule) => (Severity::Error, rule.into()),
        };
        let path = self.path();
        let own_span = self.node.map_or(Span::NONE, |node| node.span);
        let null = (own_span == Span::NONE).then(|| self.findings().null_on(&path));
        let span = null.flatten().unwrap_or(Span::NONE).or(self.span());
        // A value that is not written, such as a default, is marked by a key that must stay.
        let fix = fix.map(|fix| match fix {
            Fix::Replace(_) | Fix::Quote(_) if span != own_span => Fix::Advice(fix.hint(None)),
            fix => fix,
        });
        Issue {
            rule,
            severity,
            origin: self.findings().origin,
            path,
            reason,
            message,
            fix,
            span,
            related: self.context.related().into_iter().collect(),
        }
    }
}

impl<const CAN_REPORT: bool> Field<'_, CAN_REPORT> {
    /// The text to mark: a scalar itself, and a collection, which may run for pages, by its key.
    pub fn span(self) -> Span {
        match self.node {
            Some(node) if !matches!(node.value, Value::List(_) | Value::Map(_)) => {
                let written = node.span.start < node.span.end;
                if written { node.span } else { self.key_span }
            }
            _ => self.key_span,
        }
    }
}
