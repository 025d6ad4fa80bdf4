//! A canary strategy, apart from its routers and steps.
//!
//! Matches `ValidateRolloutStrategyCanary`, `requireCanaryStableServices` and
//! `invalidMaxSurgeMaxUnavailable` in Argo Rollouts' `pkg/apis/rollouts/validation`.

use kubemodel_formats::names;

use super::routing::{self, Routing};
use super::steps;
use super::strategy::{check_anti_affinity, check_pod_allowance};
use crate::field::ReadOnly;
use crate::rules::ControllerError;

pub(super) fn check(canary: ReadOnly<'_>) {
    let routing = &Routing::new(canary.get("trafficRouting"));
    check_surge(canary);
    check_services(canary, routing);
    check_scale_down(canary, routing);
    check_anti_affinity(canary.get("antiAffinity").if_present());
    routing::check(routing.field.if_present());
    if let Some(ping_pong) = canary.get("pingPong").present() {
        check_ping_pong(ping_pong);
        check_ping_pong_router(routing);
    }
    for step in canary.items("steps") {
        steps::check(step, Some(routing));
    }
}

pub(super) fn check_ping_pong(ping_pong: ReadOnly<'_>) {
    let ping_pong = ping_pong.as_error(ControllerError::ROLLOUT_PING_PONG);
    let pong = ping_pong.get("pongService").required();
    let ping = ping_pong.get("pingService").required();
    ping.ensure(ping.str() != pong.str(), "must differ from `pongService`");
}

fn check_ping_pong_router(routing: &Routing<'_>) {
    let alb = routing
        .field
        .if_present()
        .get("alb")
        .as_error(ControllerError::ROLLOUT_PING_PONG);
    if !routing.has_any(&["alb", "istio", "plugins"]) {
        alb.missing("is required for `pingPong`, unless `istio` or a plugin routes the traffic");
    }
    let root = alb.if_present().get("rootService");
    root.when(!root.is_set())
        .missing("is required for `pingPong`");
}

fn check_surge(canary: ReadOnly<'_>) {
    let (surge, unavailable) = (canary.get("maxSurge"), canary.get("maxUnavailable"));
    if reads_as_zero(surge) && reads_as_zero(unavailable) {
        surge
            .as_error(ControllerError::ROLLOUT_ZERO_SURGE)
            .invalid("cannot be 0 while `maxUnavailable` is too: no pod could ever be replaced");
    } else {
        check_pod_allowance(surge);
    }
    check_pod_allowance(unavailable);
}

fn reads_as_zero(allowance: ReadOnly<'_>) -> bool {
    let text = allowance.str();
    let zero = match names::percent(text) {
        Ok(()) => text.trim_start_matches('0') == "%",
        Err(_) => allowance.count() == 0,
    };
    allowance.is_present() && zero
}

fn check_services(canary: ReadOnly<'_>, routing: &Routing<'_>) {
    let canary = canary.as_error(ControllerError::ROLLOUT_CANARY_SERVICES);
    let services = [canary.get("stableService"), canary.get("canaryService")];
    let [stable, new] = services;
    stable.if_set().ensure(
        stable.str() != new.str(),
        "must differ from `canaryService`",
    );
    if let Some(router) = routing.router_that_needs_services(canary.has("pingPong")) {
        for service in services.into_iter().filter(|service| !service.is_set()) {
            service.missing(format_args!(
                "is required for `{router}` to route traffic to"
            ));
        }
    }
}

fn check_scale_down(canary: ReadOnly<'_>, routing: &Routing<'_>) {
    let canary = canary.as_error(ControllerError::ROLLOUT_SCALE_DOWN);
    let delay = canary.get("scaleDownDelaySeconds").if_present();
    let dynamic = canary.get("dynamicStableScale").if_set();
    if routing.field.is_present() {
        dynamic
            .when(delay.is_present())
            .forbidden("cannot be combined with `scaleDownDelaySeconds`");
    } else {
        delay.forbidden("needs `trafficRouting`");
        dynamic.forbidden("needs `trafficRouting`");
    }
}
