//! The fields of a pod that are behind feature gates.
//!
//! Matches `dropDisabledFields` in Kubernetes' `pkg/api/pod`.

use crate::features::{Feature, Server};
use std::collections::BTreeSet;

use kubemodel_document::{Node, Text, Value};

use super::CONTAINER_LISTS;
use crate::builtin::gates::{Gate, any_at, fields_at, first_list, gate, warn_of_gate};
use crate::field::{Field, FieldMut};

const GATES: &[Gate] = &[
    gate(Feature::InPlacePodVerticalScaling, &["*[].resizePolicy"]),
    gate(Feature::ProcMountType, &[PROC_MOUNT]),
    gate(
        Feature::SELinuxChangePolicy,
        &["securityContext.seLinuxChangePolicy"],
    ),
    gate(
        Feature::SupplementalGroupsPolicy,
        &["securityContext.supplementalGroupsPolicy"],
    ),
    gate(Feature::UserNamespacesSupport, &["hostUsers"]),
    gate(
        Feature::DynamicResourceAllocation,
        &["resourceClaims", "*[].resources.claims"],
    ),
    gate(Feature::PodLevelResources, &["resources"]),
    gate(
        Feature::ContainerRestartRules,
        &["*[].restartPolicyRules", POLICY, INIT_POLICY],
    ),
    gate(Feature::EnvFiles, &["*[].env[].valueFrom.fileKeyRef"]),
    gate(Feature::HostnameOverride, &["hostnameOverride"]),
    gate(Feature::ImageVolume, &[IMAGE]),
    gate(
        Feature::ClusterTrustBundleProjection,
        &["volumes[].projected.sources[].clusterTrustBundle"],
    ),
    gate(
        Feature::PodCertificateRequest,
        &["volumes[].projected.sources[].podCertificate"],
    ),
    gate(Feature::ContainerStopSignals, &[STOP_SIGNAL]),
    gate(
        Feature::RecursiveReadOnlyMounts,
        &["*[].volumeMounts[].recursiveReadOnly"],
    ),
    gate(
        Feature::MatchLabelKeysInPodTopologySpread,
        &["topologySpreadConstraints[].matchLabelKeys"],
    ),
    gate(
        Feature::NodeInclusionPolicyInPodTopologySpread,
        &[
            "topologySpreadConstraints[].nodeAffinityPolicy",
            "topologySpreadConstraints[].nodeTaintsPolicy",
        ],
    ),
    gate(Feature::MatchLabelKeysInPodAffinity, AFFINITY_LABEL_KEYS),
    gate(
        Feature::GenericWorkload,
        &["workloadRef", "schedulingGroup"],
    ),
    gate(Feature::EvictionRequestAPI, &["evictionResponders"]),
    gate(Feature::EmptyDirVolumeMode, &["volumes[].emptyDir.mode"]),
    gate(
        Feature::VolumeBindMountOptions,
        &["*[].volumeMounts[].bindMountOptions"],
    ),
    gate(Feature::AtomicWriteVolumeUserFields, FILE_OWNERS),
    gate(Feature::H2CContainerProbe, HTTP_PROTOCOLS),
    gate(Feature::GRPCContainerProbeTLS, GRPC_MODES),
];

const AFFINITY_LABEL_KEYS: &[&str] = &[
    "affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[].matchLabelKeys",
    "affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[].mismatchLabelKeys",
    "affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm.matchLabelKeys",
    "affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm.mismatchLabelKeys",
    "affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[].matchLabelKeys",
    "affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[].mismatchLabelKeys",
    "affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm.matchLabelKeys",
    "affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm.mismatchLabelKeys",
];
const FILE_OWNERS: &[&str] = &[
    "volumes[].configMap.defaultUser",
    "volumes[].downwardAPI.defaultUser",
    "volumes[].projected.defaultUser",
    "volumes[].secret.defaultUser",
    "volumes[].configMap.items[].user",
    "volumes[].downwardAPI.items[].user",
    "volumes[].secret.items[].user",
    "volumes[].projected.sources[].configMap.items[].user",
    "volumes[].projected.sources[].downwardAPI.items[].user",
    "volumes[].projected.sources[].secret.items[].user",
    "volumes[].projected.sources[].clusterTrustBundle.user",
    "volumes[].projected.sources[].podCertificate.user",
    "volumes[].projected.sources[].serviceAccountToken.user",
];
const HTTP_PROTOCOLS: &[&str] = &[
    "*[].livenessProbe.httpGet.protocol",
    "*[].readinessProbe.httpGet.protocol",
    "*[].startupProbe.httpGet.protocol",
    "*[].lifecycle.postStart.httpGet.protocol",
    "*[].lifecycle.preStop.httpGet.protocol",
];
const GRPC_MODES: &[&str] = &[
    "*[].livenessProbe.grpc.mode",
    "*[].readinessProbe.grpc.mode",
    "*[].startupProbe.grpc.mode",
];

