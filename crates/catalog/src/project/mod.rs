//! A project: `kubemodel.toml`, which people write, and `kubemodel.lock` beside it.

mod edit;
mod editor;
mod lock;
mod manifest;
mod output;
mod source;
mod text_file;
mod validate;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use self::editor::Editor;
pub use self::lock::Lock;
pub use self::manifest::Manifest;
pub use self::output::{Language, Output};
pub use self::source::Source;
use self::text_file::TextFile;
pub use self::validate::{Apply, IgnoreTable, PodSecurity, RuleId, ValidateTable};
use crate::{Error, Remote, Resolved};

/// A project's two files, as they were when they were read. An [`Editor`] changes them.
#[derive(Debug)]
pub struct Project {
    manifest: Manifest,
    manifest_file: TextFile,
    /// Parsed on first use: for a large project that takes longer than checking a manifest does.
    lock: OnceLock<Lock>,
    lock_file: TextFile,
}

impl Project {
    /// The name of a project's file.
    pub const FILE: &str = "kubemodel.toml";

    /// The project file in the current folder, or in the nearest above it, as a relative path.
    pub fn find() -> Option<PathBuf> {
        let depth = std::env::current_dir().ok()?.ancestors().count();
        let folders = std::iter::successors(Some(PathBuf::new()), |folder| Some(folder.join("..")));
        let mut files = folders.take(depth).map(|folder| folder.join(Self::FILE));
        files.find(|file| file.is_file())
    }

    /// Reads the project in `file`, which must exist.
    pub fn open(file: &Path) -> Result<Self, Error> {
        std::fs::metadata(file).map_err(Error::io("read", file))?;
        let manifest_file = TextFile::read(file.to_owned())?;
        let text = manifest_file.text().unwrap_or_default();
        Self::new(manifest_file, &text)
    }

    /// The project whose file has, or will have, this text.
    fn new(manifest_file: TextFile, text: &str) -> Result<Self, Error> {
        Ok(Self {
            manifest: Manifest::parse(&manifest_file.path, text)?,
            lock: OnceLock::new(),
            lock_file: TextFile::read(manifest_file.path.with_extension("lock"))?,
            manifest_file,
        })
    }

    /// The path of `kubemodel.toml`.
    pub fn file(&self) -> &Path {
        &self.manifest_file.path
    }

    /// Where `path`, as the project file has it, leads from the current folder.
    pub fn locate(&self, path: &Path) -> PathBuf {
        folder_of(self.file()).join(path)
    }

    /// What `kubemodel.toml` says.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// What `kubemodel.lock` says.
    pub fn lock(&self) -> Result<&Lock, Error> {
        if let Some(lock) = self.lock.get() {
            return Ok(lock);
        }
        let lock = match self.lock_file.text() {
            Some(text) => Lock::parse(&self.lock_file.path, &text)?,
            None => Lock::default(),
        };
        Ok(self.lock.get_or_init(|| lock))
    }

    /// The packages and addresses among the sources, with their names, in the file's order.
    pub fn remotes(&self) -> impl Iterator<Item = (&str, &Remote)> {
        let sources = self.manifest.sources.iter();
        sources.filter_map(|(name, source)| Some((name.as_str(), source.remote()?)))
    }

    /// The names of the remote sources that the lock does not pin as the project file asks.
    pub fn unlocked(&self) -> Result<Vec<String>, Error> {
        let (lock, remotes) = (self.lock()?, self.remotes());
        let unlocked = remotes.filter(|(name, remote)| lock.get(name, remote).is_none());
        Ok(unlocked.map(|(name, _)| name.to_owned()).collect())
    }

    /// What the remote source `name` is pinned to.
    pub fn pinned(&self, name: &str) -> Result<&Resolved, Error> {
        let (lock, source) = (self.lock()?, self.manifest.source(name));
        let pinned = source.and_then(|source| lock.get(name, source.remote()?));
        pinned.ok_or_else(|| Error::NotPinned(name.to_owned()))
    }

    /// Text that changes whenever a remote source or its pin does. It does not parse the lock.
    pub(crate) fn pins_as_text(&self) -> String {
        let remotes: Vec<_> = self.remotes().collect();
        format!("{remotes:?}\n{}", self.lock_file.found())
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}
