//! Ingress.
//!
//! Matches `ValidateIngressCreate` and `ValidateIngressUpdate` in Kubernetes'
//! `pkg/apis/networking/validation`.

use crate::rules::Warning;
use kubemodel_formats::names::{dns_subdomain, path_segment, port_name, wildcard_dns_subdomain};
use kubemodel_formats::{Fault, ip};

use super::service::service_name;
use crate::Reason;
use crate::field::Field;

const CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

pub(super) fn check(ingress: Field<'_>) {
    let spec = ingress.get("spec");
    let routes = spec.get("rules").is_set() || spec.has("defaultBackend");
    spec.ensure(routes, "needs `rules` or a `defaultBackend`");
    spec.get("ingressClassName")
        .if_present()
        .format(dns_subdomain);
    check_backend(spec.get("defaultBackend").if_present());
    for rule in spec.items("rules") {
        let host = rule.get("host").if_set();
        let is_address = ip::parse_legacy(host.str()).is_ok();
        host.ensure(!is_address, "must be a host name, not an IP address")
            .format(host_name);
        rule.get("http")
            .if_present()
            .get("paths")
            .required()
            .each()
            .for_each(check_path);
    }
    for tls in spec.items("tls") {
        for host in tls.items("hosts") {
            host.format(host_name);
        }
        tls.get("secretName").if_set().format(dns_subdomain);
    }
}

pub(super) fn check_create(ingress: Field<'_>) {
    let annotation = ingress
        .at("metadata.annotations")
        .key(CLASS_ANNOTATION)
        .if_present();
    match ingress.at("spec.ingressClassName").present() {
        Some(class) => annotation
            .reported_as(ingress.get("annotations").get(CLASS_ANNOTATION))
            .see(class, "the class is set here")
            .ensure(
                annotation.str() == class.str(),
                "must agree with `spec.ingressClassName`",
            ),
        None => annotation.as_key().warn(
            Warning::INGRESS_CLASS_ANNOTATION,
            "is deprecated: use `spec.ingressClassName`",
        ),
    };
}

fn host_name(host: &str) -> Result<(), Fault> {
    if host.contains('*') {
        wildcard_dns_subdomain(host)
    } else {
        dns_subdomain(host)
    }
}

fn check_path(route: Field<'_>) {
    let (path, matching) = (route.get("path"), route.get("pathType"));
    let message = "is required: `Prefix`, `Exact` or `ImplementationSpecific`";
    let matching = matching
        .unless(matching.is_present(), Reason::Required, message)
        .one_of(&["Prefix", "Exact", "ImplementationSpecific"]);
    let is_literal = matching.str() != "ImplementationSpecific";
    path.when(matching.passed() && (is_literal || path.is_set()))
        .ensure(path.str().starts_with('/'), "must begin with `/`")
        .when(is_literal)
        .format(plain_path);
    check_backend(route.get("backend"));
}

fn plain_path(path: &str) -> Result<(), &'static str> {
    if path.contains("//") {
        Err("must not have two slashes in a row")
    } else if path.split('/').any(|step| matches!(step, "." | "..")) {
        Err("must not have `.` or `..` as a step")
    } else if path.contains("%2f") || path.contains("%2F") {
        Err("must not have an escaped slash")
    } else {
        Ok(())
    }
}

fn check_backend(backend: Field<'_>) {
    let is_single = backend.has("service") != backend.has("resource");
    let backend = backend.ensure(is_single, "needs exactly one of `service` and `resource`");
    check_object_reference(backend.get("resource").if_present());
    let service = backend.get("service").if_present();
    service.get("name").required().format(service_name(service));
    let port = service.get("port");
    let (name, number) = (port.get("name"), port.get("number"));
    match (name.is_set(), number.is_set()) {
        (true, false) => name.format(port_name),
        (false, true) => number.port(),
        (true, true) => port
            .reported_as(backend)
            .invalid("cannot have both `service.port.name` and `service.port.number`"),
        (false, false) => port
            .reported_as(backend)
            .missing("needs `service.port.number` or `service.port.name`"),
    };
}

pub(super) fn check_object_reference(reference: Field<'_>) {
    reference.get("apiGroup").if_present().format(dns_subdomain);
    reference.get("kind").required().format(path_segment);
    reference.get("name").required().format(path_segment);
}
