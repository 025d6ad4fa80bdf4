//! `cargo xtask install-server`.

use kubemodel_testbed::{install_programs, server_version};

/// Install kube-apiserver, etcd and kubectl from conda-forge, for the tests that need a server
#[derive(clap::Args)]
pub struct Args {
    /// The release, such as 1.34.3
    #[arg(default_value_t = server_version())]
    version: String,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        install_programs(&self.version);
        Ok(())
    }
}
