//! What the server fills in where a pod leaves something out.
//!
//! Matches `SetDefaults_Pod`, `SetDefaults_PodSpec`, `SetDefaults_Container` and
//! `SetDefaults_Volume` in Kubernetes' `pkg/apis/core/v1`.

use crate::features::Feature;
use kubemodel_document::Node;

use super::CONTAINER_LISTS;
use super::image::default_pull_policy;
use super::probes::{HOOK_FIELDS, HOOKS, PROBES};
use super::resources::round_resources;
use super::totals::{default_pod_resources, request_limits};
use crate::builtin::storage::default_claim_spec;
use crate::field::FieldMut;

/// The defaults of a `PodTemplateSpec`.
pub(crate) fn default_template(mut template: FieldMut<'_>) {
    let mut spec = template.make("spec");
    spec.default_if_empty("restartPolicy", "Always")
        .default_if_empty("dnsPolicy", "ClusterFirst")
        .default_if_empty("schedulerName", "default-scheduler")
        .default("terminationGracePeriodSeconds", 30)
        .make("securityContext");
    default_service_account(&mut spec);
    for list in CONTAINER_LISTS {
        spec.items(list).for_each(default_container);
    }
    spec.items("volumes").for_each(default_volume);
    for list in ["overhead", "resources.limits", "resources.requests"] {
        round_resources(spec.at(list));
    }
}

/// A Pod gets more than a template does.
pub(super) fn default_pod(mut pod: FieldMut<'_>) {
    default_template(pod.reborrow());
    let mut spec = pod.at("spec");
    spec.default("enableServiceLinks", true);
    if spec
        .get("terminationGracePeriodSeconds")
        .and_then(Node::as_int)
        < Some(0)
    {
        spec.set("terminationGracePeriodSeconds", 1);
    }
    let on_host = spec.get("hostNetwork").and_then(Node::as_bool) == Some(true);
    for list in ["initContainers", "containers"] {
        for mut container in spec.items(list) {
            request_limits(container.at("resources"), |_| true);
            container
                .items("ports")
                .filter(|_| on_host)
                .for_each(default_host_port);
        }
    }
    if spec.is_on(Feature::PodLevelResources) {
        default_pod_resources(&mut spec);
    }
}

fn default_host_port(mut port: FieldMut<'_>) {
    if let Some(number) = port.get("containerPort").cloned() {
        port.default_if_empty("hostPort", number);
    }
}

/// `serviceAccount` is the old name of `serviceAccountName`, and the two are kept equal.
fn default_service_account(spec: &mut FieldMut<'_>) {
    for (from, to) in [
        ("serviceAccountName", "serviceAccount"),
        ("serviceAccount", "serviceAccountName"),
    ] {
        if let Some(name) = spec
            .get(from)
            .filter(|_| !spec.str(from).is_empty())
            .cloned()
        {
            spec.set(to, name);
            return;
        }
    }
}

fn default_container(mut container: FieldMut<'_>) {
    let policy = default_pull_policy(container.str("image"));
    container
        .default_if_empty("imagePullPolicy", policy)
        .default_if_empty("terminationMessagePath", "/dev/termination-log")
        .default_if_empty("terminationMessagePolicy", "File");
    for mut port in container.items("ports") {
        port.default_if_empty("protocol", "TCP");
    }
    for mut variable in container.items("env") {
        variable
            .at("valueFrom.fieldRef")
            .default_if_empty("apiVersion", "v1");
        variable
            .at("valueFrom.fileKeyRef")
            .default("optional", false);
    }
    round_resources(container.at("resources.limits"));
    round_resources(container.at("resources.requests"));
    if HOOK_FIELDS.iter().any(|name| container.get(name).is_some()) {
        default_probes_and_hooks(container);
    }
}

fn default_probes_and_hooks(mut container: FieldMut<'_>) {
    for name in PROBES {
        let mut probe = container.at(name);
        probe
            .default_if_empty("timeoutSeconds", 1)
            .default_if_empty("periodSeconds", 10)
            .default_if_empty("successThreshold", 1)
            .default_if_empty("failureThreshold", 3);
        probe.at("grpc").default("service", "");
    }
    for name in PROBES.into_iter().chain(HOOKS) {
        container
            .at(name)
            .at("httpGet")
            .default_if_empty("path", "/")
            .default_if_empty("scheme", "HTTP");
    }
}

fn default_volume(mut volume: FieldMut<'_>) {
    let Some(fields) = volume.node().map(|node| node.entries()) else {
        return;
    };
    let sources: Vec<_> = fields
        .iter()
        .map(|entry| entry.key.clone())
        .filter(|key| key != "name")
        .collect();
    if sources.is_empty() {
        volume.make("emptyDir");
    }
    for name in sources {
        default_source(&name, volume.at(&name));
    }
}

/// The defaults of a source that is in the field `name`, of a pod's volume or a persistent one.
pub(crate) fn default_source(name: &str, mut source: FieldMut<'_>) {
    let texts: &[(&str, &str)] = match name {
        "hostPath" => &[("type", "")],
        "iscsi" => &[("iscsiInterface", "default")],
        "rbd" => &[
            ("pool", "rbd"),
            ("user", "admin"),
            ("keyring", "/etc/ceph/keyring"),
        ],
        "scaleIO" => &[("storageMode", "ThinProvisioned"), ("fsType", "xfs")],
        _ => &[],
    };
    for (field, text) in texts {
        source.default_if_empty(field, *text);
    }
    match name {
        "secret" | "configMap" | "downwardAPI" | "projected" => default_files(source),
        "azureDisk" => {
            source
                .default("cachingMode", "ReadWrite")
                .default("kind", "Shared");
            source.default("fsType", "ext4").default("readOnly", false);
        }
        "ephemeral" => default_claim_spec(source.at("volumeClaimTemplate").make("spec")),
        "image" if source.is_on(Feature::ImageVolume) => {
            let policy = default_pull_policy(source.str("reference"));
            source.default_if_empty("pullPolicy", policy);
        }
        _ => {}
    }
}

fn default_files(mut source: FieldMut<'_>) {
    let default_item = |mut item: FieldMut<'_>| {
        item.at("fieldRef").default_if_empty("apiVersion", "v1");
    };
    source.default("defaultMode", 0o644);
    source.items("items").for_each(default_item);
    for mut projection in source.items("sources") {
        projection.items("downwardAPI.items").for_each(default_item);
        projection
            .at("serviceAccountToken")
            .default("expirationSeconds", 3600);
    }
}
