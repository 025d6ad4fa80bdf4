//! The stable id of each check, and the page that `kubemodel rules` shows for it.

mod analysis;
mod apply;
mod autoscalers;
mod builds;
mod cluster;
mod input;
mod network;
mod objects;
mod pods;
mod references;
mod refusals;
mod rollouts;
mod storage;

use std::fmt;

/// Identifies the check behind an [`Issue`](crate::Issue). Users name it to ignore a finding, so
/// an id never changes and is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule(&'static str);

/// The rule of a warning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Warning(Rule);

/// The rule of an error that a controller or webhook finds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ControllerError(Rule);

/// The rule of a refusal that has none of the server's reasons.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ServerError(Rule);

/// Declares rules. The doc comment of each is its page: a summary, a blank line, and then why it
/// matters, with an example. Inside an `impl`, they have that type.
macro_rules! rules {
    ($(impl $type:ident { $($(#[doc = $line:literal])+ $name:ident = $id:literal;)+ })+) => {
        $(impl super::$type {
            $($(#[doc = $line])+ pub const $name: Self = Self(super::Rule($id));)+
        })+

        pub(super) const PAGES: &[(super::Rule, &[&str])] = &[$($((super::Rule($id), &[$($line),+])),+),+];
    };
    ($($(#[doc = $line:literal])+ $name:ident = $id:literal;)*) => {
        impl super::Rule {
            $($(#[doc = $line])+ pub const $name: Self = Self($id);)*
        }

        pub(super) const PAGES: &[(super::Rule, &[&str])] = &[$((super::Rule::$name, &[$($line),+])),*];
    };
}
use rules;

/// The pages stay apart from the ids, so that a program which shows none does not carry them.
fn pages() -> impl Iterator<Item = &'static (Rule, &'static [&'static str])> {
    [
        refusals::PAGES,
        objects::PAGES,
        apply::PAGES,
        pods::PAGES,
        network::PAGES,
        storage::PAGES,
        rollouts::PAGES,
        references::PAGES,
        analysis::PAGES,
        autoscalers::PAGES,
        cluster::PAGES,
        input::PAGES,
        builds::PAGES,
    ]
    .into_iter()
    .flatten()
}

impl Rule {
    /// Every rule: the server's refusals, its warnings, the controllers' rules, and kubemodel's own.
    pub fn all() -> impl Iterator<Item = Self> {
        pages().map(|&(rule, _)| rule)
    }

    /// Whether a finding under it says that admission could not be judged.
    pub fn is_undecided(self) -> bool {
        self == Warning::ADMISSION_NOT_JUDGED.0
    }

    /// Whether it is a rule of admission or of references.
    pub fn is_about_cluster(self) -> bool {
        cluster::PAGES.iter().any(|(rule, _)| *rule == self)
    }

    /// The rule with this id.
    pub fn named(id: &str) -> Option<Self> {
        Self::all().find(|rule| rule.0 == id)
    }

    /// The id, such as `unknown-field`.
    pub fn id(self) -> &'static str {
        self.0
    }

    /// What it finds, in one sentence.
    pub fn summary(self) -> String {
        let lines: Vec<_> = self.page().take_while(|line| !line.is_empty()).collect();
        lines.join(" ")
    }

    /// Why that matters, with an example, as Markdown.
    pub fn explanation(self) -> String {
        let lines: Vec<_> = self.page().skip_while(|line| !line.is_empty()).collect();
        lines.join("\n").trim_start().to_owned()
    }

    fn page(self) -> impl Iterator<Item = &'static str> {
        let lines = pages().filter(move |(rule, _)| *rule == self);
        let lines = lines.flat_map(|(_, lines)| *lines);
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line))
    }
}

impl From<Warning> for Rule {
    fn from(warning: Warning) -> Self {
        warning.0
    }
}

impl From<ControllerError> for Rule {
    fn from(error: ControllerError) -> Self {
        error.0
    }
}

impl From<ServerError> for Rule {
    fn from(error: ServerError) -> Self {
        error.0
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
