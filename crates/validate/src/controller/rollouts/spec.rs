//! A Rollout's spec, down to its strategy.
//!
//! Matches `ValidateRolloutSpec` in Argo Rollouts' `pkg/apis/rollouts/validation`, and
//! `informerBasedTemplateResolver.Resolve` in `rollout`.

use super::{check_pod_template, strategy};
use crate::controller::references::type_of;
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::meta::{check_selector, selector_is_empty, selector_matches};
use crate::rules::{ControllerError, Warning};

/// The groups and kinds that `workloadRef` may name, and where each keeps its pod template.
pub(in crate::controller) const WORKLOADS: [(&str, &str, &str); 3] = [
    ("apps", "Deployment", "spec.template"),
    ("apps", "ReplicaSet", "spec.template"),
    ("", "PodTemplate", "template"),
];

pub(super) fn check(spec: ReadOnly<'_>) {
    spec.get("replicas")
        .as_error(ControllerError::ROLLOUT_NEGATIVE_VALUE)
        .non_negative();
    match spec.get("workloadRef").present() {
        Some(reference) => check_workload_ref(spec, reference),
        None => check_own_template(spec),
    }
    check_deadline(spec);
    let history = spec
        .get("revisionHistoryLimit")
        .as_error(ControllerError::ROLLOUT_NEGATIVE_VALUE)
        .non_negative();
    strategy::check(
        spec.get("strategy"),
        history.passed().then(|| history.int_or(10)),
    );
}

/// The controller tells by the labels and annotations alone.
pub(in crate::controller) fn has_own_template(spec: ReadOnly<'_>) -> bool {
    let metadata = spec.at("template.metadata");
    metadata.get("labels").is_set() || metadata.get("annotations").is_set()
}

fn check_own_template(spec: ReadOnly<'_>) {
    let selector = spec
        .get("selector")
        .as_error(ControllerError::ROLLOUT_SELECTOR);
    let template = spec.get("template");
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
        template
            .as_error(ControllerError::ROLLOUT_POD_TEMPLATE)
            .missing(needed);
        return;
    }
    let labels = template
        .at("metadata.labels")
        .as_error(ControllerError::ROLLOUT_TEMPLATE_LABELS);
    labels
        .when(usable)
        .see(selector, "the selector is here")
        .ensure(
            selector_matches(selector, labels),
            "must match `spec.selector`",
        );
    check_pod_template(template);
}

fn check_workload_ref(spec: ReadOnly<'_>, reference: ReadOnly<'_>) {
    let selector = spec
        .get("selector")
        .as_error(ControllerError::ROLLOUT_SELECTOR);
    let template = spec.get("template");
    check_selector(selector);
    let message = "cannot be given with `workloadRef`, whose template is used";
    if has_own_template(spec) {
        template
            .as_error(ControllerError::ROLLOUT_WORKLOAD_REF)
            .forbidden(message);
    } else {
        template
            .when(template.at("spec.containers").is_set())
            .as_warning(Warning::ROLLOUT_TEMPLATE_IGNORED)
            .forbidden("is ignored with `workloadRef`");
    }
    let (group, kind) = reference.node().map(type_of).unwrap_or_default();
    if !WORKLOADS
        .iter()
        .any(|workload| (workload.0, workload.1) == (group, kind))
    {
        reference.as_error(ControllerError::ROLLOUT_WORKLOAD_REF).invalid(format_args!(
            "must name a Deployment or ReplicaSet of `apps/v1`, or a PodTemplate of `v1`, not {} of {}",
            Quoted(kind),
            Quoted(reference.get("apiVersion").str()),
        ));
    } else if kind == "PodTemplate" && !selector.is_present() {
        selector.missing("is required, because a PodTemplate has no selector of its own");
    }
}

fn check_deadline(spec: ReadOnly<'_>) {
    let spec = spec.as_error(ControllerError::ROLLOUT_NEGATIVE_VALUE);
    let ready = spec.get("minReadySeconds").non_negative().int();
    let deadline = spec.get("progressDeadlineSeconds").non_negative();
    let seconds = deadline.int_or(600);
    let message = format_args!("must be more than `minReadySeconds` ({ready}), but is {seconds}");
    deadline
        .read_only()
        .as_error(ControllerError::ROLLOUT_PROGRESS_DEADLINE)
        .ensure(seconds > ready, message);
}
