//! The keys of a kustomization file.
//!
//! Matches `Kustomization` in kustomize's `api/types`.

use std::path::{Path, PathBuf};

use kubemodel_document::{Entry, Map, Node};
use kubemodel_files::{KUSTOMIZATION_NAMES, normalize};
use kubemodel_validate::{Fix, Rule};

use crate::files::Files;
use crate::{Field, Mark, Mistake};

/// The keys in the order in which kustomize acts on them, each with whether it holds a list.
pub(super) const KEYS: [(&str, bool); 34] = [
    ("apiVersion", false),
    ("kind", false),
    ("metadata", false),
    ("openapi", false),
    ("sortOptions", false),
    ("generatorOptions", false),
    ("helmGlobals", false),
    ("buildMetadata", true),
    ("resources", true),
    ("bases", true),
    ("configurations", true),
    ("crds", true),
    ("configMapGenerator", true),
    ("secretGenerator", true),
    ("helmCharts", true),
    ("helmChartInflationGenerator", true),
    ("generators", true),
    ("components", true),
    ("patchesStrategicMerge", true),
    ("patches", true),
    ("namespace", false),
    ("namePrefix", false),
    ("nameSuffix", false),
    ("labels", true),
    ("commonLabels", false),
    ("commonAnnotations", false),
    ("patchesJson6902", true),
    ("replicas", true),
    ("images", true),
    ("imageTags", true),
    ("replacements", true),
    ("transformers", true),
    ("validators", true),
    ("vars", true),
];

/// The keys in an item or a plugin's configuration that make kustomize read a file.
const PATH_KEYS: [&str; 7] = [
    "path",
    "paths",
    "files",
    "env",
    "envs",
    "targetFilePath",
    "replacements",
];

/// The value of a key, or one item of it if it holds a list.
#[derive(Clone)]
pub(crate) struct Setting {
    pub key: &'static str,
    pub written: Field,
    /// What kustomize gets.
    pub value: Node,
}

impl Setting {
    pub fn new(key: &'static str, written: Field) -> Self {
        Self {
            key,
            value: written.value(),
            written,
        }
    }

    /// The settings for `key` that `written` holds.
    pub fn all(key: &'static str, written: Field) -> Vec<Self> {
        let fields = if is_list(key) {
            written.items()
        } else {
            written.given().into_iter().collect()
        };
        fields
            .into_iter()
            .map(|field| Self::new(key, field))
            .collect()
    }

    /// Labels that a tool adds, to selectors too or not.
    pub fn labels(pairs: Field, selectors: bool, templates: bool) -> Option<Self> {
        let entries = vec![
            Entry::new(
                "pairs",
                pairs.node().filter(|it| it.as_map().is_some())?.clone(),
            ),
            Entry::new("includeSelectors", selectors),
            Entry::new("includeTemplates", templates),
        ];
        Some(Self {
            key: "labels",
            written: pairs,
            value: Map::from_unique(entries).into(),
        })
    }
}

pub(super) fn is_list(key: &str) -> bool {
    KEYS.contains(&(key, true))
}

/// Go's decoder takes a key in any case, and even some letters that only look like it.
fn is_same_key(written: &str, key: &str) -> bool {
    written.to_uppercase().to_lowercase() == key.to_lowercase()
}

/// The kustomization file in `folder`.
pub(crate) fn file_in(folder: &Path) -> Option<PathBuf> {
    KUSTOMIZATION_NAMES
        .iter()
        .map(|name| folder.join(name))
        .find(|file| file.is_file())
}

pub(crate) fn is_component(file: &Path, files: &Files) -> bool {
    files.documents(file).is_ok_and(|all| {
        all.first()
            .is_some_and(|it| it.str_at("kind") == "Component")
    })
}

/// The files and folders that the kustomization in `file` includes.
pub(crate) fn included_paths(file: &Path, files: &Files) -> Vec<PathBuf> {
    const LISTS: [&str; 6] = [
        "resources",
        "bases",
        "components",
        "generators",
        "transformers",
        "validators",
    ];
    let written = files
        .documents(file)
        .unwrap_or_default()
        .into_iter()
        .take(1);
    let settings = written
        .flat_map(|it| read(&it).0)
        .filter(|it| LISTS.contains(&it.key));
    let folder = file.parent().unwrap_or(file);
    settings
        .map(|it| normalize(&folder.join(it.written.str())))
        .collect()
}

/// The settings of a kustomization, and the mistakes in its keys.
pub(super) fn read(written: &Field) -> (Vec<Setting>, Vec<Mistake>) {
    let (mut settings, mut mistakes) = (Vec::new(), Vec::new());
    if written.node().is_some_and(|node| node.as_map().is_none()) {
        mistakes.push(Mistake::failure(written, "a kustomization must be a map"));
    }
    for field in written.entries() {
        let Some(&(key, is_list)) = KEYS.iter().find(|(key, _)| is_same_key(field.key(), key))
        else {
            let message = format!("{:?} is not a key of a kustomization", field.key());
            let mistake = Mistake::error(
                Rule::UNKNOWN_KUSTOMIZATION_KEY,
                field.locate(&Mark::Key),
                message,
            );
            mistakes.push(mistake.with_fix(Fix::nearest(field.key(), KEYS.map(|(key, _)| key))));
            continue;
        };
        if is_list
            && field
                .node()
                .is_some_and(|it| it.as_list().is_none() && !it.is_null())
        {
            mistakes.push(Mistake::failure(&field, format!("`{key}` must be a list")));
        }
        settings.extend(Setting::all(key, field));
    }
    (settings, mistakes)
}

/// Adds what a tool sets, which replaces a single value, and an image of the same name.
pub(super) fn add(settings: &mut Vec<Setting>, mut added: Setting) {
    let name = |it: &Setting| it.value.get("name").cloned();
    let is_replaced = |it: &Setting| {
        it.key == added.key
            && (!is_list(it.key) || (it.key == "images" && name(it) == name(&added)))
    };
    if let Some(old) = settings
        .iter()
        .position(is_replaced)
        .map(|at| settings.remove(at))
        && let Some(map) = added.value.as_map_mut()
    {
        let has_version = map.get("newTag").or(map.get("digest")).is_some();
        for Entry { key, value, .. } in old.value.entries() {
            if !(has_version && (key == "newTag" || key == "digest")) {
                map.get_or_insert_with(key, || value.clone());
            }
        }
    }
    settings.push(added);
}

/// The fields of `item` that name files, each with the key's proper spelling.
pub(super) fn path_fields(item: &Field) -> Vec<(&'static str, Field)> {
    let proper = |field: Field| {
        Some((
            *PATH_KEYS.iter().find(|key| is_same_key(field.key(), key))?,
            field,
        ))
    };
    item.entries().into_iter().filter_map(proper).collect()
}
