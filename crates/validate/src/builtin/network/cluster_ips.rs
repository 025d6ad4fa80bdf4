//! The addresses of a Service, and their families.
//!
//! Matches `ValidateServiceClusterIPsRelatedFields`, `validateUpgradeDowngradeClusterIPs` and
//! `validateUpgradeDowngradeIPFamilies` in Kubernetes' `pkg/apis/core/validation`.

use kubemodel_document::Span;
use kubemodel_formats::ip;

use super::addresses::{check_address, check_one_per_family, reachable};
use super::service_defaults::Exposure;
use crate::field::{Field, Seen};
use crate::rules::Warning;

pub(super) fn is_headless(spec: Field<'_>) -> bool {
    spec.get("clusterIP").str() == "None"
}

/// `clusterIPs`, marked on `clusterIP` where that is its only entry.
pub(super) fn as_written(spec: Field<'_>) -> Field<'_> {
    let (primary, all) = (spec.get("clusterIP"), spec.get("clusterIPs"));
    let is_copy = all.len() == 1
        && primary.is_set()
        && all.index(0).node().map(|ip| ip.span) == primary.node().map(|ip| ip.span);
    if is_copy {
        primary.reported_as(all)
    } else {
        all
    }
}

pub(super) fn check(spec: Field<'_>, exposure: Exposure) {
    let (addresses, families) = (spec.get("clusterIPs"), spec.get("ipFamilies"));
    let start = spec.issue_count();
    let primary = addresses.index(0);
    let agrees = spec.get("clusterIP").str() == primary.str() && primary.is_set();
    addresses.if_set().ensure(
        agrees,
        "must begin with the address in `clusterIP`, which must be given too",
    );
    if primary.str() == "None" {
        addresses.ensure(addresses.len() == 1, "cannot have addresses besides `None`");
        let message = "cannot be `None` for a Service of type `NodePort` or `LoadBalancer`";
        primary.ensure(!exposure.node_ports, message);
    } else {
        check_addresses(addresses, families);
    }
    let mut seen = Seen::new();
    for family in families.each() {
        family.one_of(&["IPv4", "IPv6"]).unique_in(&mut seen);
    }
    let policy =
        spec.get("ipFamilyPolicy")
            .one_of(&["SingleStack", "PreferDualStack", "RequireDualStack"]);
    let is_dual = addresses.len() == 2 || families.len() == 2;
    policy.when(is_dual && !spec.has_error_since(start)).ensure(
        policy.str() != "SingleStack",
        "must be `PreferDualStack` or `RequireDualStack` for two addresses or families",
    );
}

fn check_addresses(addresses: Field<'_>, families: Field<'_>) {
    let parsed = addresses.each().enumerate().filter_map(|(index, field)| {
        let address = check_address(field)?;
        let other = if address.is_ipv4() { "IPv6" } else { "IPv4" };
        let message = format_args!("must be an {other} address, as `ipFamilies[{index}]` says");
        field.ensure(families.index(index).str() != other, message);
        Some(address)
    });
    check_one_per_family(addresses, parsed);
}

pub(super) fn check_update(spec: Field<'_>, before: Field<'_>) {
    let (addresses, held) = (spec.get("clusterIPs"), before.get("clusterIPs"));
    let (families, previous) = (spec.get("ipFamilies"), before.get("ipFamilies"));
    let start = spec.issue_count();
    if is_headless(spec) {
        // An old manifest may not show the address that it was given, but it has one.
        let message = "cannot become `None`: delete the Service and create it again";
        addresses.index(0).ensure(is_headless(before), message);
    } else if addresses.is_set() {
        spec.get("clusterIP")
            .when(!held.is_set())
            .format(|text| ip::parse_legacy(text).map_or(Ok(()), reachable))
            .pinned_after(held.index(0));
        for (address, held) in addresses.each().zip(held.each()) {
            address.immutable(held);
        }
    } else if previous.is_set() {
        families.index(0).if_present().immutable(previous.index(0));
    } else {
        families
            .index(0)
            .if_present()
            .pinned_after(previous.index(0));
    }
    let policy = spec.get("ipFamilyPolicy").str();
    let is_written = families.node().is_some_and(|it| it.span != Span::NONE);
    families
        .when(
            is_written
                && families.len() == 1
                && previous.len() == 1
                && policy == "PreferDualStack"
                && !held.is_set(),
        )
        .warn(
            Warning::SERVER_CHOSEN_VALUE,
            "is refused by a dual-stack cluster, which has added the second family",
        );
    let shrinks = |new: Field<'_>, old: Field<'_>| new.len() == 1 && old.len() == 2;
    let gives_up = shrinks(addresses, held) || shrinks(families, previous);
    let policy = spec
        .get("ipFamilyPolicy")
        .when(gives_up && !spec.has_error_since(start));
    policy.ensure(
        policy.str() == "SingleStack",
        "must be `SingleStack` to give up the second address or family",
    );
}
