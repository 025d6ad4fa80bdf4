//! GKE's MultidimPodAutoscaler. Its controller is not published: what Google documents is an
//! error, and what only stands to reason is a warning.

use super::Rule;
use super::references::type_of;
use crate::field::{Field, Names};
use crate::words::Quoted;

pub(super) const RULES: &[(&str, Rule)] = &[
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

fn check_spec(spec: Field<'_>) {
    check_target(spec.get("scaleTargetRef").required_present());
    check_goals(spec.get("goals").required_present());
    check_constraints(spec.get("constraints").required_present());
    spec.at("policy.updateMode").if_present().one_of(&["Auto"]);
}

fn check_target(target: Field<'_>) {
    for name in ["kind", "name"] {
        target.get(name).as_warning().required();
    }
    let (group, kind) = target.node().map(type_of).unwrap_or_default();
    let message = format_args!("cannot be a {kind}, which has no replica count to scale");
    target.ensure(!UNSCALABLE.contains(&(group, kind)), message);
}

fn check_goals(goals: Field<'_>) {
    for metric in goals.get("metrics").required_present().each() {
        metric.get("type").one_of(&["Resource"]);
        metric.at("resource.name").one_of(&["cpu"]);
        check_goal(metric.at("resource.target").required_present());
    }
}

fn check_goal(target: Field<'_>) {
    target.get("averageUtilization").within(0..=100);
    let ty = target
        .get("type")
        .if_present()
        .one_of(&["Utilization", "Value", "AverageValue"]);
    let target = target.as_warning();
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
        goal.amount(|goal| goal.sign() > 0, "must be above 0 to be a goal");
    } else {
        goal.missing(format_args!("is required when `type` is `{}`", ty.str()));
    }
}

fn check_constraints(constraints: Field<'_>) {
    for resource in constraints
        .get("containerControlledResources")
        .required_present()
        .each()
    {
        resource.one_of(&["memory"]);
    }
    check_global(constraints.get("global"));
    check_requests(constraints.at("pod.requests"));
    for container in constraints.items("container") {
        container.get("name").as_warning().required();
        check_requests(container.get("requests"));
    }
}

fn check_global(global: Field<'_>) {
    let least = global.get("minReplicas").non_negative().int_or(1);
    let most = global.get("maxReplicas").if_present().non_negative();
    let message = format_args!("must be at least `minReplicas` ({least})");
    most.as_warning().ensure(most.int() >= least, message);
    check_requests(global.get("requests"));
}

fn check_requests(requests: Field<'_>) {
    for bounds in [requests.get("minAllowed"), requests.get("maxAllowed")] {
        for (_, bound) in bounds.entries() {
            bound
                .some_amount()
                .as_warning()
                .amount(|bound| !bound.is_negative(), "must not be negative");
        }
    }
    requests.as_warning().bounds_in_order();
}

/// The rules that need `pod`, the spec of the pods of the workload that is scaled.
pub(super) fn check_against_pod(spec: Field<'_>, pod: Field<'_>) {
    let asks_for_cpu = |container: Field<'_>| {
        // A limit stands in for a missing request.
        ["resources.requests", "resources.limits"]
            .iter()
            .any(|list| container.at(list).has("cpu"))
    };
    for container in pod
        .items("containers")
        .filter(|&container| !asks_for_cpu(container))
    {
        spec.get("scaleTargetRef").invalid(format_args!(
            "has a container {} that requests no CPU, which this autoscaler needs and does not set",
            Quoted(container.get("name").str())
        ));
    }
    let containers = pod.items("containers").chain(pod.items("initContainers"));
    let names: Names<'_> = containers
        .map(|container| container.get("name").str())
        .collect();
    for constraint in spec.at("constraints.container").each() {
        let name = constraint.get("name").if_set();
        name.when(name.str() != "*")
            .declared_in(&names, "container in the target");
    }
}
