//! Not public API: all that generated code needs, in its first edition.
//!
//! Generated code is checked in, and must compile against every later release. So the macros must
//! go on accepting what they accept now, and the schemas that they embed must stay readable. What
//! they expand to is free to change. They must never gain an impl or a method, which could collide
//! with the user's own: those are in `__v2`.

mod any_object;
mod macros;
mod metadata;
pub mod presence;
mod setters;
mod structs;
pub(crate) mod subject;
mod wire;

pub use {k8s_openapi, serde};

pub use crate::decode::Input;
pub use crate::{
    __v1_any_object as any_object, __v1_models as models,
    __v1_needs_kubernetes as needs_kubernetes, __v1_object as object, __v1_setter as setter,
    __v1_values as values,
};
pub use any_object::{Decoder, decode_any, deserialize_any};
pub use k8s_openapi::{
    ClusterResourceScope as Cluster, NamespaceResourceScope as Namespaced,
    SubResourceScope as Subresource,
};
pub use setters::{FromInput, list, map};
pub use structs::{Fields, Found, Writer, deserialize, serialize};
pub use subject::{Schemas, Subject};
pub use wire::Wire;

/// The Kubernetes release that k8s-openapi was built for.
pub const MINOR: u16 = crate::k8s::MINOR;
