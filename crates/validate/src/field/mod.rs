//! The vocabulary that every rule is written in.
//!
//! A [`Field`] is a place in an object, which may be empty. Checks chain, and report as they go:
//!
//! ```text
//! mount.get("name").required().declared_in(&volumes);
//! port.get("name").if_set().format(port_name).unique_in(&mut names);
//! ```
//!
//! As in the server, a check reads an absent field as Go's zero value (`""`, `0`, an empty list).
//! [`Field::if_present`] and [`Field::if_set`] silence the rest of a chain instead, and a check
//! that fails silences what follows it, so that one mistake gives one issue.

mod amounts;
mod change;
mod checks;
mod findings;
mod nulls;
mod place;
mod report;
mod unions;
mod value;
mod whereabouts;

use kubemodel_document::{Entry, Node, Span};
use kubemodel_schema::KubernetesVersion;

pub(crate) use self::checks::Names;
pub(crate) use self::findings::Findings;
use self::findings::{Trail, Turn};
use crate::dotted::dotted;
use crate::{Origin, Severity};

/// A place in an object, with the value there if there is one.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    node: Option<&'a Node>,
    /// The key that leads here, or the nearest written one above.
    key_span: Span,
    trail: Option<&'a Trail<'a>>,
    findings: &'a Findings,
    origin: Origin,
    severity: Severity,
    silent: bool,
}

impl<'a> Field<'a> {
    /// The field `name` of this object.
    pub fn get(self, name: &'a str) -> Self {
        self.enter(Turn::Field(name), self.entry(name))
    }

    /// The field at the end of a dotted chain of names: `at("template.spec")`.
    pub fn at(self, names: &'a str) -> Self {
        dotted(names).fold(self, Self::get)
    }

    /// The value of `key` in this map, which the server spells `[key]`.
    pub fn key(self, key: &'a str) -> Self {
        self.enter(Turn::Key(key), self.entry(key))
    }

    /// The item at `index` of this list.
    pub fn index(self, index: usize) -> Self {
        let node = self.node.and_then(|list| list.items().get(index));
        let start = node.map_or(Span::NONE, first_key);
        Self {
            node,
            ..self.vacant(Turn::Index(index), start)
        }
    }

    /// The items of this list.
    pub fn each(self) -> impl Iterator<Item = Self> + Clone {
        let count = self.node.map_or(0, |list| list.items().len());
        (0..count).map(move |index| self.index(index))
    }

    /// The items of the list in the field `name`.
    pub fn items(self, name: &'a str) -> impl Iterator<Item = Self> + Clone {
        self.get(name).each()
    }

    /// The keys and values of this map, spelt `[key]`.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        self.children(Turn::Key)
    }

    /// The names and values of this object's fields, spelt `.name`.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        self.children(Turn::Field)
    }

    /// The key that leads here, as a string to check and to mark in place of the value.
    pub fn as_key(self) -> Self {
        self.holding(self.findings.keep(self.name(), self.key_span))
    }

    /// The last key of the path; empty for an item of a list.
    pub fn name(self) -> &'a str {
        match self.trail.map(|trail| trail.turn) {
            Some(Turn::Field(key) | Turn::Key(key)) => key,
            _ => "",
        }
    }

    /// This value and line under the path of `other`, for where the server's path is not the
    /// manifest's. `other` need not exist: `host.reported_as(spec.at("securityContext.hostPID"))`.
    pub fn reported_as(self, other: Field<'a>) -> Self {
        Self {
            trail: other.trail,
            ..self
        }
    }

    /// This place with another value in it, such as a copy with defaults applied.
    pub fn holding(self, node: &'a Node) -> Self {
        Self {
            node: Some(node),
            ..self
        }
    }

    /// The same field, with issues at and below it coming from `origin`.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// The same field, with issues at and below it as warnings.
    pub fn as_warning(self) -> Self {
        Self {
            severity: Severity::Warning,
            ..self
        }
    }

    /// The same field, with issues as warnings unless `condition` holds.
    pub fn warning_unless(self, condition: bool) -> Self {
        if condition { self } else { self.as_warning() }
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
        self.findings.version
    }

    fn entry(self, key: &str) -> Option<&'a Entry> {
        self.node?.as_map()?.entry(key)
    }

    fn children(
        self,
        turn: fn(&'a str) -> Turn<'a>,
    ) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        let entries = self.node.map_or(&[][..], Node::entries);
        entries
            .iter()
            .map(move |entry| (&*entry.key, self.enter(turn(&entry.key), Some(entry))))
    }

    fn enter(self, turn: Turn<'a>, entry: Option<&'a Entry>) -> Self {
        Self {
            node: entry.map(|entry| &entry.value),
            ..self.vacant(turn, entry.map_or(Span::NONE, |entry| entry.key_span))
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
