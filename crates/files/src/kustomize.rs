//! What kustomizations say about the files that they name.

use std::collections::{HashMap, HashSet};
use std::path::{self, Component, Path, PathBuf};

use kubemodel_document::{Node, Text};

/// The names that kustomize looks for in a folder.
pub const KUSTOMIZATION_NAMES: [&str; 3] =
    ["kustomization.yaml", "kustomization.yml", "Kustomization"];

const PATCH: &str = "a patch that a kustomization names";
const SETTINGS: &str = "settings that a kustomization names";
const DATA: &str = "data that a kustomization names";

/// The list in a kustomization, the key in its items unless they are paths, and what the file is.
const LISTS: [(&str, &str, &str); 11] = [
    ("patches", "path", PATCH),
    ("patchesJson6902", "path", PATCH),
    ("patchesStrategicMerge", "path", PATCH),
    ("configurations", "path", SETTINGS),
    ("generators", "path", SETTINGS),
    ("helmCharts", "valuesFile", SETTINGS),
    ("replacements", "path", SETTINGS),
    ("transformers", "path", SETTINGS),
    ("validators", "path", SETTINGS),
    ("configMapGenerator", "files", DATA),
    ("secretGenerator", "files", DATA),
];

/// The kustomizations of an input: which files they use as patches, settings or data, and which
/// namespaces they set.
#[derive(Clone, Default)]
pub struct Kustomizations {
    /// The files that are not whole manifests, each with the reason.
    reasons: HashMap<PathBuf, &'static str>,
    /// The files and folders that are applied, each with the folders whose kustomizations do so.
    applied: HashMap<PathBuf, Vec<PathBuf>>,
    /// The folders whose kustomization sets a namespace.
    namespaces: HashMap<PathBuf, Text>,
}

impl Kustomizations {
    /// Adds the kustomization that is in `file`.
    pub fn add(&mut self, file: &Path, kustomization: &Node) {
        let folder = file.parent().unwrap_or(file);
        let list = |name| kustomization.get(name).map_or(&[][..], Node::items);
        for (name, key, reason) in LISTS {
            for item in list(name) {
                let named = item.get(key).unwrap_or(item);
                for path in named.items().iter().chain([named]).filter_map(Node::as_str) {
                    // A generator's file may be written `KEY=PATH`.
                    let path = path
                        .split_once('=')
                        .filter(|_| reason == DATA)
                        .map_or(path, |p| p.1);
                    self.reasons.insert(normalize(&folder.join(path)), reason);
                }
            }
        }
        let applied = ["resources", "components", "bases"]
            .into_iter()
            .flat_map(list);
        for path in applied.filter_map(Node::as_str) {
            let users = self
                .applied
                .entry(normalize(&folder.join(path)))
                .or_default();
            users.push(normalize(folder));
        }
        if let Some(namespace) = kustomization.str_at(&["namespace"]) {
            self.namespaces.insert(normalize(folder), namespace.into());
        }
    }

    /// The namespaces that kustomizations put the objects of `file` in, the nearest first.
    pub fn namespaces(&self, file: &Path) -> Vec<&Text> {
        let mut pending = vec![normalize(file)];
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        while let Some(path) = pending.pop() {
            found.extend(self.namespaces.get(&path));
            let users = self.applied.get(&path).into_iter().flatten();
            pending.extend(users.filter(|&user| seen.insert(user)).cloned());
        }
        found
    }

    /// Every namespace that a kustomization sets.
    pub fn all_namespaces(&self) -> Vec<&Text> {
        self.namespaces.values().collect()
    }

    /// Why `file` is not a whole manifest, if a kustomization says so.
    pub fn skip_reason(&self, file: &Path) -> Option<&'static str> {
        if self.reasons.is_empty() {
            return None;
        }
        let path = normalize(file);
        self.reasons
            .get(&path)
            .copied()
            .filter(|_| !self.applied.contains_key(&path))
    }
}

/// An absolute path without `..`, made without asking the file system.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    let path = Path::new(".").join(path);
    for component in path::absolute(&path).unwrap_or(path).components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}
