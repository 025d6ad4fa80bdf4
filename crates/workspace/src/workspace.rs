//! The project that applies to a command, and the cache that its sources go through.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use kubemodel_catalog::{Editor, Progress, Project, Remote, Settings, Source, Store};
use kubemodel_schema::KubernetesVersion;

use crate::Error;

/// Which `kubemodel.toml` applies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ProjectChoice {
    /// The one in the current folder or the nearest folder above it, if there is one.
    #[default]
    Nearest,
    /// This file, which must exist.
    File(PathBuf),
    /// None.
    None,
}

/// How to open a [`Workspace`].
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which project applies.
    pub project: ProjectChoice,
    /// Whether a source that the lock file lacks is an error. Otherwise it is pinned.
    pub locked: bool,
    /// Whether to use only the cache.
    pub offline: bool,
    /// The release of Kubernetes, which overrides the cluster's and the project's.
    pub kubernetes_version: Option<KubernetesVersion>,
}

/// Is told what a user should see while schemas load. `()` ignores it all.
pub trait Observer: Send + Sync {
    /// A step in a batch of downloads. This is called from any thread.
    fn progress(&self, _progress: Progress) {}

    /// So many roots have been rendered, of those that are known so far. It ends with none of none.
    fn rendered(&self, _done: usize, _known: usize) {}

    /// Something that does not stop the command.
    fn warning(&self, _message: &str) {}

    /// How a source was understood, where the user may expect otherwise.
    fn note(&self, _message: &str) {}
}

impl Observer for () {}

/// The project and the cache of one command. The cache is not touched until it is needed.
pub struct Workspace {
    pub(crate) options: Options,
    pub(crate) observer: Arc<dyn Observer>,
    /// The release of the cluster, once that has been read.
    pub(crate) cluster_version: OnceLock<KubernetesVersion>,
    pub(crate) cluster_flags: OnceLock<kubemodel_catalog::ServerFlags>,
    project: Option<Arc<Project>>,
    /// The project after its lock file had to be completed.
    completed: OnceLock<Arc<Project>>,
    store: OnceLock<Arc<Store>>,
}

impl Workspace {
    /// Finds and reads the project, if there is one.
    pub fn open(options: Options, observer: impl Observer + 'static) -> Result<Self, Error> {
        let file = match &options.project {
            ProjectChoice::Nearest => Project::find(),
            ProjectChoice::File(file) => Some(file.clone()),
            ProjectChoice::None => None,
        };
        let project = file.map(|file| Project::open(&file)).transpose()?;
        Ok(Self {
            options,
            observer: Arc::new(observer),
            cluster_version: OnceLock::new(),
            cluster_flags: OnceLock::new(),
            project: project.map(Arc::new),
            completed: OnceLock::new(),
            store: OnceLock::new(),
        })
    }

    /// The project that applies.
    pub fn project(&self) -> Option<&Project> {
        self.shared_project().map(Arc::as_ref)
    }

    pub(crate) fn shared_project(&self) -> Option<&Arc<Project>> {
        self.completed.get().or(self.project.as_ref())
    }

    /// The release of Kubernetes: the option's, the cluster's once that has been read, the
    /// project's, or the default.
    pub fn version(&self) -> KubernetesVersion {
        (self.options.kubernetes_version)
            .or(self.cluster_version.get().copied())
            .or_else(|| self.project()?.manifest().kubernetes_version)
            .unwrap_or_default()
    }

    /// Pins the project's sources that its lock file lacks, and saves the lock file.
    pub fn complete_lock(&self) -> Result<(), Error> {
        let Some(project) = self.project() else {
            return Ok(());
        };
        if project.unlocked()?.is_empty() {
            return Ok(());
        }
        // Both branches read the files again: another process may have been between the two.
        let (file, store) = (project.file(), self.store()?);
        let project = if self.options.locked {
            Editor::read_between_edits(file, store)?
        } else {
            let mut editor = Editor::open(file, store)?;
            editor.pin_unlocked(store)?;
            editor.save()?
        };
        let unlocked = project.unlocked()?;
        if !unlocked.is_empty() {
            return Err(Error::Locked(unlocked));
        }
        self.completed.get_or_init(|| project.into());
        Ok(())
    }

    /// Adds a package to the project, or to a new one in the current folder. It downloads no other source.
    pub fn add_package(&self, name: &str) -> Result<(), Error> {
        let store = self.store()?;
        let mut editor = Editor::open(
            self.project().map_or(Project::FILE.as_ref(), Project::file),
            store,
        )?;
        let source = Source::Remote(Remote::Package(name.parse()?));
        let name = editor.name_for(&source);
        editor.set_source(&name, source)?;
        editor.pin(&[name], store)?;
        Ok(editor.save().map(drop)?)
    }

    /// The store, if a source has needed it.
    pub(crate) fn store_in_use(&self) -> Option<&Arc<Store>> {
        self.store.get()
    }

    /// The cache and the downloads that the environment describes.
    pub fn store(&self) -> Result<&Arc<Store>, Error> {
        if let Some(store) = self.store.get() {
            return Ok(store);
        }
        let observer = Arc::clone(&self.observer);
        let store = Store::new(Settings {
            offline: self.options.offline,
            ..Settings::from_env()?
        });
        let store = store.on_progress(move |progress| observer.progress(progress));
        Ok(self.store.get_or_init(|| store.into()))
    }
}
