//! The small kinds that a cluster runs on.
//!
//! Matches `ValidateNamespace` in Kubernetes' `pkg/apis/core/validation`, and `ValidateLease` in
//! `pkg/apis/coordination/validation`.

mod api_service;
mod certificates;
mod events;
mod node;
mod scheduling;

use kubemodel_document::{Node, Value};
use kubemodel_formats::names::{dns_label, path_segment, qualified_name};

use super::KindRules;
use super::gates::{Gate, NOT_YET, gate};
use crate::field::{Field, FieldMut};
use crate::meta::is_bare_finalizer;

const LEADER_ELECTION: Gate = gate(
    "CoordinatedLeaderElection",
    NOT_YET,
    &["spec.strategy", "spec.preferredHolder"],
);

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "Namespace")
        .name(dns_label)
        .prepare(prepare_namespace)
        .on_create(check_namespace),
    KindRules::new("v1", "Node")
        .keeps_status()
        .defaults(node::defaults)
        .check(node::check)
        .on_create(node::check_create)
        .on_update(node::check_update),
    KindRules::new("v1", "Event")
        .name(path_segment)
        .bare_finalizers()
        .check(events::check_core),
    KindRules::new("events.k8s.io/v1", "Event")
        .check(events::check)
        .on_create(events::check_create)
        .on_update(events::check_update),
    KindRules::new("coordination.k8s.io/v1", "Lease")
        .bare_finalizers()
        .gates(&[LEADER_ELECTION])
        .check(check_lease),
    KindRules::new("policy/v1", "PodDisruptionBudget")
        .name(path_segment)
        .bare_finalizers()
        .check(scheduling::check_budget),
    KindRules::new("scheduling.k8s.io/v1", "PriorityClass")
        .defaults(|mut class| _ = class.default("preemptionPolicy", "PreemptLowerPriority"))
        .on_create(scheduling::check_priority)
        .on_update(scheduling::check_priority_update),
    KindRules::new("node.k8s.io/v1", "RuntimeClass")
        .bare_finalizers()
        .defaults(scheduling::default_runtime)
        .check(scheduling::check_runtime)
        .on_update(|class, old| _ = class.get("handler").immutable(old.get("handler"))),
    KindRules::new("apiregistration.k8s.io/v1", "APIService")
        .name(path_segment)
        .bare_finalizers()
        .defaults(|mut api| _ = api.at("spec.service").default("port", 443))
        .check(api_service::check),
    KindRules::new("certificates.k8s.io/v1", "CertificateSigningRequest")
        .name(path_segment)
        .prepare(keep_spec)
        .on_create(certificates::check),
];

/// An update cannot reach the spec: the stored one stays.
fn keep_spec(mut object: FieldMut<'_>, old: Option<&Node>) {
    if let Some(spec) = old.and_then(|old| old.get("spec")) {
        object.set("spec", spec.detached());
    }
}

fn prepare_namespace(mut namespace: FieldMut<'_>, old: Option<&Node>) {
    // The label of a name that is wrong, or yet to be generated, would only mislead.
    let name = namespace.str("metadata.name").to_owned();
    if dns_label(&name).is_ok() && namespace.get("metadata.generateName").is_none() {
        namespace
            .make("metadata.labels")
            .set("kubernetes.io/metadata.name", name);
    }
    let mut spec = namespace.make("spec");
    let mut list = spec
        .default("finalizers", Vec::<Node>::new())
        .at("finalizers");
    if let Some(Value::List(finalizers)) = list.node().map(|node| &mut node.value)
        && !finalizers.contains(&"kubernetes".into())
    {
        finalizers.push("kubernetes".into());
    }
    keep_spec(namespace, old);
}

fn check_namespace(namespace: Field<'_>) {
    let finalizers = namespace.at("spec.finalizers");
    for finalizer in finalizers.each() {
        let message = "needs a domain, as `example.com/cleanup` has";
        finalizer
            .reported_as(finalizers)
            .format(qualified_name)
            .ensure(!is_bare_finalizer(finalizer.str()), message);
    }
}

fn check_lease(lease: Field<'_>) {
    lease
        .at("spec.leaseDurationSeconds")
        .if_present()
        .at_least(1);
    lease.at("spec.leaseTransitions").non_negative();
}
