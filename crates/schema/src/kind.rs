//! Kinds, and the sets of them that sources give.

use std::collections::BTreeMap;
use std::sync::Arc;

use kubemodel_document::Text;

use crate::{SchemaRef, VersionRange};

/// One version of one kind of object.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The API group; empty for the core group.
    pub group: Text,
    /// The version within the group, such as `v1beta1`.
    pub version: Text,
    /// The value of `kind`.
    pub name: Text,
    /// The resource's name in URLs.
    pub plural: Text,
    /// Other names that kubectl takes for it.
    pub short_names: Vec<Text>,
    /// Whether its objects live in a namespace.
    pub scope: Scope,
    /// Whether the server answers for this version.
    pub served: bool,
    /// The warning that the server gives for a deprecated version.
    pub deprecation: Option<String>,
    /// Whether `status` is a subresource, which a create or update of the object cannot set.
    pub status_subresource: bool,
    /// The paths of the `scale` subresource, if it has one.
    pub scale: Option<ScalePaths>,
    /// The Kubernetes versions that have it; all of them, unless it is built in.
    pub versions: VersionRange,
    /// Where its schema came from.
    pub provenance: Provenance,
    /// The schema of a whole object.
    pub schema: SchemaRef,
}

/// Where the `scale` subresource finds its values, as paths like `.spec.replicas`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScalePaths {
    /// The replicas asked for.
    pub spec_replicas: String,
    /// The replicas that exist.
    pub status_replicas: String,
    /// The selector, as a string.
    pub label_selector: Option<String>,
}

/// Whether objects of a kind live in a namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// They do.
    Namespaced,
    /// They do not.
    Cluster,
}

/// Where a kind's schema came from, which decides how the server decodes and judges its objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// Compiled into the server: decoded into Go structs, and judged by Go code.
    BuiltIn,
    /// One of the families that ship with kubemodel; a custom resource.
    Bundled,
    /// The user's CRD or OpenAPI document; a custom resource.
    User,
}

impl Kind {
    /// The value of `apiVersion`.
    pub fn api_version(&self) -> String {
        if self.group.is_empty() {
            self.version.to_string()
        } else {
            format!("{}/{}", self.group, self.version)
        }
    }
}

/// What one or more sources declare.
#[derive(Clone, Debug, Default)]
pub struct SchemaSet {
    /// The kinds, in the order read.
    pub kinds: Vec<Arc<Kind>>,
    /// The named definitions by id, kinds among them. CRDs have none.
    pub definitions: BTreeMap<Arc<str>, SchemaRef>,
}
