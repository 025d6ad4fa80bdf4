//! Volumes, claims and the kinds of `storage.k8s.io`.
//!
//! Matches `ValidatePersistentVolumeClaimSpec` and `ValidatePersistentVolumeSpec` in Kubernetes'
//! `pkg/apis/core/validation`.

mod claim;
mod class;
mod csi;
mod volume;
mod volume_source;

pub(crate) use self::claim::{check_claim_spec, default_claim_spec};
use super::KindRules;
use super::gates::{Gate, gate};
use crate::features::Feature;
use crate::field::Field;

const STORAGE: &str = "storage.k8s.io/v1";
const VOLUME_MODES: &[&str] = &["Filesystem", "Block"];
const ATTRIBUTES_CLASS: Gate = gate(
    Feature::VolumeAttributesClass,
    &["spec.volumeAttributesClassName"],
);
const DRIVER_GATES: &[Gate] = &[
    gate(
        Feature::MutableCSINodeAllocatableCount,
        &["spec.nodeAllocatableUpdatePeriodSeconds"],
    ),
    gate(
        Feature::SELinuxMountReadWriteOncePod,
        &["spec.seLinuxMount"],
    ),
    gate(
        Feature::CSIServiceAccountTokenSecrets,
        &["spec.serviceAccountTokenInSecrets"],
    ),
    gate(
        Feature::VolumeLimitScaling,
        &["spec.preventPodSchedulingIfMissing"],
    ),
];

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "PersistentVolumeClaim")
        .defaults(|mut claim| default_claim_spec(claim.make("spec")))
        .gates(&[ATTRIBUTES_CLASS])
        .warn_of_dropped(claim::warn_of_lost_sources)
        .prepare(claim::prepare)
        .check(claim::check)
        .on_update(claim::check_update),
    KindRules::new("v1", "PersistentVolume")
        .defaults(volume::defaults)
        .gates(&[ATTRIBUTES_CLASS])
        .check(volume::check)
        .on_update(volume::check_update),
    KindRules::new(STORAGE, "StorageClass")
        .defaults(class::defaults)
        .check(class::check)
        .on_update(class::check_update),
    KindRules::new(STORAGE, "VolumeAttributesClass")
        .check(class::check_attributes)
        .on_update(class::check_attributes_update),
    KindRules::new(STORAGE, "CSIDriver")
        .defaults(csi::default_driver)
        .gates(DRIVER_GATES)
        .check(csi::check_driver)
        .on_update(csi::check_driver_update),
    KindRules::new(STORAGE, "CSINode")
        .check(csi::check_node)
        .on_update(csi::check_node_update),
    KindRules::new(STORAGE, "CSIStorageCapacity")
        .check(csi::check_capacity)
        .on_update(csi::check_capacity_update),
    KindRules::new(STORAGE, "VolumeAttachment")
        .check(csi::check_attachment)
        .on_update(|attachment, old| _ = attachment.get("spec").immutable(old.get("spec"))),
];

fn check_access_modes(modes: Field<'_>) {
    const EXCLUSIVE: &str = "ReadWriteOncePod";
    const MODES: [&str; 4] = ["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", EXCLUSIVE];
    for mode in modes.required().each() {
        mode.reported_as(modes).one_of(&MODES);
    }
    if modes.lists(EXCLUSIVE) && MODES[..3].iter().any(|shared| modes.lists(shared)) {
        modes.forbidden("cannot have other modes besides `ReadWriteOncePod`");
    }
}
