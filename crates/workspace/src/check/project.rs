//! The project's `[validate]` table, whose paths and patterns start at the project's folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use kubemodel_catalog::{IgnoreTable, Project, ValidateTable};
use kubemodel_check::{File, FileFilter, Ignore, Ignores, Place};
use kubemodel_files::{Walk, normalize};

use crate::manifests::{Input, InputError};

pub(super) struct ProjectFolder {
    pub table: ValidateTable,
    file: PathBuf,
    /// The folder as it is reached from the current one, which is how reports name its files.
    folder: PathBuf,
    excluded: Arc<Patterns>,
}

/// Patterns as in a `.gitignore` in the project's folder.
struct Patterns {
    folder: PathBuf,
    matcher: Gitignore,
}

impl ProjectFolder {
    pub fn new(project: &Project) -> Result<Self, InputError> {
        let file = from_current_folder(project.file());
        let folder = file.parent().map(Path::to_owned).unwrap_or_default();
        let table = project.manifest().validate.clone();
        Ok(Self {
            excluded: Arc::new(Patterns::new(&folder, &table.exclude)?),
            table,
            file,
            folder,
        })
    }

    /// Paths of the table, as they are reached from the current folder.
    pub fn locate(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let locate = |path| from_current_folder(&self.folder.join(path));
        paths.iter().map(locate).collect()
    }

    /// The addresses that the table gives a folder for, each with that folder.
    pub fn repositories(&self) -> impl Iterator<Item = (String, PathBuf)> {
        (self.table.repositories.iter())
            .map(|(address, folder)| (address.clone(), self.folder.join(folder)))
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.excluded.cover(path)
    }

    /// Makes `walk` leave out what the table excludes, unless it is named.
    pub fn exclude_from(&self, walk: &mut Walk) {
        if self.table.exclude.is_empty() {
            return;
        }
        let named: HashSet<PathBuf> = walk.paths.iter().cloned().collect();
        let (files, folders) = (Arc::clone(&self.excluded), Arc::clone(&self.excluded));
        walk.leave_out = Some(Arc::new(move |it| {
            !named.contains(it) && files.name(it, false)
        }));
        walk.leave_out_folder = Some(Arc::new(move |it| folders.name(it, true)));
    }

    pub fn ignores(&self) -> Result<Ignores, InputError> {
        let file = Arc::new(File {
            name: self.file.to_string_lossy().into_owned(),
            ..File::default()
        });
        let mut ignores = Vec::new();
        for IgnoreTable {
            rules,
            files,
            fields,
        } in &self.table.ignore
        {
            let patterns = Patterns::new(&self.folder, files)?;
            let filter: FileFilter = Arc::new(move |name| patterns.cover(Path::new(name)));
            ignores.extend(rules.iter().map(|rule| Ignore {
                rule: rule.id.clone(),
                files: (!files.is_empty()).then(|| Arc::clone(&filter)),
                fields: fields.clone(),
                place: Place {
                    end: rule.end,
                    ..Place::at(&file, rule.start)
                },
            }));
        }
        Ok(ignores.into_iter().collect())
    }

    /// The project's manifests that are not in `input`. An ignore may be meant for one of them.
    pub fn unread_files(&self, input: &Input) -> Vec<String> {
        let mut walk = Walk::new(match &self.table.paths[..] {
            [] => self.locate(&[".".into()]),
            paths => self.locate(paths),
        });
        walk.gitignore = self.table.gitignore.unwrap_or(true);
        walk.paths_must_exist = false;
        self.exclude_from(&mut walk);
        let read: HashSet<PathBuf> = input.files().map(normalize).collect();
        let files = walk.files().into_iter().flatten().map(|found| found.path);
        let unread = files.filter(|path| !read.contains(&normalize(path)));
        unread
            .map(|path| path.to_string_lossy().into_owned())
            .collect()
    }
}

impl Patterns {
    fn new(folder: &Path, patterns: &[String]) -> Result<Self, kubemodel_files::Error> {
        let unusable = |pattern: &str, error: ignore::Error| kubemodel_files::Error::Pattern {
            pattern: pattern.into(),
            cause: error.to_string(),
        };
        let mut builder = GitignoreBuilder::new("");
        for pattern in patterns {
            let added = builder.add_line(None, pattern.strip_prefix("./").unwrap_or(pattern));
            added.map_err(|error| unusable(pattern, error))?;
        }
        Ok(Self {
            folder: normalize(folder),
            matcher: builder
                .build()
                .map_err(|error| unusable(&patterns.join(" "), error))?,
        })
    }

    /// Whether they match `path` itself.
    fn name(&self, path: &Path, is_folder: bool) -> bool {
        (self.within(path)).is_some_and(|it| self.matcher.matched(it, is_folder).is_ignore())
    }

    /// Whether they match the file at `path`, or a folder that it is in.
    fn cover(&self, path: &Path) -> bool {
        let matches = |it| {
            self.matcher
                .matched_path_or_any_parents(it, false)
                .is_ignore()
        };
        self.within(path).is_some_and(matches)
    }

    fn within(&self, path: &Path) -> Option<PathBuf> {
        Some(normalize(path).strip_prefix(&self.folder).ok()?.to_owned())
    }
}

/// The shortest way to write `path` here, such as `../apps`.
fn from_current_folder(path: &Path) -> PathBuf {
    let (path, here) = (normalize(path), normalize(Path::new(".")));
    let mut up = PathBuf::new();
    for above in here.ancestors() {
        if let Ok(down) = path.strip_prefix(above) {
            up.extend(down);
            return if up.as_os_str().is_empty() {
                ".".into()
            } else {
                up
            };
        }
        up.push("..");
    }
    path
}
