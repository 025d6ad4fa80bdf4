//! Internal to kubemodel: files and folders to a report.
//!
//! The input is read twice, so that memory does not grow with it. A [`Survey`] reads every file,
//! sets its text aside, and learns what a document may need from a later one: CRDs, patches, the
//! objects that others refer to. [`Survey::check`] then judges the documents and hands over each
//! [`Resource`] in the order of the input, for a [`report`] to write.

mod error;
mod identity;
mod input;
mod judge;
mod manifest;
mod ordered;
pub mod report;
mod resource;
mod secrets;
mod spool;
mod survey;
mod triage;

pub use error::Error;
pub use identity::TypeMeta;
pub use input::{Selection, has_extension};
pub use judge::{Settings, Treatment};
pub use manifest::{Manifest, read_manifests};
pub use resource::{Excerpt, Finding, Resource, Status, Summary};
pub use survey::{OldObjects, Survey};
