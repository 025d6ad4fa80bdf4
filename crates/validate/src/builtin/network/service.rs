//! Service.
//!
//! Matches `ValidateServiceCreate` and `ValidateServiceUpdate` in Kubernetes'
//! `pkg/apis/core/validation`, and `GetWarningsForService` in `pkg/api/service`.

use crate::features::Feature;
use std::collections::BTreeMap;

use crate::rules::Warning;
use kubemodel_formats::ip::Cidr;
use kubemodel_formats::names::{dns_label, dns_subdomain, dns1035_label, qualified_name};

use super::addresses::{check_address, check_reachable_address, check_written_range};
use super::cluster_ips::{self, is_headless};
use super::service_defaults::Exposure;
use crate::Reason;
use crate::builtin::pod::PROTOCOLS;
use crate::field::{Field, Seen};
use crate::meta::{NameRule, check_labels};

const TRAFFIC_POLICIES: &[&str] = &["Cluster", "Local"];
const ONLY_FOR_BALANCERS: &str = "is only for a Service of type `LoadBalancer`";

pub(super) fn check(service: Field<'_>) {
    let (spec, annotations) = (service.get("spec"), service.at("metadata.annotations"));
    let exposure = Exposure::of(spec.node());
    let kind = spec
        .get("type")
        .one_of(&["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"]);
    check_labels(spec.get("selector"));
    check_ports(spec, exposure);
    check_affinity(spec);
    check_topology(spec, annotations);
    if exposure.cluster_ip {
        cluster_ips::check(spec, exposure);
        spec.get("externalName").if_set().warn(
            Warning::EXTERNAL_NAME_IGNORED,
            "is ignored unless `type` is `ExternalName`",
        );
    } else {
        check_external_name(spec);
    }
    for address in spec.items("externalIPs") {
        check_reachable_address(address);
    }
    // The server never refuses this address.
    let balancer = spec.get("loadBalancerIP").if_set();
    check_address(balancer.as_warning(Warning::AMBIGUOUS_IP));
    if is_headless(spec) && kind.str() == "ClusterIP" {
        warn_of_headless_fields(spec);
    }
    if kind.passed() {
        check_node_ports(spec, exposure);
        check_traffic_policies(spec, exposure);
        check_balancer(spec, annotations, exposure);
    }
}

fn warn_of_headless_fields(spec: Field<'_>) {
    for name in ["loadBalancerIP", "externalIPs", "sessionAffinity"] {
        let field = spec.get(name).if_set();
        field.when(field.str() != "None").warn(
            Warning::HEADLESS_FIELD_IGNORED,
            "is ignored with `clusterIP: None`",
        );
    }
}

pub(super) fn check_create(service: Field<'_>) {
    let name = service.at("metadata.name");
    name.when(dns_label(name.str()).is_ok())
        .format(service_name(service));
}

/// The name of a Service may begin with a digit only under a feature gate.
pub(super) fn service_name(field: Field<'_>) -> NameRule {
    if field.is_on(Feature::RelaxedServiceNameValidation) {
        dns_label
    } else {
        dns1035_label
    }
}

pub(super) fn check_update(service: Field<'_>, old: Field<'_>) {
    let (spec, before) = (service.get("spec"), old.get("spec"));
    let (exposure, previous) = (Exposure::of(spec.node()), Exposure::of(before.node()));
    if exposure.cluster_ip && previous.cluster_ip {
        cluster_ips::check_update(spec, before);
    }
    if exposure.balancer && previous.balancer {
        spec.get("loadBalancerClass")
            .immutable(before.get("loadBalancerClass"));
    }
    let held = before.get("healthCheckNodePort");
    let port = spec.get("healthCheckNodePort");
    if exposure.health_check && held.is_set() {
        port.immutable_else(Reason::Forbidden, held);
    } else if exposure.health_check && previous.health_check {
        port.if_set().pinned_after(held);
    }
}

fn check_ports(spec: Field<'_>, exposure: Exposure) {
    let ports = spec.get("ports");
    ports
        .when(exposure.cluster_ip && !is_headless(spec))
        .required();
    let (mut names, mut numbers) = (Seen::new(), Seen::new());
    for port in ports.each() {
        check_port(port, ports.len()).unique_in(&mut names);
        let (number, target) = (port.get("port").int(), port.get("targetPort"));
        // A target that was copied from a bad port would only repeat its error.
        let is_copy = target.node().and_then(|target| target.as_int()) == Some(number);
        target.when(!is_copy).port_or_name();
        let protocol = port.get("protocol").str();
        let message = format_args!("port {number}/{protocol} is listed twice");
        port.unique_by((number, protocol), &mut numbers, Reason::Duplicate, message);
    }
}

