//! The Ingresses, Ambassador Mappings and App Mesh routers whose traffic a canary splits.
//!
//! Matches `ValidateIngress`, `ValidateAmbassadorMapping` and `ValidateAppMeshVirtualRouter` in
//! Argo Rollouts' `pkg/apis/rollouts/validation`.

use std::collections::HashSet;

use kubemodel_document::Text;

use super::Lookup;
use super::key::{INGRESS, MAPPING, MESH_ROUTER, MESH_SERVICE};
use super::neighbour::Defect;
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::rules::ControllerError;

const MESH_PROTOCOLS: [&str; 4] = ["httpRoute", "http2Route", "grpcRoute", "tcpRoute"];

pub(super) fn check(canary: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
    let routing = canary.get("trafficRouting");
    check_ingresses(canary, lookup);
    for name in routing.at("ambassador.mappings").each() {
        if let Some(mapping) = lookup.get(MAPPING, name) {
            let weight = mapping.root(canary).at("spec.weight");
            name.as_error(ControllerError::ROLLOUT_MAPPING_WEIGHT)
                .see(weight, "the weight is here")
                .ensure(
                    weight.int() == 0,
                    "the Mapping has a `weight`, which only the copy for the canary may have",
                );
        }
    }
    check_mesh(routing.at("appMesh.virtualService.name"), lookup);
}

fn check_ingresses(canary: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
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
        if let Some(ingress) = lookup.get(INGRESS, name) {
            let message = format_args!(
                "the Ingress has no path whose backend is `{}`, {}",
                service.name(),
                Quoted(service.str())
            );
            let rules = ingress.root(canary).at("spec.rules");
            let backends = ingress.backends.get_or_init(|| backends_of(rules));
            name.as_error(ControllerError::ROLLOUT_INGRESS_BACKEND)
                .see(rules, "the rules are here")
                .ensure(backends.contains(service.str()), message);
        }
    }
}

fn backends_of(rules: ReadOnly<'_>) -> HashSet<Text> {
    let paths = rules.each().flat_map(|rule| rule.at("http.paths").each());
    let names = paths
        .flat_map(|path| ["backend.service.name", "backend.serviceName"].map(|at| path.at(at)));
    names.map(|name| name.str().into()).collect()
}

fn check_mesh(name: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
    let Some(service) = lookup.get(MESH_SERVICE, name) else {
        return;
    };
    let reference = service
        .root(name)
        .at("spec.provider.virtualRouter.virtualRouterRef");
    if !reference.is_present() {
        name.as_error(ControllerError::ROLLOUT_APP_MESH_ROUTER)
            .see(reference, "the virtual service is here")
            .invalid("the virtual service has no virtual router whose weights could be set");
    }
    let namespace = reference.get("namespace");
    let namespace = if namespace.is_set() {
        namespace.str()
    } else {
        lookup.namespace
    };
    let router_name = reference.get("name").str();
    let Some(router) = lookup.get_in(namespace, MESH_ROUTER, router_name) else {
        return;
    };
    let routes = router.root(name).at("spec.routes");
    let defects = router
        .defects
        .get_or_init(|| route_defects(routes, &Quoted(router_name)));
    router.report(defects, name);
}

fn route_defects(routes: ReadOnly<'_>, router: &Quoted<'_>) -> Vec<Defect> {
    let defect =
        |field, message| Defect::invalid(ControllerError::ROLLOUT_APP_MESH_ROUTER, field, message);
    if !routes.is_set() {
        return vec![defect(
            routes,
            format!("the virtual router {router} has no routes"),
        )];
    }
    let check = |route: ReadOnly<'_>| {
        let rule = MESH_PROTOCOLS
            .iter()
            .find_map(|protocol| route.get(protocol).present());
        let targets = rule.map_or(0, |rule| rule.at("action.weightedTargets").len());
        let name = Quoted(route.get("name").str());
        (targets != 2).then(|| format!("route {name} of the virtual router {router} must have 2 `weightedTargets`, not {targets}"))
    };
    routes
        .each()
        .filter_map(|route| Some(defect(route, check(route)?)))
        .collect()
}
