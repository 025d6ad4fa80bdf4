//! The files that kustomizations read for other ends than to apply them.

use std::collections::{HashMap, HashSet};
use std::path::{self, Component, Path, PathBuf};

use kubemodel_document::{Node, Text};

use crate::input::Input;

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

#[derive(Default)]
pub(crate) struct Ingredients {
    reasons: HashMap<PathBuf, &'static str>,
    /// The files and folders that kustomizations do apply, each with the folders of those.
    applied: HashMap<PathBuf, Vec<PathBuf>>,
    /// The folders whose kustomization sets a namespace.
    namespaces: HashMap<PathBuf, Text>,
}

impl Ingredients {
    pub fn learn(&mut self, file: &Path, kustomization: &Node) {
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
                    self.reasons.insert(normal(&folder.join(path)), reason);
                }
            }
        }
        let applied = ["resources", "components", "bases"]
            .into_iter()
            .flat_map(list);
        for path in applied.filter_map(Node::as_str) {
            let users = self.applied.entry(normal(&folder.join(path))).or_default();
            users.push(normal(folder));
        }
        if let Some(namespace) = kustomization.str_at(&["namespace"]) {
            self.namespaces.insert(normal(folder), namespace.into());
        }
    }

    /// The namespaces that kustomizations put the objects of `input` in, the nearest first.
    pub fn namespaces(&self, input: &Input) -> Vec<&Text> {
        let mut pending = vec![normal(&input.path)];
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        while let Some(path) = pending.pop().filter(|_| input.is_optional) {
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

    /// Why `input` is not a whole manifest, if a kustomization says so.
    pub fn reason(&self, input: &Input) -> Option<&'static str> {
        if self.reasons.is_empty() || !input.is_optional {
            return None;
        }
        let path = normal(&input.path);
        self.reasons
            .get(&path)
            .copied()
            .filter(|_| !self.applied.contains_key(&path))
    }
}

fn normal(path: &Path) -> PathBuf {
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
