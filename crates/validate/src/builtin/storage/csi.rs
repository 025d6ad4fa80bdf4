//! The kinds that describe CSI drivers and their work.
//!
//! Matches `ValidateCSIDriver`, `ValidateCSINode`, `ValidateCSIStorageCapacity` and
//! `ValidateVolumeAttachment` in Kubernetes' `pkg/apis/storage/validation`.

use crate::features::Feature;
use std::collections::BTreeMap;

use kubemodel_document::Node;
use kubemodel_formats::names::{dns_subdomain, qualified_name};

use super::volume::check_inline_spec;
use crate::builtin::pod::{check_csi_driver_name, warn_of_deprecated_labels};
use crate::field::{Field, FieldMut, Seen};
use crate::meta::check_selector;

pub(super) fn default_driver(mut driver: FieldMut<'_>) {
    let mut spec = driver.make("spec");
    spec.default("attachRequired", true)
        .default("fsGroupPolicy", "ReadWriteOnceWithFSType")
        .default_if_empty("volumeLifecycleModes", vec![Node::from("Persistent")]);
    for name in [
        "podInfoOnMount",
        "storageCapacity",
        "requiresRepublish",
        "seLinuxMount",
    ] {
        spec.default(name, false);
    }
}

pub(super) fn check_driver(driver: Field<'_>) {
    let spec = driver.get("spec");
    spec.get("fsGroupPolicy")
        .one_of(&["ReadWriteOnceWithFSType", "File", "None"]);
    spec.get("nodeAllocatableUpdatePeriodSeconds")
        .if_present()
        .at_least(10);
    let modes = spec.get("volumeLifecycleModes");
    for mode in modes.each() {
        mode.reported_as(modes).one_of(&["Persistent", "Ephemeral"]);
    }
    let mut audiences = Seen::new();
    for request in spec.items("tokenRequests") {
        request.get("audience").unique_in(&mut audiences);
        request
            .get("expirationSeconds")
            .if_present()
            .within(600..=1 << 32);
    }
}

pub(super) fn check_driver_update(driver: Field<'_>, old: Field<'_>) {
    let (spec, before) = (driver.get("spec"), old.get("spec"));
    let attach = spec
        .get("attachRequired")
        .reported_as(spec.get("attachedRequired"));
    attach.immutable(before.get("attachRequired"));
    spec.get("volumeLifecycleModes")
        .immutable(before.get("volumeLifecycleModes"));
}

pub(super) fn check_node(node: Field<'_>) {
    let mut names = Seen::new();
    for driver in node.at("spec.drivers").each() {
        check_csi_driver_name(driver.get("name"));
        driver.get("name").if_set().unique_in(&mut names);
        driver.get("nodeID").required().no_longer_than(256);
        driver.at("allocatable.count").non_negative();
        let mut keys = Seen::new();
        for key in driver.items("topologyKeys") {
            key.reported_as(driver)
                .required()
                .format(qualified_name)
                .unique_in(&mut keys);
        }
    }
}

/// Drivers come and go, but one that stays is fixed.
pub(super) fn check_node_update(node: Field<'_>, old: Field<'_>) {
    let drivers = node.at("spec.drivers");
    let registered = old
        .at("spec.drivers")
        .each()
        .map(|driver| (driver.get("name").str(), driver));
    let registered: BTreeMap<_, _> = registered.collect();
    let free = node
        .is_on(Feature::MutableCSINodeAllocatableCount)
        .then_some("allocatable");
    for driver in drivers.each() {
        let before = registered.get(driver.get("name").str()).copied();
        if let Some(change) =
            before.and_then(|before| driver.first_change_except(before, free.as_slice()))
        {
            change
                .reported_as(drivers)
                .invalid("cannot be changed for a driver that is registered");
        }
    }
}

pub(super) fn check_capacity(capacity: Field<'_>) {
    check_selector(capacity.get("nodeTopology"));
    warn_of_deprecated_labels(capacity.get("nodeTopology"));
    capacity.get("storageClassName").format(dns_subdomain);
    capacity.get("capacity").non_negative_quantity();
}

pub(super) fn check_capacity_update(capacity: Field<'_>, old: Field<'_>) {
    for name in ["nodeTopology", "storageClassName"] {
        capacity.get(name).immutable(old.get(name));
    }
}

pub(super) fn check_attachment(attachment: Field<'_>) {
    let spec = attachment.get("spec");
    check_csi_driver_name(spec.get("attacher"));
    spec.get("nodeName").format(dns_subdomain);
    let source = spec.get("source");
    let choice = "needs exactly one of `persistentVolumeName` and `inlineVolumeSpec`";
    match (
        source.get("persistentVolumeName").present(),
        source.get("inlineVolumeSpec").present(),
    ) {
        (Some(name), None) => _ = name.required().format(dns_subdomain),
        (None, Some(inline)) => check_inline_spec(inline),
        (Some(_), Some(_)) => _ = source.forbidden(choice),
        (None, None) => _ = source.missing(choice),
    }
}
