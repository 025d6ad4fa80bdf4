//! `kubemodel explain`.

mod page;

use std::process::ExitCode;

use kubemodel_schema::KubernetesVersion;
use kubemodel_workspace::SchemaOptions;
use kubemodel_workspace::explain::Topic;

use crate::loader::{ProjectFlags, SourceFlags};
use crate::output;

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
    /// A file, folder or address of CRDs or OpenAPI documents, or - for standard input
    #[arg(long, value_name = "PATH", help_heading = "Schemas")]
    crd: Vec<String>,
    /// The Kubernetes release to answer for [default: the cluster's, the project's, or 1.34]
    #[arg(long, value_name = "X.Y", help_heading = "Schemas")]
    kubernetes_version: Option<KubernetesVersion>,
    #[command(flatten, next_help_heading = "Schemas")]
    source_flags: SourceFlags,
    /// Download the package that has the kind, if no other schema describes it
    #[arg(long, help_heading = "Schemas")]
    fetch: bool,
    #[command(flatten, next_help_heading = "Schemas")]
    project_flags: ProjectFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let workspace = self.project_flags.open(self.kubernetes_version)?;
        let options = SchemaOptions {
            sources: self.crd,
            fetch: self.fetch,
            descriptions: true,
            ..self.source_flags.options()
        };
        let (name, api_version) = (Topic::kind_in(&self.path), self.api_version.as_deref());
        let registry = workspace.load(&options)?.for_name(name, api_version)?;
        let topic = Topic::find(&registry, &self.path, api_version)?;
        let page = output::printable(&page::render(&topic, self.recursive));
        output::print(|out| out.write_all(page.as_bytes()))?;
        Ok(ExitCode::SUCCESS)
    }
}
