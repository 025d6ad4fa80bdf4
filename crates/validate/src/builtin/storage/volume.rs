//! PersistentVolume.
//!
//! Matches `ValidatePersistentVolume` and `ValidatePersistentVolumeUpdate` in Kubernetes'
//! `pkg/apis/core/validation`.

use crate::features::Feature;
use crate::rules::Warning;
use kubemodel_formats::names::dns_subdomain;

use super::claim::warn_of_class_annotation;
use super::volume_source::{SOURCES, check_source};
use super::{VOLUME_MODES, check_access_modes};
use crate::Reason;
use crate::builtin::pod::{check_node_selector, default_source, round_resources};
use crate::field::{Field, FieldMut};

const RECLAIM_POLICY: &str = "persistentVolumeReclaimPolicy";

/// The sources that take the annotation for mount options.
const WITH_MOUNT_OPTIONS: &str = "awsElasticBlockStore azureDisk azureFile cephfs cinder gcePersistentDisk \
    glusterfs iscsi nfs photonPersistentDisk quobyte rbd vsphereVolume";

/// Beta labels, and the stable ones that a node affinity may be moved to.
const RENAMED_LABELS: [(&str, &str); 5] = [
    (
        "failure-domain.beta.kubernetes.io/zone",
        "topology.kubernetes.io/zone",
    ),
    (
        "failure-domain.beta.kubernetes.io/region",
        "topology.kubernetes.io/region",
    ),
    ("beta.kubernetes.io/os", "kubernetes.io/os"),
    ("beta.kubernetes.io/arch", "kubernetes.io/arch"),
    (
        "beta.kubernetes.io/instance-type",
        "node.kubernetes.io/instance-type",
    ),
];

pub(super) fn defaults(mut volume: FieldMut<'_>) {
    let mut spec = volume.make("spec");
    spec.default_if_empty(RECLAIM_POLICY, "Retain")
        .default("volumeMode", "Filesystem");
    round_resources(spec.at("capacity"));
    for name in SOURCES {
        default_source(name, spec.at(name));
    }
}

pub(super) fn check(volume: Field<'_>) {
    let spec = volume.get("spec");
    check_spec(spec, volume.at("metadata.name").str());
    check_capacity(spec.get("capacity"));
    warn_of_class_annotation(volume);
    let annotations = volume.at("metadata.annotations");
    let options = annotations
        .key("volume.beta.kubernetes.io/mount-options")
        .if_present()
        .as_key();
    let takes_options = WITH_MOUNT_OPTIONS.split(' ').any(|source| spec.has(source));
    options
        .unless(
            takes_options,
            Reason::Forbidden,
            "is not for this type of volume",
        )
        .warn(
            Warning::DEPRECATED_FIELD,
            "is deprecated: use `spec.mountOptions`",
        );
    check_reclaim_policy(spec);
    check_attributes_class(spec);
    spec.get("storageClassName").if_set().format(dns_subdomain);
    spec.get("volumeMode").one_of(VOLUME_MODES);
    check_node_selector(
        spec.get("nodeAffinity")
            .if_present()
            .get("required")
            .required_present(),
    );
}

/// The spec inside a VolumeAttachment, which describes a pod's own volume.
pub(super) fn check_inline_spec(spec: Field<'_>) {
    check_spec(spec, "");
    spec.get("csi").required_present();
    let banned = "cannot be given for an inline volume";
    for name in ["claimRef", "nodeAffinity"] {
        spec.get(name).if_present().forbidden(banned);
    }
    for name in ["capacity", "storageClassName"] {
        spec.get(name).if_set().forbidden(banned);
    }
    let settings = [
        (spec.get(RECLAIM_POLICY).if_set(), "Retain"),
        (spec.get("volumeMode").if_present(), "Filesystem"),
    ];
    for (setting, only) in settings {
        let message = format_args!("must be `{only}` for an inline volume");
        setting.unless(setting.str() == only, Reason::Forbidden, message);
    }
}

fn check_spec(spec: Field<'_>, name: &str) {
    check_access_modes(spec.get("accessModes"));
    check_source(spec, name);
}

fn check_attributes_class(spec: Field<'_>) {
    let attributes = spec
        .get("volumeAttributesClassName")
        .if_present()
        .when(spec.is_on(Feature::VolumeAttributesClass));
    if attributes.required().format(dns_subdomain).passed() && !spec.has("csi") {
        spec.get("csi")
            .missing("is required with `volumeAttributesClassName`");
    }
}

fn check_capacity(capacity: Field<'_>) {
    for (name, amount) in capacity.required().entries() {
        let key = amount.as_key().reported_as(capacity);
        key.unless(
            name == "storage",
            Reason::NotSupported,
            "can hold only `storage`",
        );
        amount.positive_quantity();
    }
}

fn check_reclaim_policy(spec: Field<'_>) {
    let policy = spec
        .get(RECLAIM_POLICY)
        .one_of(&["Retain", "Delete", "Recycle"]);
    let path = spec.at("hostPath.path").str();
    let is_root = path.starts_with('/') && path.split('/').all(|step| matches!(step, "" | "."));
    policy
        .when(policy.str() == "Recycle")
        .unless(
            !is_root,
            Reason::Forbidden,
            "cannot be `Recycle` for the host's `/`, which it would erase",
        )
        .warn(
            Warning::RECYCLE_POLICY,
            "`Recycle` is deprecated: provision volumes with a StorageClass",
        );
}

pub(super) fn check_update(volume: Field<'_>, old: Field<'_>) {
    let (spec, before) = (volume.get("spec"), old.get("spec"));
    let source_change = |name| {
        let (source, before) = (spec.get(name), before.get(name));
        let free = Some("controllerExpandSecretRef").filter(|name| !before.has(name));
        source.first_change_except(before, free.as_slice())
    };
    if let Some(change) = SOURCES.into_iter().find_map(source_change) {
        let change = change.reported_as(spec.get("persistentvolumesource"));
        change.forbidden("where a volume's data lives cannot be changed once it exists");
    }
    let mode = spec.get("volumeMode").reported_as(volume.get("volumeMode"));
    mode.immutable(before.get("volumeMode"));
    let affinity = spec
        .get("nodeAffinity")
        .reported_as(volume.get("nodeAffinity"));
    let previous = before.get("nodeAffinity");
    let is_fixed = previous.is_present()
        && !volume.is_on(Feature::MutablePVNodeAffinity)
        && !renames_labels(affinity, previous);
    affinity.when(is_fixed).immutable(previous);
    let attributes = spec.get("volumeAttributesClassName");
    if before.has(attributes.name()) && !attributes.is_present() {
        attributes.forbidden("cannot be removed once it is set");
    }
}

/// Whether the only changes are from beta labels to their stable names.
fn renames_labels(new: Field<'_>, old: Field<'_>) -> bool {
    if new.same_as(old) || (new.name() == "key" && RENAMED_LABELS.contains(&(old.str(), new.str())))
    {
        return true;
    }
    let is_collection = new.is_set() && new.str().is_empty();
    is_collection
        && new.len() == old.len()
        && new
            .fields()
            .all(|(name, new)| renames_labels(new, old.get(name)))
        && new
            .each()
            .zip(old.each())
            .all(|(new, old)| renames_labels(new, old))
}
