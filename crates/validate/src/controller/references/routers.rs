//! The Ingresses, Ambassador Mappings and App Mesh routers that a canary steers.

use super::Input;
use super::key::{INGRESS, MAPPING, MESH_ROUTER, MESH_SERVICE};
use crate::field::Field;
use crate::words::Quoted;

const MESH_PROTOCOLS: [&str; 4] = ["httpRoute", "http2Route", "grpcRoute", "tcpRoute"];

pub(super) fn check(canary: Field<'_>, input: &mut Input<'_>) {
    let routing = canary.get("trafficRouting");
    check_ingresses(canary, input);
    for name in routing.at("ambassador.mappings").each() {
        if let Some(mapping) = input.get(MAPPING, name) {
            let weighted = canary.holding(&mapping).at("spec.weight").int() != 0;
            name.ensure(
                !weighted,
                "the Mapping has a `weight`, which only its canary twin may have",
            );
        }
    }
    check_mesh(routing.at("appMesh.virtualService.name"), input);
}

fn check_ingresses(canary: Field<'_>, input: &mut Input<'_>) {
    let (alb, nginx) = (
        canary.at("trafficRouting.alb"),
        canary.at("trafficRouting.nginx"),
    );
    // With both routers, the controller looks only at the load balancer's Ingresses.
    let (one, several) = if alb.is_present() {
        (alb.get("ingress"), alb.get("ingresses"))
    } else {
        (nginx.get("stableIngress"), nginx.get("stableIngresses"))
    };
    let services = [alb.get("rootService"), canary.get("stableService")];
    let Some(service) = services.into_iter().find(|service| service.is_set()) else {
        return;
    };
    for name in several.each().chain([one]) {
        if let Some(ingress) = input.get(INGRESS, name) {
            let message = format_args!(
                "the Ingress has no path whose backend is `{}`, {}",
                service.name(),
                Quoted(service.str())
            );
            name.ensure(
                has_backend(canary.holding(&ingress), service.str()),
                message,
            );
        }
    }
}

fn has_backend(ingress: Field<'_>, service: &str) -> bool {
    let rules = ingress.at("spec.rules").each();
    let mut paths = rules.flat_map(|rule| rule.at("http.paths").each());
    paths.any(|path| {
        ["backend.service.name", "backend.serviceName"]
            .iter()
            .any(|at| path.at(at).str() == service)
    })
}

fn check_mesh(name: Field<'_>, input: &mut Input<'_>) {
    let Some(service) = input.get(MESH_SERVICE, name) else {
        return;
    };
    let reference = name
        .holding(&service)
        .at("spec.provider.virtualRouter.virtualRouterRef");
    if !reference.is_present() {
        name.invalid("the virtual service has no virtual router whose weights could be set");
    }
    let namespace = reference.get("namespace");
    let namespace = if namespace.is_set() {
        namespace.str()
    } else {
        input.namespace
    };
    let router_name = reference.get("name").str();
    let Some(router) = input.get_in(namespace, MESH_ROUTER, router_name) else {
        return;
    };
    let (routes, router_name) = (name.holding(&router).at("spec.routes"), Quoted(router_name));
    name.ensure(
        routes.is_set(),
        format_args!("the virtual router {router_name} has no routes"),
    );
    for route in routes.each() {
        let rule = MESH_PROTOCOLS
            .iter()
            .find_map(|protocol| route.get(protocol).present());
        let targets = rule.map_or(0, |rule| rule.at("action.weightedTargets").len());
        let message = format_args!(
            "route {} of the virtual router {router_name} must have 2 `weightedTargets`, not {targets}",
            Quoted(route.get("name").str())
        );
        name.ensure(targets == 2, message);
    }
}
