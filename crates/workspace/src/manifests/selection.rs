//! Which files to read.

use std::collections::HashMap;
use std::fs::Metadata;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use kubemodel_files::{Found, Walk, normalize};

use super::batches::BATCH_BYTES;

/// The texts that an editor has, by the normalized paths of their files.
pub type Unsaved = HashMap<PathBuf, Arc<str>>;

/// Which files to read, and how.
#[derive(Clone)]
pub struct Selection {
    /// The files.
    pub walk: Walk,
    /// Whether to skip the files in a folder that are not whole manifests.
    pub skip_other_files: bool,
    /// What reports call standard input.
    pub stdin_name: String,
    /// A folder, and what reports put in its place.
    pub alias: Option<(PathBuf, String)>,
    /// The real folders that no link may lead out of, if there are any.
    pub bounds: Vec<PathBuf>,
    /// Whether to list every object, so that admission and references can find it.
    pub lists_objects: bool,
    /// Texts to read in the place of files.
    pub unsaved: Unsaved,
    /// How many threads to use.
    pub jobs: NonZeroUsize,
}

impl Selection {
    /// These paths, with folders walked as `kubemodel validate` walks them, on every core.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            walk: Walk::new(paths),
            skip_other_files: true,
            stdin_name: "stdin".into(),
            alias: None,
            bounds: Vec::new(),
            lists_objects: false,
            unsaved: Unsaved::new(),
            jobs: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }

    pub(super) fn unsaved_text(&self, found: &Found) -> Option<Arc<str>> {
        let has_its_name = self
            .unsaved
            .keys()
            .any(|it| it.file_name() == found.path.file_name());
        has_its_name.then(|| self.unsaved.get(&normalize(&found.path)).cloned())?
    }

    /// What reports call `found`, if not its path.
    pub(super) fn other_name(&self, found: &Found) -> Option<Box<str>> {
        if found.is_stdin() {
            return Some(self.stdin_name.as_str().into());
        }
        let (folder, alias) = self.alias.as_ref()?;
        Some(format!("{alias}{}", found.path.strip_prefix(folder).ok()?.display()).into())
    }

    pub(super) fn is_out_of_bounds(&self, found: &Found) -> bool {
        let is_outside = |real: PathBuf| !self.bounds.iter().any(|top| real.starts_with(top));
        !self.bounds.is_empty()
            && found.depth > 0
            && found.path.canonicalize().is_ok_and(is_outside)
    }

    /// Whether reading it takes less time than starting a thread would.
    pub(super) fn is_one_small_file(&self) -> bool {
        let is_small = |file: Metadata| file.is_file() && file.len() < BATCH_BYTES as u64;
        matches!(&self.walk.paths[..], [path] if path.metadata().is_ok_and(is_small))
    }
}
