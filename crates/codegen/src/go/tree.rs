//! Where a checkout's packages are: which may declare a kind, and which an import means.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubemodel_files::Walk;
use kubemodel_schema::Kind;

use crate::Error;

const SKIPPED_FOLDERS: [&str; 3] = ["node_modules", "testdata", "vendor"];

/// The Go code under some folders, indexed but not parsed.
#[derive(Default)]
pub(super) struct Tree {
    /// The folder of each module, by its import path.
    modules: BTreeMap<String, PathBuf>,
    packages: Vec<(PathBuf, PackageSummary)>,
}

/// What a package's lines show without parsing it.
#[derive(Default)]
struct PackageSummary {
    name: String,
    /// From the `+groupName=` marker.
    group: Option<String>,
    /// Names that seem to be declared as types.
    types: HashSet<String>,
}

impl Tree {
    pub(super) fn scan(folders: &[PathBuf]) -> Result<Self, Error> {
        let mut tree = Self::default();
        for folder in folders {
            let root = folder
                .canonicalize()
                .map_err(|e| Error::io("read", folder, &e))?;
            // A folder within a module may import the rest of it.
            root.ancestors().for_each(|above| tree.add_module(above));
            let mut packages = BTreeMap::<PathBuf, PackageSummary>::new();
            for file in source_files(&root, is_skipped)? {
                let folder = file.parent().unwrap_or(&root);
                if file.ends_with("go.mod") {
                    tree.add_module(folder);
                } else if let Some(text) = read_go(&file)? {
                    packages.entry(folder.to_owned()).or_default().scan(&text);
                }
            }
            let with_types = packages.into_iter().filter(|(_, it)| !it.types.is_empty());
            tree.packages.extend(with_types);
        }
        Ok(tree)
    }

    fn add_module(&mut self, folder: &Path) {
        let text = fs::read_to_string(folder.join("go.mod")).unwrap_or_default();
        if let Some(path) = text
            .lines()
            .find_map(|line| word_after("module", line.trim()))
        {
            let path = path.trim_matches('"').to_owned();
            self.modules
                .entry(path)
                .or_insert_with(|| folder.to_owned());
        }
    }

    /// The packages that may declare `kind` as the type `name`, the likeliest first.
    pub(super) fn candidates(&self, kind: &Kind, name: &str) -> Vec<&Path> {
        let may_have = |(_, it): &&(_, PackageSummary)| {
            it.types.contains(name) && it.group.as_ref().is_none_or(|group| *group == kind.group)
        };
        let mut found: Vec<_> = self.packages.iter().filter(may_have).collect();
        found.sort_by_key(|(folder, it)| {
            let is_version = it.name == kind.version || folder.ends_with(kind.version.as_str());
            Reverse((is_version, it.group.is_some()))
        });
        found.into_iter().map(|(it, _)| it.as_path()).collect()
    }

    /// The folder of the package with this import path, if it is among the sources.
    pub(super) fn locate(&self, import: &str) -> Option<PathBuf> {
        if import
            .split('/')
            .any(|step| matches!(step, "" | "." | ".."))
        {
            return None;
        }
        // In reverse order, a nested module comes before the one around it.
        let own = self.modules.iter().rev().filter_map(|(module, folder)| {
            Some(folder.join(Path::new(import).strip_prefix(module).ok()?))
        });
        let vendored = self
            .modules
            .values()
            .map(|folder| folder.join("vendor").join(import));
        let found = own.chain(vendored).find(|folder| folder.is_dir());
        found.or_else(|| self.guess(import))
    }

    /// The import path of the package in `folder`. Without a go.mod, it is the last two folders.
    pub(super) fn import_path(&self, folder: &Path) -> String {
        let inside = (self.modules.iter())
            .filter_map(|(module, root)| Some((module, folder.strip_prefix(root).ok()?)));
        let path = match inside.min_by_key(|(_, rest)| rest.components().count()) {
            Some((module, rest)) => match rest.strip_prefix("vendor") {
                Ok(vendored) => vendored.to_owned(),
                Err(_) => Path::new(module).join(rest),
            },
            None => {
                let above = folder.ancestors().nth(2).unwrap_or(Path::new(""));
                folder.strip_prefix(above).unwrap_or(folder).to_owned()
            }
        };
        let steps: Vec<_> = path.iter().map(|step| step.to_string_lossy()).collect();
        steps.join("/")
    }

