//! Internal to kubemodel: a set of objects to findings.
//!
//! Every front gets its verdict here. The crate opens no file and starts no thread, so it also
//! builds for WebAssembly.
//!
//! A [`Judge`] takes one object at a time, with a [`Treatment`] for its type and its
//! [`Neighbours`] in the set, and asks `kubemodel-validate` for the issues. There are two ways in:
//!
//! - [`check_values`] takes trees that a program built, and gives their issues.
//! - [`Judge::manifest`] takes a [`Manifest`], which has text. It also allows for values that are
//!   filled in later, places each issue as a [`Finding`], hides the values of Secrets and applies
//!   [`Ignores`]. The result is a [`Resource`], which reports write.

mod cluster;
mod finding;
mod identity;
mod ignores;
mod input_issues;
mod judge;
mod manifest;
mod neighbours;
mod placeholders;
mod resource;
mod secrets;
mod summary;
mod tool_configuration;
mod treatment;

pub use cluster::Cluster;
pub use finding::{Excerpt, Finding, Place, RelatedPlace, Suggestion};
pub use identity::{Identity, TypeMeta, fingerprint};
pub use ignores::{FileFilter, Ignore, Ignores, is_ignored_by_comment};
pub use judge::{History, Judge, Old, Settings, Subject, Value, check_values, check_values_with};
pub use manifest::{File, Manifest};
pub use neighbours::{Neighbour, Neighbours, ObjectSet};
pub use resource::{Resource, Status};
pub use secrets::may_hold_a_secret;
pub use summary::Summary;
pub use treatment::{Failure, Treatment, Treatments};
