//! ValidatingWebhookConfiguration and MutatingWebhookConfiguration.
//!
//! Matches `ValidateValidatingWebhookConfiguration` and `ValidateMutatingWebhookConfiguration` in
//! Kubernetes' `pkg/apis/admissionregistration/validation`.

use kubemodel_formats::names::{dns_subdomain, dns1035_label, fully_qualified_name};
use kubemodel_formats::url;

use super::FAILURE_POLICIES;
use super::matching::{check_conditions, check_resources, default_resources};
use crate::Reason;
use crate::builtin::expressions::Environment;
use crate::field::{Field, FieldMut, Seen};

pub(super) fn defaults(mut configuration: FieldMut<'_>) {
    for mut webhook in configuration.items("webhooks") {
        webhook
            .default("failurePolicy", "Fail")
            .default("timeoutSeconds", 10);
        webhook.at("clientConfig.service").default("port", 443);
        default_resources(webhook);
    }
}

pub(super) fn default_mutating(mut configuration: FieldMut<'_>) {
    for mut webhook in configuration.items("webhooks") {
        webhook.default("reinvocationPolicy", "Never");
    }
    defaults(configuration);
}

pub(super) fn check(configuration: Field<'_>) {
    let mut names = Seen::new();
    for webhook in configuration.items("webhooks") {
        webhook
            .get("name")
            .required()
            .format(fully_qualified_name)
            .unique_in(&mut names);
        webhook.get("failurePolicy").one_of(FAILURE_POLICIES);
        webhook
            .get("sideEffects")
            .required_present()
            .one_of(&["None", "NoneOnDryRun"]);
        webhook.get("timeoutSeconds").within(1..=30);
        webhook
            .get("reinvocationPolicy")
            .if_present()
            .one_of(&["Never", "IfNeeded"]);
        check_review_versions(webhook.get("admissionReviewVersions"));
        check_client(webhook.get("clientConfig"));
        check_resources(webhook);
        if let Some(conditions) = webhook.get("matchConditions").present() {
            check_conditions(conditions, &Environment::admission(false));
        }
    }
}

pub(in crate::builtin) fn check_review_versions(versions: Field<'_>) {
    let is_understood = versions.lists("v1") || versions.lists("v1beta1");
    versions
        .required()
        .ensure(is_understood, "must include `v1` or `v1beta1`");
    let mut seen = Seen::new();
    for version in versions.each() {
        version.format(dns1035_label).unique_by(
            version.str(),
            &mut seen,
            Reason::Invalid,
            "is listed twice",
        );
    }
}

pub(in crate::builtin) fn check_client(client: Field<'_>) {
    match (client.get("url").present(), client.get("service").present()) {
        (Some(address), None) => check_url(address),
        (None, Some(service)) => check_service(service),
        _ => _ = client.missing("needs exactly one of `url` and `service`"),
    }
}

/// The address stays out of the messages, as it may hold a password.
fn check_url(address: Field<'_>) {
    match url::parse(address.str()) {
        Ok(url) => address
            .ensure(url.scheme == "https", "must begin with `https://`")
            .ensure(!url.host.is_empty(), "must name a host")
            .ensure(url.user.is_none(), "must not have a user or password")
            .ensure(
                url.raw_query.is_empty() && url.fragment.is_empty(),
                "must not have a query or a fragment",
            ),
        Err(fault) => address.report(Reason::Required, fault),
    };
}

fn check_service(service: Field<'_>) {
    // The server has the paths of these two the wrong way round.
    for (name, reported) in [("name", "namespace"), ("namespace", "name")] {
        let field = service.get(name).reported_as(service.get(reported));
        field.unless(
            field.is_set(),
            Reason::Required,
            format_args!("the service's `{name}` is required"),
        );
    }
    service.get("port").port();
    let path = service.get("path").if_set();
    let steps = path.str().strip_prefix('/');
    let is_plain = |steps: &str| {
        let mut steps = steps.strip_suffix('/').unwrap_or(steps).split('/');
        steps.all(|step| dns_subdomain(step).is_ok())
    };
    path.ensure(steps.is_some(), "must begin with `/`").ensure(
        steps.is_some_and(|steps| steps.is_empty() || is_plain(steps)),
        "must have steps of lower-case letters, digits, `-` and `.`, with a letter or digit at each end",
    );
}
