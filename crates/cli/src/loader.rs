//! The flags that choose a project and sources of schemas, as options for a [`Workspace`].

use std::path::PathBuf;

use anyhow::Result;
use kubemodel_catalog::{Project, Source};
use kubemodel_schema::{KubernetesVersion, SchemaSet};
use kubemodel_workspace::{Options, ProjectChoice, SchemaOptions, Workspace};

use crate::downloads::{Downloads, Terminal};

/// The flags that say which project applies, and whether to connect.
#[derive(clap::Args, Debug, Default)]
pub struct ProjectFlags {
    /// The project file [default: kubemodel.toml, here or in the nearest folder above]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// Ignore kubemodel.toml
    #[arg(long, conflicts_with = "project")]
    no_project: bool,
    /// Fail if kubemodel.lock lacks a source, instead of pinning it
    #[arg(long)]
    locked: bool,
    #[command(flatten)]
    downloads: Downloads,
}

/// The flags that add packages or a cluster as sources of schemas.
#[derive(clap::Args, Debug, Default)]
pub struct SourceFlags {
    /// Use a package of the catalog (see `kubemodel packages`), downloading it if necessary
    #[arg(long = "package", value_name = "NAME[@REF]", value_delimiter = ',')]
    pub packages: Vec<String>,
    /// Use the schemas and the version of the cluster in your kubeconfig, which is only read
    #[arg(long)]
    cluster: bool,
    /// The kubeconfig context of that cluster [default: the current one]
    #[arg(long, value_name = "NAME", requires = "cluster")]
    context: Option<String>,
}

impl ProjectFlags {
    /// Reads the project, if there is one. `version` is that of `--kubernetes-version`.
    pub fn open(&self, version: Option<KubernetesVersion>) -> Result<Workspace> {
        let project = match &self.project {
            Some(file) => ProjectChoice::File(file.clone()),
            None if self.no_project => ProjectChoice::None,
            None => ProjectChoice::Nearest,
        };
        let options = Options {
            project,
            locked: self.locked,
            offline: self.downloads.offline,
            kubernetes_version: version,
        };
        Ok(Workspace::open(options, Terminal::new())?)
    }
}

impl SourceFlags {
    /// Whether none of the flags was given.
    pub fn is_empty(&self) -> bool {
        self.packages.is_empty() && !self.cluster
    }

    /// The options that these flags set. A command adds those of its own flags.
    pub fn options(&self) -> SchemaOptions {
        SchemaOptions {
            cluster: self.cluster,
            context: self.context.clone(),
            packages: self.packages.clone(),
            ..SchemaOptions::default()
        }
    }
}

#[allow(unused_imports, reason = "the commands are moving to `Workspace`")]
pub use earlier::*;

#[allow(dead_code, reason = "the commands are moving to `Workspace`")]
mod earlier {
    use super::*;

    pub type Surroundings = ProjectFlags;
    pub type Extras = SourceFlags;
    pub struct Loader(Workspace);

    impl ProjectFlags {
        pub fn loader(&self, version: Option<KubernetesVersion>) -> Result<Loader> {
            self.open(version).map(Loader)
        }
    }

    impl Loader {
        pub fn project(&self) -> Option<&Project> {
            self.0.project()
        }

        pub fn version(&self) -> KubernetesVersion {
            self.0.version()
        }

        pub fn read(&self, source: &str) -> Result<SchemaSet> {
            Ok(self.0.read(source)?)
        }

        pub fn read_given(&mut self, extras: &Extras, named: &[String]) -> Result<SchemaSet> {
            Ok(self.0.read_given(&SchemaOptions {
                sources: named.into(),
                ..extras.options()
            })?)
        }

        pub fn read_with_project(
            &mut self,
            extras: &Extras,
            named: &[String],
        ) -> Result<SchemaSet> {
            let mut set = SchemaSet::default();
            if !extras.cluster {
                let built_in = Source::Bundled(Source::BUILT_IN.to_owned());
                set = self.read_project(|_, source| *source != built_in)?;
            }
            set.extend(self.read_given(extras, named)?);
            Ok(set)
        }

        pub fn read_packages(&self, packages: &[&str]) -> Result<SchemaSet> {
            Ok(self.0.read_given(&SchemaOptions {
                packages: packages.iter().map(ToString::to_string).collect(),
                ..SchemaOptions::default()
            })?)
        }

        pub fn read_project(&self, wanted: impl Fn(&str, &Source) -> bool) -> Result<SchemaSet> {
            let source = |name: &str| self.project()?.manifest().source(name);
            Ok(self
                .0
                .read_project(|name| source(name).is_some_and(|it| wanted(name, it)))?)
        }
    }
}
