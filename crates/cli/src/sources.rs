//! The sources of schemas are in `kubemodel_workspace`.
