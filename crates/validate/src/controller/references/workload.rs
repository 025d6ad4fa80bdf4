//! The workload that lends a Rollout its template, and the Services that select its pods.

use super::Input;
use super::key::{SERVICE, type_of};
use crate::controller::rollouts::{WORKLOADS, check_pod_template, has_own_template};
use crate::field::Field;
use crate::meta::{check_selector, selector_matches};
use crate::words::Quoted;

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

pub(super) fn check(rollout: Field<'_>, input: &mut Input<'_>) {
    let spec = rollout.get("spec");
    let reference = spec.get("workloadRef");
    // The controller does not follow the reference of a Rollout that has a template too.
    let workload = input.follow(reference).filter(|_| !has_own_template(spec));
    let template = match &workload {
        None if reference.is_present() => None,
        None => spec.get("template").present(),
        Some(workload) => {
            let known = WORKLOADS
                .iter()
                .find(|known| (known.0, known.1) == type_of(workload));
            known.and_then(|known| rollout.holding(workload).at(known.2).present())
        }
    };
    if let (Some(template), Some(_)) = (template, &workload) {
        check_borrowed(spec, template);
    }
    for name in SERVICES.map(|path| spec.get("strategy").at(path)) {
        if let Some(service) = input.get(SERVICE, name) {
            let service = rollout.holding(&service);
            check_manager(name, service, rollout.at("metadata.name").str());
            if let Some(template) = template {
                check_service_selector(name, service, template.at("metadata.labels"));
            }
        }
    }
}

fn check_borrowed(spec: Field<'_>, template: Field<'_>) {
    let (reference, selector) = (spec.get("workloadRef"), spec.get("selector"));
    let (kind, name) = (
        reference.get("kind").str(),
        Quoted(reference.get("name").str()),
    );
    let well_formed = spec.trial(|| _ = check_selector(selector)).is_empty();
    let selects = selector_matches(selector, template.at("metadata.labels"));
    let message = format_args!("does not match the labels in the template of {kind} {name}");
    selector.when(well_formed).ensure(selects, message);
    for fault in spec
        .trial(|| check_pod_template(template))
        .iter()
        .filter(|fault| fault.is_error())
    {
        let (path, message) = (&fault.path, &fault.message);
        reference.report(
            fault.reason,
            format_args!("in {kind} {name}, `{path}`: {message}"),
        );
    }
}

fn check_manager(name: Field<'_>, service: Field<'_>, rollout: &str) {
    let manager = service.at("metadata.annotations").key(MANAGER_ANNOTATION);
    let message = format_args!(
        "the Service is managed by another Rollout, {}",
        Quoted(manager.str())
    );
    name.when(manager.is_present())
        .ensure(manager.str() == rollout, message);
}

fn check_service_selector(name: Field<'_>, service: Field<'_>, labels: Field<'_>) {
    let mut selector = service.at("spec.selector").entries();
    let unmet =
        selector.find(|&(key, value)| key != HASH_LABEL && labels.key(key).node() != value.node());
    if let Some((key, value)) = unmet {
        name.invalid(format_args!(
            "the Service selects pods with the label {} set to {}, which the Rollout's pods lack",
            Quoted(key),
            Quoted(value.str())
        ));
    }
}
