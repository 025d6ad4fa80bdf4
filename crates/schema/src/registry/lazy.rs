//! A kind that is known by name before its schema is read.

use std::fmt;
use std::sync::{Arc, LazyLock};

use kubemodel_document::Text;

use crate::Kind;
use crate::kind::join_api_version;

/// What it takes to find a kind or to suggest it. The fields are those of a [`Kind`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Kind` describes them")]
pub struct KindNames {
    pub group: Text,
    pub version: Text,
    pub name: Text,
    pub plural: Text,
    pub short_names: Vec<Text>,
    pub served: bool,
}

impl KindNames {
    /// The names of `kind`.
    pub fn of(kind: &Kind) -> Self {
        Self {
            group: kind.group.clone(),
            version: kind.version.clone(),
            name: kind.name.clone(),
            plural: kind.plural.clone(),
            short_names: kind.short_names.clone(),
            served: kind.served,
        }
    }

    /// The value of `apiVersion`.
    pub fn api_version(&self) -> String {
        join_api_version(&self.group, &self.version)
    }

    /// Whether `name` is its kind, its plural or one of its short names, in any case.
    pub fn is_called(&self, name: &str) -> bool {
        let mut names = [&self.name, &self.plural]
            .into_iter()
            .chain(&self.short_names);
        names.any(|known| known.eq_ignore_ascii_case(name))
    }
}

/// A kind, or why it could not be read.
type Outcome = Result<Arc<Kind>, String>;

type Read = Box<dyn FnOnce() -> Outcome + Send>;

/// A kind whose schema is read when it is first asked for.
pub struct LazyKind {
    /// Its names, which are known from the start.
    pub names: KindNames,
    kind: LazyLock<Outcome, Read>,
}

impl LazyKind {
    /// The kind with these names, which `read` gives.
    pub fn new(names: KindNames, read: impl FnOnce() -> Outcome + Send + 'static) -> Self {
        Self {
            names,
            kind: LazyLock::new(Box::new(read)),
        }
    }

    /// The kind, or why it cannot be read.
    pub fn get(&self) -> Outcome {
        Outcome::clone(&self.kind)
    }
}

impl From<Arc<Kind>> for LazyKind {
    fn from(kind: Arc<Kind>) -> Self {
        Self::new(KindNames::of(&kind), || Ok(kind))
    }
}

impl fmt::Debug for LazyKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names.fmt(formatter)
    }
}
