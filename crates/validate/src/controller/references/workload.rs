//! The workload that a Rollout takes its template from, and the Services that select its pods.
//!
//! Matches `ValidateService` and `ValidateRolloutSpec` in Argo Rollouts'
//! `pkg/apis/rollouts/validation`.

use super::key::{SERVICE, type_of};
use super::neighbour::Defect;
use super::{Lookup, Neighbour};
use crate::controller::rollouts::{WORKLOADS, check_pod_template, has_own_template};
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::meta::{check_selector, selector_matches};
use crate::rules::ControllerError;

/// The fields of a strategy that name a Service.
const SERVICES: [&str; 6] = [
    "blueGreen.activeService",
    "blueGreen.previewService",
    "canary.stableService",
    "canary.canaryService",
    "canary.pingPong.pingService",
    "canary.pingPong.pongService",
];
const HASH_LABEL: &str = "rollouts-pod-template-hash";
const MANAGER_ANNOTATION: &str = "argo-rollouts.argoproj.io/managed-by-rollouts";

pub(super) fn check(rollout: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
    let spec = rollout.get("spec");
    let reference = spec.get("workloadRef");
    // The controller does not follow the reference of a Rollout that has a template too.
    let workload = lookup.follow(reference).filter(|_| !has_own_template(spec));
    let template = match &workload {
        None if reference.is_present() => None,
        None => spec.get("template").present(),
        Some(workload) => {
            let known = WORKLOADS
                .iter()
                .find(|known| (known.0, known.1) == type_of(workload.object()));
            known.and_then(|known| workload.root(rollout).at(known.2).present())
        }
    };
    if let (Some(template), Some(workload)) = (template, &workload) {
        check_referenced_template(spec, workload, template);
    }
    for name in SERVICES.map(|path| spec.get("strategy").at(path)) {
        if let Some(service) = lookup.get(SERVICE, name) {
            let service = service.root(rollout);
            check_manager(name, service, rollout.at("metadata.name").str());
            if let Some(template) = template {
                check_service_selector(name, service, template.at("metadata.labels"));
            }
        }
    }
}

fn check_referenced_template(spec: ReadOnly<'_>, workload: &Neighbour, template: ReadOnly<'_>) {
    let (reference, selector) = (spec.get("workloadRef"), spec.get("selector"));
    let (kind, name) = (
        reference.get("kind").str(),
        Quoted(reference.get("name").str()),
    );
    let labels = template.at("metadata.labels");
    let selects = selector_matches(selector, labels);
    let selector = selector.as_error(ControllerError::ROLLOUT_TEMPLATE_LABELS);
    let well_formed = spec
        .collect_issues(|| _ = check_selector(selector))
        .is_empty();
    let message = format_args!("does not match the labels in the template of {kind} {name}");
    selector
        .when(well_formed)
        .see(labels, "the labels are here")
        .ensure(selects, message);
    let defects = workload.defects.get_or_init(|| {
        let issues = spec.collect_issues(|| check_pod_template(template));
        let errors = issues.iter().filter(|issue| issue.is_error());
        errors
            .map(|issue| Defect {
                rule: ControllerError::ROLLOUT_POD_TEMPLATE,
                reason: issue.reason,
                message: format!("in {kind} {name}, `{}`: {}", issue.path, issue.message),
                span: issue.span,
            })
            .collect()
    });
    workload.report(defects, reference);
}

fn check_manager(name: ReadOnly<'_>, service: ReadOnly<'_>, rollout: &str) {
    let manager = service.at("metadata.annotations").key(MANAGER_ANNOTATION);
    let message = format_args!(
        "the Service is managed by another Rollout, {}",
        Quoted(manager.str())
    );
    name.when(manager.is_present())
        .as_error(ControllerError::ROLLOUT_SERVICE_MANAGED)
        .see(manager, "the other Rollout is named here")
        .ensure(manager.str() == rollout, message);
}

fn check_service_selector(name: ReadOnly<'_>, service: ReadOnly<'_>, labels: ReadOnly<'_>) {
    let labels = labels.by_key();
    let mut selector = service.at("spec.selector").entries();
    let unmet =
        selector.find(|&(key, value)| key != HASH_LABEL && labels.key(key).node() != value.node());
    if let Some((key, value)) = unmet {
        name.as_error(ControllerError::ROLLOUT_SERVICE_SELECTOR).see(value, "the Service asks for this").invalid(format_args!(
            "the Service selects pods with the label {} set to {}, which the Rollout's pods lack",
            Quoted(key),
            Quoted(value.str())
        ));
    }
}
