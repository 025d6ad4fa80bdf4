//! Finding the kind that serves an object.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use kubemodel_document::Text;

use crate::builtin::{self, Lifecycle};
use crate::missing::use_one_of;
use crate::{Kind, KubernetesVersion, Missing, SchemaSet, bundled, nearest, split_api_version};

/// The kinds that one run knows: the user's, then the bundled families', then the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    version: KubernetesVersion,
    /// The user's kinds, by name.
    added: BTreeMap<Text, Vec<Arc<Kind>>>,
}

impl Registry {
    /// The built-in kinds of `version`, and the bundled families.
    pub fn new(version: KubernetesVersion) -> Self {
        Self {
            version,
            added: BTreeMap::new(),
        }
    }

    /// The release whose built-in kinds it has.
    pub fn version(&self) -> KubernetesVersion {
        self.version
    }

    /// Adds the kinds of `set`, in place of earlier ones with the same `apiVersion` and `kind`.
    pub fn add(&mut self, set: SchemaSet) {
        for kind in set.kinds {
            let namesakes = self.added.entry(kind.name.clone()).or_default();
            namesakes
                .retain(|known| (&known.group, &known.version) != (&kind.group, &kind.version));
            namesakes.push(kind);
        }
    }

    /// The kind that serves objects with this `apiVersion` and `kind`.
    pub fn find(&self, api_version: &str, name: &str) -> Result<Arc<Kind>, Missing> {
        let (group, version) = split_api_version(api_version);
        let wanted = |kind: &Arc<Kind>| kind.version == version;
        let found = match self.added_versions(group, name).find(wanted) {
            Some(added) => Some(added),
            None => builtin::kind(api_version, name)
                .map(|kind| self.without_later_deprecation(kind))
                .or_else(|| self.bundled_versions(group, name).into_iter().find(wanted)),
        };
        match found {
            Some(kind) if self.serves(&kind) => Ok(kind),
            other => Err(self.explain(api_version, name, other.as_deref())),
        }
    }

    /// Every kind that [`find`](Self::find) gives, in order of precedence. It parses all families.
    pub fn kinds(&self) -> Vec<Arc<Kind>> {
        let known = self.identities().into_iter();
        let mut seen = HashSet::new();
        let distinct = known.filter(|identity| seen.insert(identity.clone()));
        distinct
            .filter_map(|(api_version, name)| self.find(&api_version, &name).ok())
            .collect()
    }

    fn serves(&self, kind: &Kind) -> bool {
        kind.served && kind.versions.contains(self.version)
    }

    fn added_versions(&self, group: &str, name: &str) -> impl Iterator<Item = Arc<Kind>> {
        let namesakes = self.added.get(name).into_iter().flatten();
        namesakes.filter(move |kind| kind.group == group).cloned()
    }

    /// The user's CRD replaces a bundled one whole, with all its versions.
    fn bundled_versions(&self, group: &str, name: &str) -> Vec<Arc<Kind>> {
        match self.added_versions(group, name).next() {
            Some(_) => Vec::new(),
            None => bundled::versions(group, name),
        }
    }

    fn without_later_deprecation(&self, kind: Arc<Kind>) -> Arc<Kind> {
        if kind.deprecation.is_some() && builtin::is_deprecated_after(&kind, self.version) {
            return Kind {
                deprecation: None,
                ..Kind::clone(&kind)
            }
            .into();
        }
        kind
    }

    fn explain(&self, api_version: &str, name: &str, listed: Option<&Kind>) -> Missing {
        let served = self.served_versions(split_api_version(api_version).0, name);
        let lifecycle = Lifecycle::of(api_version, name);
        let versions = listed.map(|kind| kind.versions).unwrap_or_default();
        let removed = versions.removed.or_else(|| lifecycle.as_ref()?.removed());
        let (api_version, kind, chosen) = (api_version.to_owned(), name.to_owned(), self.version);
        if let Some(removed) = removed.filter(|&removed| removed <= chosen) {
            let advice = lifecycle.and_then(|it| it.advice()).map(String::from);
            let advice = advice.or_else(|| use_one_of(&served));
            Missing::Removed {
                api_version,
                kind,
                removed,
                advice,
            }
        } else if let Some(since) = versions.since.filter(|&since| chosen < since) {
            Missing::NotYet {
                api_version,
                kind,
                since,
                chosen,
                served,
            }
        } else if listed.is_some() || !served.is_empty() {
            Missing::Unserved {
                api_version,
                kind,
                served,
            }
        } else {
            let nearest = self.nearest_kind(&api_version, name);
            Missing::Unknown {
                api_version,
                kind,
                nearest,
            }
        }
    }

    fn served_versions(&self, group: &str, name: &str) -> Vec<String> {
        let built_in = builtin::kinds().filter(|kind| kind.name == name && kind.group == group);
        let custom = self
            .added_versions(group, name)
            .chain(self.bundled_versions(group, name));
        let mut kinds: Vec<_> = custom
            .chain(built_in)
            .filter(|kind| self.serves(kind))
            .collect();
        kinds.sort_by_key(|kind| Reverse(kind.maturity()));
        if kinds.iter().any(|kind| !builtin::is_off_by_default(kind)) {
            kinds.retain(|kind| !builtin::is_off_by_default(kind));
        }
        kinds.dedup_by(|a, b| a.version == b.version);
        kinds.iter().map(|kind| kind.api_version()).collect()
    }

    /// A misspelt kind in the right group, or a kind under the wrong `apiVersion`. A group that
    /// looks like none we know is somebody's own, and its `Service` is not a mistake for ours.
    fn nearest_kind(&self, api_version: &str, name: &str) -> Option<(String, String)> {
        let group = split_api_version(api_version).0;
        let known = self.identities();
        let group_of = |api_version| split_api_version(api_version).0;
        let related = |other: &str| {
            !group.contains('.') || other == group || nearest(group, [other]).is_some()
        };
        let best = |within: &dyn Fn(&str) -> bool| {
            let candidates = || known.iter().filter(|(other, _)| within(group_of(other)));
            let near = nearest(name, candidates().map(|(_, name)| name.as_str()))?;
            let namesakes = || candidates().filter(|(_, name)| name == near);
            let same_version = namesakes().find(|(other, _)| other == api_version);
            same_version.or_else(|| namesakes().next()).cloned()
        };
        let exact = known
            .iter()
            .find(|(other, known)| known == name && related(group_of(other)));
        exact
            .cloned()
            .or_else(|| best(&|other| other == group))
            .or_else(|| best(&related))
    }

    /// The `apiVersion` and `kind` of all that is served, without parsing a family.
    fn identities(&self) -> Vec<(String, String)> {
        let identity = |kind: Arc<Kind>| (kind.api_version(), kind.name.to_string());
        let added = self
            .added
            .values()
            .flatten()
            .filter(|kind| self.serves(kind))
            .cloned();
        let built_in = builtin::kinds().filter(|kind| self.serves(kind));
        let bundled =
            bundled::identities().map(|(api_version, name)| (api_version.into(), name.into()));
        added
            .map(identity)
            .chain(bundled)
            .chain(built_in.map(identity))
            .collect()
    }
}
