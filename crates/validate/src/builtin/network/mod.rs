//! Services, their endpoints, and the kinds of `networking.k8s.io`.

mod addresses;
mod cluster_ips;
mod endpoints;
mod ingress;
mod ingress_class;
mod policy;
mod service;
mod service_defaults;

use crate::features::Feature;
use kubemodel_formats::{ip, names};

pub(super) use self::addresses::{check_address, check_one_range_per_family, check_range};
use super::KindRules;
use super::gates::{Gate, gate};

const NETWORKING: &str = "networking.k8s.io/v1";
const NODE_HINTS: Gate = gate(
    Feature::PreferSameTrafficDistribution,
    &["endpoints[].hints.forNodes"],
);

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "Service")
        .name(names::dns_label)
        .defaults(service_defaults::defaults)
        .prepare(service_defaults::prepare)
        .check(service::check)
        .on_create(service::check_create)
        .on_update(service::check_update),
    KindRules::new("v1", "Endpoints")
        .defaults(endpoints::defaults)
        .check(endpoints::check),
    KindRules::new("discovery.k8s.io/v1", "EndpointSlice")
        .defaults(endpoints::default_slice)
        .gates(&[NODE_HINTS])
        .check(endpoints::check_slice)
        .on_update(|slice, old| _ = slice.get("addressType").immutable(old.get("addressType"))),
    KindRules::new(NETWORKING, "Ingress")
        .check(ingress::check)
        .on_create(ingress::check_create),
    KindRules::new(NETWORKING, "IngressClass")
        .defaults(|mut class| _ = class.at("spec.parameters").default("scope", "Cluster"))
        .check(ingress_class::check)
        .on_update(|class, old| {
            _ = class
                .at("spec.controller")
                .immutable(old.at("spec.controller"))
        }),
    KindRules::new(NETWORKING, "NetworkPolicy")
        .defaults(policy::defaults)
        .check(policy::check),
    KindRules::new(NETWORKING, "IPAddress")
        .name(|name| ip::parse_canonical(name).map(drop))
        .check(addresses::check_ip_address)
        .on_update(|ip, old| _ = ip.at("spec.parentRef").immutable(old.at("spec.parentRef"))),
    KindRules::new(NETWORKING, "ServiceCIDR")
        .check(addresses::check_service_cidr)
        .on_update(addresses::check_service_cidr_update),
];
