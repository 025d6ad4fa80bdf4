//! Internal to kubemodel: the API server's verdict on one object.
//!
//! [`validate`] takes an object's tree and its kind, and returns [`Issue`]s. It does no input or
//! output. `pipeline` sends the tree through the server's steps, in the server's order:
//!
//! 1. `decode` reports and drops what does not fit the schema.
//! 2. `builtin` or `custom` fills in defaults, and drops the fields of disabled feature gates.
//! 3. `meta` checks the metadata. Then `builtin` runs the server's rules for a built-in kind, or
//!    `custom` checks a custom resource against its schema and CEL rules.
//! 4. `controller` adds what the controller of a bundled family would say of the stored object.
//!
//! If the object is applied, `apply` first merges it into the stored one.
//!
//! [`check_against_neighbours`] runs the controllers' rules that need other objects. A [`Cluster`]
//! adds admission, and the checks of references.
//!
//! Every check is written in the vocabulary of `field`, and reports under a [`Rule`] from `rules`.
//! Each file of checks names the upstream functions that it matches, as of Kubernetes 1.34.

mod apply;
mod builtin;
mod cluster;
mod controller;
mod custom;
mod decode;
mod features;
mod field;
mod fix;
mod issue;
mod messages;
mod meta;
mod openshift;
mod options;
mod parts;
mod pipeline;
mod request;
mod rules;

pub use apply::is_recreated;
pub use cluster::{Cluster, Member, Membership, ObjectId, PodSecurityLevel};
pub use controller::{Neighbour, ObjectKey, check_against_neighbours, has_references};
pub use fix::Fix;
pub use issue::{Issue, Origin, Reason, Related, Severity};
pub use kubemodel_document::{Path, Step};
pub use options::{Apply, Options};
pub use parts::BuiltInPart;
pub use pipeline::{apply_defaults, apply_part_defaults, validate, validate_part};
pub use rules::Rule;
