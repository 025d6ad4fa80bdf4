//! Finding the kind that serves an object.

mod lazy;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use kubemodel_document::Text;

use crate::builtin::{self, Lifecycle};
use crate::kind::maturity;
use crate::missing::use_one_of;
use crate::{Kind, KubernetesVersion, Missing, SchemaSet, WhenIgnored, bundled, split_api_version};
pub use lazy::{KindNames, LazyKind};

/// The kinds that one run knows: the user's, then the bundled families', then the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    version: KubernetesVersion,
    /// The user's kinds, by name.
    added: BTreeMap<Text, Vec<Arc<LazyKind>>>,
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

    /// Adds the kinds of `set`, which replace earlier ones with the same `apiVersion` and `kind`.
    pub fn add(&mut self, set: SchemaSet) {
        self.add_lazy(set.kinds.into_iter().map(LazyKind::from));
    }

    /// As [`add`](Self::add), for kinds that are read only if they are asked for.
    pub fn add_lazy(&mut self, kinds: impl IntoIterator<Item = LazyKind>) {
        for kind in kinds {
            let KindNames { group, version, .. } = &kind.names;
            let same_name = self.added.entry(kind.names.name.clone()).or_default();
            same_name.retain(|it| (&it.names.group, &it.names.version) != (group, version));
            same_name.push(kind.into());
        }
    }

    /// The kind that serves objects with this `apiVersion` and `kind`.
    pub fn find(&self, api_version: &str, name: &str) -> Result<Arc<Kind>, Missing> {
        match self.lookup(api_version, name)? {
            Some(kind) if self.serves(&kind) => Ok(kind),
            other => Err(self.explain(api_version, name, other.as_deref())),
        }
    }

    /// The kind with this `apiVersion` and `kind`, served or not. This reads its schema if that has
    /// not been done, and fails only with [`Missing::Unreadable`].
    pub fn lookup(&self, api_version: &str, name: &str) -> Result<Option<Arc<Kind>>, Missing> {
        let (group, version) = split_api_version(api_version);
        let mut added = self.added_versions(group, name);
        if let Some(kind) = added.find(|kind| kind.names.version == version) {
            return kind.get().map(Some).map_err(|cause| Missing::Unreadable {
                api_version: api_version.into(),
                kind: name.into(),
                cause,
            });
        }
        let bundled = || self.bundled_versions(group, name).into_iter();
        Ok(builtin::kind(api_version, name)
            .map(|kind| self.without_later_deprecation(kind))
            .or_else(|| bundled().find(|kind| kind.version == version)))
    }

    /// Whether one of the user's sources has this `apiVersion` and `kind`. It reads nothing.
    pub fn lists(&self, api_version: &str, name: &str) -> bool {
        let (group, version) = split_api_version(api_version);
        (self.added_versions(group, name)).any(|kind| kind.names.version == version)
    }

    /// Every kind that [`find`](Self::find) gives, in order of precedence. It reads them all.
    pub fn kinds(&self) -> Vec<Arc<Kind>> {
        let known = self.identities().into_iter();
        known
            .filter_map(|(api_version, name)| self.find(&api_version, &name).ok())
            .collect()
    }

    /// The served kinds that have `name` as their kind, plural or short name, in any case, in order
    /// of precedence. Of the lazy kinds, only these are read.
    pub fn kinds_called(&self, name: &str) -> Result<Vec<Arc<Kind>>, Missing> {
        let mut kinds = Vec::new();
        for (api_version, kind) in self.identities_where(|names| names.is_called(name)) {
            let found = self.lookup(&api_version, &kind)?;
            kinds.extend(found.filter(|it| self.serves(it) && KindNames::of(it).is_called(name)));
        }
        Ok(kinds)
    }

    /// The `apiVersion` and `kind` of all that is served, in order of precedence. It reads nothing.
    pub fn identities(&self) -> Vec<(String, String)> {
        self.identities_where(|_| true)
    }

    /// As [`identities`](Self::identities), but of the user's kinds only those that are `wanted`.
    fn identities_where(&self, wanted: impl Fn(&KindNames) -> bool) -> Vec<(String, String)> {
        let added = self.added.values().flatten().map(|kind| &kind.names);
        let added = added.filter(|names| names.served && wanted(names));
        let added = added.map(|names| (names.api_version(), names.name.to_string()));
        let bundled =
            bundled::identities().map(|(api_version, name)| (api_version.into(), name.into()));
        let built_in = builtin::kinds().filter(|kind| self.serves(kind));
        let built_in = built_in.map(|kind| (kind.api_version(), kind.name.to_string()));
        let mut seen = HashSet::new();
        let all = added.chain(bundled).chain(built_in);
        all.filter(|it| seen.insert(it.clone())).collect()
    }

    fn serves(&self, kind: &Kind) -> bool {
        kind.served && kind.versions.contains(self.version)
    }

    fn added_versions(&self, group: &str, name: &str) -> impl Iterator<Item = &Arc<LazyKind>> {
        let same_name = self.added.get(name).into_iter().flatten();
        same_name.filter(move |kind| kind.names.group == group)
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

    /// Why a kind is missing. `listed` is the kind, if a source has it and it is not served.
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
                elsewhere: None,
            }
        } else {
            self.unknown(api_version, kind)
        }
    }

    fn unknown(&self, api_version: String, kind: String) -> Missing {
        let (group, known) = (split_api_version(&api_version).0, self.identities());
        let is_built_in = builtin::kinds().any(|kind| kind.group == group);
        let is_known = known.iter().any(|it| split_api_version(&it.0).0 == group);
        // The server refuses a CRD whose group has no dot.
        let when_ignored = match is_built_in || !(is_known || group.contains('.')) {
            true => WhenIgnored::Fail,
            false => WhenIgnored::Skip,
        };
        let mut missing = Missing::Unknown {
            api_version,
            kind,
            nearest: None,
            when_ignored,
        };
        missing.compare_with(&known);
        missing
    }

    /// The values of `apiVersion` under which a kind is served, the best first. Those that a server
    /// turns off by default are given only if there are no others.
    fn served_versions(&self, group: &str, name: &str) -> Vec<String> {
        let built_in = builtin::kinds().filter(|kind| kind.name == name && kind.group == group);
        let others = self
            .bundled_versions(group, name)
            .into_iter()
            .chain(built_in);
        let (off, on): (Vec<_>, Vec<_>) = others
            .filter(|kind| self.serves(kind))
            .partition(|kind| builtin::is_off_by_default(kind));
        let added = self.added_versions(group, name).map(|it| it.names.clone());
        let mut served: Vec<_> = added.filter(|names| names.served).collect();
        let others = if served.is_empty() && on.is_empty() {
            off
        } else {
            on
        };
        served.extend(others.iter().map(|kind| KindNames::of(kind)));
        served.sort_by_key(|names| Reverse(maturity(&names.version)));
        served.dedup_by(|a, b| a.version == b.version);
        served.iter().map(KindNames::api_version).collect()
    }
}
