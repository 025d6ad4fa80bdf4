//! Not public API: what the second edition of generated code has beyond [`__v1`](crate::__v1).
//!
//! The same promise holds. The generator names each method, so a macro here never adds one to code
//! that was generated earlier.

mod kube;
mod methods;
#[cfg(any(feature = "schemars", feature = "kube"))]
mod structural;
mod traits;

#[cfg(feature = "kube")]
pub use kube_core;
#[cfg(feature = "schemars")]
pub use schemars;

pub use crate::{
    __v2_argument as argument, __v2_custom_resource as custom_resource, __v2_hash as hash,
    __v2_json_schema as json_schema, __v2_method as method, __v2_methods as methods,
    __v2_values as values,
};
#[cfg(feature = "kube")]
pub use kube::crd;
pub use methods::{append, insert};
pub use traits::{hash_of, unlisted};
#[cfg(feature = "schemars")]
pub use traits::{schema_of, schema_of_values};
