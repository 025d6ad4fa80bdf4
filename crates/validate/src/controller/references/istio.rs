//! The routes of the Istio VirtualServices whose traffic a canary splits.
//!
//! Matches `ValidateVirtualService` in Argo Rollouts' `pkg/apis/rollouts/validation`, and
//! `ValidateHTTPRoutes`, `ValidateTlsRoutes` and `ValidateTcpRoutes` in
//! `rollout/trafficrouting/istio`.

use std::collections::{BTreeSet, HashMap};

use kubemodel_document::Text;

use super::key::ISTIO_SERVICE;
use super::{Lookup, Neighbour};
use crate::Reason;
use crate::field::{Names, ReadOnly};
use crate::messages::Quoted;
use crate::rules::ControllerError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Protocol {
    Http,
    Tls,
    Tcp,
}

/// Each list of routes in a VirtualService, and the field in which a Rollout picks from it.
const PROTOCOLS: [(Protocol, &str, &str); 3] = [
    (Protocol::Http, "http", "routes"),
    (Protocol::Tls, "tls", "tlsRoutes"),
    (Protocol::Tcp, "tcp", "tcpRoutes"),
];

/// What a Rollout picks a route by.
#[derive(Debug, PartialEq, Eq, Hash)]
enum RouteKey {
    Http { name: Text },
    Tls { port: i64, hosts: BTreeSet<Text> },
    Tcp { port: i64 },
}

/// Where each route of a VirtualService is in its list.
#[derive(Debug, Default)]
pub(super) struct RouteIndex(HashMap<RouteKey, Vec<usize>>);

pub(super) fn check(canary: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
    let istio = canary.at("trafficRouting.istio");
    let managed = canary.at("trafficRouting.managedRoutes").each();
    let managed: Names<'_> = managed.map(|route| route.get("name").str()).collect();
    for reference in istio
        .items("virtualServices")
        .chain([istio.get("virtualService")])
    {
        let mut parts = reference.get("name").str().split('.');
        let (name, namespace) = (parts.next().unwrap_or_default(), parts.next());
        let namespace = namespace.filter(|namespace| !namespace.is_empty());
        if let Some(service) =
            lookup.get_in(namespace.unwrap_or(lookup.namespace), ISTIO_SERVICE, name)
        {
            check_service(canary, reference, &service, &managed);
        }
    }
}

fn check_service(
    canary: ReadOnly<'_>,
    reference: ReadOnly<'_>,
    service: &Neighbour,
    managed: &Names<'_>,
) {
    let (name, spec) = (reference.get("name"), service.root(canary).get("spec"));
    let index = service.routes.get_or_init(|| RouteIndex::of(spec));
    name.as_error(ControllerError::ROLLOUT_ISTIO_ROUTE)
        .see(spec, "the VirtualService is here")
        .ensure(
            PROTOCOLS.iter().any(|(_, list, _)| spec.has(list)),
            "the VirtualService has no `http`, `tls` or `tcp` routes",
        );
    for (protocol, list, picks) in PROTOCOLS {
        let Some(routes) = spec.get(list).present() else {
            continue;
        };
        let picks = reference
            .get(picks)
            .as_error(ControllerError::ROLLOUT_ISTIO_ROUTE);
        let picks = picks.see(routes, "the routes are here");
        if !picks.is_set() {
            match index.unmanaged(protocol, routes, managed) {
                (count @ 2.., _) => _ = picks.missing(format_args!(
                    "is required, to pick among the {count} `{list}` routes of the VirtualService"
                )),
                (_, Some(only)) => check_destinations(canary, only, name),
                _ => {}
            }
        }
        for pick in picks.each() {
            let picked = index.find(&RouteKey::picked_by(protocol, pick.read_only()));
            let message = format_args!("is not among the `{list}` routes of the VirtualService");
            pick.unless(!picked.is_empty(), Reason::NotFound, message);
            // An HTTP name stands for the first route that has it.
            let count = if protocol == Protocol::Http {
                1
            } else {
                usize::MAX
            };
            for &position in picked.iter().take(count) {
                check_destinations(canary, routes.index(position), pick.read_only());
            }
        }
    }
}