    /// Without a go.mod, the package whose last two folders are those of the import.
    fn guess(&self, import: &str) -> Option<PathBuf> {
        let tail = import
            .rmatch_indices('/')
            .nth(1)
            .map(|(at, _)| &import[at + 1..])?;
        let mut folders = self.packages.iter().map(|(folder, _)| folder);
        let found = folders.find(|folder| folder.ends_with(tail));
        found.filter(|_| self.modules.is_empty()).cloned()
    }
}

impl PackageSummary {
    fn scan(&mut self, text: &str) {
        let mut in_group = false;
        for line in text.lines() {
            if let Some(name) = word_after("package", line) {
                name.clone_into(&mut self.name);
            } else if let Some(group) = group_marker(line) {
                self.group = Some(group.to_owned());
            } else if let Some(name) = word_after("type", line) {
                in_group = name == "(";
                self.types.insert(name.to_owned());
            } else if in_group {
                in_group = !line.starts_with(')');
                self.types
                    .extend(line.split_whitespace().next().map(str::to_owned));
            }
        }
    }
}

/// The API group that a line such as `// +groupName=example.com` names.
pub(super) fn group_marker(line: &str) -> Option<&str> {
    let group = line
        .strip_prefix("//")?
        .trim()
        .strip_prefix("+groupName=")?;
    Some(group.trim_matches('"'))
}

/// Whether `name` is like `v1` or `v2beta1`.
pub(crate) fn is_api_version(name: &str) -> bool {
    let number = name.strip_prefix('v').unwrap_or_default();
    number.starts_with(|c: char| c.is_ascii_digit())
        && number.chars().all(|c| c.is_ascii_alphanumeric())
}

fn word_after<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let rest = line.strip_prefix(keyword)?.strip_prefix([' ', '\t'])?;
    rest.split_whitespace().next()
}

/// The path and text of each Go file in `folder` that is part of its package.
pub(super) fn go_files(folder: &Path) -> Result<Vec<(PathBuf, String)>, Error> {
    let mut files = Vec::new();
    for path in source_files(folder, |_| true)? {
        files.extend(read_go(&path)?.map(|text| (path, text)));
    }
    Ok(files)
}

/// The Go files and `go.mod` files in and under `folder`.
fn source_files(folder: &Path, is_skipped: fn(&Path) -> bool) -> Result<Vec<PathBuf>, Error> {
    let walk = Walk {
        extensions: &["go", "mod"],
        gitignore: false,
        hidden: false,
        follow_links: false,
        leave_out_folder: Some(Arc::new(is_skipped)),
        ..Walk::new([folder])
    };
    let mut files = Vec::new();
    for found in walk.files().map_err(Error::new)? {
        match found.unreadable {
            None => files.push(found.path),
            // A link that leads nowhere is no source.
            Some(_) if !found.path.exists() => {}
            Some(cause) => {
                let path = found.path.display();
                return Err(Error::new(format!("cannot read {path}: {cause}")));
            }
        }
    }
    Ok(files)
}

/// The text of a file, if the Go tool would build it into its package.
fn read_go(path: &Path) -> Result<Option<String>, Error> {
    let name = file_name(path);
    if !name.ends_with(".go") || name.ends_with("_test.go") || is_hidden(name) {
        return Ok(None);
    }
    let bytes = fs::read(path).map_err(|error| Error::io("read", path, &error))?;
    let text = String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n");
    Ok(Some(text).filter(|text| !text.lines().any(|line| line == "//go:build ignore")))
}

fn is_skipped(folder: &Path) -> bool {
    let name = file_name(folder);
    is_hidden(name) || SKIPPED_FOLDERS.contains(&name)
}

/// Whether the Go tool ignores a file or folder of this name.
fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '_'])
}

fn file_name(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}
