//! Finding the roots among some files, and building each once.

mod candidates;
mod deployed;
mod job;
mod schedule;
mod unused;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kubemodel_schema::KubernetesVersion;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tempfile::TempDir;

pub(crate) use self::deployed::Deployed;
use crate::builder::Side;
use crate::files::Files;
use crate::programs::Programs;
use crate::{Checkout, Error, Mistake, Object, Root};

/// Room for the deepest document, in any build.
const STACK_BYTES: usize = 8 << 20;

/// Gives the content at an address, or says why not.
type Get = dyn Fn(&str) -> Result<Vec<u8>, String> + Send + Sync;

/// How to render.
pub struct Options {
    /// The release of Kubernetes that charts are told.
    pub version: KubernetesVersion,
    /// The APIs that charts are told, as `GROUP/VERSION` and `GROUP/VERSION/KIND`.
    pub api_versions: Vec<String>,
    /// Addresses, each with the folder that stands for it, from the top of the checkout.
    pub repositories: Vec<(String, PathBuf)>,
    /// Whether to download what `cache` lacks.
    pub fetch_remote: bool,
    /// The folder that keeps downloads.
    pub cache: PathBuf,
    /// Downloads a single file.
    pub get: Box<Get>,
    /// How long one run of a program may take.
    pub time_limit: Duration,
    /// The builds of earlier runs, to which this one adds.
    pub builds: crate::Builds,
    /// How many builds run at once.
    pub jobs: usize,
    /// Is told how many roots have been built, and how many are known so far.
    pub progress: Box<dyn Fn(usize, usize) + Send + Sync>,
}

/// Renders one side of a check, or both: a build whose files are the same runs once.
pub struct Renderer {
    pub(crate) options: Options,
    pub(crate) programs: Programs,
    /// The addresses that the checkout is known by.
    pub(crate) addresses: Vec<String>,
    pub(crate) downloads: Mutex<HashMap<PathBuf, Arc<Mutex<()>>>>,
    /// What ArtifactGenerators made, which findings may still be traced through.
    pub(crate) artifacts: Mutex<Vec<TempDir>>,
    pool: ThreadPool,
}

/// All that one side deploys.
#[derive(Default)]
pub struct Rendering {
    /// Its roots, each before those that it creates.
    pub roots: Vec<Root>,
    /// The given files that went into a build, and so need no verdict as they are written.
    pub built_files: HashSet<PathBuf>,
    /// The objects of the other given files.
    pub loose: Vec<Object>,
    /// The given files that a kustomization leaves out, each with the warning.
    pub unlisted: HashMap<PathBuf, Mistake>,
    /// The patches that match nothing in any build.
    pub unmatched: Vec<Mistake>,
    /// What was assumed, as sentences.
    pub assumptions: Vec<String>,
}

impl Renderer {
    /// A renderer for the repository that `checkouts` are in.
    pub fn new(options: Options, checkouts: &[Checkout]) -> Result<Self, Error> {
        let tops: HashMap<_, _> = checkouts.iter().map(|it| (&it.top, it)).collect();
        let in_git = tops.into_values().filter(|it| it.top.join(".git").exists());
        Ok(Self {
            pool: ThreadPoolBuilder::new()
                .num_threads(options.jobs)
                .stack_size(STACK_BYTES)
                .build()?,
            programs: Programs::new(options.time_limit, options.builds.clone()),
            addresses: in_git.flat_map(Checkout::addresses).collect(),
            downloads: Mutex::default(),
            artifacts: Mutex::default(),
            options,
        })
    }

    /// Builds the roots among `files`, which were found in `checkouts`. The old side is rendered last.
    pub fn render(
        &self,
        checkouts: &[Checkout],
        files: &[PathBuf],
        is_old: bool,
    ) -> Result<Rendering, Error> {
        let side = Side {
            renderer: Some(self),
            files: Arc::new(Files::of(checkouts)),
            finds_random_values: is_old,
        };
        self.pool
            .install(|| schedule::run(self, &side, checkouts, files))
    }
}
