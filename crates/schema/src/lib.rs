//! Internal to kubemodel: the schema model, its readers and the built-in kinds.
//!
//! CRDs, OpenAPI documents and JSON Schemas are read into a [`SchemaSet`] of [`Kind`]s, each with a
//! [`Schema`]. The [`builtin`] table and the [`bundled`] models give the same types. A [`Registry`]
//! finds the kind for an object among them all. [`compact`] writes a schema for generated code to
//! embed, and [`diff`] compares two sets. [`limits`] says how large a schema may be.

pub mod builtin;
pub mod bundled;
pub mod compact;
pub mod diff;
mod error;
mod flags;
mod kind;
pub mod limits;
mod missing;
mod model;
mod read;
mod reference;
mod registry;
mod rule;
mod type_name;
mod version;
mod walk;
mod write;

pub use error::{NodeError, SchemaError};
pub use flags::{FeatureGates, FlagError, RuntimeConfig};
pub use kind::{Kind, Provenance, ScalePaths, SchemaSet, Scope, split_api_version};
pub use missing::{Missing, WhenIgnored, nearest};
pub use model::{Additional, Bound, Constraints, ListType, Property, Scalar, Schema, Type};
pub use read::{
    defines_kinds, drop_descriptions, is_crd, kinds_defined_by, kinds_of_crd, read_json_schema,
};
pub use reference::SchemaRef;
pub use registry::{KindNames, LazyKind, Registry};
pub use rule::{Pattern, Rule};
pub use version::{KubernetesVersion, VersionError, VersionRange};
pub use walk::Revisits;
