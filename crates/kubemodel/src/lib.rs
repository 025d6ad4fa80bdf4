//! Typed Kubernetes models that validate themselves.
//!
//! [`Model`] reads, writes and validates k8s-openapi's kinds, the bundled families, and the types
//! that `kubemodel generate` makes from your own CRDs.
//!
//! ```
//! use kubemodel::Model;
//! use kubemodel::k8s::core::v1::ConfigMap;
//!
//! let yaml = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, dada: {a: b}}";
//! let error = ConfigMap::from_yaml(yaml).unwrap_err();
//! assert_eq!(error.path(), "dada");
//! ```
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `latest`, `earliest`, `v1_33` to `v1_37` | The Kubernetes release; a program picks one |
//! | `validate` (default) | `Model::validate`, `validate_update`, `apply_defaults` and `Validator` |
//! | `setters` | Chainable setters for k8s-openapi's types, in the [`prelude`] |
//! | `extra-setters` | `maybe_…` and `add_…` beside those setters |
//! | `partial` | `k8s::partial`: the built-in types with every field optional, for patches |
//! | `schemars` | `JsonSchema` for types of the second edition |
//! | `kube` | `CustomResourceExt`, `HasSpec` and `HasStatus` for kinds of the second edition |
//! | `argo-rollouts`, `autoscaler`, `gke` | The bundled families |
//! | `k8s-openapi-0-29` (default) | The release of k8s-openapi to build on |

// The bundled families are generated code, which names this crate.
extern crate self as kubemodel;

#[doc(hidden)]
#[path = "v1/mod.rs"]
pub mod __v1;
#[doc(hidden)]
#[path = "v2/mod.rs"]
pub mod __v2;
#[cfg(feature = "argo-rollouts")]
pub mod argo_rollouts;
#[cfg(feature = "autoscaler")]
pub mod autoscaler;
mod bundle;
pub mod conditions;
#[cfg(feature = "validate")]
pub mod crd;
mod decode;
mod error;
#[cfg(any(feature = "argo-rollouts", feature = "autoscaler", feature = "gke"))]
mod field_error;
#[cfg(feature = "gke")]
pub mod gke;
#[cfg(feature = "validate")]
mod issue;
pub mod k8s;
mod model;
mod object;
#[cfg(all(feature = "validate", any(feature = "argo-rollouts", feature = "gke")))]
mod references;
#[cfg(feature = "validate")]
mod schemas;
mod stream;
#[cfg(feature = "validate")]
mod validator;
mod values;
#[cfg(feature = "validate")]
mod verdict;

pub use bundle::Bundle;
pub use error::{Error, ErrorKind};
#[cfg(any(feature = "argo-rollouts", feature = "autoscaler", feature = "gke"))]
pub use field_error::FieldError;
#[cfg(feature = "validate")]
pub use issue::{Invalid, Issue, Origin, Reason, Severity};
pub use k8s_openapi::{self, jiff};
pub use model::Model;
pub use object::Object;
pub use serde_json::{Value, json};
pub use stream::{Untyped, read_stream, write_stream};
#[cfg(feature = "validate")]
pub use validator::{Apply, PodSecurity, Validator};
pub use values::{DateTime, GoDuration, IntOrString, ParsedQuantity, UnknownFields};

/// The traits whose methods models have.
pub mod prelude {
    #[cfg(feature = "setters")]
    pub use crate::k8s::table::setters::*;
    pub use crate::{Model, Object};
}
