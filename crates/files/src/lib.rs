//! Internal to kubemodel: the one folder walk.
//!
//! A [`Walk`] turns the paths that a user named into [`Found`] files, in the order of their names.
//! The functions in [`skip`], and [`Kustomizations`], then say which of the files in a folder are
//! not manifests. Manifests and schemas are both read this way, so they skip the same files.

mod error;
mod kustomize;
mod oversized;
pub mod skip;
mod walk;

pub use error::{Error, cause};
pub use kustomize::Kustomizations;
pub use walk::{Files, Found, MANIFEST_EXTENSIONS, PathFilter, STDIN, Walk, has_extension};
