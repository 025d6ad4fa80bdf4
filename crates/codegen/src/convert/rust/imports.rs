//! The `use` lines of converted code.

use std::collections::{BTreeMap, BTreeSet};

use crate::__convert::Names;
use crate::plan::words::pascal_without_acronyms;

/// The names that the code uses without importing them.
const RESERVED: &str = "Box Default Err Model None Object Ok Option Result Some String Vec";

pub(super) struct Imports {
    /// The name in code of each path.
    paths: BTreeMap<String, String>,
    names: Names,
    /// Whether a method of `kubemodel::prelude` is called.
    pub has_prelude: bool,
}

impl Imports {
    pub fn new() -> Self {
        let mut names = Names::default();
        RESERVED
            .split(' ')
            .for_each(|name| drop(names.take(name, "")));
        Self {
            paths: BTreeMap::new(),
            names,
            has_prelude: false,
        }
    }

    /// Imports `path`. If its name is taken, the name of its module goes before it.
    pub fn name(&mut self, path: &str) -> String {
        if let Some(name) = self.paths.get(path) {
            return name.clone();
        }
        let mut steps = path.rsplit("::");
        let mut wanted = steps.next().unwrap_or(path).to_owned();
        if self.names.0.contains_key(&wanted) {
            let is_version = |step: &&str| crate::go::is_api_version(step);
            let module = steps.find(|step| !is_version(step)).unwrap_or_default();
            let words: String = module.split('_').map(pascal_without_acronyms).collect();
            wanted.insert_str(0, words.trim_start_matches(|c: char| c.is_ascii_digit()));
        }
        let name = self.names.take(&wanted, "");
        self.paths.insert(path.to_owned(), name.clone());
        name
    }

    pub fn finish(self) -> String {
        let mut modules = BTreeMap::<&str, BTreeSet<String>>::new();
        if self.has_prelude {
            modules
                .entry("kubemodel::prelude")
                .or_default()
                .insert("*".to_owned());
        }
        for (path, name) in &self.paths {
            let (module, own) = path.rsplit_once("::").unwrap_or_default();
            let item = if own == name {
                name.clone()
            } else {
                format!("{own} as {name}")
            };
            modules.entry(module).or_default().insert(item);
        }
        let line = |(module, items): (&str, BTreeSet<String>)| match &Vec::from_iter(items)[..] {
            [only] => format!("use {module}::{only};"),
            items => format!("use {module}::{{{}}};", items.join(", ")),
        };
        modules.into_iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
