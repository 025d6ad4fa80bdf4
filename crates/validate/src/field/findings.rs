//! Where the issues of one object are gathered.

use std::cell::RefCell;

use bumpalo::Bump;
use kubemodel_document::{Node, Span};
use kubemodel_schema::KubernetesVersion;

use super::{Field, first_key};
use crate::{Issue, Origin, Path, Severity, Step};

/// The issues found so far, and the memory that [`Field`]s keep their paths in.
pub(crate) struct Findings {
    pub(super) version: KubernetesVersion,
    issues: RefCell<Vec<Issue>>,
    trails: Bump,
    keys: typed_arena::Arena<Node>,
}

/// A path as a linked list, cheap to extend and only spelt out for an issue.
pub(super) struct Trail<'a> {
    parent: Option<&'a Trail<'a>>,
    pub turn: Turn<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Turn<'a> {
    Field(&'a str),
    Index(usize),
    Key(&'a str),
}

impl Findings {
    pub fn new(version: KubernetesVersion) -> Self {
        Self {
            version,
            issues: RefCell::default(),
            trails: Bump::new(),
            keys: typed_arena::Arena::with_capacity(1),
        }
    }

    /// The place of a whole object.
    pub fn root<'a>(&'a self, node: &'a Node) -> Field<'a> {
        Field {
            node: Some(node),
            key_span: first_key(node),
            trail: None,
            findings: self,
            origin: Origin::Server,
            severity: Severity::Error,
            silent: false,
        }
    }

    pub fn into_issues(self) -> Vec<Issue> {
        self.issues.into_inner()
    }

    pub(super) fn push(&self, issue: Issue) {
        self.issues.borrow_mut().push(issue);
    }

    pub(super) fn count(&self) -> usize {
        self.issues.borrow().len()
    }

    pub(super) fn split_off(&self, count: usize) -> Vec<Issue> {
        self.issues.borrow_mut().split_off(count)
    }

    pub(super) fn extend<'a>(
        &'a self,
        parent: Option<&'a Trail<'a>>,
        turn: Turn<'a>,
    ) -> &'a Trail<'a> {
        self.trails.alloc(Trail { parent, turn })
    }

    pub(super) fn keep(&self, key: &str, span: Span) -> &Node {
        self.keys.alloc(Node { span, ..key.into() })
    }
}

impl Field<'_> {
    /// The path that issues here are reported at.
    pub fn path(self) -> Path {
        let mut steps: Vec<Step> = std::iter::successors(self.trail, |trail| trail.parent)
            .map(|trail| match trail.turn {
                Turn::Field(name) => Step::Field(name.into()),
                Turn::Index(index) => Step::Index(index),
                Turn::Key(key) => Step::Key(key.into()),
            })
            .collect();
        steps.reverse();
        Path(steps)
    }
}
