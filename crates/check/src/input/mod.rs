//! The files to read, and their text in batches of a size worth a thread's while.

mod batches;
mod walk;

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use batches::BATCH_BYTES;
pub(crate) use batches::{Batch, Batches, Ending, Run};
pub use walk::has_extension;

/// The path that stands for standard input.
const STDIN: &str = "-";

type PathFilter = Arc<dyn Fn(&Path) -> bool + Send + Sync>;

/// Which files to read.
#[derive(Clone)]
pub struct Selection {
    /// Files, folders and `-`.
    pub paths: Vec<PathBuf>,
    /// Patterns, as in `.gitignore`, of what to leave out of folders.
    pub exclude: Vec<String>,
    /// Says which files to leave out, even if they are named.
    pub leave_out: Option<PathFilter>,
    /// Whether `.gitignore` files apply within folders.
    pub gitignore: bool,
    /// Whether to pass over the files in a folder that are not whole manifests.
    pub pass_over: bool,
    /// How many threads to use.
    pub jobs: NonZeroUsize,
}

impl Selection {
    /// These paths, with folders walked as `kubemodel validate` walks them, on every core.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            paths: paths.into_iter().map(Into::into).collect(),
            exclude: Vec::new(),
            leave_out: None,
            gitignore: true,
            pass_over: true,
            jobs: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }

    /// Whether reading it takes less time than starting a thread would.
    pub(crate) fn is_one_small_file(&self) -> bool {
        let is_small = |file: Metadata| file.is_file() && file.len() < BATCH_BYTES as u64;
        matches!(&self.paths[..], [path] if path.metadata().is_ok_and(is_small))
    }
}

/// One file, or standard input.
#[derive(Debug)]
pub(crate) struct Input {
    pub path: PathBuf,
    /// How many folders down it was found. A file that was named has depth 0.
    depth: usize,
    /// Whether it may be passed over.
    pub is_optional: bool,
    pub has_documents: Flag,
    pub has_manifests: Flag,
    pub mentions_secrets: Flag,
}

/// Something about a whole input, which any of the threads that survey it may find out.
#[derive(Debug, Default)]
pub(crate) struct Flag(AtomicBool);

impl Flag {
    pub fn raise_if(&self, found: bool) {
        if found {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Input {
    fn new(path: PathBuf, depth: usize, pass_over: bool) -> Self {
        Self {
            path,
            depth,
            is_optional: pass_over && depth > 0,
            has_documents: Flag::default(),
            has_manifests: Flag::default(),
            mentions_secrets: Flag::default(),
        }
    }

    /// What reports call it.
    pub fn name(&self) -> String {
        if self.is_stdin() {
            return "stdin".into();
        }
        self.path.to_string_lossy().into_owned()
    }

    /// Its path within the folder that was named, or else its own name.
    pub fn relative_path(&self) -> PathBuf {
        let above = self
            .path
            .components()
            .count()
            .saturating_sub(self.depth.max(1));
        self.path.components().skip(above).collect()
    }

    fn is_stdin(&self) -> bool {
        self.path.as_os_str() == STDIN
    }

    fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        if self.is_stdin() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(&self.path)?))
    }
}

/// The operating system's words, without the number that Rust adds to them.
pub(crate) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error")
        .next()
        .unwrap_or(&text)
        .to_lowercase()
}
