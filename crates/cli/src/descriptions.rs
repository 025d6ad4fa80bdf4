//! Unused: the descriptions are in `kubemodel_workspace::descriptions`.
