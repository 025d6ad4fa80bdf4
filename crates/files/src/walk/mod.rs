//! From the paths that were named to files, in the order of their names.

mod folder;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::{Error, cause};
use folder::FolderWalk;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// The extensions of the files that hold manifests and schemas.
pub const MANIFEST_EXTENSIONS: &[&str] = &["yaml", "yml", "json"];

/// A test of a path.
pub type PathFilter = Arc<dyn Fn(&Path) -> bool + Send + Sync>;

/// The files of a [`Walk`]. Folders are read as the files are asked for.
pub type Files = Box<dyn Iterator<Item = Found> + Send>;

/// Which files to find.
///
/// Within a folder only regular files are found, so a pipe or a device is never opened. `.git` is
/// never entered, and no folder is entered twice, however many links lead to it. A link to a
/// folder that contains the named one is a loop, and is not followed.
#[derive(Clone)]
pub struct Walk {
    /// Files, folders and `-`.
    pub paths: Vec<PathBuf>,
    /// The extensions of the files to find in folders, in any case.
    pub extensions: &'static [&'static str],
    /// The names of further files to find there.
    pub names: &'static [&'static str],
    /// Patterns, as in `.gitignore`, of what to leave out of folders.
    pub exclude: Vec<String>,
    /// Whether `.gitignore` files apply within folders.
    pub gitignore: bool,
    /// Whether to include files and folders whose names start with a dot.
    pub hidden: bool,
    /// Whether to follow links to folders. Links to files are always followed.
    pub follow_links: bool,
    /// Says which files to leave out, even if they are named.
    pub leave_out: Option<PathFilter>,
    /// Says which folders not to enter. A folder that is named is always entered.
    pub leave_out_folder: Option<PathFilter>,
    /// Whether a named path that does not exist is an [`Error`]. Otherwise it is found as a file,
    /// and opening it fails.
    pub paths_must_exist: bool,
}

/// A file that was named, or that is in a folder that was named.
#[derive(Clone, Debug)]
pub struct Found {
    /// Its path, which starts with the path that was named.
    pub path: PathBuf,
    /// How many folders down it was found. A file that was named has depth 0.
    pub depth: usize,
    /// Why it cannot be read, if the walk already knows. It may then be a folder.
    pub unreadable: Option<String>,
}

impl Walk {
    /// Walks `paths` as `kubemodel validate` does: YAML and JSON files, hidden ones included,
    /// unless git ignores them.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            paths: paths.into_iter().map(Into::into).collect(),
            extensions: MANIFEST_EXTENSIONS,
            names: &[],
            exclude: Vec::new(),
            gitignore: true,
            hidden: true,
            follow_links: true,
            leave_out: None,
            leave_out_folder: None,
            paths_must_exist: true,
        }
    }

    /// Checks the paths and patterns at once, and gives the files lazily.
    pub fn files(&self) -> Result<Files, Error> {
        let options = Arc::new(self.clone());
        let mut sources: Vec<Files> = Vec::new();
        for path in &self.paths {
            sources.push(if self.is_folder(path)? {
                Box::new(FolderWalk::new(path, &options, self.excluded()?))
            } else {
                Box::new(std::iter::once(Found::named(path)))
            });
        }
        let is_wanted =
            move |file: &Found| !options.leave_out.as_ref().is_some_and(|f| f(&file.path));
        Ok(Box::new(sources.into_iter().flatten().filter(is_wanted)))
    }

    fn is_folder(&self, path: &Path) -> Result<bool, Error> {
        if path.as_os_str() == STDIN {
            return Ok(false);
        }
        match path.metadata() {
            Err(error) if self.paths_must_exist => Err(Error::Path {
                path: path.display().to_string(),
                cause: cause(&error),
            }),
            metadata => Ok(metadata.is_ok_and(|metadata| metadata.is_dir())),
        }
    }

    fn excluded(&self) -> Result<Gitignore, Error> {
        let unusable = |pattern: &str, error: ignore::Error| Error::Pattern {
            pattern: pattern.into(),
            cause: error.to_string(),
        };
        let mut builder = GitignoreBuilder::new("");
        for pattern in &self.exclude {
            let added = builder.add_line(None, pattern.strip_prefix("./").unwrap_or(pattern));
            added.map_err(|error| unusable(pattern, error))?;
        }
        let built = builder.build();
        built.map_err(|error| unusable(&self.exclude.join(" "), error))
    }
}

impl Found {
    /// A file that was named.
    pub fn named(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            depth: 0,
            unreadable: None,
        }
    }

    /// Whether it stands for standard input.
    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == STDIN
    }

    /// Its path within the folder that was named, or else its own name.
    pub fn relative_path(&self) -> PathBuf {
        let components = self.path.components();
        let above = components.clone().count().saturating_sub(self.depth.max(1));
        components.skip(above).collect()
    }
}

/// Whether a file has one of the [`MANIFEST_EXTENSIONS`].
pub fn has_extension(path: &Path) -> bool {
    has_one_of(path, MANIFEST_EXTENSIONS)
}

fn has_one_of(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}
