//! Internal to kubemodel: the schema model, its readers and the built-in kinds.

mod kind;
mod model;
mod rule;
mod version;

pub use kind::{Kind, Provenance, ScalePaths, SchemaSet, Scope};
pub use model::{
    Additional, Bound, Constraints, ListType, Property, Scalar, Schema, SchemaRef, Type,
};
pub use rule::{Pattern, Rule};
pub use version::{KubernetesVersion, VersionError, VersionRange};
