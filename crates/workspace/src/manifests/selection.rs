//! Which files to read.

use std::fs::Metadata;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use kubemodel_files::Walk;

use super::batches::BATCH_BYTES;

/// Which files to read, and how.
#[derive(Clone)]
pub struct Selection {
    /// The files.
    pub walk: Walk,
    /// Whether to skip the files in a folder that are not whole manifests.
    pub skip_other_files: bool,
    /// What reports call standard input.
    pub stdin_name: String,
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
            jobs: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }

    /// Whether reading it takes less time than starting a thread would.
    pub(super) fn is_one_small_file(&self) -> bool {
        let is_small = |file: Metadata| file.is_file() && file.len() < BATCH_BYTES as u64;
        matches!(&self.walk.paths[..], [path] if path.metadata().is_ok_and(is_small))
    }
}
