//! `cargo xtask table`.

pub mod library;
mod newer_values;
mod server;
mod text;

use std::collections::BTreeSet;
use std::fs;

use kubemodel_schema::{KubernetesVersion, SchemaSet};

/// Rebuild the table of built-in kinds from real API servers, and from k8s-openapi after them
#[derive(clap::Args)]
pub struct Args {
    /// The servers to ask; they are installed if necessary
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "1.31.4,1.32.3,1.33.4,1.34.3"
    )]
    servers: Vec<String>,
}

/// What one release of Kubernetes has.
struct Release {
    version: KubernetesVersion,
    set: SchemaSet,
    /// The kinds that are not served unless asked for, as `apiVersion kind`.
    off_by_default: BTreeSet<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut releases = Vec::new();
        for version in &self.servers {
            eprintln!("asking kube-apiserver {version}");
            releases.push(server::release(version)?);
        }
        releases.sort_by_key(|release| release.version);
        let last = releases
            .last()
            .map_or(KubernetesVersion::OLDEST, |it| it.version);
        let sources = library::sources()?;
        for minor in last.minor() + 1..=KubernetesVersion::NEWEST.minor() {
            releases.push(library::release(&sources, KubernetesVersion::v1(minor))?);
        }
        let folder = crate::root().join("crates/schema/table");
        fs::write(folder.join("kinds.txt"), text::kinds(&releases))?;
        fs::write(folder.join("definitions.txt"), text::definitions(&releases))?;
        Ok(())
    }
}
