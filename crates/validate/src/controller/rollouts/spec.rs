//! A Rollout's spec, down to its strategy.

use super::{check_pod_template, strategy};
use crate::controller::references::type_of;
use crate::field::Field;
use crate::meta::{check_selector, selector_is_empty, selector_matches};
use crate::words::Quoted;

/// The groups and kinds that `workloadRef` may name, and where each keeps its pod template.
pub(in crate::controller) const WORKLOADS: [(&str, &str, &str); 3] = [
    ("apps", "Deployment", "spec.template"),
    ("apps", "ReplicaSet", "spec.template"),
    ("", "PodTemplate", "template"),
];

pub(super) fn check(spec: Field<'_>) {
    spec.get("replicas").non_negative();
    match spec.get("workloadRef").present() {
        Some(reference) => check_borrowed_template(spec, reference),
        None => check_own_template(spec),
    }
    check_deadline(spec);
    let history = spec.get("revisionHistoryLimit").non_negative();
    strategy::check(
        spec.get("strategy"),
        history.passed().then(|| history.int_or(10)),
    );
}

/// The controller tells by the labels and annotations alone.
pub(in crate::controller) fn has_own_template(spec: Field<'_>) -> bool {
    let metadata = spec.at("template.metadata");
    metadata.get("labels").is_set() || metadata.get("annotations").is_set()
}

fn check_own_template(spec: Field<'_>) {
    let (selector, template) = (spec.get("selector"), spec.get("template"));
    let needed = "is required, unless there is a `workloadRef`";
    let usable = if selector.is_present() {
        let selects = selector.ensure(
            !selector_is_empty(selector),
            "must have a label or an expression",
        );
        selects.passed() && check_selector(selector)
    } else {
        selector.missing(needed).passed()
    };
    if !template.is_present() {
        template.missing(needed);
        return;
    }
    let labels = template.at("metadata.labels");
    labels.when(usable).ensure(
        selector_matches(selector, labels),
        "must match `spec.selector`",
    );
    check_pod_template(template);
}

fn check_borrowed_template(spec: Field<'_>, reference: Field<'_>) {
    let (selector, template) = (spec.get("selector"), spec.get("template"));
    check_selector(selector);
    let message = "cannot be given beside `workloadRef`, whose template is used";
    if has_own_template(spec) {
        template.forbidden(message);
    } else {
        template
            .when(template.at("spec.containers").is_set())
            .as_warning()
            .forbidden("is ignored beside `workloadRef`");
    }
    let (group, kind) = reference.node().map(type_of).unwrap_or_default();
    if !WORKLOADS
        .iter()
        .any(|workload| (workload.0, workload.1) == (group, kind))
    {
        reference.invalid(format_args!(
            "must name a Deployment or ReplicaSet of `apps/v1`, or a PodTemplate of `v1`, not {} of {}",
            Quoted(kind),
            Quoted(reference.get("apiVersion").str()),
        ));
    } else if kind == "PodTemplate" && !selector.is_present() {
        selector.missing("is required, because a PodTemplate has none to lend");
    }
}

fn check_deadline(spec: Field<'_>) {
    let ready = spec.get("minReadySeconds").non_negative().int();
    let deadline = spec.get("progressDeadlineSeconds").non_negative();
    let seconds = deadline.int_or(600);
    let message = format_args!("must be more than `minReadySeconds` ({ready}), but is {seconds}");
    deadline.ensure(seconds > ready, message);
}
