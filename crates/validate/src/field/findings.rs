//! Where the issues of one object are gathered.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use bumpalo::Bump;
use kubemodel_document::{Node, Span};
use kubemodel_schema::KubernetesVersion;

use super::{Field, first_key};
use crate::{Issue, Origin, Path, Reason, Severity, Step};

/// Room for the paths of an ordinary object.
const TRAIL_BYTES: usize = 8000;

/// The issues found so far, and the memory that [`Field`]s keep their paths in.
pub(crate) struct Findings {
    pub(super) version: KubernetesVersion,
    issues: RefCell<Vec<Issue>>,
    /// The keys that were dropped for being null.
    pub(super) nulls: RefCell<BTreeMap<Path, Span>>,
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
            nulls: RefCell::default(),
            trails: Bump::with_capacity(TRAIL_BYTES),
            keys: typed_arena::Arena::with_capacity(1),
        }
    }

    /// A whole object.
    pub fn root<'a>(&'a self, node: &'a Node) -> Field<'a> {
        self.place(node).holding(node)
    }

    /// The place of a whole object that is about to be changed, and so cannot be borrowed.
    pub fn place<'a>(&'a self, node: &Node) -> Field<'a> {
        Field {
            node: None,
            key_span: first_key(node),
            trail: None,
            findings: self,
            origin: Origin::Server,
            severity: Severity::Error,
            silent: false,
        }
    }

    /// The text that each issue so far marks.
    pub fn spans(&self) -> Vec<Span> {
        self.issues
            .borrow()
            .iter()
            .map(|issue| issue.span)
            .collect()
    }

    /// The issues in the order of the text, each once. `settled` is an earlier result of
    /// [`Findings::spans`]: what was said later about the same text only echoes those issues.
    pub fn into_verdict(self, settled: &[Span]) -> Vec<Issue> {
        let mut issues = self.issues.into_inner();
        let errors = issues
            .iter()
            .zip(settled)
            .filter(|(issue, _)| issue.is_error());
        let faulty: HashSet<Span> = errors.map(|(_, span)| *span).collect();
        let later = issues.split_off(settled.len());
        let is_news = |issue: &Issue| issue.span == Span::NONE || !faulty.contains(&issue.span);
        issues.extend(later.into_iter().filter(is_news));
        issues.sort_by_key(|issue| issue.span.start);
        issues.dedup();
        issues
    }

    pub(super) fn any_error_since(&self, count: usize, test: impl Fn(Reason) -> bool) -> bool {
        let issues = self.issues.borrow();
        issues[count..]
            .iter()
            .any(|issue| issue.is_error() && test(issue.reason))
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
    /// The number of steps in the path.
    pub fn depth(self) -> usize {
        std::iter::successors(self.trail, |trail| trail.parent).count()
    }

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
