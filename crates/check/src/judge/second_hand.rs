//! Verdicts under a schema that may be older than the cluster's.

use kubemodel_document::Step;
use kubemodel_validate::{Issue, Origin, Reason, Rule, Severity};

/// `issues`, with warnings for the fields and values that a later release may have added.
pub(super) fn allow_for_age(mut issues: Vec<Issue>, source: &str) -> Vec<Issue> {
    for issue in issues.iter_mut().filter(|issue| may_be_newer(issue)) {
        issue.rule = Rule::SECOND_HAND_SCHEMA;
        issue.severity = Severity::Warning;
        issue.message += &format!(" (by {source}, which may be out of date)");
    }
    issues
}

fn may_be_newer(issue: &Issue) -> bool {
    // The server itself defines `metadata`, whatever the CRD's age.
    let is_metadata = matches!(issue.path.0.first(), Some(Step::Field(name)) if name == "metadata");
    matches!(issue.reason, Reason::UnknownField | Reason::NotSupported)
        && issue.origin == Origin::Server
        && issue.is_error()
        && !is_metadata
}
