//! The kinds and named definitions of a source, by package, and which of them are wanted.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use kubemodel_document::Text;
use kubemodel_schema::{Additional, Kind, Schema, SchemaRef, SchemaSet};

use super::names::{self, Naming};
use super::words::{distinct, snake};
use super::{Choices, Package, built_in};
use crate::Error;

/// The kinds to generate; an empty list matches all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub kinds: Vec<String>,
    pub groups: Vec<String>,
    /// Versions as the user names them.
    pub versions: Vec<String>,
    /// The `apiVersion` and `kind` of all that those stand for.
    chosen_versions: BTreeSet<(String, Text)>,
}

/// A kind or a named definition.
pub(super) struct Root {
    pub schema: SchemaRef,
    pub kind: Option<Arc<Kind>>,
    pub definition: Option<Arc<str>>,
}

/// A package with no places yet, and its roots.
pub(super) type PackageRoots = (Package, Vec<(Root, Naming)>);

type GroupVersion = (String, String);

impl Filter {
    /// Matches every kind of those `groups` that have a kind in `set`.
    pub fn of_groups<'a>(groups: impl Iterator<Item = &'a str>, set: &SchemaSet) -> Self {
        let with_kinds = groups.filter(|group| set.kinds.iter().any(|kind| kind.group == *group));
        Self {
            groups: with_kinds.map(|it| group_name(it).to_owned()).collect(),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty() && self.groups.is_empty() && self.versions.is_empty()
    }

    /// Finds the kinds of `set` that the versions stand for.
    pub fn resolve_versions(&mut self, set: &SchemaSet) -> Result<(), Error> {
        const WORDS: [&str; 2] = ["preferred", "served"];
        if self.versions.is_empty() {
            return Ok(());
        }
        let mut served: Vec<&Kind> = set
            .kinds
            .iter()
            .map(|it| &**it)
            .filter(|it| it.served)
            .collect();
        served.sort_by_key(|kind| kind.maturity());
        let preferred: HashMap<_, _> = served
            .iter()
            .map(|it| ((&it.group, &it.name), &it.version))
            .collect();
        let mut known = BTreeSet::from(WORDS.map(String::from));
        for kind in &set.kinds {
            let is_preferred = preferred.get(&(&kind.group, &kind.name)) == Some(&&kind.version);
            let words = WORDS.into_iter().zip([is_preferred, kind.served]);
            let mut names = vec![kind.api_version(), kind.version.to_string()];
            names.extend(
                words
                    .filter(|(_, holds)| *holds)
                    .map(|(word, _)| word.to_owned()),
            );
            if names
                .iter()
                .any(|name| self.versions.iter().any(|it| it.eq_ignore_ascii_case(name)))
            {
                self.chosen_versions
                    .insert((kind.api_version(), kind.name.clone()));
            }
            known.extend(names);
        }
        check_known(
            "version",
            &self.versions,
            known.iter().map(String::as_str).collect(),
        )
    }

    fn matches(&self, kind: &Kind) -> bool {
        let lists = |wanted: &[String], name: &str| {
            wanted.is_empty() || wanted.iter().any(|w| w.eq_ignore_ascii_case(name))
        };
        let has_version = || {
            self.chosen_versions
                .contains(&(kind.api_version(), kind.name.clone()))
        };
        lists(&self.kinds, &kind.name)
            && lists(&self.groups, group_name(&kind.group))
            && (self.versions.is_empty() || has_version())
    }

    /// The selected kinds. A filter that matches nothing is an error, since it is probably a typo.
    pub fn select<'a>(&self, set: &'a SchemaSet) -> Result<Vec<&'a Kind>, Error> {
        let kinds = set.kinds.iter().map(|kind| kind.name.as_str());
        check_known("kind", &self.kinds, kinds.collect())?;
        let groups = set.kinds.iter().map(|kind| group_name(&kind.group));
        check_known("group", &self.groups, groups.collect())?;
        let selected: Vec<&Kind> = set
            .kinds
            .iter()
            .map(|kind| &**kind)
            .filter(|kind| self.matches(kind))
            .collect();
        if self.is_empty() || !selected.is_empty() {
            return Ok(selected);
        }
        Err(Error::new(
            "none of the chosen kinds is in one of the chosen groups and versions",
        ))
    }
}

fn check_known(what: &str, wanted: &[String], known: BTreeSet<&str>) -> Result<(), Error> {
    let is_known = |name: &&String| known.iter().any(|k| k.eq_ignore_ascii_case(name));
    match wanted.iter().find(|name| !is_known(name)) {
        Some(name) => Err(Error::unknown(what, name, known)),
        None => Ok(()),
    }
}

fn group_name(group: &str) -> &str {
    if group.is_empty() { "core" } else { group }
}

/// A definition's id as its package and its name.
pub(super) fn split_id(id: &str) -> (&str, &str) {
    id.rsplit_once('.').unwrap_or(("", id))
}

