//! Looking at what checks have found, and holding it back to change or to drop.

use std::ops::Deref;

use super::Field;
use crate::rules::Warning;
use crate::{Fix, Issue, Path, Reason, Rule};

/// An issue that is not reported yet. Its severity can change only together with its rule.
#[derive(Clone)]
pub(crate) struct PendingIssue(Issue);

/// How many issues had been found at some point.
#[derive(Clone, Copy)]
pub(crate) struct IssueCount(usize);

impl<const CAN_REPORT: bool> Field<'_, CAN_REPORT> {
    pub fn issue_count(self) -> IssueCount {
        IssueCount(self.findings().issue_count())
    }

    /// Whether an error was found after `start`.
    pub fn has_error_since(self, start: IssueCount) -> bool {
        self.has_reason_since(start, |_| true)
    }

    /// Whether an error whose reason passes `test` was found after `start`.
    pub fn has_reason_since(self, start: IssueCount, test: impl Fn(Reason) -> bool) -> bool {
        let issues = self.findings().issues.borrow();
        (issues[start.0..].iter()).any(|issue| issue.is_error() && test(issue.reason))
    }

    /// Runs `checks`, and returns their issues instead of reporting them.
    pub fn collect_issues(self, checks: impl FnOnce()) -> Vec<PendingIssue> {
        let start = self.findings().issue_count();
        checks();
        let mut issues = self.findings().issues.borrow_mut();
        issues.drain(start..).map(PendingIssue).collect()
    }

    /// Reports issues from [`Field::collect_issues`].
    pub fn report_all(self, pending: impl IntoIterator<Item = PendingIssue>) {
        for PendingIssue(issue) in pending {
            self.findings().issues.borrow_mut().push(issue);
        }
    }
}

impl PendingIssue {
    /// Makes an error a warning under `rule`, if `condition` holds. A warning keeps its own rule.
    pub fn downgrade_if(&mut self, condition: bool, rule: Warning) {
        if condition {
            self.0.downgrade(rule);
        }
    }

    /// Gives it `fix`, unless it has one.
    pub fn default_fix(&mut self, fix: &Fix) {
        self.0.fix.get_or_insert_with(|| fix.clone());
    }

    pub fn path_mut(&mut self) -> &mut Path {
        &mut self.0.path
    }

    /// The same text and fix, as the server's `Invalid` at another path.
    pub fn into_invalid(self, path: Path, message: String) -> Self {
        let is_refusal = self.rule == Rule::refusal(self.reason);
        Self(Issue {
            rule: if is_refusal { Rule::INVALID } else { self.rule },
            reason: Reason::Invalid,
            path,
            message,
            ..self.0
        })
    }

    /// What two issues share if they are one issue, found twice or in two copies of an object.
    pub fn identity(&self) -> (Rule, &Path, &str) {
        (self.rule, &self.path, &self.message)
    }
}

impl Deref for PendingIssue {
    type Target = Issue;

    fn deref(&self) -> &Issue {
        &self.0
    }
}
