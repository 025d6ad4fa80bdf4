//! Maintenance commands for the kubemodel repository.
fn main() {}
