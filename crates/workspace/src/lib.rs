//! Internal to kubemodel: a folder's project, its files, and which schema wins.

pub mod explain;
pub mod manifests;
