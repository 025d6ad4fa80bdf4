//! The Services and ports that an Ingress or a route of the Gateway API sends requests to.

use super::{Lookup, SERVICE, not_found};
use crate::field::ReadOnly;
use crate::messages::{Choices, Quoted};
use crate::rules::Warning;

/// AWS's controller then takes the backend from an annotation.
const NO_PORT: &str = "use-annotation";

pub(super) fn check_ingress(spec: ReadOnly<'_>, lookup: Lookup<'_>) {
    let paths = spec
        .items("rules")
        .flat_map(|it| it.at("http.paths").each());
    for backend in paths
        .map(|it| it.get("backend"))
        .chain([spec.get("defaultBackend")])
    {
        let (service, name) = (backend.get("service"), backend.at("service.port.name"));
        if name.str() != NO_PORT {
            let port = if name.is_set() {
                name
            } else {
                service.at("port.number")
            };
            check_backend(service.get("name"), port, lookup);
        }
    }
}

pub(super) fn check_route<'a>(spec: ReadOnly<'a>, lookup: Lookup<'a>) {
    for backend in spec.items("rules").flat_map(|it| it.items("backendRefs")) {
        if !backend.get("group").is_set() && matches!(backend.get("kind").str(), "" | "Service") {
            check_backend(
                backend.get("name"),
                backend.get("port"),
                lookup.or_in(backend.get("namespace")),
            );
        }
    }
}

fn check_backend(name: ReadOnly<'_>, port: ReadOnly<'_>, lookup: Lookup<'_>) {
    let Some(forms @ [first, ..]) = lookup.follow(SERVICE, name) else {
        return;
    };
    let field = port
        .as_warning(Warning::UNKNOWN_PORT)
        .see_member(&first.related("the Service is here"));
    let (service, number) = (Quoted(name.str()), port.int());
    if forms.iter().all(|it| it.lacks(port.str())) {
        let message = format_args!("Service {service} has no port named {}", Quoted(port.str()));
        not_found(field, message, first.meant_by(port.str()));
    } else if number > 0
        && forms
            .iter()
            .all(|it| it.is_complete && !it.ports.contains(&number))
    {
        let ports: Vec<_> = first.ports.iter().map(i64::to_string).collect();
        not_found(
            field,
            format_args!(
                "Service {service} has no port {number}: use {}",
                Choices(&ports)
            ),
            None,
        );
    }
}
