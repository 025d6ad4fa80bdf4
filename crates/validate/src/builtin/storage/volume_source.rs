//! Where a PersistentVolume's data lives, so far as its rules differ from those of a pod's volume.
//!
//! Matches `ValidatePersistentVolumeSpec` in Kubernetes' `pkg/apis/core/validation`.

use crate::rules::Warning;
use kubemodel_formats::names::{dns_label, dns_subdomain};

use crate::builtin::pod::{check_csi_driver_name, check_shared_source, no_backsteps};
use crate::field::Field;

/// In the server's order: of two sources, it objects to the later.
pub(super) const SOURCES: [&str; 22] = [
    "hostPath",
    "gcePersistentDisk",
    "awsElasticBlockStore",
    "glusterfs",
    "flocker",
    "nfs",
    "rbd",
    "quobyte",
    "cephfs",
    "iscsi",
    "cinder",
    "fc",
    "flexVolume",
    "azureFile",
    "vsphereVolume",
    "photonPersistentDisk",
    "portworxVolume",
    "azureDisk",
    "scaleIO",
    "local",
    "storageos",
    "csi",
];

/// Sources whose drivers no supported release has.
const REMOVED: [&str; 8] = [
    "cephfs",
    "flocker",
    "glusterfs",
    "photonPersistentDisk",
    "quobyte",
    "rbd",
    "scaleIO",
    "storageos",
];

pub(super) fn check_source(spec: Field<'_>, volume_name: &str) {
    let mut given = SOURCES.into_iter().filter(|name| spec.has(name));
    let Some(first) = given.next() else {
        spec.missing("needs a source for the volume, such as `csi`, `nfs` or `hostPath`");
        return;
    };
    check_one(spec, first, volume_name);
    for name in given {
        match name {
            // The server lets this one stand beside an earlier source.
            "flexVolume" => check_one(spec, name, volume_name),
            _ => {
                let reported = spec.get(if name == "cephfs" { "cephFS" } else { name });
                let message =
                    format_args!("cannot be given with `{first}`: a volume has one source");
                spec.get(name).reported_as(reported).forbidden(message);
            }
        }
    }
}

fn check_one<'a>(spec: Field<'a>, name: &'a str, volume_name: &str) {
    let source = spec.get(name);
    let removed = source.when(REMOVED.contains(&name));
    removed.warn(
        Warning::REMOVED_VOLUME_PLUGIN,
        "no longer works: Kubernetes has removed its driver, so use a CSI driver",
    );
    match name {
        "csi" => return check_csi(source),
        "local" => return check_local(spec),
        "gcePersistentDisk" => {
            check_shared_source(name, source.reported_as(spec.get("persistentDisk")))
        }
        _ => check_shared_source(name, source),
    }
    match name {
        "glusterfs" => source
            .get("endpointsNamespace")
            .if_present()
            .format(dns_label),
        "azureFile" => source.get("secretNamespace").if_present().required(),
        "cinder" | "storageos" => source
            .get("secretRef")
            .if_present()
            .get("namespace")
            .required(),
        "iscsi" => check_iscsi(source, volume_name),
        _ => source,
    };
}

fn check_iscsi<'a>(source: Field<'a>, volume_name: &str) -> Field<'a> {
    source.get("secretRef").if_present().get("name").required();
    let portal = source.get("targetPortal").when(source.has("initiatorName"));
    portal.reported_as(source.get("targetportal")).ensure(
        volume_name.len() + portal.len() < 64,
        "must be at most 63 characters together with the volume's name, as `initiatorName` is given",
    )
}

fn check_local(spec: Field<'_>) {
    spec.at("local.path").required().format(no_backsteps);
    if !spec.has("nodeAffinity") {
        spec.get("nodeAffinity")
            .missing("is required for a local volume, to say which node has it");
    }
}

fn check_csi(csi: Field<'_>) {
    check_csi_driver_name(csi.get("driver"));
    csi.get("volumeHandle").required();
    // The server does not look at `nodeStageSecretRef`.
    let secrets = [
        "controllerPublishSecretRef",
        "controllerExpandSecretRef",
        "nodePublishSecretRef",
        "nodeExpandSecretRef",
    ];
    for secret in secrets.map(|name| csi.get(name).if_present()) {
        secret.get("name").required().format(dns_subdomain);
        secret.get("namespace").required().format(dns_label);
    }
}
