//! A real kube-apiserver on loopback, for kubemodel's tests.
//!
//! [`install_programs`] puts the programs of a release in the user's cache. [`ApiServer`] starts them
//! in a temporary folder, sends them requests, and stops them when it is dropped.
//!
//! [`http::Server`] stands for any other host.
//!
//! Everything here panics when it cannot do its job, so that a test fails rather than skips.

mod client;
pub mod http;
mod programs;
mod server;

use std::path::PathBuf;

pub use client::Reply;
pub use programs::{install_programs, program_path, server_version, server_versions};
pub use server::{ApiServer, Running, poll};

/// The folder of public CRDs, manifests and recorded verdicts that `KUBEMODEL_CORPUS` names.
pub fn corpus() -> PathBuf {
    let folder = std::env::var_os("KUBEMODEL_CORPUS").map(PathBuf::from);
    let found = folder.filter(|folder| folder.join("upstream").is_dir());
    found.expect("KUBEMODEL_CORPUS must name the corpus folder")
}
