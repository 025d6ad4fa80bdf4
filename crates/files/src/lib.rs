//! Internal to kubemodel: the one folder walk.
//!
//! A [`Walk`] turns the paths that a user named into [`Found`] files, in the order of their names.
//! The functions in [`skip`], and [`Kustomizations`], then say which of the files in a folder are
//! not manifests. [`read_schemas`] reads a folder of schemas this way, so it skips the same
//! files as a check of manifests does. [`read_schema_file`] also looks into a packed chart.

mod archive;
mod error;
mod kustomize;
mod oversized;
mod schemas;
pub mod skip;
mod walk;

pub use archive::read_schema_file;
pub use error::{Error, cause};
pub use kustomize::{KUSTOMIZATION_NAMES, Kustomizations, normalize};
pub use schemas::{read_compact_schemas, read_schemas};
pub use walk::{Files, Found, MANIFEST_EXTENSIONS, PathFilter, STDIN, Walk, has_extension};
