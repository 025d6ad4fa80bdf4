//! Schemas from wherever a command may take them: packages, addresses, the project, a cluster,
//! and what [`sources`] reads. Nothing is set up until it is needed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use kubemodel_catalog::{
    Cluster, Error, Freshness, Package, Project, Remote, Resolved, Source, Store, Url,
};
use kubemodel_schema::{KubernetesVersion, SchemaSet, nearest};

use crate::downloads::Downloads;
use crate::{output, sources};

/// The flags that say which project applies, and whether to connect.
#[derive(clap::Args, Debug, Default)]
pub struct Surroundings {
    /// The project file [default: kubemodel.toml, here or in the nearest folder above]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// Pay no heed to any kubemodel.toml
    #[arg(long, conflicts_with = "project")]
    no_project: bool,
    /// Fail if kubemodel.lock lacks a source, in place of pinning it
    #[arg(long)]
    locked: bool,
    #[command(flatten)]
    downloads: Downloads,
}

/// The flags that bring in schemas from elsewhere.
#[derive(clap::Args, Debug, Default)]
pub struct Extras {
    /// Use a package of the catalog (see `kubemodel packages`), downloading it if need be
    #[arg(long = "package", value_name = "NAME[@REF]", value_delimiter = ',')]
    pub packages: Vec<String>,
    /// Use the schemas and the version of the cluster in your kubeconfig, which is only read
    #[arg(long)]
    cluster: bool,
    /// The kubeconfig context of that cluster [default: the current one]
    #[arg(long, value_name = "NAME", requires = "cluster")]
    context: Option<String>,
}

/// Reads schemas for one command.
pub struct Loader {
    project: Option<Project>,
    locked: bool,
    downloads: Downloads,
    store: OnceLock<Store>,
    /// The version that a flag or the cluster gave.
    version: Option<KubernetesVersion>,
}

impl Surroundings {
    /// Reads the project, if there is one. `version` is that of `--kubernetes-version`.
    pub fn loader(&self, version: Option<KubernetesVersion>) -> Result<Loader> {
        let found = || (!self.no_project).then(Project::find).flatten();
        let project = self
            .project
            .clone()
            .or_else(found)
            .map(|file| Project::open(&file));
        Ok(Loader {
            project: project.transpose()?,
            locked: self.locked,
            downloads: self.downloads,
            store: OnceLock::new(),
            version,
        })
    }
}

impl Extras {
    /// Whether none of the flags was given.
    pub fn is_empty(&self) -> bool {
        self.packages.is_empty() && !self.cluster
    }
}

