//! The routes of the Istio VirtualServices that a canary steers.

use std::collections::BTreeSet;

use super::Input;
use super::key::ISTIO_SERVICE;
use crate::Reason;
use crate::field::{Field, Names};
use crate::words::Quoted;

/// Each list of routes in a VirtualService, and the field in which a Rollout picks from it.
const PROTOCOLS: [(&str, &str); 3] = [
    ("http", "routes"),
    ("tls", "tlsRoutes"),
    ("tcp", "tcpRoutes"),
];

pub(super) fn check(canary: Field<'_>, input: &mut Input<'_>) {
    let istio = canary.at("trafficRouting.istio");
    for reference in istio
        .items("virtualServices")
        .chain([istio.get("virtualService")])
    {
        let mut parts = reference.get("name").str().split('.');
        let (name, namespace) = (parts.next().unwrap_or_default(), parts.next());
        let namespace = namespace.filter(|namespace| !namespace.is_empty());
        if let Some(service) =
            input.get_in(namespace.unwrap_or(input.namespace), ISTIO_SERVICE, name)
        {
            check_service(canary, reference, canary.holding(&service).get("spec"));
        }
    }
}

fn check_service(canary: Field<'_>, reference: Field<'_>, service: Field<'_>) {
    let has_routes = PROTOCOLS.iter().any(|(protocol, _)| service.has(protocol));
    reference.get("name").ensure(
        has_routes,
        "the VirtualService has no `http`, `tls` or `tcp` routes",
    );
    for (protocol, picks) in PROTOCOLS {
        let (routes, picks) = (service.get(protocol), reference.get(picks));
        if !routes.is_present() {
            continue;
        }
        if !picks.is_set() {
            check_only_route(canary, reference, routes, picks);
        }
        for pick in picks.each() {
            let mut picked = routes
                .each()
                .filter(|&route| is_picked(protocol, route, pick))
                .peekable();
            let message =
                format_args!("is not among the `{protocol}` routes of the VirtualService");
            pick.unless(picked.peek().is_some(), Reason::NotFound, message);
            // An HTTP name stands for the first route that has it.
            let count = if protocol == "http" { 1 } else { usize::MAX };
            for route in picked.take(count) {
                check_destinations(canary, route, pick);
            }
        }
    }
}

/// A list of routes from which the Rollout picks none.
fn check_only_route(canary: Field<'_>, reference: Field<'_>, routes: Field<'_>, picks: Field<'_>) {
    let managed = canary.at("trafficRouting.managedRoutes").each();
    let managed: Names<'_> = managed.map(|route| route.get("name").str()).collect();
    let is_own =
        |route: &Field<'_>| routes.name() != "http" || !managed.contains(route.get("name").str());
    let count = routes.each().filter(is_own).count();
    if count > 1 {
        let protocol = routes.name();
        picks.missing(format_args!(
            "is required, to pick among the {count} `{protocol}` routes of the VirtualService"
        ));
    } else if let Some(route) = routes
        .each()
        .find(|route| routes.len() == 1 || !route.get("name").is_set())
    {
        check_destinations(canary, route, reference.get("name"));
    }
}

fn is_picked(protocol: &str, route: Field<'_>, pick: Field<'_>) -> bool {
    if protocol == "http" {
        return route.get("name").str() == pick.str();
    }
    let ports: BTreeSet<i64> = route
        .items("match")
        .map(|rule| rule.get("port").int())
        .collect();
    let hosts = route.items("match").flat_map(|rule| rule.items("sniHosts"));
    let hosts: Names<'_> = hosts.map(Field::str).collect();
    ports.len() <= 1
        && ports.first().copied().unwrap_or_default() == pick.get("port").int()
        && (protocol == "tcp" || hosts == pick.items("sniHosts").map(Field::str).collect())
}

/// A route needs a destination for each of the two versions.
fn check_destinations(canary: Field<'_>, route: Field<'_>, blamed: Field<'_>) {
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
        blamed
            .when(side.is_set())
            .ensure(present.contains(side.str()), message);
    }
}
