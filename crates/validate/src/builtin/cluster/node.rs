//! Node.
//!
//! Matches `ValidateNode` and `ValidateNodeUpdate` in Kubernetes' `pkg/apis/core/validation`.

use kubemodel_document::Node;
use kubemodel_formats::names::{label_value, qualified_name};

use crate::Reason;
use crate::builtin::network::{check_one_range_per_family, check_range};
use crate::builtin::pod::{TAINT_EFFECTS, check_resource_amount, round_resources};
use crate::field::{Field, FieldMut, Seen};
use crate::rules::Warning;

pub(super) fn defaults(mut node: FieldMut<'_>) {
    let mut spec = node.at("spec");
    spec.remove("configSource");
    // Where the two disagree, the older field wins.
    let first = spec
        .get("podCIDRs")
        .and_then(|ranges| ranges.items().first());
    if let Some(range) = spec
        .get("podCIDR")
        .filter(|&range| range.as_str() != Some("") && Some(range) != first)
    {
        let ranges: Vec<Node> = vec![range.clone()];
        spec.set("podCIDRs", ranges);
    }
    if let Some(first) = spec.get("podCIDRs").and_then(|it| it.items().first()) {
        let first = first.detached();
        spec.default_if_empty("podCIDR", first);
    }
    round_resources(node.at("status.capacity"));
    round_resources(node.at("status.allocatable"));
}

pub(super) fn check(node: Field<'_>) {
    (node.at("spec.externalID").if_set()).warn(
        Warning::DEPRECATED_FIELD,
        "is deprecated, and nothing reads it",
    );
    let mut seen = Seen::new();
    for taint in node
        .at("spec.taints")
        .reported_as(node.at("metadata.taints"))
        .each()
    {
        let key = taint.get("key").format(qualified_name);
        taint.get("value").format(label_value);
        let effect = taint.get("effect").required().one_of(&TAINT_EFFECTS);
        taint.unique_by(
            (key.str(), effect.str()),
            &mut seen,
            Reason::Duplicate,
            "has the key and effect of an earlier taint",
        );
    }
}

pub(super) fn check_create(node: Field<'_>) {
    let ranges = node.at("spec.podCIDRs");
    check_one_range_per_family(ranges);
    for range in ranges.each() {
        check_range(range);
    }
    for list in ["status.capacity", "status.allocatable"] {
        for (name, amount) in node.at(list).fields() {
            check_resource_amount(name, amount);
        }
    }
    let swap = node.at("status.nodeInfo.swap.capacity").if_present();
    swap.reported_as(node.at("metadata.nodeSwapStatus.capacity"))
        .at_least(1);
}

pub(super) fn check_update(node: Field<'_>, old: Field<'_>) {
    let (spec, before) = (node.get("spec"), old.get("spec"));
    for name in ["podCIDRs", "providerID"] {
        spec.get(name)
            .when(before.get(name).is_set())
            .immutable_else(Reason::Forbidden, before.get(name));
    }
    spec.get("externalID")
        .immutable_else(Reason::Forbidden, before.get("externalID"));
    if !before.get("podCIDRs").is_set() {
        check_create(node);
    } else {
        for range in spec.items("podCIDRs") {
            check_range(range.as_warning(Warning::AMBIGUOUS_IP));
        }
    }
}
