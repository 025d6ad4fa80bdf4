//! A canary's traffic routers, and what each of them can do.

use crate::field::Field;
use crate::words::Choices;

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
#[derive(Clone, Copy)]
pub(super) struct Routing<'a>(pub Field<'a>);

impl Routing<'_> {
    pub fn has_any(self, routers: &[&'static str]) -> bool {
        routers.iter().any(|&router| match router {
            "plugins" => self.0.get(router).is_set(),
            _ => self.0.has(router),
        })
    }

    /// Forbids `feature`, if it is there, unless one of `routers` is.
    pub fn must_offer<'f>(self, feature: Field<'f>, routers: &[&'static str]) -> Field<'f> {
        let feature = feature.if_present();
        if self.has_any(routers) {
            return feature;
        }
        feature.forbidden(format_args!(
            "needs `trafficRouting` with {}",
            Choices(routers)
        ))
    }

    /// The weight that stands for all the traffic. A step on its own is taken to be out of 100.
    pub fn max_weight(routing: Option<Self>) -> i64 {
        routing.map_or(100, |routing| routing.0.get("maxTrafficWeight").int_or(100))
    }

    /// A router that splits traffic between `stableService` and `canaryService`.
    pub fn router_that_needs_services(self, ping_pong: bool) -> Option<&'static str> {
        let needs_them = |router: &str| match router {
            "plugins" => false,
            "alb" => !ping_pong,
            "istio" => !ping_pong && !self.0.get("istio").has("destinationRule"),
            _ => true,
        };
        ROUTERS
            .into_iter()
            .find(|router| self.0.has(router) && needs_them(router))
    }
}

pub(super) fn check(routing: Field<'_>) {
    let router = |name| routing.get(name).if_present();
    router("nginx").exactly_one(&["stableIngress", "stableIngresses"]);
    router("alb").exactly_one(&["ingress", "ingresses"]);
    router("istio").exactly_one(&["virtualService", "virtualServices"]);
    router("ambassador").get("mappings").required();
    router("appMesh").get("virtualService").required_present();
    Routing(routing)
        .must_offer(routing.get("maxTrafficWeight"), &["nginx", "plugins"])
        .as_warning()
        .at_least(1);
    let steers = Routing(routing).has_any(&ROUTERS);
    routing.as_warning().ensure(
        steers,
        "names no router: pods are scaled as if one split the traffic, but none does",
    );
}