// The paths that need special handling.
const IMAGE: &str = "volumes[].image";
const INIT_POLICY: &str = "initContainers[].restartPolicy";
const POLICY: &str = "containers[].restartPolicy";
const PROC_MOUNT: &str = "*[].securityContext.procMount";
const STOP_SIGNAL: &str = "*[].lifecycle.stopSignal";

/// Whether the gate decides about this value at `path`. Some are allowed anyway.
fn is_gated(path: &str, value: &Node) -> bool {
    match path {
        INIT_POLICY => value.as_str() != Some("Always"),
        PROC_MOUNT => value.as_str() != Some("Default"),
        _ => true,
    }
}

/// The gate and path of each field that `spec` is about to lose.
fn losses(spec: &Node, old: Option<&Node>, server: Server) -> Vec<(Feature, &'static str)> {
    let has = |spec: &Node, path: &str| any_at(spec, path, &|value| is_gated(path, value));
    let mut losses = Vec::new();
    for gate in GATES.iter().filter(|gate| server.is_off(gate.feature)) {
        if !old.is_some_and(|old| gate.paths.iter().any(|path| has(old, path))) {
            let used = gate.paths.iter().filter(|path| has(spec, path));
            losses.extend(used.map(|path| (gate.feature, *path)));
        }
    }
    losses
}

/// Warns of what [`drop_gated_fields`] will take from a Pod or a pod template.
pub(in crate::builtin) fn warn_of_gated_fields(pod: Field<'_>, old: Option<&Node>) {
    let spec = pod.get("spec");
    let Some(node) = spec.node() else {
        return;
    };
    for (gate, path) in losses(node, old.and_then(|old| old.get("spec")), pod.server()) {
        for field in fields_at(spec, path) {
            warn_of_gate(
                field.when(field.node().is_some_and(|it| is_gated(path, it))),
                gate,
            );
        }
    }
}

pub(in crate::builtin) fn drop_gated_fields(mut pod: FieldMut<'_>, old: Option<&Node>) {
    let old = old.and_then(|old| old.get("spec"));
    let found = pod.get("spec").map(|spec| losses(spec, old, pod.server()));
    for (_, path) in found.unwrap_or_default() {
        match path {
            IMAGE => drop_image_volumes(pod.at("spec")),
            _ => drop_at(pod.at("spec"), path, path),
        }
    }
}

/// Drops the fields at `rest`, which is what remains of `path`.
fn drop_at(mut field: FieldMut<'_>, rest: &str, path: &str) {
    if let Some((lists, rest)) = first_list(rest) {
        return lists.for_each(|list| field.items(list).for_each(|item| drop_at(item, rest, path)));
    }
    if !field.get(rest).is_some_and(|value| is_gated(path, value)) {
        return;
    }
    let is_alone = field
        .get("lifecycle")
        .is_some_and(|hooks| hooks.entries().len() == 1);
    match rest.rsplit_once('.') {
        Some((holder, _)) if path == STOP_SIGNAL && is_alone => field.remove(holder),
        Some((holder, name)) if path == PROC_MOUNT => {
            field.at(holder).set(name, "Default");
            None
        }
        Some((holder, name)) => field.at(holder).remove(name),
        None => field.remove(rest),
    };
}

/// An image volume goes whole, and its mounts with it.
fn drop_image_volumes(mut spec: FieldMut<'_>) {
    let name = |item: &Node| Text::from(item.str_at(&["name"]).unwrap_or_default());
    let is_image = |volume: &Node| volume.get("image").is_some();
    let volumes = spec.get("volumes").map_or(&[][..], Node::items);
    let names: BTreeSet<Text> = volumes.iter().filter(|it| is_image(it)).map(name).collect();
    retain(spec.at("volumes"), |volume| !is_image(volume));
    for list in CONTAINER_LISTS {
        for mut container in spec.items(list) {
            retain(container.at("volumeMounts"), |mount| {
                !names.contains(&name(mount))
            });
        }
    }
}

fn retain(mut list: FieldMut<'_>, keep: impl FnMut(&Node) -> bool) {
    if let Some(Value::List(items)) = list.node().map(|node| &mut node.value) {
        items.retain(keep);
    }
}
