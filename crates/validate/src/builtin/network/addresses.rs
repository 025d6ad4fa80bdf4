//! IP addresses and ranges as fields, and the kinds IPAddress and ServiceCIDR.
//!
//! Matches `IsValidIPForLegacyField`, `IsValidCIDRForLegacyField` and `ValidateEndpointIP` in
//! Kubernetes' `pkg/apis/core/validation`, and `ValidateIPAddress` and `ValidateServiceCIDR` in
//! `pkg/apis/networking/validation`.

use crate::features::Feature;
use std::net::IpAddr;

use crate::rules::Warning;
use kubemodel_formats::ip::{self, Cidr};
use kubemodel_formats::names::{dns_subdomain, path_segment};

use crate::field::Field;

/// The gate that refuses an ambiguous spelling in the older fields. Without it, that is a warning.
const STRICT: Feature = Feature::StrictIPCIDRValidation;

/// An address in one of the older fields.
pub(in crate::builtin) fn check_address(address: Field<'_>) -> Option<IpAddr> {
    address
        .format(ip::parse_legacy)
        .warning_unless(address.is_on(STRICT), Warning::AMBIGUOUS_IP)
        .format(ip::parse_strict)
        .as_warning(Warning::NON_CANONICAL_IP)
        .format(ip::parse_canonical);
    ip::parse_legacy(address.str()).ok()
}

/// The same for a range.
pub(in crate::builtin) fn check_range(range: Field<'_>) -> Option<Cidr> {
    check_written_range(range, range.str())
}

/// The same, where the range is only `text`, a part of the field.
pub(super) fn check_written_range(field: Field<'_>, text: &str) -> Option<Cidr> {
    field
        .format(|_| Cidr::parse_legacy(text))
        .warning_unless(field.is_on(STRICT), Warning::AMBIGUOUS_IP)
        .format(|_| Cidr::parse_strict(text))
        .as_warning(Warning::NON_CANONICAL_IP)
        .format(|_| Cidr::parse_canonical(text));
    Cidr::parse_legacy(text).ok()
}

/// An address that other hosts send traffic to.
pub(super) fn check_reachable_address(field: Field<'_>) -> Option<IpAddr> {
    let address = check_address(field)?;
    field.format(|_| reachable(address));
    Some(address)
}

pub(super) fn reachable(address: IpAddr) -> Result<(), &'static str> {
    let is_link_local = match address {
        IpAddr::V4(v4) => matches!(v4.octets(), [169, 254, ..] | [224, 0, 0, _]),
        IpAddr::V6(v6) => v6.is_unicast_link_local() || v6.segments()[0] & 0xff0f == 0xff02,
    };
    if address.is_unspecified() {
        Err("is not the address of any host")
    } else if address.is_loopback() {
        Err("is a loopback address, which other hosts cannot reach")
    } else if is_link_local {
        Err("is a link-local address, which cannot be routed to")
    } else {
        Ok(())
    }
}

pub(in crate::builtin) fn check_one_range_per_family(ranges: Field<'_>) {
    let parsed = ranges
        .each()
        .filter_map(|range| Cidr::parse_legacy(range.str()).ok());
    check_one_per_family(ranges, parsed.map(|range| range.address));
}

pub(super) fn check_one_per_family(list: Field<'_>, addresses: impl Iterator<Item = IpAddr>) {
    let (v4, v6): (Vec<_>, Vec<_>) = addresses.partition(IpAddr::is_ipv4);
    let fits = list.len() <= 2 && v4.len() <= 1 && v6.len() <= 1;
    list.ensure(fits, "can have at most one IPv4 and one IPv6 entry");
}

pub(super) fn check_ip_address(address: Field<'_>) {
    let parent = address.at("spec.parentRef").required_present();
    parent.get("group").if_set().format(dns_subdomain);
    parent.get("resource").required().format(path_segment);
    parent.get("name").required().format(path_segment);
    parent.get("namespace").format(path_segment);
}

pub(super) fn check_service_cidr(service_cidr: Field<'_>) {
    let ranges = service_cidr.at("spec.cidrs").required();
    check_one_range_per_family(ranges);
    for range in ranges.each() {
        range.format(Cidr::parse_canonical);
    }
}

/// The one change allowed is to add a range of the other family.
pub(super) fn check_service_cidr_update(service_cidr: Field<'_>, old: Field<'_>) {
    let (ranges, before) = (service_cidr.at("spec.cidrs"), old.at("spec.cidrs"));
    let ranges = ranges.ensure(ranges.len() >= before.len(), "cannot lose a range");
    for (range, before) in ranges.each().zip(before.each()) {
        range.immutable(before);
    }
}
