//! The controller's own CRD, which kube derives.

#![allow(missing_docs, reason = "kube's derive documents only the spec")]

use kube::CustomResource;
use kubemodel::k8s::meta::v1::Condition;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::certs_example_com::v1::certificate::prefixed::CertificateIssuerRef;

/// A web server with a certificate.
#[derive(CustomResource, JsonSchema, Serialize, Deserialize, Clone, Debug)]
#[kube(group = "example.com", version = "v1", kind = "Site", namespaced)]
#[kube(status = "SiteStatus", crates(k8s_openapi = "kubemodel::k8s_openapi"))]
pub struct SiteSpec {
    /// The name that it is served under.
    #[schemars(extend("x-kubernetes-validations" = [{"rule": "self == oldSelf", "message": "cannot change"}]))]
    pub host: String,
    /// The server's image.
    pub image: String,
    /// How many servers run. Leave it out if an autoscaler decides.
    pub replicas: Option<i32>,
    /// Who signs its certificate.
    pub issuer: CertificateIssuerRef,
}

/// What the controller last did.
#[derive(JsonSchema, Serialize, Deserialize, Clone, Debug, Default)]
pub struct SiteStatus {
    /// `Applied` says whether the Deployment and the Certificate match the spec.
    #[serde(default)]
    #[schemars(schema_with = "kubemodel::conditions::schema")]
    pub conditions: Vec<Condition>,
}
