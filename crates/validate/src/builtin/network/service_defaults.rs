//! What the server fills into a Service, carries over from the stored one, and clears.
//!
//! Matches `SetDefaults_Service` in Kubernetes' `pkg/apis/core/v1`, `patchAllocatedValues` and
//! `normalizeClusterIPs` in `pkg/registry/core/service/storage`, and `dropTypeDependentFields` in
//! `pkg/registry/core/service`.

use std::collections::BTreeSet;

use kubemodel_document::Node;

use crate::field::FieldMut;

const THREE_HOURS: i64 = 3 * 60 * 60;

/// What a Service's type and traffic policy give it.
#[derive(Clone, Copy)]
pub(super) struct Exposure {
    pub cluster_ip: bool,
    pub node_ports: bool,
    pub balancer: bool,
    /// Traffic from outside the cluster.
    pub external: bool,
    pub health_check: bool,
}

impl Exposure {
    pub fn of(spec: Option<&Node>) -> Self {
        let text = |name| {
            spec.and_then(|spec| spec.str_at(&[name]))
                .unwrap_or_default()
        };
        let external_ips = spec.and_then(|spec| spec.get("externalIPs"));
        let has_external_ips = external_ips.is_some_and(|ips| !ips.items().is_empty());
        let balancer = text("type") == "LoadBalancer";
        let node_ports = balancer || text("type") == "NodePort";
        Self {
            cluster_ip: text("type") != "ExternalName",
            node_ports,
            balancer,
            external: node_ports || (text("type") == "ClusterIP" && has_external_ips),
            health_check: balancer && text("externalTrafficPolicy") == "Local",
        }
    }

    /// The fields that mean something only with some exposure, and whether each does with this.
    fn fields(self) -> [(&'static str, bool); 8] {
        [
            ("clusterIP", self.cluster_ip),
            ("clusterIPs", self.cluster_ip),
            ("ipFamilies", self.cluster_ip),
            ("ipFamilyPolicy", self.cluster_ip),
            ("healthCheckNodePort", self.health_check),
            ("allocateLoadBalancerNodePorts", self.balancer),
            ("loadBalancerClass", self.balancer),
            ("externalTrafficPolicy", self.external),
        ]
    }
}

pub(super) fn defaults(mut service: FieldMut<'_>) {
    let mut spec = service.make("spec");
    spec.default_if_empty("type", "ClusterIP")
        .default_if_empty("sessionAffinity", "None");
    match spec.str("sessionAffinity") {
        "None" => _ = spec.remove("sessionAffinityConfig"),
        "ClientIP" => {
            _ = spec
                .make("sessionAffinityConfig.clientIP")
                .default("timeoutSeconds", THREE_HOURS)
        }
        _ => {}
    }
    for mut port in spec.items("ports") {
        let number = port.get("port").and_then(Node::as_int).unwrap_or_default();
        port.default_if_empty("protocol", "TCP")
            .default_if_empty("targetPort", number);
    }
    let exposure = Exposure::of(spec.node().as_deref());
    if exposure.external {
        spec.default_if_empty("externalTrafficPolicy", "Cluster");
    }
    if exposure.cluster_ip {
        spec.default("internalTrafficPolicy", "Cluster");
    }
    if exposure.balancer {
        spec.default("allocateLoadBalancerNodePorts", true);
    }
}

pub(super) fn prepare(mut service: FieldMut<'_>, old: Option<&Node>) {
    let exposure = Exposure::of(service.get("spec"));
    let mut spec = service.at("spec");
    if let Some(before) = old.and_then(|old| old.get("spec")) {
        keep_allocations(&mut spec, before, exposure);
        clear_leftovers(&mut spec, before, exposure);
    }
    if let Some(address) = spec
        .get("clusterIP")
        .filter(|ip| ip.as_str() != Some(""))
        .cloned()
    {
        spec.default_if_empty("clusterIPs", vec![address]);
    }
    if exposure.cluster_ip {
        let selects = spec
            .get("selector")
            .is_some_and(|labels| !labels.entries().is_empty());
        let is_bare = spec.str("clusterIP") == "None" && !selects;
        spec.default(
            "ipFamilyPolicy",
            if is_bare {
                "RequireDualStack"
            } else {
                "SingleStack"
            },
        );
    }
}

/// What the server gave the Service stays, where an update leaves it out.
fn keep_allocations(spec: &mut FieldMut<'_>, before: &Node, exposure: Exposure) {
    let keep = |spec: &mut FieldMut<'_>, name| {
        if let Some(value) = before.get(name) {
            spec.default_if_empty(name, value.detached());
        }
    };
    if exposure.health_check {
        keep(spec, "healthCheckNodePort");
    }
    if !exposure.cluster_ip {
        return;
    }
    keep(spec, "clusterIP");
    if let Some(policy) = before.get("ipFamilyPolicy") {
        spec.default("ipFamilyPolicy", policy.detached());
    }
    if spec.get("clusterIP") == before.get("clusterIP") {
        keep(spec, "clusterIPs");
    } else if spec.get("clusterIPs") == before.get("clusterIPs") {
        spec.remove("clusterIPs");
    }
    for name in ["clusterIPs", "ipFamilies"] {
        if spec.str("ipFamilyPolicy") == "SingleStack"
            && spec.get(name) == before.get(name)
            && let Some([primary, _]) = spec.get(name).map(Node::items)
        {
            let primary = primary.clone();
            spec.set(name, vec![primary]);
        }
    }
}

/// Fields that a change of type has made meaningless go, unless the update also changes them.
fn clear_leftovers(spec: &mut FieldMut<'_>, before: &Node, exposure: Exposure) {
    let previous = Exposure::of(Some(before));
    for ((name, applies), (_, applied)) in exposure.fields().into_iter().zip(previous.fields()) {
        if applied && !applies && spec.get(name) == before.get(name) {
            spec.remove(name);
        }
    }
    let keeps_ports = node_ports(spec.get("ports")).is_subset(&node_ports(before.get("ports")));
    if previous.node_ports && !exposure.node_ports && keeps_ports {
        for mut port in spec.items("ports") {
            port.remove("nodePort");
        }
    }
}

fn node_ports(ports: Option<&Node>) -> BTreeSet<i64> {
    let ports = ports.into_iter().flat_map(Node::items);
    ports
        .filter_map(|port| port.get("nodePort")?.as_int())
        .filter(|&port| port != 0)
        .collect()
}
