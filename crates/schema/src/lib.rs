//! Internal to kubemodel: the schema model, its readers and the built-in kinds.

pub mod builtin;
pub mod bundled;
pub mod compact;
pub mod diff;
mod error;
mod kind;
pub mod limits;
mod missing;
mod model;
mod read;
mod registry;
mod rule;
mod type_name;
mod version;
mod write;

pub use error::{Fault, SchemaError};
pub use kind::{Kind, Provenance, ScalePaths, SchemaSet, Scope, split_api_version};
pub use missing::{Missing, WhenIgnored, nearest};
pub use model::{
    Additional, Bound, Constraints, ListType, Property, Scalar, Schema, SchemaRef, Type,
};
pub use read::{is_crd, kinds_of_crd, read_json_schema};
pub use registry::{KindNames, LazyKind, Registry};
pub use rule::{Pattern, Rule};
pub use version::{KubernetesVersion, VersionError, VersionRange};
