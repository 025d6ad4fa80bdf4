//! From `deploy.spec.replicas` to a kind and one of its fields.

use std::cmp::Reverse;
use std::sync::Arc;

use kubemodel_schema::{Kind, KubernetesVersion, Missing, Registry, nearest};

use super::Topic;
use crate::sources;

/// Dozens of packages have a `Cluster`.
const PACKAGES_NAMED: usize = 5;

/// Why a path names nothing.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages describe the variants")]
pub enum LookupError {
    #[error(
        "no kind is called {name:?} here, but a package has it: pass `--package {}`, or `--fetch`",
        packages.join("` or `--package ")
    )]
    KindInPackages {
        name: String,
        packages: Vec<&'static str>,
    },
    #[error(
        "no kind is called {name:?}{}",
        suggest(nearest).unwrap_or(": give its CRD with --crd".into())
    )]
    UnknownKind {
        name: String,
        nearest: Option<String>,
    },
    #[error("{kind} is not served as {asked}: use {}", served.join(" or "))]
    UnservedVersion {
        kind: String,
        asked: String,
        served: Vec<String>,
    },
    #[error("{path} has no field {name:?}{}", suggest(nearest).unwrap_or_default())]
    UnknownField {
        path: String,
        name: String,
        nearest: Option<String>,
    },
    #[error("{path} needs Kubernetes {since} or later, not {version}")]
    FieldTooNew {
        path: String,
        since: KubernetesVersion,
        version: KubernetesVersion,
    },
    #[error("{path} was removed in Kubernetes {removed}")]
    FieldRemoved {
        path: String,
        removed: KubernetesVersion,
    },
    /// The kind is listed, but its schema cannot be read.
    #[error(transparent)]
    Schema(Box<Missing>),
}

fn suggest(nearest: &Option<String>) -> Option<String> {
    let name = nearest.as_ref()?;
    Some(format!(": did you mean `{name}`?"))
}

impl Topic {
    /// The kind, plural or short name that `path` starts with.
    pub fn kind_in(path: &str) -> &str {
        path.split(['.', '[']).next().unwrap_or_default()
    }

    /// Resolves a kind, plural or short name, followed by fields. `api_version` may be just a group.
    pub fn find(
        registry: &Registry,
        path: &str,
        api_version: Option<&str>,
    ) -> Result<Self, LookupError> {
        let path = without_indexes(path);
        let mut steps = path.split('.');
        let kinds = kinds_called(registry, steps.next().unwrap_or_default())?;
        let mut api_versions: Vec<_> = kinds.iter().map(|kind| kind.api_version()).collect();
        let is_wanted = |kind: &Arc<Kind>| {
            api_version.is_none_or(|it| kind.api_version() == it || kind.group == it)
        };
        let Some(index) = kinds.iter().position(is_wanted) else {
            return Err(LookupError::UnservedVersion {
                kind: kinds[0].name.to_string(),
                asked: api_version.unwrap_or_default().to_owned(),
                served: api_versions,
            });
        };
        api_versions.remove(index);
        let mut topic = Self::of_kind(kinds[index].clone(), registry.version());
        topic.other_api_versions = api_versions;
        let mut fields = steps.filter(|step| !["", "*"].contains(step));
        fields.try_fold(topic, Self::field)
    }
}

/// Drops `[0]` and `[example.com/key]`, which may hold dots.
fn without_indexes(path: &str) -> String {
    let mut parts = path.split('[');
    let start = parts.next().unwrap_or_default();
    let after_indexes = parts.filter_map(|part| Some(part.split_once(']')?.1));
    [start].into_iter().chain(after_indexes).collect()
}

/// The kinds that `name` may mean, the preferred one first. There is at least one.
fn kinds_called(registry: &Registry, name: &str) -> Result<Vec<Arc<Kind>>, LookupError> {
    let kinds = registry.kinds_called(name);
    let mut kinds = kinds.map_err(|missing| LookupError::Schema(missing.into()))?;
    let Some(preferred) = kinds.first().map(|kind| kind.provenance) else {
        return Err(unknown_kind(registry, name.to_owned()));
    };
    kinds.sort_by_key(|kind| {
        let is_core = kind.group.is_empty();
        (
            kind.provenance != preferred,
            !is_core,
            Reverse(kind.maturity()),
        )
    });
    Ok(kinds)
}

fn unknown_kind(registry: &Registry, name: String) -> LookupError {
    let mut packages = Vec::new();
    for packaged in sources::kinds_called(&name) {
        if packages.len() < PACKAGES_NAMED && !packages.contains(&packaged.package) {
            packages.push(packaged.package);
        }
    }
    if !packages.is_empty() {
        return LookupError::KindInPackages { name, packages };
    }
    let known = registry.identities();
    let nearest = nearest(&name, known.iter().map(|(_, kind)| kind.as_str())).map(String::from);
    LookupError::UnknownKind { name, nearest }
}
