//! The steps of a canary. `routing` is `None` for a step on its own, whose routers are unknown.
//!
//! Matches `ValidateRolloutStrategyCanary`, `hasMultipleStepsType`, `hasMultipleMatchValues` and
//! `ValidateStepRouteFoundInManagedRoute` in Argo Rollouts' `pkg/apis/rollouts/validation`.

use kubemodel_formats::{argo, names};

use super::experiment;
use super::routing::Routing;
use crate::field::{Field, ReadOnly};
use crate::messages::{Choices, Quoted};
use crate::rules::{ControllerError, Warning};
use crate::{Fix, Reason};

/// What a step can do. It may do only one of the first four.
const ACTIONS: [&str; 8] = [
    "setWeight",
    "pause",
    "experiment",
    "analysis",
    "setCanaryScale",
    "setHeaderRoute",
    "setMirrorRoute",
    "plugin",
];
const STRING_TESTS: [&str; 3] = ["exact", "prefix", "regex"];

pub(super) fn check(step: ReadOnly<'_>, routing: Option<&Routing<'_>>) {
    check_actions(step.as_error(ControllerError::ROLLOUT_STEP_ACTION));
    step.get("setWeight")
        .if_present()
        .as_error(ControllerError::ROLLOUT_STEP_WEIGHT)
        .within(0..=Routing::max_weight(routing));
    check_pause(step.get("pause"));
    check_scale(step.get("setCanaryScale").if_present(), routing);
    check_header_route(step.get("setHeaderRoute").if_present(), routing);
    check_mirror_route(step.get("setMirrorRoute").if_present(), routing);
    check_arguments(step.get("analysis"));
    experiment::check_step(step.get("experiment").if_present(), routing);
}

fn check_actions(step: Field<'_>) {
    if let [first, second, ..] = step.given(&ACTIONS[..4])[..] {
        let hint = Fix::Advice("make them two steps, each beginning with `- `".to_owned());
        let message = format_args!("cannot have both `{first}` and `{second}`");
        step.report_with_fix(Reason::Invalid, message, Some(hint));
    } else if step.given(&ACTIONS).is_empty() {
        let hint = Fix::Advice("to wait for a promotion, write `pause: {}`".to_owned());
        let message = format_args!("does nothing: it must have {}", Choices(&ACTIONS));
        step.report_with_fix(Reason::Required, message, Some(hint));
    }
}

pub(super) fn check_pause(pause: ReadOnly<'_>) {
    let duration = pause
        .get("duration")
        .as_error(ControllerError::ROLLOUT_PAUSE_DURATION);
    match duration
        .node()
        .and_then(|node| node.as_str())
        .map(argo::pause_seconds)
    {
        Some(Ok(seconds)) => duration.ensure(seconds >= 0, "must not be negative"),
        Some(Err(_)) => duration.invalid(format_args!(
            "{} is not a duration: write seconds, or a number with `s`, `m` or `h`",
            Quoted(duration.str())
        )),
        None => duration.non_negative(),
    };
}

pub(super) fn check_scale(scale: ReadOnly<'_>, routing: Option<&Routing<'_>>) {
    let unrouted = routing.is_some_and(|routing| !routing.field.is_present());
    scale
        .when(unrouted)
        .as_error(ControllerError::ROLLOUT_ROUTER_FEATURE)
        .forbidden("needs `trafficRouting`: without it, traffic follows the pods");
    scale
        .get("replicas")
        .as_warning(Warning::ROLLOUT_CANARY_SCALE)
        .non_negative();
    scale
        .get("weight")
        .if_present()
        .as_warning(Warning::ROLLOUT_CANARY_SCALE)
        .within(0..=Routing::max_weight(routing));
}

pub(super) fn check_header_route(mut route: ReadOnly<'_>, routing: Option<&Routing<'_>>) {
    if let Some(routing) = routing {
        check_managed(route, routing);
        route = routing.must_support(route, &["istio", "alb", "apisix", "plugins"]);
    }
    let exact_only = routing.is_some_and(|routing| routing.has_any(&["alb"]));
    for header in route.items("match") {
        let value = header.get("headerValue").reported_as(header);
        if exact_only {
            let is_exact = value.given(&STRING_TESTS) == ["exact"];
            value.as_error(ControllerError::ROLLOUT_ROUTE_MATCH).ensure(
                is_exact,
                "`headerValue` must have only `exact`, which is all that `alb` can match",
            );
        } else {
            check_string_test(value, "headerValue");
        }
    }
}

pub(super) fn check_mirror_route(route: ReadOnly<'_>, routing: Option<&Routing<'_>>) {
    if let Some(routing) = routing {
        check_managed(route, routing);
        routing.must_support(route, &["istio", "plugins"]);
    }
    for request in route.items("match") {
        for part in ["method", "path"] {
            check_string_test(request.get(part).if_present().reported_as(request), part);
        }
    }
}

fn check_string_test(test: ReadOnly<'_>, name: &str) {
    let message = format_args!(
        "`{name}` must have exactly one of {}",
        Choices(&STRING_TESTS)
    );
    let count = test.given(&STRING_TESTS).len();
    test.as_error(ControllerError::ROLLOUT_ROUTE_MATCH)
        .ensure(count == 1, message);
}

fn check_managed(route: ReadOnly<'_>, routing: &Routing<'_>) {
    if !route.is_present() || !routing.field.is_present() {
        return;
    }
    let managed = routing.field.get("managedRoutes");
    let route = route.as_error(ControllerError::ROLLOUT_MANAGED_ROUTE);
    if managed.is_present() {
        route
            .get("name")
            .reported_as(route)
            .see(managed, "the managed routes are here")
            .declared_in(&routing.managed_routes, "entry in `managedRoutes`");
    } else {
        route.invalid("needs its name to be listed in `trafficRouting.managedRoutes`");
    }
}

/// The `args` of an analysis step, or of an analysis in an experiment step.
pub(super) fn check_arguments(analysis: ReadOnly<'_>) {
    let arguments = analysis.get("args");
    for argument in arguments.each() {
        let path = argument
            .at("valueFrom.fieldRef.fieldPath")
            .reported_as(arguments);
        path.when(path.str().starts_with("metadata"))
            .as_error(ControllerError::ROLLOUT_ARGUMENT_FIELD)
            .format(metadata_path);
    }
}

fn metadata_path(path: &str) -> Result<(), String> {
    let subscript = path
        .strip_suffix("']")
        .and_then(|path| path.split_once("['"));
    let key = match subscript.ok_or(path) {
        Ok(("metadata.labels", key)) => key.to_owned(),
        Ok(("metadata.annotations", key)) => key.to_lowercase(),
        Err("metadata.name" | "metadata.namespace" | "metadata.uid" | "metadata.labels" | "metadata.annotations") => return Ok(()),
        _ => return Err("cannot be read: `metadata.` takes `name`, `namespace`, `uid`, `labels['KEY']` or `annotations['KEY']`".to_owned()),
    };
    names::qualified_name(&key).map_err(|fault| format!("has a key that {fault}"))
}
