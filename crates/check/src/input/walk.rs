//! From the paths that were named to files, in the order of their names.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder};

use super::{Input, STDIN, Selection, cause};
use crate::Error;

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// A file, and why it cannot be read if the walk found that out already.
pub(super) type Found = (Input, Option<String>);

pub(super) type Files = Box<dyn Iterator<Item = Found> + Send>;

/// Checks the selection at once, and walks its folders as the files are asked for.
pub(super) fn files(selection: &Selection) -> Result<Files, Error> {
    let mut sources: Vec<Files> = Vec::new();
    for path in &selection.paths {
        // Where nothing is passed over, a missing path is one more file that cannot be read.
        if is_folder(path).or_else(|error| {
            if selection.pass_over {
                Err(error)
            } else {
                Ok(false)
            }
        })? {
            sources.push(walk(path, selection)?);
        } else {
            let named = Input::new(path.clone(), 0, selection.pass_over);
            sources.push(Box::new(std::iter::once((named, None))));
        }
    }
    let leave_out = selection.leave_out.clone();
    let wanted = move |(input, _): &Found| !leave_out.as_ref().is_some_and(|f| f(&input.path));
    Ok(Box::new(sources.into_iter().flatten().filter(wanted)))
}

fn is_folder(path: &Path) -> Result<bool, Error> {
    if path.as_os_str() == STDIN {
        return Ok(false);
    }
    path.metadata()
        .map(|metadata| metadata.is_dir())
        .map_err(|error| Error::Path {
            path: path.display().to_string(),
            cause: cause(&error),
        })
}

fn walk(folder: &Path, selection: &Selection) -> Result<Files, Error> {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    // Outside a repository nothing says how far up a `.gitignore` is still about these files.
    let in_repository = real.ancestors().any(|above| above.join(".git").exists());
    let filter = Filter {
        folder: folder.into(),
        excluded: excluded(&selection.exclude)?,
        entered: Mutex::new(HashSet::from([real])),
    };
    let entries = WalkBuilder::new(folder)
        .standard_filters(false)
        .git_ignore(selection.gitignore)
        .parents(selection.gitignore && in_repository)
        .require_git(in_repository)
        .follow_links(true)
        .sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()))
        .filter_entry(move |entry| filter.admits(entry))
        .build();
    let pass_over = selection.pass_over;
    Ok(Box::new(entries.filter_map(move |entry| {
        let (path, depth, trouble) = match entry {
            Ok(entry) if entry.file_type()?.is_file() && has_extension(entry.path()) => {
                let depth = entry.depth();
                (entry.into_path(), depth, None)
            }
            Ok(_) => return None,
            Err(error) => (unreadable(&error)?, 1, Some(cause(error.io_error()?))),
        };
        let path = path.strip_prefix(".").map(Path::to_owned).unwrap_or(path);
        Some((Input::new(path, depth, pass_over), trouble))
    })))
}

/// Whether a file in a folder is one to read: `.yaml`, `.yml` or `.json`.
pub fn has_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The folder or manifest that an error is about. A loop, or any other dead link, loses nothing.
fn unreadable(error: &ignore::Error) -> Option<PathBuf> {
    match error {
        ignore::Error::WithDepth { err, .. } => unreadable(err),
        ignore::Error::WithPath { path, .. } if path.is_dir() || has_extension(path) => {
            Some(path.clone())
        }
        _ => None,
    }
}

fn excluded(patterns: &[String]) -> Result<Gitignore, Error> {
    let mut builder = GitignoreBuilder::new("");
    for pattern in patterns {
        let added = builder.add_line(None, pattern.strip_prefix("./").unwrap_or(pattern));
        added.map_err(|error| unusable(pattern, &error))?;
    }
    builder
        .build()
        .map_err(|error| unusable(&patterns.join(" "), &error))
}

fn unusable(pattern: &str, error: &ignore::Error) -> Error {
    Error::Pattern {
        pattern: pattern.into(),
        cause: error.to_string(),
    }
}

struct Filter {
    folder: PathBuf,
    excluded: Gitignore,
    /// The folder, and those outside it that links have led to. Each is walked once.
    entered: Mutex<HashSet<PathBuf>>,
}

impl Filter {
    fn admits(&self, entry: &DirEntry) -> bool {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let is_git = is_folder && entry.file_name() == OsStr::new(".git");
        let is_link_to_folder = is_folder && entry.path_is_symlink();
        !is_git
            && !self.excludes(entry.path(), is_folder)
            && (!is_link_to_folder || self.enters(entry.path()))
    }

    /// A pattern may be written from the folder that was named, or from the current one.
    fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        let matches = |path: &Path| self.excluded.matched(path, is_folder).is_ignore();
        !self.excluded.is_empty()
            && (matches(path) || path.strip_prefix(&self.folder).is_ok_and(matches))
    }

    fn enters(&self, link: &Path) -> bool {
        let (Ok(target), Ok(mut entered)) = (link.canonicalize(), self.entered.lock()) else {
            return false;
        };
        let overlaps = |known: &PathBuf| target.starts_with(known) || known.starts_with(&target);
        !entered.iter().any(overlaps) && entered.insert(target)
    }
}
