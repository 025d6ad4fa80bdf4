//! The walk of one named folder, and of the folders that its links lead to.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ignore::gitignore::Gitignore;
use ignore::{DirEntry, WalkBuilder};

use super::{Found, Walk, has_one_of};
use crate::cause;

pub(super) struct FolderWalk {
    filter: Arc<Filter>,
    entries: ignore::Walk,
    /// How far below the root `entries` start.
    depth: usize,
}

/// Decides which entries are part of the walk.
struct Filter {
    options: Arc<Walk>,
    excluded: Gitignore,
    root: PathBuf,
    real_root: PathBuf,
    in_repository: bool,
    folders: Mutex<Folders>,
}

#[derive(Default)]
struct Folders {
    /// The real path of every folder that has been entered.
    entered: HashSet<PathBuf>,
    /// Links to folders under the root. They wait until the end, so that a file is found under its
    /// own path if the walk gets there, and under the link's if that path is left out.
    postponed: VecDeque<PathBuf>,
}

impl FolderWalk {
    pub fn new(root: &Path, options: &Arc<Walk>, excluded: Gitignore) -> Self {
        let real_root = real_path(root);
        let filter = Arc::new(Filter {
            options: Arc::clone(options),
            excluded,
            root: root.into(),
            in_repository: real_root.ancestors().any(|it| it.join(".git").exists()),
            real_root: real_root.clone(),
            folders: Mutex::default(),
        });
        filter.folders().entered.insert(real_root);
        Self {
            entries: filter.entries(root),
            depth: 0,
            filter,
        }
    }

    fn found(&self, entry: Result<DirEntry, ignore::Error>) -> Option<Found> {
        let Filter { options, root, .. } = &*self.filter;
        let is_wanted = |path: &Path| {
            has_one_of(path, options.extensions)
                || options.names.iter().any(|it| path.ends_with(it))
        };
        let (depth, mut path, unreadable) = match entry {
            Ok(entry) if entry.file_type()?.is_file() && is_wanted(entry.path()) => {
                (entry.depth(), entry.into_path(), None)
            }
            Ok(_) => return None,
            // A loop, or a dead link with another extension, hides no file.
            Err(error) => {
                let path = path_of(&error).filter(|it| it.is_dir() || is_wanted(it))?;
                if path != root && self.filter.leaves_out(path, path.is_dir()) {
                    return None;
                }
                let depth = self.filter.depth_of(path).saturating_sub(self.depth);
                (depth, path.to_owned(), Some(cause(error.io_error()?)))
            }
        };
        // Looking at one byte first saves splitting most paths into their components.
        if path.as_os_str().as_encoded_bytes().starts_with(b".")
            && let Ok(short) = path.strip_prefix(".")
        {
            path = short.to_owned();
        }
        Some(Found {
            depth: (self.depth + depth).max(1),
            path,
            unreadable,
        })
    }
}

impl Iterator for FolderWalk {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        loop {
            while let Some(entry) = self.entries.next() {
                if let Some(found) = self.found(entry) {
                    return Some(found);
                }
            }
            let link = self.filter.next_postponed()?;
            self.entries = self.filter.entries(&link);
            self.depth = self.filter.depth_of(&link);
        }
    }
}

impl Filter {
    fn entries(self: &Arc<Self>, folder: &Path) -> ignore::Walk {
        let filter = Arc::clone(self);
        WalkBuilder::new(folder)
            .standard_filters(false)
            .git_ignore(self.options.gitignore)
            // Outside a repository nothing says how far up a `.gitignore` still applies.
            .parents(self.options.gitignore && self.in_repository)
            .require_git(self.in_repository)
            .follow_links(true)
            .sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()))
            .filter_entry(move |entry| filter.admits(entry))
            .build()
    }

    fn depth_of(&self, path: &Path) -> usize {
        path.strip_prefix(&self.root)
            .unwrap_or(path)
            .components()
            .count()
    }

    fn admits(&self, entry: &DirEntry) -> bool {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !self.leaves_out(entry.path(), is_folder) && (!is_folder || self.enters(entry))
    }

    fn leaves_out(&self, path: &Path, is_folder: bool) -> bool {
        let name = || path.file_name().unwrap_or_default();
        let folder_filter = self.options.leave_out_folder.as_ref();
        (!self.options.hidden && name().as_encoded_bytes().starts_with(b"."))
            || (is_folder && (name() == ".git" || folder_filter.is_some_and(|f| f(path))))
            || self.excludes(path, is_folder)
    }

    /// A pattern may be written from the folder that was named, or from the current one.
    fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        let matches = |path: &Path| self.excluded.matched(path, is_folder).is_ignore();
        !self.excluded.is_empty()
            && (matches(path) || path.strip_prefix(&self.root).is_ok_and(matches))
    }

    fn enters(&self, folder: &DirEntry) -> bool {
        let is_link = folder.path_is_symlink();
        if is_link && !self.options.follow_links {
            return false;
        }
        let real = real_path(folder.path());
        if is_link && real.starts_with(&self.real_root) {
            self.folders().postponed.push_back(folder.path().into());
            return false;
        }
        self.folders().entered.insert(real)
    }

    /// The next postponed link to a folder that has still not been entered.
    fn next_postponed(&self) -> Option<PathBuf> {
        let Folders { entered, postponed } = &mut *self.folders();
        std::iter::from_fn(|| postponed.pop_front()).find(|link| entered.insert(real_path(link)))
    }

    fn folders(&self) -> MutexGuard<'_, Folders> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithDepth { err, .. } => path_of(err),
        ignore::Error::WithPath { path, .. } => Some(path),
        _ => None,
    }
}
