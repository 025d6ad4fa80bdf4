//! GKE's MultidimPodAutoscaler. Its controller is not published: what Google documents is an
//! error, and what we only infer is a warning. It matches no upstream function.

use super::Check;
use super::references::type_of;
use crate::field::{ReadOnly, Seen};
use crate::messages::Quoted;
use crate::rules::{ControllerError, Warning};

pub(super) const CHECKS: &[(&str, Check)] = &[
    ("MultidimPodAutoscaler", |autoscaler| {
        check_spec(autoscaler.get("spec"))
    }),
    ("MultidimPodAutoscalerSpec", check_spec),
    ("ScaleTargetRef", check_target),
    ("Goals", check_goals),
    ("MetricTarget", check_goal),
    ("Constraints", check_constraints),
    ("GlobalConstraints", check_global),
    ("RequestConstraints", check_requests),
];

/// The built-in kinds that run pods and have no `scale` subresource.
const UNSCALABLE: [(&str, &str); 4] = [
    ("apps", "DaemonSet"),
    ("batch", "Job"),
    ("batch", "CronJob"),
    ("", "Pod"),
];

fn check_spec(spec: ReadOnly<'_>) {
    let part = |name, rule| spec.get(name).as_error(rule).required_present().read_only();
    check_target(part("scaleTargetRef", ControllerError::MULTIDIM_TARGET));
    check_goals(part("goals", ControllerError::MULTIDIM_GOAL));
    check_constraints(part("constraints", ControllerError::MULTIDIM_CONSTRAINTS));
    spec.at("policy.updateMode")
        .if_present()
        .as_error(ControllerError::MULTIDIM_UPDATE_MODE)
        .one_of(&["Auto"]);
}

fn check_target(target: ReadOnly<'_>) {
    for name in ["kind", "name"] {
        target
            .get(name)
            .as_warning(Warning::MULTIDIM_MISSING_NAME)
            .required();
    }
    let (group, kind) = target.node().map(type_of).unwrap_or_default();
    let message = format_args!("cannot be a {kind}, which has no replica count to scale");
    target
        .as_error(ControllerError::MULTIDIM_TARGET)
        .ensure(!UNSCALABLE.contains(&(group, kind)), message);
}

fn check_goals(goals: ReadOnly<'_>) {
    let goals = goals.as_error(ControllerError::MULTIDIM_GOAL);
    for metric in goals.get("metrics").required_present().each() {
        metric.get("type").one_of(&["Resource"]);
        metric.at("resource.name").one_of(&["cpu"]);
        check_goal(metric.at("resource.target").required_present().read_only());
    }
}

fn check_goal(target: ReadOnly<'_>) {
    let target = target.as_error(ControllerError::MULTIDIM_GOAL);
    target.get("averageUtilization").within(0..=100);
    let ty = target
        .get("type")
        .if_present()
        .one_of(&["Utilization", "Value", "AverageValue"]);
    let target = target.as_warning(Warning::MULTIDIM_GOAL_VALUE);
    let wanted = match ty.str() {
        "Utilization" => "averageUtilization",
        "AverageValue" => "averageValue",
        "Value" => "value",
        _ => {
            target.when(!ty.is_present()).exactly_one(&[
                "averageUtilization",
                "averageValue",
                "value",
            ]);
            return;
        }
    };
    let goal = target.get(wanted);
    if goal.is_present() {
        goal.quantity_where(|goal| goal.sign() > 0, "must be above 0 to be a goal");
    } else {
        goal.missing(format_args!("is required when `type` is `{}`", ty.str()));
    }
}

fn check_constraints(constraints: ReadOnly<'_>) {
    for resource in constraints
        .get("containerControlledResources")
        .as_error(ControllerError::MULTIDIM_CONSTRAINTS)
        .required_present()
        .each()
    {
        resource.one_of(&["memory"]);
    }
    check_global(constraints.get("global"));
    check_requests(constraints.at("pod.requests"));
    for container in constraints.items("container") {
        container
            .get("name")
            .as_warning(Warning::MULTIDIM_MISSING_NAME)
            .required();
        check_requests(container.get("requests"));
    }
}

fn check_global(global: ReadOnly<'_>) {
    let counts = global.as_error(ControllerError::MULTIDIM_CONSTRAINTS);
    let least = counts.get("minReplicas").non_negative().int_or(1);
    let most = counts.get("maxReplicas").if_present().non_negative();
    let message = format_args!("must be at least `minReplicas` ({least})");
    most.as_warning(Warning::MULTIDIM_BOUNDS)
        .ensure(most.int() >= least, message);
    check_requests(global.get("requests"));
}

fn check_requests(requests: ReadOnly<'_>) {
    for bounds in [requests.get("minAllowed"), requests.get("maxAllowed")] {
        for (_, bound) in bounds.entries() {
            bound
                .as_error(ControllerError::MULTIDIM_CONSTRAINTS)
                .any_quantity()
                .as_warning(Warning::MULTIDIM_BOUNDS)
                .quantity_where(|bound| !bound.is_negative(), "must not be negative");
        }
    }
    requests
        .as_warning(Warning::MULTIDIM_BOUNDS)
        .bounds_in_order();
}

/// The rules that need `pod`, the spec of the pods of the workload that is scaled.
pub(super) fn check_against_pod(spec: ReadOnly<'_>, pod: ReadOnly<'_>) {
    let asks_for_cpu = |container: ReadOnly<'_>| {
        // A limit stands in for a missing request.
        ["resources.requests", "resources.limits"]
            .iter()
            .any(|list| container.at(list).has("cpu"))
    };
    for container in pod
        .items("containers")
        .filter(|&container| !asks_for_cpu(container))
    {
        let target = spec
            .get("scaleTargetRef")
            .as_error(ControllerError::MULTIDIM_CPU_REQUEST);
        target.see(container.get("name"), "the container is here").invalid(format_args!(
            "has a container {} that requests no CPU, which this autoscaler needs and does not set",
            Quoted(container.get("name").str())
        ));
    }
    let containers = pod.items("containers").chain(pod.items("initContainers"));
    let names: Seen<_> = containers.map(|container| container.get("name")).collect();
    for constraint in spec.at("constraints.container").each() {
        let name = constraint.get("name").if_set();
        name.when(name.str() != "*")
            .as_error(ControllerError::MULTIDIM_UNKNOWN_CONTAINER)
            .see(pod.get("containers"), "the containers are here")
            .declared_in(&names, "container in the target");
    }
}
