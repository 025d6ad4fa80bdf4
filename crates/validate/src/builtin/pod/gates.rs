//! The fields of a pod that are behind feature gates.
//!
//! Matches `dropDisabledFields` in Kubernetes' `pkg/api/pod`.

use std::collections::BTreeSet;

use kubemodel_document::{Node, Text, Value};

use super::CONTAINER_LISTS;
use crate::builtin::gates::{Gate, NOT_YET, any_at, fields_at, first_list, gate, warn_of_gate};
use crate::field::{Field, FieldMut};

const GATES: [Gate; 14] = [
    gate("InPlacePodVerticalScaling", 33, &["*[].resizePolicy"]),
    gate("ProcMountType", 33, &[PROC_MOUNT]),
    gate(
        "SELinuxChangePolicy",
        33,
        &["securityContext.seLinuxChangePolicy"],
    ),
    gate(
        "SupplementalGroupsPolicy",
        33,
        &["securityContext.supplementalGroupsPolicy"],
    ),
    gate("UserNamespacesSupport", 33, &["hostUsers"]),
    gate(
        "DynamicResourceAllocation",
        34,
        &["resourceClaims", "*[].resources.claims"],
    ),
    gate("PodLevelResources", 34, &["resources"]),
    gate(
        "ContainerRestartRules",
        35,
        &["*[].restartPolicyRules", POLICY, INIT_POLICY],
    ),
    gate("EnvFiles", 35, &["*[].env[].valueFrom.fileKeyRef"]),
    gate("HostnameOverride", 35, &["hostnameOverride"]),
    gate("ImageVolume", 35, &[IMAGE]),
    gate(
        "ClusterTrustBundleProjection",
        37,
        &["volumes[].projected.sources[].clusterTrustBundle"],
    ),
    gate(
        "PodCertificateRequest",
        37,
        &["volumes[].projected.sources[].podCertificate"],
    ),
    gate("ContainerStopSignals", NOT_YET, &[STOP_SIGNAL]),
];

// The paths that need special handling.
const IMAGE: &str = "volumes[].image";
const INIT_POLICY: &str = "initContainers[].restartPolicy";
const POLICY: &str = "containers[].restartPolicy";
const PROC_MOUNT: &str = "*[].securityContext.procMount";
const STOP_SIGNAL: &str = "*[].lifecycle.stopSignal";

/// Whether the gate decides about this value at `path`. Some are allowed anyway, or refused.
fn is_gated(path: &str, value: &Node, since: &dyn Fn(u16) -> bool) -> bool {
    match path {
        POLICY => since(34),
        INIT_POLICY => since(34) && value.as_str() != Some("Always"),
        PROC_MOUNT => value.as_str() != Some("Default"),
        _ => true,
    }
}

/// The gate and path of each field that `spec` is about to lose.
fn losses(
    spec: &Node,
    old: Option<&Node>,
    since: &dyn Fn(u16) -> bool,
) -> Vec<(&'static str, &'static str)> {
    let has = |spec: &Node, path: &str| any_at(spec, path, &|value| is_gated(path, value, since));
    let mut losses = Vec::new();
    for gate in GATES.iter().filter(|gate| !since(gate.on_since)) {
        if !old.is_some_and(|old| gate.paths.iter().any(|path| has(old, path))) {
            let used = gate.paths.iter().filter(|path| has(spec, path));
            losses.extend(used.map(|path| (gate.name, *path)));
        }
    }
    losses
}

/// Warns of what [`drop_gated_fields`] will take from a Pod or a pod template.
pub(in crate::builtin) fn warn_of_gated_fields(pod: Field<'_>, old: Option<&Node>) {
    let (spec, since) = (pod.get("spec"), |minor| pod.since(minor));
    let Some(node) = spec.node() else {
        return;
    };
    for (gate, path) in losses(node, old.and_then(|old| old.get("spec")), &since) {
        for field in fields_at(spec, path) {
            warn_of_gate(
                field.when(field.node().is_some_and(|it| is_gated(path, it, &since))),
                gate,
            );
        }
    }
}

pub(in crate::builtin) fn drop_gated_fields(mut pod: FieldMut<'_>, old: Option<&Node>) {
    let old = old.and_then(|old| old.get("spec"));
    let found = pod
        .get("spec")
        .map(|spec| losses(spec, old, &|minor| pod.since(minor)));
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
    if !field
        .get(rest)
        .is_some_and(|value| is_gated(path, value, &|minor| field.since(minor)))
    {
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
