//! The pod spec as a whole, and its simple fields.
//!
//! Matches `ValidatePodSpec` in Kubernetes' `pkg/apis/core/validation`, and
//! `warningsForPodSpecAndMeta` in `pkg/api/pod`.

use crate::rules::Warning;
use kubemodel_formats::names::{dns_label, dns_subdomain, qualified_name};

use super::containers::{PodDeclarations, check_containers};
use super::{
    Owner, affinity, dns, host, nodes, resources, security, tolerations, totals, volumes, windows,
};
use crate::field::{Field, Seen};

pub(super) const RESTART_POLICIES: [&str; 3] = ["Always", "OnFailure", "Never"];

pub(super) fn check_spec(spec: Field<'_>, owner: Owner<'_>) {
    let pod = PodDeclarations {
        spec,
        volumes: volumes::check_volumes(spec.get("volumes"), owner),
        claims: check_resource_claims(spec.get("resourceClaims")),
    };
    check_containers(&pod);
    totals::check_pod_resources(spec);
    resources::check_overhead(spec.get("overhead"));
    check_references(spec);
    check_lifetime(spec);
    check_scheduling(spec);
    dns::check_resolver(spec);
    if !matches!(owner, Owner::StatefulSet(_)) {
        spec.get("hostname").if_set().format(dns_label);
        spec.get("subdomain").if_set().format(dns_label);
    }
    dns::check_hostname_override(spec);
    security::check_pod_security(spec.get("securityContext"));
    host::check_host_namespaces(spec);
    windows::check_os(spec);
    windows::check_host_process(spec);
}

/// The names of other objects.
fn check_references(spec: Field<'_>) {
    for name in ["serviceAccountName", "nodeName", "priorityClassName"] {
        spec.get(name).if_set().format(dns_subdomain);
    }
    spec.get("runtimeClassName")
        .if_present()
        .format(dns_subdomain);
    let mut secrets = Seen::new();
    for secret in spec.items("imagePullSecrets") {
        let name = secret
            .get("name")
            .as_warning(Warning::EMPTY_PULL_SECRET)
            .required();
        name.as_warning(Warning::DUPLICATE_PULL_SECRET)
            .unique_in(&mut secrets);
    }
}

fn check_lifetime(spec: Field<'_>) {
    spec.get("restartPolicy").one_of(&RESTART_POLICIES);
    spec.get("activeDeadlineSeconds")
        .if_present()
        .within(1..=i32::MAX.into());
    let grace = spec.get("terminationGracePeriodSeconds");
    grace.when(grace.int() < 0).warn(
        Warning::NEGATIVE_GRACE_PERIOD,
        "is negative, and will be taken as 1",
    );
    for gate in spec.items("readinessGates") {
        gate.get("conditionType").format(qualified_name);
    }
}

fn check_scheduling(spec: Field<'_>) {
    nodes::check_node_labels(spec.get("nodeSelector"));
    affinity::check_affinity(spec.get("affinity"));
    affinity::check_spread(spec.get("topologySpreadConstraints"));
    tolerations::check_tolerations(spec.get("tolerations"));
    let preemption = spec.get("preemptionPolicy").if_present();
    preemption
        .required()
        .one_of(&["PreemptLowerPriority", "Never"]);
    let mut gates = Seen::new();
    for gate in spec.items("schedulingGates") {
        gate.get("name")
            .reported_as(gate)
            .format(qualified_name)
            .unique_in(&mut gates);
    }
}

/// Returns the names by which containers may refer to the claims.
fn check_resource_claims(claims: Field<'_>) -> Seen<&str> {
    const SOURCES: [&str; 2] = ["resourceClaimName", "resourceClaimTemplateName"];
    let mut names = Seen::new();
    for claim in claims.each() {
        claim
            .get("name")
            .required()
            .unique_in(&mut names)
            .format(dns_label);
        claim.exactly_one_of(&SOURCES);
        for source in SOURCES {
            claim.get(source).if_present().format(dns_subdomain);
        }
    }
    names
}
