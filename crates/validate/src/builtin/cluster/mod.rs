//! The small kinds that a cluster runs on.
//!
//! Matches `ValidateNamespace` in Kubernetes' `pkg/apis/core/validation`.

mod api_service;
mod certificates;
mod events;
mod leases;
mod node;
mod scheduling;
mod trust_bundle;

use crate::features::Feature;
use kubemodel_document::{Node, Value};
use kubemodel_formats::names::{config_key, dns_label, path_segment, qualified_name};

use super::KindRules;
use super::gates::{Gate, gate};
use crate::field::{Field, FieldMut};
use crate::meta::{RANDOM_SUFFIX, is_bare_finalizer};

const LEADER_ELECTION: Gate = gate(
    Feature::CoordinatedLeaderElection,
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
        .gates(&[gate(
            Feature::InPlacePodVerticalScalingSchedulerPreemption,
            &["spec.podPreemptionPolicy"],
        )])
        .check(node::check)
        .on_create(node::check_create)
        .on_update(node::check_update),
    KindRules::new("v1", "Event")
        .any_name()
        .bare_finalizers()
        .check(events::check_core),
    KindRules::new("events.k8s.io/v1", "Event")
        .check(events::check)
        .on_create(events::check_create)
        .on_update(events::check_update),
    KindRules::new("coordination.k8s.io/v1", "Lease")
        .bare_finalizers()
        .gates(&[LEADER_ELECTION])
        .check(leases::check),
    KindRules::new("coordination.k8s.io/v1beta1", "LeaseCandidate")
        .name(config_key)
        .bare_finalizers()
        .check(leases::check_candidate)
        .on_update(leases::check_candidate_update),
    KindRules::new("policy/v1", "PodDisruptionBudget")
        .any_name()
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
        .any_name()
        .prepare(keep_spec)
        .on_create(certificates::check),
    KindRules::new("certificates.k8s.io/v1", "ClusterTrustBundle")
        .any_name()
        .check(trust_bundle::check)
        .on_update(trust_bundle::check_update),
    KindRules::new(
        "storagemigration.k8s.io/v1alpha1",
        "StorageVersionMigration",
    )
    .check(check_migration)
    .on_update(|migration, old| {
        migration
            .at("spec.resource")
            .immutable(old.at("spec.resource"));
    }),
];

/// An update cannot reach the spec: the stored one stays.
fn keep_spec(mut object: FieldMut<'_>, old: Option<&Node>) {
    if let Some(spec) = old.and_then(|old| old.get("spec")) {
        object.set("spec", spec.detached());
    }
}

fn prepare_namespace(mut namespace: FieldMut<'_>, old: Option<&Node>) {
    // The label of a name that is wrong, or yet to be generated, would only mislead.
    const LABEL: &str = "kubernetes.io/metadata.name";
    let name = namespace.str("metadata.name").to_owned();
    if dns_label(&name).is_ok() && namespace.get("metadata.generateName").is_none() {
        namespace.make("metadata.labels").set(LABEL, name);
    } else if !name.ends_with(RANDOM_SUFFIX) {
        namespace.at("metadata.labels").remove(LABEL);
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

fn check_migration(migration: Field<'_>) {
    migration.at("spec.resource.resource").required();
    migration.at("spec.resource.version").required();
}