impl Loader {
    /// The project that applies.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref()
    }

    /// The release of Kubernetes: the flag's, the cluster's once read, the project's, or the default.
    pub fn version(&self) -> KubernetesVersion {
        let project = || self.project()?.manifest().kubernetes_version;
        self.version.or_else(project).unwrap_or_default()
    }

    /// Reads a SOURCE argument. A bare name that is both a family and a package is the family.
    pub fn read(&self, source: &str) -> Result<SchemaSet> {
        let name = source.split('@').next().unwrap_or_default();
        let is_local = source == "-"
            || Source::bundled(source).is_ok()
            || nearest(name, [Source::BUILT_IN]).is_some();
        match if is_local { None } else { remote_of(source)? } {
            Some(remote) => self.read_remotes(&[remote]),
            None => sources::read(source, self.version()),
        }
    }

    /// Reads the cluster, the packages and then `named`, each winning over those before it.
    pub fn read_given(&mut self, extras: &Extras, named: &[String]) -> Result<SchemaSet> {
        let mut set = SchemaSet::default();
        if extras.cluster {
            ensure!(
                !self.downloads.offline,
                "--cluster needs a connection, which --offline forbids"
            );
            let cluster = Cluster::read(extras.context.as_deref())?;
            cluster
                .warnings
                .iter()
                .for_each(|warning| output::warn(warning));
            self.version.get_or_insert(cluster.version);
            set = cluster.schemas;
        }
        set.extend(self.read_packages(&extras.packages)?);
        for source in named {
            set.extend(self.read(source)?);
        }
        Ok(set)
    }

    /// The project's schemas, unless a cluster takes its place, and over them those given.
    pub fn read_with_project(&mut self, extras: &Extras, named: &[String]) -> Result<SchemaSet> {
        let mut set = SchemaSet::default();
        if !extras.cluster {
            self.complete_lock()?;
            // A registry has the built-in kinds already.
            let built_in = Source::Bundled(Source::BUILT_IN.to_owned());
            set = self.read_project(|_, source| *source != built_in)?;
        }
        set.extend(self.read_given(extras, named)?);
        Ok(set)
    }

    /// Reads packages given as `NAME` or `NAME@REF`.
    pub fn read_packages(&self, packages: &[impl AsRef<str>]) -> Result<SchemaSet> {
        let remotes = packages
            .iter()
            .map(|text| text.as_ref().parse().map(Remote::Package));
        self.read_remotes(&remotes.collect::<Result<Vec<_>, _>>()?)
    }

    /// Pins the project's sources that its lock file lacks, and saves that.
    pub fn complete_lock(&mut self) -> Result<()> {
        if let Some(project) = self.project().filter(|it| !it.unlocked().is_empty()) {
            ensure!(
                !self.locked,
                "the lock file is out of date for {}, and --locked forbids changing it",
                project.unlocked().join(", ")
            );
            let mut project = Project::edit(project.file(), self.store()?)?;
            project.pin(&project.unlocked(), self.store()?)?;
            project.save()?;
            self.project = Some(Project::open(project.file())?);
        }
        Ok(())
    }

    /// Reads the project's sources that are `wanted`. The lock must be complete.
    pub fn read_project(&self, wanted: impl Fn(&str, &Source) -> bool) -> Result<SchemaSet> {
        match self.project() {
            Some(project) => {
                read_sources(project, wanted, |pinned| self.load(pinned), self.version())
            }
            None => Ok(SchemaSet::default()),
        }
    }

    fn read_remotes(&self, remotes: &[Remote]) -> Result<SchemaSet> {
        let resolved = remotes.iter().map(|remote| self.resolve(remote));
        let resolved = resolved.collect::<Result<Vec<_>>>()?;
        let mut set = SchemaSet::default();
        self.load(&resolved.iter().collect::<Vec<_>>())?
            .into_iter()
            .for_each(|it| set.extend(it));
        Ok(set)
    }

    /// Within a project, a source that it has means what it has pinned.
    fn resolve(&self, remote: &Remote) -> Result<Resolved> {
        let means = |pinned: &&Resolved| match (remote, pinned) {
            (Remote::Package(asked), Resolved::Package(known, _)) if asked.git_ref.is_none() => {
                asked.name == known.name
            }
            _ => pinned.remote() == *remote,
        };
        let pinned = self.project().and_then(|project| {
            let sources = project.manifest().sources.iter();
            sources
                .filter_map(|(name, _)| project.pinned(name))
                .rfind(means)
        });
        match pinned {
            Some(pinned) => Ok(pinned.clone()),
            None => Ok(self.store()?.resolve(remote, Freshness::Usual)?),
        }
    }

    fn load(&self, resolved: &[&Resolved]) -> Result<Vec<SchemaSet>> {
        if resolved.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.store()?.load(resolved)?)
    }

    fn store(&self) -> Result<&Store> {
        if let Some(store) = self.store.get() {
            return Ok(store);
        }
        let store = self.downloads.store()?;
        Ok(self.store.get_or_init(|| store))
    }
}

/// Reads the `wanted` sources of `project` in order. `load` gets all the remote ones at once.
pub fn read_sources(
    project: &Project,
    wanted: impl Fn(&str, &Source) -> bool,
    load: impl FnOnce(&[&Resolved]) -> Result<Vec<SchemaSet>>,
    version: KubernetesVersion,
) -> Result<SchemaSet> {
    let all = project.manifest().sources.iter();
    let chosen: Vec<_> = all.filter(|(name, source)| wanted(name, source)).collect();
    let pinned: Vec<_> = chosen
        .iter()
        .filter_map(|(name, _)| project.pinned(name))
        .collect();
    let mut loaded = load(&pinned)?.into_iter();
    let mut set = SchemaSet::default();
    for (name, source) in chosen {
        let read = match source {
            Source::Remote(_) => project
                .pinned(name)
                .and_then(|_| loaded.next())
                .context("the lock file lacks it"),
            Source::Path(path) => SchemaSet::read_path(&project.locate(path)).map_err(Into::into),
            Source::Bundled(family) => sources::read(family, version),
        };
        set.extend(
            read.with_context(|| format!("source {name:?} of {}", project.file().display()))?,
        );
    }
    Ok(set)
}

/// The package or the address that `text` names; nothing if it is a path. A package's name wins
/// over a file of that name, which `./NAME` still reaches.
pub fn remote_of(text: &str) -> Result<Option<Remote>> {
    if Url::has_scheme(text) {
        return Ok(Some(Remote::Url(text.parse()?)));
    }
    let name = text.split('@').next().unwrap_or_default();
    let is_package = Package::names().any(|known| known == name);
    if !is_package && (name.contains(['/', '\\', '.']) || Path::new(text).exists()) {
        return Ok(None);
    }
    match text.parse() {
        Ok(request) => Ok(Some(Remote::Package(request))),
        Err(error @ Error::UnknownPackage { .. }) => {
            Err(error).with_context(|| format!("{text} is no file or folder"))
        }
        Err(error) => Err(error.into()),
    }
}
