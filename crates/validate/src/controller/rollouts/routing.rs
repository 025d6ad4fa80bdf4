//! A canary's traffic routers, and what each of them can do.
//!
//! Matches `ValidateRolloutNginxIngressesConfig`, `ValidateRolloutAlbIngressesConfig` and
//! `ValidateRolloutVirtualServicesConfig` in Argo Rollouts' `pkg/apis/rollouts/validation`, and
//! `rolloutContext.getAmbassadorMappings` and `rolloutContext.getReferencedAppMeshResources` in
//! `rollout`.

use crate::field::{ReadOnly, Seen};
use crate::messages::Choices;
use crate::rules::{ControllerError, Warning};

const ROUTERS: [&str; 9] = [
    "istio",
    "nginx",
    "alb",
    "smi",
    "ambassador",
    "appMesh",
    "traefik",
    "apisix",
    "plugins",
];

/// A canary's `trafficRouting`, which may be absent.
pub(super) struct Routing<'a> {
    pub field: ReadOnly<'a>,
    /// The names in `managedRoutes`.
    pub managed_routes: Seen<&'a str>,
}

impl<'a> Routing<'a> {
    pub fn new(field: ReadOnly<'a>) -> Self {
        let names = field.items("managedRoutes").map(|route| route.get("name"));
        Self {
            field,
            managed_routes: names.collect(),
        }
    }

    pub fn has_any(&self, routers: &[&'static str]) -> bool {
        routers.iter().any(|&router| match router {
            "plugins" => self.field.get(router).is_set(),
            _ => self.field.has(router),
        })
    }

    /// Forbids `feature`, if it is there, unless one of `routers` is.
    pub fn must_support<'f>(
        &self,
        feature: ReadOnly<'f>,
        routers: &[&'static str],
    ) -> ReadOnly<'f> {
        let feature = feature.if_present();
        if self.has_any(routers) {
            return feature;
        }
        let message = format_args!("needs `trafficRouting` with {}", Choices(routers));
        feature
            .as_error(ControllerError::ROLLOUT_ROUTER_FEATURE)
            .forbidden(message)
            .read_only()
    }

    /// The weight that stands for all the traffic. A step on its own is taken to be out of 100.
    pub fn max_weight(routing: Option<&Self>) -> i64 {
        routing.map_or(100, |routing| {
            routing.field.get("maxTrafficWeight").int_or(100)
        })
    }

    /// A router that splits traffic between `stableService` and `canaryService`.
    pub fn router_that_needs_services(&self, ping_pong: bool) -> Option<&'static str> {
        let needs_them = |router: &str| match router {
            "plugins" => false,
            "alb" => !ping_pong,
            "istio" => !ping_pong && !self.field.get("istio").has("destinationRule"),
            _ => true,
        };
        ROUTERS
            .into_iter()
            .find(|router| self.field.has(router) && needs_them(router))
    }
}

pub(super) fn check(routing: ReadOnly<'_>) {
    let router = |name| {
        routing
            .get(name)
            .if_present()
            .as_error(ControllerError::ROLLOUT_ROUTER_CONFIG)
    };
    router("nginx").exactly_one(&["stableIngress", "stableIngresses"]);
    router("alb").exactly_one(&["ingress", "ingresses"]);
    router("istio").exactly_one(&["virtualService", "virtualServices"]);
    router("ambassador").get("mappings").required();
    router("appMesh").get("virtualService").required_present();
    let routers = Routing::new(routing);
    routers
        .must_support(routing.get("maxTrafficWeight"), &["nginx", "plugins"])
        .as_warning(Warning::ROLLOUT_MAX_TRAFFIC_WEIGHT)
        .at_least(1);
    routing.as_warning(Warning::ROLLOUT_NO_ROUTER).ensure(
        routers.has_any(&ROUTERS),
        "names no router: pods are scaled as if one split the traffic, but none does",
    );
}
