//! What an object says that it is.

use std::hash::{DefaultHasher, Hash, Hasher};

use kubemodel_document::{Node, Text};
use kubemodel_schema::split_api_version;

/// The `apiVersion` and `kind` of an object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeMeta {
    /// The value of `apiVersion`.
    pub api_version: Text,
    /// The value of `kind`.
    pub kind: Text,
}

impl TypeMeta {
    /// The type of `object`, if it gives both halves.
    pub fn of(object: &Node) -> Option<Self> {
        let half = |key| object.str_at(&[key]).filter(|text| !text.is_empty());
        Some(Self {
            api_version: half("apiVersion")?.into(),
            kind: half("kind")?.into(),
        })
    }

    /// Whether any of `names` is its kind, alone or as `APIVERSION/KIND`.
    pub fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| match name.trim().rsplit_once('/') {
            Some((api_version, kind)) => self.api_version == api_version && self.kind == kind,
            None => self.kind == name.trim(),
        })
    }
}

/// What makes two manifests the same object on a server.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Identity<'a> {
    group: &'a str,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
}

impl<'a> Identity<'a> {
    /// The identity of `object`, if it has a type and a name.
    pub fn of(object: &'a Node) -> Option<Self> {
        let metadata = object.get("metadata")?;
        Some(Self {
            group: split_api_version(object.str_at(&["apiVersion"])?).0,
            kind: object.str_at(&["kind"])?,
            namespace: metadata.str_at(&["namespace"]).unwrap_or_default(),
            name: metadata.str_at(&["name"]).filter(|name| !name.is_empty())?,
        })
    }

    /// The object in `namespace`, whatever it says itself.
    pub fn in_namespace(self, namespace: &'a str) -> Self {
        Self { namespace, ..self }
    }

    /// The object as kubectl sends it when nothing names a namespace.
    pub fn in_default_namespace(mut self) -> Self {
        if self.namespace.is_empty() {
            self.namespace = "default";
        }
        self
    }
}

/// A key in eight bytes, so that a million of them take little memory.
pub fn fingerprint(key: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}
