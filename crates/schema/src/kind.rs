//! Kinds, and the sets of them that sources give.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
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
    /// A namespaced custom resource, with the plural that its name suggests.
    pub fn new(api_version: &str, name: &str, schema: impl Into<SchemaRef>) -> Self {
        let (group, version) = split_api_version(api_version);
        Self {
            group: group.into(),
            version: version.into(),
            name: name.into(),
            plural: guess_plural(name).into(),
            short_names: Vec::new(),
            scope: Scope::Namespaced,
            served: true,
            deprecation: None,
            status_subresource: false,
            scale: None,
            versions: VersionRange::ALL,
            provenance: Provenance::User,
            schema: schema.into(),
        }
    }

    /// Whether `other` is a version of the same kind.
    pub fn is_version_of(&self, other: &Self) -> bool {
        self.name == other.name && self.group == other.group
    }

    /// Sorts versions as Kubernetes prefers them, the best last: v1alpha1, v2beta1, v1, v2.
    pub fn maturity(&self) -> impl Ord + use<> {
        maturity(&self.version)
    }

    /// The value of `apiVersion`.
    pub fn api_version(&self) -> String {
        join_api_version(&self.group, &self.version)
    }
}

/// Its `apiVersion` and `kind`, as in `apps/v1 Deployment`.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.api_version(), self.name)
    }
}

/// The group and the version in an `apiVersion`; the core group is empty.
#[inline]
pub fn split_api_version(api_version: &str) -> (&str, &str) {
    match api_version.bytes().position(|byte| byte == b'/') {
        Some(at @ 1..) => (&api_version[..at], &api_version[at + 1..]),
        _ => ("", api_version),
    }
}

pub(crate) fn join_api_version(group: &str, version: &str) -> String {
    if group.is_empty() {
        version.to_owned()
    } else {
        format!("{group}/{version}")
    }
}

/// The stage (alpha, beta or stable) and the numbers of a version, if it is in the usual form.
pub(crate) fn maturity(version: &str) -> Option<(u8, u32, u32)> {
    let rest = version.strip_prefix('v')?;
    let staged = [("alpha", 0), ("beta", 1)]
        .into_iter()
        .find_map(|(word, stage)| Some((stage, rest.split_once(word)?)));
    let (stage, (major, minor)) = staged.unwrap_or((2, (rest, "0")));
    Some((stage, major.parse().ok()?, minor.parse().ok()?))
}

fn guess_plural(kind: &str) -> String {
    let word = kind.to_lowercase();
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word.ends_with(['s', 'x']) || word.ends_with("ch") || word.ends_with("sh") => {
            word + "es"
        }
        _ => word + "s",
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

impl SchemaSet {
    /// Adds what `later` declares, which replaces any kind or definition of the same name.
    /// It goes through all the kinds, so to join many sets, collect them instead.
    pub fn extend(&mut self, later: Self) {
        *self = [std::mem::take(self), later].into_iter().collect();
    }
}

/// Joins sets. A later kind or definition replaces an earlier one of the same name.
impl FromIterator<Self> for SchemaSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        let (mut all, mut places) = (Self::default(), HashMap::new());
        for set in sets {
            for kind in set.kinds {
                let key = (kind.group.clone(), kind.version.clone(), kind.name.clone());
                let place = *places.entry(key).or_insert(all.kinds.len());
                match all.kinds.get_mut(place) {
                    Some(earlier) => *earlier = kind,
                    None => all.kinds.push(kind),
                }
            }
            all.definitions.extend(set.definitions);
        }
        all
    }
}
