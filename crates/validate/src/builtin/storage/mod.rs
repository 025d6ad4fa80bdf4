//! Volumes, claims and the kinds of `storage.k8s.io`.

mod claim;
mod class;
mod csi;
mod volume;
mod volume_source;

use kubemodel_document::Node;

pub(crate) use self::claim::{check_claim_spec, default_claim_spec};
use super::{Draft, KindRules};
use crate::field::Field;

const STORAGE: &str = "storage.k8s.io/v1";
const VOLUME_MODES: &[&str] = &["Filesystem", "Block"];

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "PersistentVolumeClaim")
        .defaults(|mut claim| default_claim_spec(claim.make("spec")))
        .prepare(claim::prepare)
        .check(claim::check)
        .on_update(claim::check_update),
    KindRules::new("v1", "PersistentVolume")
        .defaults(volume::defaults)
        .prepare(|mut volume, old| drop_attributes_class(volume.at("spec"), old))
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
        modes.forbidden("cannot have other modes beside `ReadWriteOncePod`");
    }
}

/// Before 1.34 the server drops the field, unless the stored object has it.
fn drop_attributes_class(mut spec: Draft<'_>, old: Option<&Node>) {
    let in_use = old.and_then(|old| old.at(&["spec", "volumeAttributesClassName"]));
    if !spec.since(34) && in_use.is_none() {
        spec.remove("volumeAttributesClassName");
    }
}
