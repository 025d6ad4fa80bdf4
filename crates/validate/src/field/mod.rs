//! The vocabulary that every rule is written in.
//!
//! A [`Field`] is a place in an object, which may be empty. Checks chain, and report as they go:
//!
//! ```text
//! mount.get("name").required().declared_in(&volumes, "volume");
//! port.get("name").if_set().format(port_name).unique_in(&mut names);
//! ```
//!
//! As in the server, a check reads an absent field as Go's zero value (`""`, `0`, an empty list).
//! [`Field::if_present`] and [`Field::if_set`] silence the rest of a chain instead, and a check
//! that fails silences what follows it, so that one mistake gives one issue.
//!
//! An issue is a refusal of the server's unless its chain names a rule. That is the only way to
//! make a warning, and a controller's checks get a [`ReadOnly`] field, which cannot report until
//! they name one:
//!
//! ```text
//! address.as_warning(Warning::HOST_IP_WITHOUT_PORT).ensure(has_port, "does nothing without hostPort");
//! step.get("setWeight").as_error(ControllerError::ROLLOUT_STEP_WEIGHT).within(0..=100);
//! ```

mod amounts;
mod by_key;
mod change;
mod checks;
mod context;
mod dotted;
mod field_mut;
mod findings;
mod nulls;
mod path_span;
mod pending;
mod report;
mod unions;
mod unique;
mod value;
mod without_value;

use kubemodel_document::{Entry, Node, Span};
use kubemodel_schema::KubernetesVersion;

pub(crate) use self::by_key::{ByKey, MapIndex};
pub(crate) use self::checks::Names;
use self::context::Context;
pub(crate) use self::dotted::{cut_at, dotted};
pub(crate) use self::field_mut::FieldMut;
pub(crate) use self::findings::{Findings, run_as_controller};
use self::findings::{LinkedPath, Segment};
pub(crate) use self::pending::PendingIssue;
pub(crate) use self::unique::Seen;
use crate::Origin;
use crate::features::{Feature, Server};

/// A place in an object, with the value there if there is one.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a, const CAN_REPORT: bool = true> {
    node: Option<&'a Node>,
    /// The key that leads here, or the nearest written one above.
    key_span: Span,
    path: Option<&'a LinkedPath<'a>>,
    context: &'a Context<'a>,
    silent: bool,
}

/// A field that has no checks until [`Field::as_error`] or [`Field::as_warning`] names their rule.
pub(crate) type ReadOnly<'a> = Field<'a, false>;

impl<'a, const CAN_REPORT: bool> Field<'a, CAN_REPORT> {
    /// The field `name` of this object.
    #[inline(never)]
    pub fn get(self, name: &'a str) -> Self {
        self.enter(Segment::Field(name), self.entry(name))
    }

    /// The field at the end of a dotted chain of names: `at("template.spec")`.
    #[inline(never)]
    pub fn at(self, names: &'a str) -> Self {
        dotted(names).fold(self, Self::get)
    }

    /// The value of `key` in this map, which the server writes `[key]`.
    pub fn key(self, key: &'a str) -> Self {
        self.enter(Segment::Key(key), self.entry(key))
    }

    /// The item at `index` of this list.
    #[inline(never)]
    pub fn index(self, index: usize) -> Self {
        let node = self.node.and_then(|list| list.items().get(index));
        let start = node.map_or(Span::NONE, first_key);
        Self {
            node,
            ..self.empty_child(Segment::Index(index), start)
        }
    }

    /// The items of this list.
    pub fn each(self) -> impl Iterator<Item = Self> + Clone {
        let count = self.node.map_or(0, |list| list.items().len());
        (0..count).map(move |index| self.index(index))
    }

    /// The items of the list in the field `name`.
    pub fn items(self, name: &'a str) -> impl Iterator<Item = Self> + Clone {
        // Most lists are left out, and need no path.
        let list = self
            .entry(name)
            .map(|entry| self.enter(Segment::Field(name), Some(entry)));
        list.unwrap_or(Self { node: None, ..self }).each()
    }

