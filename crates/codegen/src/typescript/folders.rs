//! The folders of a package: their names, what each holds, and the way from one to another.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::modules::{Module, Modules};
use crate::plan::Package;

/// The longest name that file systems take.
const LONGEST_NAME: usize = 255;

/// Every folder by its path, which is empty or ends in a slash.
pub(super) struct Folders<'m>(BTreeMap<String, Folder<'m>>);

#[derive(Default)]
pub(super) struct Folder<'m> {
    pub subfolders: BTreeSet<&'m str>,
    /// In the order of [`Modules`].
    pub modules: Vec<&'m Module<'m>>,
    /// On macOS and Windows, the file of a kind named `Index` would be the folder's index.
    has_module_named_index: bool,
}

impl<'m> Folders<'m> {
    pub fn of(modules: &'m Modules<'m>) -> Self {
        let mut folders = BTreeMap::<String, Folder>::new();
        for module in modules.iter() {
            let folder = folders.entry(format!("{}/", module.folder())).or_default();
            folder.modules.push(module);
            folder.has_module_named_index |= module.file().eq_ignore_ascii_case("index");
            if folder.modules.len() == 1 {
                let mut path = String::new();
                for step in module.folder().split('/') {
                    let parent = folders.entry(path.clone()).or_default();
                    parent.subfolders.insert(step);
                    path = format!("{path}{step}/");
                }
            }
        }
        Self(folders)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Folder<'m>)> {
        self.0.iter().map(|(path, folder)| (path.as_str(), folder))
    }

    /// The path of the index of the folder at `path`, without the extension.
    pub fn index(&self, path: &str) -> String {
        match self.0[path].has_module_named_index {
            true => format!("{path}_index"),
            false => format!("{path}index"),
        }
    }
}

impl<'m> Folder<'m> {
    /// The names to import that are no file's name, because another file differs from them only
    /// in case: `postgresql` beside `Postgresql`, or `TiDBInitializer` for `TiDBInitializer_1`.
    pub fn aliases(&self) -> BTreeMap<&'m str, &'m Module<'m>> {
        let mut aliases = BTreeMap::new();
        let renamed = self.modules.iter().filter(|it| it.name != it.file());
        aliases.extend(renamed.map(|&module| (module.name.as_str(), module)));
        for &module in &self.modules {
            // `index` is the folder's.
            if let Some(name) = module.lower_case_name().filter(|&name| name != "index") {
                aliases.entry(name).or_insert(module);
            }
        }
        aliases
    }
}

/// The folder of an API version. It has the names as written, if a server would take them.
pub(super) fn api_folder(package: &Package) -> String {
    let version = dns_name_or(&package.version, &package.version_module);
    match package.group.as_str() {
        "" => version.to_owned(),
        group => format!("{}/{version}", dns_name_or(group, &package.group_module)),
    }
}

fn dns_name_or<'a>(written: &'a str, safe: &'a str) -> &'a str {
    let is_label = |label: &str| {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        !label.is_empty() && label.chars().all(allowed)
    };
    let is_dns_name = written.split('.').all(is_label) && written.len() < 254;
    match is_dns_name && !is_reserved(written) {
        true => written,
        false => safe,
    }
}

/// Whether a folder with this name would be in the way of a file of ours, or of npm.
fn is_reserved(name: &str) -> bool {
    let files = ["package.json", "index.js", "index.cjs", "index.d.ts"];
    (files.iter().chain(&["node_modules"])).any(|it| it.eq_ignore_ascii_case(name))
}

/// Turns any text, such as a Go import path, into the path of a folder inside the package.
#[derive(Default)]
pub(super) struct FolderNames {
    /// The first spelling of each path, by the path in lower case.
    spellings: HashMap<String, String>,
}

impl FolderNames {
    /// Paths that differ only in case give the same folder, as they do on macOS and Windows.
    pub fn spell(&mut self, path: &str) -> String {
        let mut spelt = String::new();
        for step in path.split('/') {
            let separator = if spelt.is_empty() { "" } else { "/" };
            let path = format!("{spelt}{separator}{}", safe_name(step));
            spelt.clone_from(self.spellings.entry(path.to_lowercase()).or_insert(path));
        }
        spelt
    }
}

fn safe_name(name: &str) -> String {
    let is_unsafe = |c: char| !c.is_ascii_alphanumeric() && !"-._".contains(c);
    let mut name = name.replace(is_unsafe, "_");
    name.truncate(LONGEST_NAME - 1);
    if name.is_empty() || name.ends_with('.') || is_reserved(&name) {
        name.push('_');
    }
    name
}

/// The way from the file `from` to the file `to`.
pub(super) fn relative(from: &str, to: &str) -> String {
    let folders: Vec<&str> = from.split('/').rev().skip(1).collect();
    let (target_folders, file) = to.rsplit_once('/').unwrap_or(("", to));
    let mut target = target_folders.split_terminator('/').peekable();
    let shared = (folders.iter().rev())
        .take_while(|&folder| target.next_if_eq(folder).is_some())
        .count();
    let start = match folders.len() - shared {
        0 => "./".to_owned(),
        ups => "../".repeat(ups),
    };
    start + &target.chain([file]).collect::<Vec<_>>().join("/")
}