/// One of `count` ports of a Service or of its Endpoints. Returns its name, if that is good.
pub(super) fn check_port(port: Field<'_>, count: usize) -> Field<'_> {
    port.get("port").port();
    port.get("protocol").one_of(&PROTOCOLS);
    port.get("appProtocol").if_present().format(qualified_name);
    let name = port.get("name");
    let is_clear = count == 1 || name.is_set();
    name.unless(
        is_clear,
        Reason::Required,
        "is required where there is more than one port",
    )
    .if_set()
    .format(dns_label)
}

fn check_node_ports(spec: Field<'_>, exposure: Exposure) {
    let (mut taken, mut owners) = (Seen::new(), BTreeMap::new());
    for port in spec.items("ports") {
        let node_port = port.get("nodePort").if_set();
        let (number, owner) = (node_port.int(), port.get("port").int());
        let (first_owner, first) = *owners.entry(number).or_insert((owner, node_port.span()));
        let protocol = port.get("protocol").str();
        let repeated = format_args!("{number} is used twice");
        let is_allowed = spec.get("type").str() != "ClusterIP";
        let node_port = node_port.unless(
            is_allowed,
            Reason::Forbidden,
            "needs `type: NodePort` or `type: LoadBalancer`",
        );
        if first_owner != owner && exposure.node_ports {
            node_port.repeats(first).invalid(repeated);
            continue;
        }
        node_port
            .unique_by((number, protocol), &mut taken, Reason::Duplicate, repeated)
            .when(exposure.node_ports && !(30000..=32767).contains(&number))
            .warn(
                Warning::NODE_PORT_RANGE,
                format_args!(
                    "{number} is outside 30000 to 32767, the range that a cluster allows by default"
                ),
            );
    }
    let health = spec
        .get("healthCheckNodePort")
        .if_set()
        .when(exposure.health_check);
    health.ensure(
        !owners.contains_key(&health.int()),
        "is also the `nodePort` of a port",
    );
}

fn check_affinity(spec: Field<'_>) {
    const ONE_DAY: i64 = 24 * 60 * 60;
    if spec
        .get("sessionAffinity")
        .one_of(&["None", "ClientIP"])
        .str()
        == "ClientIP"
    {
        spec.at("sessionAffinityConfig.clientIP.timeoutSeconds")
            .within(1..=ONE_DAY);
    }
}

fn check_topology(spec: Field<'_>, annotations: Field<'_>) {
    let known = ["PreferClose", "PreferSameZone", "PreferSameNode"];
    let known = if spec.is_on(Feature::PreferSameTrafficDistribution) {
        &known[..]
    } else {
        &known[..1]
    };
    spec.get("trafficDistribution").if_present().one_of(known);
    let mode = annotations.key("service.kubernetes.io/topology-mode");
    if let Some(hints) = annotations
        .key("service.kubernetes.io/topology-aware-hints")
        .present()
    {
        hints.as_key().warn(
            Warning::TOPOLOGY_HINTS_ANNOTATION,
            "is deprecated: use `service.kubernetes.io/topology-mode`",
        );
        let message = "must agree with the annotation `service.kubernetes.io/topology-aware-hints`";
        mode.if_present().ensure(mode.str() == hints.str(), message);
    }
}

fn check_external_name(spec: Field<'_>) {
    let name = spec.get("externalName");
    let host = name.str().strip_suffix('.').unwrap_or(name.str());
    name.unless(
        !host.is_empty(),
        Reason::Required,
        "is required with `type: ExternalName`",
    )
    .format(|_| dns_subdomain(host));
    let given = [
        cluster_ips::as_written(spec).if_set(),
        spec.get("ipFamilies").if_set(),
        spec.get("ipFamilyPolicy").if_present(),
    ];
    for field in given {
        field.forbidden(
            "cannot be given with `type: ExternalName`, which has no address of its own",
        );
    }
    spec.get("externalIPs").if_set().warn(
        Warning::EXTERNAL_IPS_IGNORED,
        "is ignored with `type: ExternalName`",
    );
}

fn check_traffic_policies(spec: Field<'_>, exposure: Exposure) {
    spec.get("internalTrafficPolicy")
        .if_present()
        .one_of(TRAFFIC_POLICIES);
    let message = "needs `type: NodePort`, `type: LoadBalancer` or `externalIPs`";
    let external = spec.get("externalTrafficPolicy").if_set();
    external
        .ensure(exposure.external, message)
        .one_of(TRAFFIC_POLICIES);
    let message = "needs `type: LoadBalancer` and `externalTrafficPolicy: Local`";
    spec.get("healthCheckNodePort")
        .if_set()
        .ensure(exposure.health_check, message)
        .port();
}

fn check_balancer<'a>(spec: Field<'a>, annotations: Field<'a>, exposure: Exposure) {
    let for_balancer =
        |field: Field<'a>| field.unless(exposure.balancer, Reason::Forbidden, ONLY_FOR_BALANCERS);
    for_balancer(spec.get("allocateLoadBalancerNodePorts").if_present());
    for_balancer(spec.get("loadBalancerClass").if_present()).format(qualified_name);
    let ranges = spec
        .get("loadBalancerSourceRanges")
        .reported_as(spec.get("LoadBalancerSourceRanges"));
    for range in for_balancer(ranges.if_set()).each() {
        check_written_range(range, range.str().trim());
    }
    let annotation = annotations.key("service.beta.kubernetes.io/load-balancer-source-ranges");
    let annotation = for_balancer(annotation.if_present().when(!ranges.is_set()));
    let is_range = |range: &str| Cidr::parse_legacy(range.trim()).is_ok();
    let listed = annotation.str().trim();
    annotation.ensure(
        listed.is_empty() || listed.split(',').all(is_range),
        "must be CIDR ranges with commas between them, such as 10.0.0.0/8,192.168.0.0/16",
    );
}
