//! k8s-openapi's types under short paths, such as `k8s::apps::v1::Deployment`.
//!
//! Its kinds are [`Model`](crate::Model)s, validated as by the Kubernetes release of the version
//! feature. With the feature `setters`, the [`prelude`](crate::prelude) gives its types setters.
//! [`newest`] has the fields that the version feature lacks, and `partial` the types for patches.

#[macro_use]
mod impls;
#[macro_use]
mod forms;
#[macro_use]
mod form_table;
pub(crate) mod table;

#[doc(no_inline)]
pub use k8s_openapi::{
    api::*,
    apiextensions_apiserver::pkg::apis::apiextensions,
    apimachinery::pkg::{api::resource::Quantity, apis::meta},
    kube_aggregator::pkg::apis::apiregistration,
};

/// The stable types with every field of the newest release, whatever the version feature.
///
/// A type is k8s-openapi's own where that has all the fields. Otherwise it is a struct with the same
/// names and setters, into which k8s-openapi's converts.
pub mod newest {
    built_in_types!(newest);
}

/// The stable types with every field optional, for a patch that holds only what was set.
///
/// They have the fields of the newest release. k8s-openapi's type of the same name converts into
/// each, with all that it holds.
///
/// ```
/// use kubemodel::k8s::partial::apps::v1::{Deployment, DeploymentSpec};
/// use kubemodel::prelude::*;
///
/// let patch = Deployment::named("web").spec(DeploymentSpec::default().replicas(3));
/// assert_eq!(kubemodel::json!(patch)["spec"], kubemodel::json!({"replicas": 3}));
/// ```
#[cfg(feature = "partial")]
pub mod partial {
    built_in_types!(partial);
}

/// Declares a module for each release, through which generated code names a type that needs it.
macro_rules! releases {
    ($($module:ident $release:literal),*) => {$(
        #[doc = concat!("The stable types with at least the fields of Kubernetes ", $release, ": k8s-openapi's")]
        /// under that version feature or a later one, and else those of [`newest`].
        pub mod $module {
            #[cfg(not(since = $release))]
            #[doc(no_inline)]
            pub use super::newest::*;
            #[cfg(since = $release)]
            #[doc(no_inline)]
            pub use super::{apiextensions, apiregistration, meta};
            #[cfg(since = $release)]
            #[doc(no_inline)]
            pub use k8s_openapi::api::*;
        }
    )*};
}

releases!(v1_34 "1.34", v1_35 "1.35", v1_36 "1.36", v1_37 "1.37");

/// The number after `1.` in the Kubernetes release that k8s-openapi was built for.
pub(crate) const MINOR: u16 = match u16::from_str_radix(env!("KUBERNETES_MINOR"), 10) {
    Ok(minor) => minor,
    Err(_) => panic!("the build script gives a number"),
};
