//! `kubemodel explain`.

mod page;
mod topic;

use std::process::ExitCode;

use kubemodel_schema::{KubernetesVersion, Registry};

use crate::{output, sources};

/// Describe a kind or one of its fields
#[derive(clap::Args)]
pub struct Args {
    /// A kind, plural or short name, and then fields: Rollout.spec.strategy, deploy.spec
    #[arg(value_name = "KIND[.FIELD]...")]
    path: String,
    /// The kind's apiVersion, or just its group; by default the most stable version
    #[arg(long, value_name = "GROUP[/VERSION]")]
    api_version: Option<String>,
    /// List the fields at every depth, without descriptions
    #[arg(long, short)]
    recursive: bool,
    /// A file or folder of CRDs or OpenAPI, or - for standard input
    #[arg(long, value_name = "PATH")]
    crd: Vec<String>,
    /// The release whose built-in kinds to describe
    #[arg(long, value_name = "X.Y", default_value_t)]
    kubernetes_version: KubernetesVersion,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let version = self.kubernetes_version;
        let mut registry = Registry::new(version);
        registry.add(sources::read_all(&self.crd, version)?);
        let topic = topic::find(&registry, &self.path, self.api_version.as_deref())?;
        let page = output::printable(&page::render(&topic, version, self.recursive));
        output::print(|out| out.write_all(page.as_bytes()))?;
        Ok(ExitCode::SUCCESS)
    }
}
