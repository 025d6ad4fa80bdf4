//! Where the issues of one object are collected.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};

use bumpalo::Bump;
use kubemodel_document::{Node, Span};
use kubemodel_schema::{KubernetesVersion, SchemaRef};

use super::{Context, Field, ReadOnly, first_key};
use crate::features::Server;
use crate::{Issue, Origin, Path, Step};

/// Room for the paths of an ordinary object.
const ARENA_BYTES: usize = 8000;

/// How many names the suggestions for one object may be compared with, in all. Without a limit,
/// many unknown names beside many known ones would take quadratic time.
const SUGGESTION_BUDGET: usize = 100_000;

/// The issues found so far, and the memory that [`Field`]s keep their paths in.
pub(crate) struct Findings {
    pub(super) server: Server,
    /// The schema of the whole object, where it is compared with an old one.
    pub(super) schema: Option<SchemaRef>,
    pub(super) origin: Origin,
    pub(super) issues: RefCell<Vec<Issue>>,
    /// The keys that were dropped for being null.
    pub(super) nulls: RefCell<BTreeMap<Path, Span>>,
    pub(super) suggestion_budget: Cell<usize>,
    arena: Bump,
    keys: typed_arena::Arena<Node>,
}

/// A path as a linked list, which is cheap to extend. It becomes a [`Path`] only for an issue.
#[derive(Clone, Copy)]
pub(super) struct LinkedPath<'a> {
    pub parent: Option<&'a LinkedPath<'a>>,
    pub last: Segment<'a>,
}

/// A [`Step`] that borrows its name.
#[derive(Clone, Copy)]
pub(super) enum Segment<'a> {
    Field(&'a str),
    Index(usize),
    Key(&'a str),
}

/// The issues that a controller's `checks` find in `value`, with the pod rules of `version`.
pub(crate) fn run_as_controller(
    value: &Node,
    version: KubernetesVersion,
    checks: impl FnOnce(ReadOnly<'_>),
) -> Vec<Issue> {
    let findings = Findings {
        origin: Origin::Controller,
        ..Findings::new(Server::by_default(version))
    };
    checks(findings.root(value).read_only());
    findings.into_issues(0)
}

impl Findings {
    /// No issues yet, from this server.
    pub fn new(server: Server) -> Self {
        Self {
            server,
            schema: None,
            origin: Origin::Server,
            issues: RefCell::default(),
            nulls: RefCell::default(),
            suggestion_budget: Cell::new(SUGGESTION_BUDGET),
            arena: Bump::with_capacity(ARENA_BYTES),
            keys: typed_arena::Arena::with_capacity(1),
        }
    }

    /// The same, for the update of a built-in object with this schema.
    pub fn for_update(server: Server, schema: &SchemaRef) -> Self {
        Self {
            schema: Some(schema.clone()),
            ..Self::new(server)
        }
    }

    /// A whole object.
    pub fn root<'a>(&'a self, node: &'a Node) -> Field<'a> {
        self.place(node).with_value(node)
    }

    /// The place of a whole object that is about to be changed, and so cannot be borrowed.
    pub fn place<'a>(&'a self, node: &Node) -> Field<'a> {
        Field {
            node: None,
            key_span: first_key(node),
            path: None,
            context: self.store(Context::new(self)),
            silent: false,
        }
    }

    /// How many issues there are so far.
    pub fn issue_count(&self) -> usize {
        self.issues.borrow().len()
    }

    /// The issues in the order of the text, each once. The first `from_decoding` came from decoding,
    /// and a later issue about the same text as one of those errors would only repeat it.
    pub fn into_issues(self, from_decoding: usize) -> Vec<Issue> {
        let mut issues = self.issues.into_inner();
        let later = issues.split_off(from_decoding);
        let errors = issues.iter().filter(|issue| issue.is_error());
        let invalid: HashSet<Span> = errors.map(|issue| issue.span).collect();
        let is_new = |issue: &Issue| issue.span == Span::NONE || !invalid.contains(&issue.span);
        issues.extend(later.into_iter().filter(is_new));
        issues.sort_by_key(|issue| issue.span.start);
        issues.dedup();
        issues
    }

    pub(super) fn store<T: Copy>(&self, value: T) -> &mut T {
        self.arena.alloc(value)
    }

    pub(super) fn key_node(&self, key: &str, span: Span) -> &Node {
        self.keys.alloc(Node { span, ..key.into() })
    }
}

impl<const CAN_REPORT: bool> Field<'_, CAN_REPORT> {
    /// The number of steps in the path.
    pub fn depth(self) -> usize {
        std::iter::successors(self.path, |path| path.parent).count()
    }

    /// The path that issues here are reported at.
    pub fn path(self) -> Path {
        let mut steps: Vec<Step> = std::iter::successors(self.path, |path| path.parent)
            .map(|path| match path.last {
                Segment::Field(name) => Step::Field(name.into()),
                Segment::Index(index) => Step::Index(index),
                Segment::Key(key) => Step::Key(key.into()),
            })
            .collect();
        steps.reverse();
        Path(steps)
    }
}
