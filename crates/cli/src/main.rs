//! Generates typed Kubernetes models and validates manifests offline.
fn main() {}
