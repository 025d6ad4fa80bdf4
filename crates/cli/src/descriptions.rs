//! Prose about the built-in types, which the table lacks and k8s-openapi has.

use std::sync::LazyLock;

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

/// By full id: the stable kinds, and all that they contain.
static DEFINITIONS: LazyLock<Map<String, Value>> = LazyLock::new(|| {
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
});

/// Prose about the built-in definition with the full id `id`, or about one of its fields.
pub fn built_in(id: &str, field: Option<&str>) -> Option<&'static str> {
    let definition = DEFINITIONS
        .get(id)
        .or_else(|| DEFINITIONS.get(&stable_id(id)?))?;
    let described = field.map_or(definition, |field| &definition["properties"][field]);
    described["description"].as_str()
}

/// An alpha or beta type is described as the stable type that it became.
fn stable_id(id: &str) -> Option<String> {
    let (package, name) = id.rsplit_once('.')?;
    Some(format!("{}.v1.{name}", package.rsplit_once('.')?.0))
}
