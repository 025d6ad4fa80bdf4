//! Internal to kubemodel: the API server's verdict on one object.

mod builtin;
mod controller;
mod custom;
mod decode;
mod dotted;
mod field;
mod issue;
mod meta;
mod options;
mod pipeline;
mod rules;
mod words;

pub use controller::{Neighbours, ObjectKey, check_references, has_references};
pub use issue::{Fix, Issue, Origin, Reason, Related, Severity};
pub use kubemodel_document::{Path, Step};
pub use options::Options;
pub use pipeline::{apply_defaults, apply_part_defaults, validate, validate_part};
pub use rules::Rule;
