//! The objects that a root may refer to: sources, and the ConfigMaps and Secrets with its values.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use crate::field::{Field, only};
use crate::mistake::{Outcome, Stop};

const KINDS: [&str; 8] = [
    "ArtifactGenerator",
    "Bucket",
    "ConfigMap",
    "GitRepository",
    "HelmChart",
    "HelmRepository",
    "OCIRepository",
    "Secret",
];

/// A kind and a name.
pub(super) type Key = (String, String);

#[derive(Default)]
pub(crate) struct Deployed {
    /// What has been built so far, each with its cluster.
    built: HashMap<Key, Vec<(String, Field)>>,
    /// What the given files hold, each with the cluster that its folder stands for and its file.
    written: HashMap<Key, Vec<(String, Field, PathBuf)>>,
    /// The files and folders that some root has used.
    pub(super) reached: HashSet<PathBuf>,
    /// The ConfigMaps and Secrets that no root is waited for any longer.
    pub(super) given_up: HashSet<Key>,
    /// Whether Argo CD's own configuration lifts kustomize's load restrictions.
    pub lifts_restrictions: bool,
}

fn key_of(object: &Field) -> Option<Key> {
    let kind = object.str_at("kind");
    KINDS
        .contains(&kind)
        .then(|| (kind.into(), object.str_at("metadata.name").into()))
}

/// An object with no namespace gets one later, so it may be in any.
fn choose<'a>(objects: impl Iterator<Item = &'a Field> + Clone, namespace: &str) -> Option<Field> {
    let own = |it: &'a Field| it.str_at("metadata.namespace");
    let exact = objects.clone().find(|it| own(it) == namespace);
    let mut possible = objects.filter(|it| own(it).is_empty() || namespace.is_empty());
    let is_alike = |first: &&Field| possible.clone().all(|it| it.node() == first.node());
    exact
        .or(possible.clone().next().filter(is_alike))
        .or_else(|| only(&mut possible))
        .cloned()
}

impl Deployed {
    pub(super) fn add_built(&mut self, cluster: &str, object: &Field) {
        if let Some(key) = key_of(object) {
            self.built
                .entry(key)
                .or_default()
                .push((cluster.into(), object.clone()));
        }
    }

    pub(super) fn add_written(&mut self, cluster: &str, object: &Field, file: &std::path::Path) {
        if let Some(key) = key_of(object) {
            let options = object.get("data").get("kustomize.buildOptions");
            self.lifts_restrictions |= options.str().contains("LoadRestrictionsNone");
            self.written.entry(key).or_default().push((
                cluster.into(),
                object.clone(),
                file.into(),
            ));
        }
    }

    pub(super) fn is_written(&self, key: &Key) -> bool {
        self.written.contains_key(key)
    }

    fn find_built(&self, cluster: &str, key: &Key, namespace: &str) -> Option<Field> {
        // A root that deploys to another cluster reads its values in its own.
        let own =
            self.built.get(key)?.iter().filter(|(other, _)| {
                cluster.starts_with(other.as_str()) && is_whole(cluster, other)
            });
        choose(own.map(|(_, object)| object), namespace)
    }

    fn find_written(
        &self,
        cluster: &str,
        key: &Key,
        namespace: &str,
        may_be_reached: bool,
    ) -> Option<Field> {
        let all = self
            .written
            .get(key)?
            .iter()
            .filter(|(_, _, file)| may_be_reached || !self.reached.contains(file));
        let beside = all.clone().filter(|(other, ..)| other == cluster);
        let is_agreed = |found: &Field| {
            all.clone().all(|(_, it, _)| {
                it.node() == found.node()
                    || it.str_at("metadata.namespace") != found.str_at("metadata.namespace")
            })
        };
        choose(beside.map(|it| &it.1), namespace).or_else(|| {
            choose(all.clone().map(|it| &it.1), namespace)
                .filter(|it| may_be_reached || is_agreed(it))
        })
    }

    /// A source, from `cluster` or else from any file.
    pub fn find(&self, cluster: &str, kind: &str, namespace: &str, name: &str) -> Option<Field> {
        let key = (kind.into(), name.into());
        self.find_built(cluster, &key, namespace)
            .or_else(|| self.find_written(cluster, &key, namespace, true))
    }

    /// A ConfigMap or Secret, from `cluster` or else from a file that no other cluster uses.
    pub fn find_data(
        &self,
        cluster: &str,
        kind: &str,
        namespace: &str,
        name: &str,
    ) -> Outcome<Option<Field>> {
        let key = (kind.into(), name.into());
        match self.find_built(cluster, &key, namespace) {
            None if self.given_up.contains(&key) => {
                Ok(self.find_written(cluster, &key, namespace, false))
            }
            None => Err(Stop::Waits(key.0, key.1)),
            found => Ok(found),
        }
    }

    /// The objects of `kind` in `cluster`, and in the files beside it.
    pub fn all_of_kind(&self, cluster: &str, kind: &str) -> Vec<Field> {
        let built = self
            .built
            .iter()
            .filter(|(key, _)| key.0 == kind)
            .flat_map(|(_, all)| all)
            .map(|it| (&it.0, &it.1));
        let written = self
            .written
            .iter()
            .filter(|(key, _)| key.0 == kind)
            .flat_map(|(_, all)| all)
            .map(|it| (&it.0, &it.1));
        built
            .chain(written)
            .filter(|(other, _)| *other == cluster)
            .map(|(_, object)| object.clone())
            .collect()
    }
}

fn is_whole(cluster: &str, start: &str) -> bool {
    cluster.len() == start.len() || cluster[start.len()..].starts_with(super::job::REMOTE_CLUSTER)
}
