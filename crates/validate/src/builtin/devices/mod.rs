//! Dynamic resource allocation: claims, device classes and slices.
//!
//! Matches `ValidateResourceClaim`, `ValidateResourceClaimTemplate` and `ValidateDeviceClass` in
//! Kubernetes' `pkg/apis/resource/validation`.

mod capacity;
mod claim;
mod gates;
mod slice;
mod taints;

use kubemodel_formats::Fault;
use kubemodel_formats::names::{c_identifier, dns_subdomain};

use super::KindRules;
use super::expressions::{Environment, Outcome};
use super::pod::{check_csi_driver_name, check_template_metadata, is_extended_resource};
use crate::Reason;
use crate::field::Field;

const API_VERSION: &str = "resource.k8s.io/v1";

/// The most entries of most lists here, and the most bytes of an expression or of parameters.
const MOST_ITEMS: usize = 32;
const MOST_BYTES: usize = 10 * 1024;

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new(API_VERSION, "ResourceClaim")
        .defaults(|mut claim| claim::defaults(claim.at("spec.devices")))
        .gates(gates::CLAIM)
        .check(|claim| claim::check(claim.at("spec.devices")))
        .on_update(check_same_spec),
    KindRules::new(API_VERSION, "ResourceClaimTemplate")
        .defaults(|mut template| claim::defaults(template.at("spec.spec.devices")))
        .gates(gates::TEMPLATE)
        .check(check_template)
        .on_update(check_same_spec),
    KindRules::new(API_VERSION, "DeviceClass")
        .gates(gates::CLASS)
        .check(check_class),
    KindRules::new(API_VERSION, "ResourceSlice")
        .gates(gates::SLICE)
        .check(slice::check)
        .on_update(slice::check_update),
    KindRules::new(API_VERSION, "DeviceTaintRule").check(taints::check_rule),
];

fn check_same_spec(object: Field<'_>, old: Field<'_>) {
    object.get("spec").immutable(old.get("spec"));
}

fn check_template(template: Field<'_>) {
    check_template_metadata(template.at("spec.metadata"));
    claim::check(template.at("spec.spec.devices"));
}

fn check_class(class: Field<'_>) {
    let spec = class.get("spec");
    check_selectors(spec.get("selectors"));
    spec.get("config")
        .max_items(MOST_ITEMS)
        .each()
        .for_each(check_configuration);
    let resource = spec.get("extendedResourceName").if_present();
    let message = "must have a domain other than Kubernetes' own, as `example.com/gpu` has";
    resource.ensure(is_extended_resource(resource.str()), message);
}

fn check_selectors(selectors: Field<'_>) {
    for selector in selectors.max_items(MOST_ITEMS).each() {
        let expression = selector.get("cel").required_present().get("expression");
        Environment::device(selector)
            .check(expression.max_bytes(MOST_BYTES), Outcome::BoolOrDynamic);
    }
}

fn check_configuration(configuration: Field<'_>) {
    let opaque = configuration.get("opaque").required_present();
    check_csi_driver_name(opaque.get("driver"));
    let parameters = opaque.get("parameters").required_present();
    if let Some(node) = parameters.node() {
        parameters
            .unless(
                node.to_string().len() <= MOST_BYTES,
                Reason::TooLong,
                "must be at most 10 KiB as JSON",
            )
            .ensure(node.as_map().is_some(), "must be a map");
    }
}

/// The name of an attribute or a capacity: an identifier, after a domain or not.
fn check_attribute_name(name: Field<'_>) -> Field<'_> {
    let (domain, identifier) = match name.str().split_once('/') {
        // The server has no rule for a name with more slashes.
        Some((_, rest)) if rest.contains('/') => return name,
        Some((domain, identifier)) => (Some(domain), identifier),
        None => (None, name.str()),
    };
    let is_whole = domain != Some("") && !identifier.is_empty();
    let is_short = domain.unwrap_or_default().len() <= 63 && identifier.len() <= 32;
    name.unless(
        is_whole,
        Reason::Required,
        "must be `NAME` or `DOMAIN/NAME`, with no part empty",
    )
    .unless(
        is_short,
        Reason::TooLong,
        "must have a name of at most 32 characters, and a domain of at most 63",
    )
    .format(|_| -> Result<(), Fault> {
        domain.map_or(Ok(()), |domain| dns_subdomain(&domain.to_lowercase()))?;
        c_identifier(identifier)
    })
}
