//! StorageClass and VolumeAttributesClass.
//!
//! Matches `ValidateStorageClass` and `ValidateVolumeAttributesClass` in Kubernetes'
//! `pkg/apis/storage/validation`.

use std::collections::BTreeMap;

use kubemodel_formats::names::qualified_name;

use crate::Reason;
use crate::builtin::pod::warn_if_deprecated_label;
use crate::field::{Field, FieldMut, Names, Seen};

pub(super) fn defaults(mut class: FieldMut<'_>) {
    class
        .default("reclaimPolicy", "Delete")
        .default("volumeBindingMode", "Immediate");
}

pub(super) fn check(class: Field<'_>) {
    check_provisioner(class.get("provisioner"));
    check_parameters(class.get("parameters"));
    class
        .get("reclaimPolicy")
        .if_set()
        .one_of(&["Delete", "Retain"]);
    class
        .get("volumeBindingMode")
        .one_of(&["Immediate", "WaitForFirstConsumer"]);
    let mut seen = Seen::new();
    for topology in class.items("allowedTopologies") {
        let expressions = topology.get("matchLabelExpressions");
        let allowed = check_topology(expressions);
        expressions
            .unless(
                expressions.is_set(),
                Reason::Duplicate,
                "must have at least one expression",
            )
            .unique_by(
                allowed,
                &mut seen,
                Reason::Duplicate,
                "repeats an earlier topology",
            );
    }
}

pub(super) fn check_update(class: Field<'_>, old: Field<'_>) {
    for name in ["provisioner", "parameters", "reclaimPolicy"] {
        class
            .get(name)
            .immutable_else(Reason::Forbidden, old.get(name));
    }
    class.get("parameters").not_emptied(old.get("parameters"));
    class
        .get("volumeBindingMode")
        .immutable(old.get("volumeBindingMode"));
}

pub(super) fn check_attributes(class: Field<'_>) {
    check_provisioner(class.get("driverName"));
    check_parameters(class.get("parameters").required());
}

pub(super) fn check_attributes_update(class: Field<'_>, old: Field<'_>) {
    for name in ["driverName", "parameters"] {
        class
            .get(name)
            .immutable_else(Reason::Forbidden, old.get(name));
    }
}

fn check_provisioner(name: Field<'_>) {
    name.required()
        .format(|name| qualified_name(&name.to_lowercase()));
}

fn check_parameters(parameters: Field<'_>) {
    let bytes: usize = parameters
        .entries()
        .map(|(key, value)| key.len() + value.len())
        .sum();
    parameters
        .unless(
            parameters.len() <= 512,
            Reason::TooLong,
            "must have at most 512 entries",
        )
        .unless(
            bytes <= 256 * 1024,
            Reason::TooLong,
            "must be at most 256 KiB in all",
        );
    let nameless = parameters.key("").if_present().reported_as(parameters);
    nameless.invalid("cannot have an empty key");
}

/// Returns the values allowed for each label.
fn check_topology(expressions: Field<'_>) -> BTreeMap<&str, Names<'_>> {
    let (mut keys, mut allowed) = (Seen::new(), BTreeMap::new());
    for expression in expressions.each() {
        let key = expression
            .get("key")
            .format(qualified_name)
            .unique_in(&mut keys);
        warn_if_deprecated_label(key);
        let mut values = Seen::new();
        for value in expression.get("values").required().each() {
            value.unique_in(&mut values);
        }
        allowed.insert(key.str(), values.names().collect());
    }
    allowed
}
