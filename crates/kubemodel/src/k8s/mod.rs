//! k8s-openapi's types under short paths, such as `k8s::apps::v1::Deployment`.
//!
//! Its kinds are [`Model`](crate::Model)s, validated as by the Kubernetes release of the version
//! feature. With the feature `setters`, the [`prelude`](crate::prelude) gives its types setters.

#[macro_use]
mod impls;
pub(crate) mod table;

#[doc(no_inline)]
pub use k8s_openapi::{
    api::*,
    apiextensions_apiserver::pkg::apis::apiextensions,
    apimachinery::pkg::{api::resource::Quantity, apis::meta},
    kube_aggregator::pkg::apis::apiregistration,
};

/// The number after `1.` in the Kubernetes release that k8s-openapi was built for.
pub(crate) const MINOR: u16 = match u16::from_str_radix(env!("KUBERNETES_MINOR"), 10) {
    Ok(minor) => minor,
    Err(_) => panic!("the build script gives a number"),
};
