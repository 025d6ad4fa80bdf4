//! Endpoints and EndpointSlice.
//!
//! Matches `ValidateEndpoints` in Kubernetes' `pkg/apis/core/validation`, and
//! `ValidateEndpointSlice` in `pkg/apis/discovery/validation`.

use crate::rules::Warning;
use kubemodel_formats::ip;
use kubemodel_formats::names::{
    dns_label, dns_subdomain, fully_qualified_domain_name, label_value, qualified_name,
};

use super::addresses::check_reachable_address;
use super::service::check_port;
use crate::Reason;
use crate::builtin::pod::PROTOCOLS;
use crate::field::{Field, FieldMut, Seen};
use crate::meta::NameRule;

pub(super) fn defaults(mut endpoints: FieldMut<'_>) {
    for mut subset in endpoints.items("subsets") {
        for mut port in subset.items("ports") {
            port.default_if_empty("protocol", "TCP");
        }
    }
}

pub(super) fn check(endpoints: Field<'_>) {
    for subset in endpoints.items("subsets") {
        let mut addresses = subset
            .items("addresses")
            .chain(subset.items("notReadyAddresses"))
            .peekable();
        if addresses.peek().is_none() {
            subset.missing("needs `addresses` or `notReadyAddresses`");
        }
        for address in addresses {
            check_reachable_address(address.get("ip"));
            address.get("hostname").if_set().format(dns_label);
            address.get("nodeName").if_present().format(dns_subdomain);
        }
        for port in subset.items("ports") {
            check_port(port, subset.get("ports").len());
        }
    }
}

pub(super) fn default_slice(mut slice: FieldMut<'_>) {
    for mut port in slice.items("ports") {
        port.default("name", "").default("protocol", "TCP");
    }
    for mut endpoint in slice.items("endpoints") {
        endpoint.remove("deprecatedTopology");
    }
}

pub(super) fn check_slice(slice: Field<'_>) {
    let address_type = slice
        .get("addressType")
        .required()
        .one_of(&["IPv4", "IPv6", "FQDN"]);
    address_type
        .when(address_type.str() == "FQDN")
        .warn(Warning::FQDN_ENDPOINT_SLICE, "`FQDN` is deprecated");
    for endpoint in slice.get("endpoints").max_items(1000).each() {
        check_slice_addresses(
            endpoint.get("addresses").required().max_items(100),
            address_type.str(),
        );
        endpoint.get("hostname").if_present().format(dns_label);
        endpoint.get("nodeName").if_present().format(dns_subdomain);
        check_hints(endpoint.at("hints.forZones"), label_value);
        check_hints(endpoint.at("hints.forNodes"), dns_subdomain);
    }
    let mut names = Seen::new();
    for port in slice.get("ports").max_items(20_000).each() {
        let name = port.get("name");
        if name.is_set() {
            name.format(dns_label).unique_in(&mut names);
        } else {
            name.unique_by(
                "",
                &mut names,
                Reason::Duplicate,
                "is required: only one port can go without",
            );
        }
        port.get("protocol").one_of(&PROTOCOLS);
        port.get("appProtocol").if_present().format(qualified_name);
    }
}

fn check_slice_addresses(addresses: Field<'_>, family: &str) {
    for address in addresses.each() {
        match family {
            "FQDN" => _ = address.required().format(fully_qualified_domain_name),
            "IPv6" if address.since(33) && address.str().contains(':') => {
                check_reachable_address(address.format(ip::parse_canonical));
            }
            "IPv4" | "IPv6" => {
                let fits = check_reachable_address(address)
                    .is_none_or(|parsed| parsed.is_ipv4() == (family == "IPv4"));
                let reported = if address.since(33) {
                    addresses
                } else {
                    address
                };
                let message = format_args!("must be an {family} address, as `addressType` says");
                address.reported_as(reported).ensure(fits, message);
            }
            _ => {}
        }
    }
}

fn check_hints(hints: Field<'_>, rule: NameRule) {
    let mut names = Seen::new();
    for hint in hints.max_items(8).each() {
        hint.get("name").format(rule).unique_in(&mut names);
    }
}
