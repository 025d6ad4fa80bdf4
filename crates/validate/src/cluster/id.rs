//! What tells the objects of a cluster apart.

use hashbrown::Equivalent;
use kubemodel_document::{Node, Text};
use kubemodel_schema::{Kind, Scope, split_api_version};

/// A group and a kind.
pub(super) type ObjectType<'a> = (&'a str, &'a str);

/// A kind in a namespace, which is empty for a cluster-scoped one.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Collection<T> {
    pub group: T,
    pub kind: T,
    pub namespace: T,
}

impl Equivalent<Collection<Text>> for Collection<&str> {
    fn equivalent(&self, other: &Collection<Text>) -> bool {
        other.namespace == self.namespace && other.kind == self.kind && other.group == self.group
    }
}

/// The type, namespace and name of an object, as they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectId {
    /// Its `apiVersion`.
    pub api_version: Text,
    /// Its `kind`.
    pub kind: Text,
    /// Its namespace, which may be empty.
    pub namespace: Text,
    /// Its name.
    pub name: Text,
}

impl ObjectId {
    /// The id of `object`, if it has a type and a name.
    pub fn of(object: &Node) -> Option<Self> {
        let text = |keys: &[&str]| object.str_at(keys).map(Text::from);
        Some(Self {
            api_version: text(&["apiVersion"])?,
            kind: text(&["kind"])?,
            namespace: text(&["metadata", "namespace"]).unwrap_or_default(),
            name: text(&["metadata", "name"])?,
        })
    }

    pub(super) fn group(&self) -> &str {
        split_api_version(&self.api_version).0
    }
}

pub(super) fn type_of_kind(kind: &Kind) -> ObjectType<'_> {
    (&kind.group, &kind.name)
}

/// Where an object that names this namespace goes, if kubectl is not told otherwise.
pub(super) fn namespace_or_default(written: &str, scope: Scope) -> &str {
    match (scope, written) {
        (Scope::Cluster, _) => "",
        (_, "") => "default",
        _ => written,
    }
}

pub(super) fn namespace_of(object: &Node, scope: Scope) -> &str {
    namespace_or_default(
        object
            .str_at(&["metadata", "namespace"])
            .unwrap_or_default(),
        scope,
    )
}
