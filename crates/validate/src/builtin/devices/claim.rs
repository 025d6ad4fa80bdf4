//! What a ResourceClaim asks for.
//!
//! Matches `validateDeviceClaim` in Kubernetes' `pkg/apis/resource/validation`, and
//! `SetDefaults_ExactDeviceRequest` in `pkg/apis/resource/v1`.

use std::collections::BTreeSet;

use crate::rules::Warning;
use kubemodel_formats::names::{dns_label, dns_subdomain, label_value, qualified_name};

use super::{MOST_ITEMS, check_attribute_name, check_configuration, check_selectors};
use crate::field::{Field, FieldMut, Seen};
use crate::messages::Quoted;

pub(super) fn defaults(mut devices: FieldMut<'_>) {
    for mut request in devices.items("requests") {
        default_exact_request(request.at("exactly"));
        if !request.str("deviceClassName").is_empty() {
            default_exact_request(request.reborrow());
        }
        request
            .items("firstAvailable")
            .for_each(default_exact_request);
    }
}

fn default_exact_request(mut request: FieldMut<'_>) {
    if request
        .default_if_empty("allocationMode", "ExactCount")
        .str("allocationMode")
        == "ExactCount"
    {
        request.default_if_empty("count", 1);
    }
    for mut toleration in request.items("tolerations") {
        toleration.default_if_empty("operator", "Equal");
    }
}

pub(super) fn check(devices: Field<'_>) {
    let (mut names, mut targets) = (Seen::new(), BTreeSet::new());
    for request in devices.get("requests").max_items(MOST_ITEMS).each() {
        let name = request
            .get("name")
            .format(dns_label)
            .unique_in(&mut names)
            .str();
        check_request(request);
        targets.insert((name, None));
        targets.extend(
            request
                .items("firstAvailable")
                .map(|option| (name, Some(option.get("name").str()))),
        );
    }
    for constraint in devices.get("constraints").max_items(MOST_ITEMS).each() {
        check_references(constraint.get("requests"), &targets);
        let names = ["matchAttribute", "distinctAttribute"];
        let attribute = constraint.get(
            names
                .into_iter()
                .find(|name| constraint.has(name))
                .unwrap_or(names[0]),
        );
        let message = "must have a domain, as `example.com/numa` has";
        check_attribute_name(attribute.required()).ensure(attribute.str().contains('/'), message);
    }
    for configuration in devices.get("config").max_items(MOST_ITEMS).each() {
        check_references(configuration.get("requests"), &targets);
        check_configuration(configuration);
    }
}

fn check_request(request: Field<'_>) {
    let options = request.get("firstAvailable");
    let choice = "needs exactly one of `exactly` and `firstAvailable`";
    // Before v1beta2, the fields of `exactly` are in the request itself.
    let is_flat = (request.fields()).any(|(name, it)| {
        !matches!(name, "name" | "firstAvailable") && (it.is_set() || name == "adminAccess")
    });
    let exact = request
        .get("exactly")
        .present()
        .or(is_flat.then_some(request));
    match (exact, options.is_set()) {
        (Some(exact), false) => check_exact_request(exact),
        (Some(_), true) => _ = request.invalid(choice),
        (None, false) => _ = request.missing(choice),
        (None, true) => {
            let mut names = Seen::new();
            for option in options.max_items(8).each() {
                option.get("name").format(dns_label).unique_in(&mut names);
                check_exact_request(option);
            }
        }
    }
}

fn check_exact_request(request: Field<'_>) {
    request
        .get("deviceClassName")
        .required()
        .format(dns_subdomain);
    check_selectors(request.get("selectors"));
    match request
        .get("allocationMode")
        .one_of(&["ExactCount", "All"])
        .str()
    {
        "ExactCount" => _ = request.get("count").at_least(1),
        "All" => {
            _ = request
                .get("count")
                .if_set()
                .invalid("cannot be given with `allocationMode: All`")
        }
        _ => {}
    }
    request.items("tolerations").for_each(check_toleration);
    let message = "is refused unless the namespace has the label `resource.kubernetes.io/admin-access: \"true\"`";
    request
        .get("adminAccess")
        .if_set()
        .warn(Warning::DEVICE_ADMIN_ACCESS, message);
}

fn check_toleration(toleration: Field<'_>) {
    toleration.get("key").if_set().format(qualified_name);
    toleration
        .get("effect")
        .if_set()
        .one_of(&["NoSchedule", "NoExecute"]);
    let value = toleration.get("value").if_set();
    match toleration
        .get("operator")
        .one_of(&["Equal", "Exists"])
        .str()
    {
        "Exists" => value.invalid("must be empty with operator `Exists`"),
        _ => value.format(label_value),
    };
}

/// Each names a request, or one of its options as `request/option`.
fn check_references(references: Field<'_>, targets: &BTreeSet<(&str, Option<&str>)>) {
    let mut seen = Seen::new();
    for reference in references.max_items(MOST_ITEMS).each() {
        let text = reference.str();
        let target = text
            .split_once('/')
            .map_or((text, None), |(request, option)| (request, Some(option)));
        let message = format_args!("the claim has no request named {}", Quoted(text));
        reference
            .ensure(targets.contains(&target), message)
            .unique_in(&mut seen);
    }
}
