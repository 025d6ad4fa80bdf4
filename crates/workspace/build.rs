//! Takes the descriptions of the built-in types out of k8s-openapi.
//!
//! The code that holds them there is large, and is kept out of the program this way.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use k8s_openapi::api::*;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration;
use schemars::SchemaGenerator;
use serde_json::{Map, Value};

macro_rules! definitions_of {
    ($($group:ident::$version:ident::{$($kind:ident),*}),* $(,)?) => {{
        let mut generator = SchemaGenerator::default();
        $($(generator.subschema_for::<$group::$version::$kind>();)*)*
        generator.take_definitions(false)
    }};
}

fn main() -> Result<(), Box<dyn Error>> {
    let definitions = definitions();
    let descriptions: BTreeMap<_, _> = definitions
        .iter()
        .map(|(id, it)| (id, descriptions_of(it)))
        .collect();
    let file = Path::new(&env::var("OUT_DIR")?).join("descriptions.json");
    println!("cargo::rerun-if-changed=build.rs");
    Ok(fs::write(file, serde_json::to_string(&descriptions)?)?)
}

/// By field, with the empty name for the definition itself.
fn descriptions_of(definition: &Value) -> BTreeMap<&str, &str> {
    let fields = definition["properties"].as_object().into_iter().flatten();
    let described = fields.map(|(name, field)| (name.as_str(), field));
    described
        .chain([("", definition)])
        .filter_map(|(name, schema)| Some((name, schema["description"].as_str()?)))
        .collect()
}

/// By full id: the stable kinds, and all that they contain.
fn definitions() -> Map<String, Value> {
    definitions_of![
        admissionregistration::v1::{MutatingAdmissionPolicy, MutatingAdmissionPolicyBinding, MutatingWebhookConfiguration},
        admissionregistration::v1::{ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding, ValidatingWebhookConfiguration},
        apiextensions::v1::{CustomResourceDefinition},
        apiregistration::v1::{APIService},
        apps::v1::{ControllerRevision, DaemonSet, Deployment, ReplicaSet, StatefulSet},
        authentication::v1::{SelfSubjectReview, TokenRequest, TokenReview},
        authorization::v1::{LocalSubjectAccessReview, SelfSubjectAccessReview},
        authorization::v1::{SelfSubjectRulesReview, SubjectAccessReview},
        autoscaling::v1::{HorizontalPodAutoscaler, Scale},
        autoscaling::v2::{HorizontalPodAutoscaler},
        batch::v1::{CronJob, Job},
        certificates::v1::{CertificateSigningRequest, ClusterTrustBundle, PodCertificateRequest},
        coordination::v1::{Lease},
        core::v1::{Binding, ComponentStatus, ConfigMap, Endpoints, Event, LimitRange, Namespace},
        core::v1::{Node, PersistentVolume, PersistentVolumeClaim, Pod, PodTemplate},
        core::v1::{ReplicationController, ResourceQuota, Secret, Service, ServiceAccount},
        discovery::v1::{EndpointSlice},
        events::v1::{Event},
        flowcontrol::v1::{FlowSchema, PriorityLevelConfiguration},
        networking::v1::{IPAddress, Ingress, IngressClass, NetworkPolicy, ServiceCIDR},
        node::v1::{RuntimeClass},
        policy::v1::{Eviction, PodDisruptionBudget},
        rbac::v1::{ClusterRole, ClusterRoleBinding, Role, RoleBinding},
        resource::v1::{DeviceClass, DeviceTaintRule, ResourceClaim, ResourceClaimTemplate, ResourceSlice},
        scheduling::v1::{PriorityClass},
        storage::v1::{CSIDriver, CSINode, CSIStorageCapacity, StorageClass},
        storage::v1::{VolumeAttachment, VolumeAttributesClass},
        storagemigration::v1::{StorageVersionMigration},
    ]
}
