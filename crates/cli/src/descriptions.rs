//! Descriptions of the built-in types.

pub use kubemodel_workspace::descriptions::built_in;
