//! ResourceSlice.
//!
//! Matches `ValidateResourceSlice` and `ValidateResourceSliceUpdate` in Kubernetes'
//! `pkg/apis/resource/validation`.

use kubemodel_cel::is_semantic_version;
use kubemodel_formats::names::{dns_label, dns_subdomain, qualified_name};

use super::taints::check_taint;
use super::{capacity, check_attribute_name};
use crate::builtin::pod::{check_csi_driver_name, check_node_selector};
use crate::field::{Field, Seen};

pub(super) fn check(slice: Field<'_>) {
    let spec = slice.get("spec");
    check_csi_driver_name(spec.get("driver"));
    let pool = spec.get("pool");
    check_pool_name(pool.get("name"));
    pool.get("generation").non_negative();
    pool.get("resourceSliceCount").at_least(1);
    check_nodes(spec);
    let counter_sets = capacity::check_counter_sets(spec.get("sharedCounters"));
    let mut names = Seen::new();
    for device in spec.get("devices").max_items(128).each() {
        device.get("name").format(dns_label).unique_in(&mut names);
        // Before v1beta2, the rest of a device is under `basic`.
        let device = device.get("basic").present().unwrap_or(device);
        check_device(device);
        capacity::check_consumption(device.get("consumesCounters"), &counter_sets);
        check_bindings(device);
        if spec.get("perDeviceNodeSelection").is_true() {
            check_nodes(device);
        } else {
            let chooses = ["nodeName", "nodeSelector", "allNodes"]
                .iter()
                .any(|it| device.has(it));
            device.ensure(
                !chooses,
                "can choose its nodes only with `perDeviceNodeSelection: true`",
            );
        }
    }
}

pub(super) fn check_pool_name(name: Field<'_>) {
    name.required().max_bytes(253).ensure(
        name.str()
            .split('/')
            .all(|part| dns_subdomain(part).is_ok()),
        "must be lower-case DNS names with slashes between them",
    );
}

fn check_bindings(device: Field<'_>) {
    let lists = ["bindingConditions", "bindingFailureConditions"].map(|name| device.get(name));
    let mut seen = Seen::new();
    for (list, other) in [(lists[0], lists[1]), (lists[1], lists[0])] {
        let message = format_args!("is required with `{}`", other.name());
        for condition in list
            .max_items(4)
            .ensure(list.is_set() || !other.is_set(), message)
            .each()
        {
            condition.format(qualified_name).unique_in(&mut seen);
        }
    }
}

pub(super) fn check_update(slice: Field<'_>, old: Field<'_>) {
    for name in ["spec.driver", "spec.pool.name", "spec.nodeName"] {
        slice.at(name).immutable(old.at(name));
    }
}

fn check_nodes(spec: Field<'_>) {
    spec.get("nodeName").if_present().format(dns_subdomain);
    let selector = spec.get("nodeSelector").if_present();
    check_node_selector(selector);
    let terms = selector.get("nodeSelectorTerms");
    terms.ensure(terms.len() <= 1, "must have exactly one term");
    let flags = ["allNodes", "perDeviceNodeSelection"].map(|name| spec.get(name));
    for flag in flags {
        flag.if_present()
            .ensure(flag.is_true(), "must be true, or left out");
    }
    let given = [
        spec.get("nodeName").is_set(),
        selector.is_present(),
        flags[0].is_true(),
        flags[1].is_true(),
    ];
    check_single(
        spec,
        given.into_iter().filter(|&given| given).count(),
        "`nodeName`, `nodeSelector` and `allNodes`",
    );
}

fn check_device(device: Field<'_>) {
    let (attributes, capacities) = (device.get("attributes"), device.get("capacity"));
    let count = attributes.len() + capacities.len();
    device.ensure(
        count <= 32,
        format_args!("must have at most 32 attributes and capacities, not {count}"),
    );
    for (_, entry) in attributes.entries().chain(capacities.entries()) {
        check_attribute_name(entry.as_key());
    }
    for (_, entry) in capacities.entries() {
        capacity::check_request_policy(entry, device.get("allowMultipleAllocations").is_true());
    }
    device.items("taints").for_each(check_taint);
    for (_, attribute) in attributes.entries() {
        check_single(
            attribute,
            attribute.len(),
            "`string`, `int`, `bool` and `version`",
        );
        attribute.get("string").max_bytes(64);
        let version = attribute.get("version").if_present();
        version
            .ensure(
                is_semantic_version(version.str()),
                "must be a semantic version, such as 1.2.3",
            )
            .max_bytes(64);
    }
}

fn check_single(object: Field<'_>, given: usize, choices: &str) {
    let message = format_args!("needs exactly one of {choices}");
    match given {
        0 => object.missing(message),
        _ => object.ensure(given == 1, message),
    };
}
