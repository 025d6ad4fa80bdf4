//! The flags that choose a project and sources of schemas, as options for a [`Workspace`].

use std::path::PathBuf;

use anyhow::Result;
use kubemodel_schema::KubernetesVersion;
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