/// The wanted roots. All of them are named first, so that a filter changes no name.
pub(super) fn list(set: &SchemaSet, choices: &Choices) -> Result<Vec<PackageRoots>, Error> {
    let selected = choices.filter.select(set)?;
    let all = by_package(set, choices);
    let referenced = referenced(
        set,
        if choices.filter.is_empty() {
            &[]
        } else {
            &selected
        },
    );
    let wanted = |root: &Root| {
        choices.filter.is_empty()
            || root
                .kind
                .as_ref()
                .is_some_and(|kind| choices.filter.matches(kind))
            || root
                .definition
                .as_ref()
                .is_some_and(|id| referenced.contains(id))
    };
    let mut listed = Vec::new();
    for (package, roots) in packages(all.keys()).into_iter().zip(all.into_values()) {
        let namings = names::of_roots(&roots.keys().map(|(name, _)| &**name).collect::<Vec<_>>());
        let roots = roots.into_values().zip(namings);
        listed.push((
            package,
            roots.filter(|(root, _)| wanted(root)).collect::<Vec<_>>(),
        ));
    }
    listed.retain(|(_, roots)| !roots.is_empty());
    if listed.is_empty() {
        return Err(Error::new(
            "the sources declare no kind and no type to generate",
        ));
    }
    Ok(listed)
}

/// Roots by name, and by id too for a definition that is no kind.
type Roots = BTreeMap<(String, Option<Arc<str>>), Root>;

fn by_package(set: &SchemaSet, choices: &Choices) -> BTreeMap<GroupVersion, Roots> {
    let mut all = BTreeMap::<GroupVersion, Roots>::new();
    let mut api_versions = HashMap::new();
    let mut kind_ids = BTreeSet::new();
    for kind in &set.kinds {
        let api_version = (kind.group.to_string(), kind.version.to_string());
        let definition = kind
            .schema
            .definition
            .clone()
            .filter(|id| kind_ids.insert(id.clone()));
        if let Some(id) = &kind.schema.definition {
            api_versions
                .entry(split_id(id).0)
                .or_insert_with(|| api_version.clone());
        }
        let root = Root {
            schema: kind.schema.clone(),
            kind: Some(kind.clone()),
            definition,
        };
        all.entry(api_version)
            .or_default()
            .insert((kind.name.to_string(), None), root);
    }
    for (id, schema) in set
        .definitions
        .iter()
        .filter(|(id, _)| !kind_ids.contains(*id))
    {
        if !choices.own_built_ins && built_in::by_id(schema).is_some() {
            continue;
        }
        let (prefix, name) = split_id(id);
        let api_version = api_versions
            .get(prefix)
            .cloned()
            .unwrap_or_else(|| api_version_of(prefix));
        let root = Root {
            schema: schema.clone(),
            kind: None,
            definition: Some(id.clone()),
        };
        all.entry(api_version)
            .or_default()
            .insert((name.to_owned(), Some(id.clone())), root);
    }
    all
}

/// The package of definitions that share theirs with no kind.
fn api_version_of(prefix: &str) -> GroupVersion {
    match prefix.rsplit_once('.') {
        Some((group, version)) => (group.to_owned(), version.to_owned()),
        None if prefix.is_empty() => ("definitions".to_owned(), "types".to_owned()),
        None => ("definitions".to_owned(), prefix.to_owned()),
    }
}

fn packages<'a>(api_versions: impl Iterator<Item = &'a GroupVersion>) -> Vec<Package> {
    let mut versions = BTreeMap::<&str, Vec<&str>>::new();
    for (group, version) in api_versions {
        versions.entry(group).or_default().push(version);
    }
    let groups: Vec<&str> = versions.keys().copied().collect();
    let group_modules = distinct(&groups, &[], "_", |group| snake(group_name(group)));
    let mut packages = Vec::new();
    for ((group, versions), group_module) in versions.iter().zip(group_modules) {
        for (version, version_module) in versions.iter().zip(distinct(versions, &[], "_", snake)) {
            packages.push(Package {
                group: (*group).to_owned(),
                version: (*version).to_owned(),
                group_module: group_module.clone(),
                version_module,
                roots: Vec::new(),
                exports: Vec::new(),
            });
        }
    }
    packages
}

/// The definitions that the selected kinds refer to, however indirectly.
fn referenced(set: &SchemaSet, selected: &[&Kind]) -> BTreeSet<Arc<str>> {
    let mut ids = BTreeSet::new();
    let mut pending: Vec<&Schema> = selected.iter().map(|kind| &*kind.schema).collect();
    while let Some(mut schema) = pending.pop() {
        if let Some(id) = &schema.definition {
            if !ids.insert(id.clone()) {
                continue;
            }
            schema = set.definitions.get(id).map_or(schema, |declared| declared);
        }
        pending.extend(schema.properties.iter().map(|property| &*property.schema));
        pending.extend(schema.items.as_deref());
        if let Additional::Values(values) = &schema.additional {
            pending.push(values);
        }
    }
    ids
}
