//! The server on loopback that stands for GitHub.

pub use kubemodel_testbed::http::{Reply, Server as Mirror};
