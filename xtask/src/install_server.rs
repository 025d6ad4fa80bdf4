//! `cargo xtask install-server`.

use kubemodel_testbed::{install_programs, server_versions};

/// Install kube-apiserver, etcd and kubectl from conda-forge, for the tests that need a server
#[derive(clap::Args)]
pub struct Args {
    /// The releases, such as 1.34.3
    #[arg(default_values_t = server_versions())]
    versions: Vec<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.versions
            .iter()
            .for_each(|version| install_programs(version));
        Ok(())
    }
}