impl RouteIndex {
    fn of(spec: ReadOnly<'_>) -> Self {
        let mut index = Self::default();
        for (protocol, list, _) in PROTOCOLS {
            for (position, route) in spec.items(list).enumerate() {
                if let Some(key) = RouteKey::of(protocol, route) {
                    index.0.entry(key).or_default().push(position);
                }
            }
        }
        index
    }

    fn find(&self, key: &RouteKey) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    /// How many of `routes` are not the controller's own, and the one that it takes by default.
    fn unmanaged<'a>(
        &self,
        protocol: Protocol,
        routes: ReadOnly<'a>,
        managed: &Names<'_>,
    ) -> (usize, Option<ReadOnly<'a>>) {
        let (total, only) = (routes.len(), (routes.len() == 1).then_some(0));
        let named = |name: &str| self.find(&RouteKey::Http { name: name.into() });
        let (count, position) = match protocol {
            Protocol::Http => {
                let own: usize = managed.iter().map(|name| named(name).len()).sum();
                (total - own, only.or(named("").first().copied()))
            }
            Protocol::Tls | Protocol::Tcp => (total, only),
        };
        (count, position.map(|position| routes.index(position)))
    }
}

impl RouteKey {
    /// None for a route that matches several ports, which cannot be picked.
    fn of(protocol: Protocol, route: ReadOnly<'_>) -> Option<Self> {
        let mut ports = route.items("match").map(|rule| rule.get("port").int());
        let port = ports.next().unwrap_or_default();
        let hosts = route.items("match").flat_map(|rule| rule.items("sniHosts"));
        (protocol == Protocol::Http || ports.all(|other| other == port))
            .then(|| Self::new(protocol, route.get("name"), port, hosts))
    }

    fn picked_by(protocol: Protocol, pick: ReadOnly<'_>) -> Self {
        Self::new(
            protocol,
            pick,
            pick.get("port").int(),
            pick.items("sniHosts"),
        )
    }

    fn new<'a>(
        protocol: Protocol,
        name: ReadOnly<'_>,
        port: i64,
        hosts: impl Iterator<Item = ReadOnly<'a>>,
    ) -> Self {
        match protocol {
            Protocol::Http => Self::Http {
                name: name.str().into(),
            },
            Protocol::Tls => Self::Tls {
                port,
                hosts: hosts.map(|host| host.str().into()).collect(),
            },
            Protocol::Tcp => Self::Tcp { port },
        }
    }
}

/// A route needs a destination for each of the two versions.
fn check_destinations(canary: ReadOnly<'_>, route: ReadOnly<'_>, reported: ReadOnly<'_>) {
    let rule = canary.at("trafficRouting.istio.destinationRule");
    let ping_pong =
        canary.has("pingPong") && canary.given(&["stableService", "canaryService"]).is_empty();
    let (key, owner, sides) = match (rule.is_present(), ping_pong) {
        (true, _) => ("subset", rule, ["stableSubsetName", "canarySubsetName"]),
        (false, true) => (
            "host",
            canary.get("pingPong"),
            ["pingService", "pongService"],
        ),
        (false, false) => ("host", canary, ["stableService", "canaryService"]),
    };
    let written = route
        .items("route")
        .map(|target| target.get("destination").get(key).str());
    let present: Names<'_> = match key {
        "host" => written.filter_map(|host| host.split('.').next()).collect(),
        _ => written.collect(),
    };
    for side in sides.map(|name| owner.get(name)) {
        let message = format_args!(
            "the route in the VirtualService has no destination whose {key} is `{}`, {}",
            side.name(),
            Quoted(side.str())
        );
        reported
            .when(side.is_set())
            .as_error(ControllerError::ROLLOUT_ISTIO_DESTINATION)
            .see(route, "the route is here")
            .ensure(present.contains(side.str()), message);
    }
}
