//! Where kinds differ in how the server treats their metadata.

use kubemodel_formats::names::{dns_label, dns_subdomain};
use kubemodel_schema::{Kind, KubernetesVersion};

use crate::field::Field;
use crate::rules::Warning;

/// Kinds, each with the first release that it is so in.
type Kinds = &'static [(&'static str, u16)];

/// The server overwrites the `generation` of these, and so never refuses it.
const WITH_GENERATION: Kinds = &[
    ("CronJob", 0),
    ("CustomResourceDefinition", 0),
    ("DaemonSet", 0),
    ("Deployment", 0),
    ("DeviceClass", 0),
    ("DeviceTaintRule", 0),
    ("EndpointSlice", 0),
    ("FlowSchema", 0),
    ("Ingress", 0),
    ("IngressClass", 0),
    ("Job", 0),
    ("MutatingAdmissionPolicy", 0),
    ("MutatingAdmissionPolicyBinding", 0),
    ("MutatingWebhookConfiguration", 0),
    ("NetworkPolicy", 0),
    ("Pod", 33),
    ("PodDisruptionBudget", 0),
    ("PodTemplate", 0),
    ("PriorityClass", 0),
    ("PriorityLevelConfiguration", 0),
    ("ReplicaSet", 0),
    ("ReplicationController", 0),
    ("ResourceSlice", 0),
    ("StatefulSet", 0),
    ("ValidatingAdmissionPolicy", 0),
    ("ValidatingAdmissionPolicyBinding", 0),
    ("ValidatingWebhookConfiguration", 0),
];

/// An update of these is not held to the kind's rule for names.
const WITH_FREE_UPDATES: Kinds = &[
    ("CSIDriver", 0),
    ("CronJob", 0),
    ("CustomResourceDefinition", 0),
    ("DaemonSet", 34),
    ("Deployment", 0),
    ("Event", 0),
    ("HorizontalPodAutoscaler", 0),
    ("Lease", 0),
    ("PodTemplate", 0),
    ("PriorityClass", 0),
    ("ReplicaSet", 34),
    ("ResourceQuota", 0),
    ("ResourceSlice", 0),
    ("Service", 34),
    ("ServiceCIDR", 0),
    ("StatefulSet", 0),
];

fn is_among(kinds: Kinds, kind: &Kind, version: KubernetesVersion) -> bool {
    (kinds.iter()).any(|&(name, since)| kind.name == name && version.minor() >= since)
}

pub(crate) fn sets_generation(kind: &Kind, version: KubernetesVersion) -> bool {
    is_among(WITH_GENERATION, kind, version)
}

pub(crate) fn checks_names_on_update(kind: &Kind, version: KubernetesVersion) -> bool {
    !is_among(WITH_FREE_UPDATES, kind, version)
}

/// The names of these become part of their pods' host names.
const WITH_HOST_NAMES: [&str; 6] = [
    "CronJob",
    "Deployment",
    "Job",
    "Pod",
    "ReplicaSet",
    "ReplicationController",
];

pub(crate) fn warn_of_host_name(kind: &Kind, name: Field<'_>) {
    let is_label = dns_label(name.str()).is_ok();
    if !is_label && WITH_HOST_NAMES.contains(&&*kind.name) && dns_subdomain(name.str()).is_ok() {
        let message =
            "becomes part of host names, so it should have no dot and at most 63 characters";
        name.warn(Warning::NAME_NOT_DNS_LABEL, message);
    }
}
