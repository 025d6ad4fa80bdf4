//! Internal to kubemodel: Kubernetes' string formats, read as the API server reads them.

pub mod regex;
