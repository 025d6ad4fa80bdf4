//! Values that are filled in on the way to the cluster, by Flux, SOPS or argocd-vault-plugin.
//!
//! The object is judged twice, with small sample values and with large ones. Only an issue that
//! both give, and that is not about a sample, holds whatever the real values are.

mod samples;
mod syntax;

use std::collections::HashSet;

use kubemodel_document::{Node, Span};
use kubemodel_schema::Kind;
use kubemodel_validate::{Issue, Reason, Step};

use samples::{Filler, Size};
pub(crate) use syntax::{Placeholders, hide_the_type};

impl Placeholders {
    /// The issues that are certain, or `None` if the object can be judged as it is written. That
    /// is never so if a later check `reads_values` of any field.
    pub fn validate(
        self,
        kind: &Kind,
        object: &Node,
        old: Option<&Node>,
        reads_values: bool,
        validate: impl Fn(&mut Node, Option<Node>) -> Vec<Issue>,
    ) -> Option<Vec<Issue>> {
        // Most often `${VAR}` is in a shell script, where it is text like any other.
        let mut as_written = Vec::new();
        if !self.ciphertext {
            as_written = validate(&mut object.clone(), old.cloned());
            if !as_written.iter().any(Issue::is_error) && !reads_values {
                return None;
            }
        }
        let judge = |size| {
            let mut filler = Filler {
                placeholders: self,
                size,
                spans: Vec::new(),
            };
            let old = old.map(|old| filler.fill_object(old, kind));
            filler.spans.clear();
            let issues = validate(&mut filler.fill_object(object, kind), old);
            (issues, filler.spans)
        };
        let (mut issues, mut spans) = judge(Size::Small);
        // What looked like a placeholder may have been in a comment.
        if spans.is_empty() && !self.ciphertext {
            return None;
        }
        spans.sort_unstable();
        let (others, _) = judge(Size::Large);
        let others: HashSet<_> = (others.iter())
            .map(|issue| (&issue.path, issue.reason, &issue.message))
            .collect();
        issues.retain(|issue| {
            others.contains(&(&issue.path, issue.reason, &issue.message))
                && !is_about(issue, &spans)
        });
        // Whatever its placeholders hold, a text of several lines is no name and no enum's value.
        let mut scripts = HashSet::new();
        self.collect_scripts(object, &mut scripts);
        as_written.retain(|issue| wants_one_word(issue) && scripts.contains(&issue.span));
        issues.extend(as_written);
        issues.sort_by_key(|issue| issue.span.start);
        Some(issues)
    }

    /// Adds the spans of the strings that have several lines and a placeholder.
    fn collect_scripts(self, node: &Node, spans: &mut HashSet<Span>) {
        if (node.as_str()).is_some_and(|text| text.trim().contains('\n') && self.is_in(text)) {
            spans.insert(node.span);
        }
        let values = node.entries().iter().map(|entry| &entry.value);
        (node.items().iter().chain(values)).for_each(|child| self.collect_scripts(child, spans));
    }
}

fn wants_one_word(issue: &Issue) -> bool {
    matches!(issue.reason, Reason::NotFound | Reason::NotSupported)
        || matches!(&issue.path.0[..], [Step::Field(first), _, ..] if first == "metadata")
}

/// Whether an issue marks one of the sorted `spans`, or judges a value that holds one.
fn is_about(issue: &Issue, spans: &[Span]) -> bool {
    let next = spans.partition_point(|span| span.start < issue.span.start);
    spans.get(next).is_some_and(|&span| {
        span == issue.span || (issue.reason == Reason::Invalid && issue.span.contains(span))
    })
}
