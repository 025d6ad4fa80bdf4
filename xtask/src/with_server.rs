//! `cargo xtask with-server`.

use std::ffi::OsString;
use std::process::Command;

use kubemodel_testbed::ApiServer;

use crate::process::run;

/// Run a command beside an empty kube-apiserver on loopback
///
/// KUBECONFIG and KUBEMODEL_TEST_KUBECONFIG name its kubeconfig. Tests read only the second, so
/// that they never reach a real cluster.
#[derive(clap::Args)]
pub struct Args {
    /// The program to run
    program: OsString,
    /// Its arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let server = ApiServer::start();
        run(Command::new(self.program)
            .args(self.arguments)
            .env("KUBECONFIG", server.kubeconfig())
            .env("KUBEMODEL_TEST_KUBECONFIG", server.kubeconfig()))
    }
}