    /// The keys and values of this map, written `[key]`.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        self.children(Segment::Key)
    }

    /// The names and values of this object's fields, written `.name`.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        self.children(Segment::Field)
    }

    /// The key that leads here, as a string to check and to mark instead of the value.
    pub fn as_key(self) -> Self {
        self.with_value(self.findings().key_node(self.name(), self.key_span))
    }

    /// The last key of the path; empty for an item of a list.
    pub fn name(self) -> &'a str {
        match self.path.map(|path| path.last) {
            Some(Segment::Field(key) | Segment::Key(key)) => key,
            _ => "",
        }
    }

    /// This value and line under the path of `other`, for where the server's path is not the
    /// manifest's. `other` need not exist: `host.reported_as(spec.at("securityContext.hostPID"))`.
    pub fn reported_as<const OTHER: bool>(self, other: Field<'a, OTHER>) -> Self {
        Self {
            path: other.path,
            ..self
        }
    }

    /// This place with another value in it, such as a copy with defaults applied.
    pub fn with_value(self, node: &'a Node) -> Self {
        Self {
            node: Some(node),
            ..self
        }
    }

    /// Silences checks at and below this field unless `condition` holds.
    pub fn when(self, condition: bool) -> Self {
        Self {
            silent: self.silent || !condition,
            ..self
        }
    }

    /// Silences checks if the field is absent, as for a nil pointer.
    pub fn if_present(self) -> Self {
        self.when(self.is_present())
    }

    /// Silences checks if the field is absent or empty.
    pub fn if_set(self) -> Self {
        self.when(self.is_set())
    }

    /// The field, if it is present.
    pub fn present(self) -> Option<Self> {
        self.is_present().then_some(self)
    }

    /// Whether no check in the chain so far has failed or been silenced.
    pub fn passed(self) -> bool {
        !self.silent
    }

    /// Whether the server to answer for is release `1.minor` or later.
    pub fn since(self, minor: u16) -> bool {
        self.version() >= KubernetesVersion::v1(minor)
    }

    /// The release of the server to answer for.
    pub fn version(self) -> KubernetesVersion {
        self.server().version
    }

    /// The server to answer for.
    pub fn server(self) -> Server {
        self.findings().server
    }

    /// Whether that server has this feature gate on.
    pub fn is_on(self, feature: Feature) -> bool {
        self.server().is_on(feature)
    }

    /// Whether a pod rule that the server relaxed in `1.minor` is relaxed here. It takes an option
    /// of Kubernetes' validation, which a controller that calls that code leaves off.
    pub fn is_relaxed_since(self, minor: u16) -> bool {
        self.since(minor) && self.findings().origin == Origin::Server
    }

    /// The same, for a rule that a feature gate relaxes.
    pub fn is_relaxed_by(self, feature: Feature) -> bool {
        self.is_on(feature) && self.findings().origin == Origin::Server
    }

    fn findings(self) -> &'a Findings {
        self.context.findings
    }

    fn entry(self, key: &str) -> Option<&'a Entry> {
        self.node?.as_map()?.entry(key)
    }

    fn children(
        self,
        segment: fn(&'a str) -> Segment<'a>,
    ) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        let entries = self.node.map_or(&[][..], Node::entries);
        entries
            .iter()
            .map(move |entry| (&*entry.key, self.enter(segment(&entry.key), Some(entry))))
    }

    fn enter(self, segment: Segment<'a>, entry: Option<&'a Entry>) -> Self {
        Self {
            node: entry.map(|entry| &entry.value),
            ..self.empty_child(segment, entry.map_or(Span::NONE, |entry| entry.key_span))
        }
    }
}

/// Where a value without a key of its own begins.
fn first_key(node: &Node) -> Span {
    match node.entries().first() {
        // In `{` on a line of its own, the first key would point past the value's first line.
        Some(entry) if entry.key_span.start == node.span.start => entry.key_span,
        _ if node.as_map().is_some() || node.as_list().is_some() => Span {
            start: node.span.start,
            // Empty, as the width of the first character is not known here.
            end: node.span.start,
        },
        _ => node.span,
    }
}
