//! Placing issues in a document's text.

use std::sync::Arc;

use kubemodel_document::{Document, Node, Source, Span, Warning};
use kubemodel_validate::{Fix, Issue, Origin, Path, Reason, Severity};

use super::{Excerpt, Finding};
use crate::input::Input;
use crate::secrets::Secrets;

/// A value longer than this is not repeated in a hint.
const QUOTABLE_BYTES: usize = 40;

const MANY_ISSUES: usize = 1000;

/// A document's text, and what in it must not be shown.
pub(crate) struct Scene {
    source: Arc<Source>,
    root: Span,
    secrets: Secrets,
}

impl Scene {
    /// Must be made before validation, which changes the tree.
    pub fn of(input: &Input, document: &Document) -> Self {
        let secrets = match input.mentions_secrets.is_raised() {
            true => Secrets::of(document),
            false => Secrets::default(),
        };
        Self {
            source: Arc::clone(&document.source),
            root: document.root.span,
            secrets,
        }
    }

    /// The issues of the tree at `root`, as validation left it.
    pub fn findings(&self, root: &Node, issues: Vec<Issue>) -> Vec<Finding> {
        // Following each path costs a search of every map on the way.
        let follows_paths = issues.len() <= MANY_ISSUES;
        let place = |issue: Issue| {
            let field = if follows_paths {
                issue.path_span(root)
            } else {
                issue.span
            };
            Finding {
                path_position: self.source.position(field.or(self.root)),
                ..self.finding(issue)
            }
        };
        issues.into_iter().map(place).collect()
    }

    fn finding(&self, issue: Issue) -> Finding {
        let span = issue.span.or(self.root);
        let text = self.source.text();
        let is_secret = self.secrets.touch(Excerpt::extent(text, span));
        let written = Some(self.source.slice(span));
        let written = written.filter(|text| !is_secret && text.len() <= QUOTABLE_BYTES);
        let hint = issue.fix.map(|fix| fix.hint(written));
        let position = self.source.position(span);
        Finding {
            severity: issue.severity,
            origin: issue.origin,
            path: issue.path,
            reason: issue.reason,
            message: self.secrets.scrub(issue.message, span, &self.source),
            hint: hint.map(|hint| self.secrets.scrub(hint, span, &self.source)),
            position,
            path_position: position,
            excerpt: Excerpt::of(text, span).filter(|_| !is_secret),
        }
    }

    /// What the reader warned of, as an issue at the path that it is on.
    pub fn warning(&self, root: &Node, warning: &Warning) -> Finding {
        self.finding(Issue {
            severity: Severity::Warning,
            origin: Origin::Input,
            path: Path::to(warning.span, root).0,
            reason: if warning.is_duplicate_key {
                Reason::Duplicate
            } else {
                Reason::Invalid
            },
            message: warning.message.clone(),
            rule: kubemodel_validate::Rule::INVALID,
            related: Vec::new(),
            fix: warning.hint.map(|hint| Fix::Advice(hint.into())),
            span: warning.span,
        })
    }
}
