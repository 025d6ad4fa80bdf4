//! ValidatingAdmissionPolicy and its binding.
//!
//! Matches `ValidateValidatingAdmissionPolicy` and `ValidateValidatingAdmissionPolicyBinding` in
//! Kubernetes' `pkg/apis/admissionregistration/validation`.

use crate::field::{Field, FieldMut, Seen};
use kubemodel_formats::names::{
    c_identifier, dns_subdomain, dns1035_label, path_segment, qualified_name,
};

use super::FAILURE_POLICIES;
use super::matching::{check_conditions, check_resources, default_resources};
use crate::Reason;
use crate::builtin::expressions::{Environment, Outcome};
use crate::meta::check_selector;

const RESERVED_WORDS: &str = "true false null in as break const continue else for function if \
    import let loop package namespace return var void while";

pub(super) fn defaults(mut policy: FieldMut<'_>) {
    policy.make("spec").default("failurePolicy", "Fail");
    default_resources(policy.at("spec.matchConstraints"));
}

/// What validating and mutating policies share. Returns what their expressions can use so far.
pub(super) fn check_shared(spec: Field<'_>) -> Environment {
    spec.get("failurePolicy").one_of(FAILURE_POLICIES);
    check_param_kind(spec.get("paramKind").if_present());
    let constraints = spec.get("matchConstraints").required_present();
    check_resources(constraints);
    constraints.get("resourceRules").required();
    let environment = Environment::admission(spec.has("paramKind"));
    check_conditions(spec.get("matchConditions"), &environment);
    for variable in spec.items("variables") {
        let name = variable.get("name").required_text().format(c_identifier);
        let is_reserved = RESERVED_WORDS.split(' ').any(|word| word == name.str());
        name.ensure(!is_reserved, "is a reserved word of CEL");
    }
    environment
}

pub(super) fn check(policy: Field<'_>) {
    let spec = policy.get("spec");
    let mut environment = check_shared(spec);
    for variable in spec.items("variables") {
        environment.define(
            variable.get("name").str(),
            variable.get("expression").required_text(),
        );
    }
    let (validations, annotations) = (spec.get("validations"), spec.get("auditAnnotations"));
    if !validations.is_set() && !annotations.is_set() {
        validations.missing("is required, unless there are `auditAnnotations`");
    }
    for validation in validations.each() {
        check_validation(validation, &environment);
    }
    check_audit_annotations(annotations, policy.at("metadata.name").str(), &environment);
}

fn check_param_kind(parameters: Field<'_>) {
    parameters.get("apiVersion").required().format(|text| {
        let (group, version) = text.split_once('/').unwrap_or(("", text));
        if !group.is_empty() {
            dns_subdomain(group)?;
        }
        dns1035_label(version)
    });
    parameters
        .get("kind")
        .required()
        .format(|kind| dns1035_label(&kind.to_lowercase()));
}

fn check_validation(validation: Field<'_>, environment: &Environment) {
    environment.check(validation.get("expression").required_text(), Outcome::Bool);
    let [message, expression] = ["message", "messageExpression"].map(|name| {
        let field = validation.get(name).if_set();
        field.ensure(!field.str().trim().is_empty(), "must not be blank")
    });
    message.ensure(
        !message.str().trim().contains(['\n', '\r']),
        "must be a single line",
    );
    environment.check(expression, Outcome::Message);
    validation.get("reason").if_present().one_of(&[
        "Invalid",
        "Forbidden",
        "RequestEntityTooLarge",
    ]);
}

fn check_audit_annotations(annotations: Field<'_>, policy_name: &str, environment: &Environment) {
    let mut keys = Seen::new();
    for annotation in annotations
        .ensure(annotations.len() <= 20, "must have at most 20 entries")
        .each()
    {
        // The server puts the policy's name before the key, as its domain.
        let key = annotation
            .get("key")
            .when(dns_subdomain(policy_name).is_ok());
        key.format(|key| qualified_name(&format!("{policy_name}/{key}")))
            .unique_in(&mut keys);
        let value = annotation.get("valueExpression").required_text();
        let value = value.unless(
            value.str().trim().len() <= 5 * 1024,
            Reason::Required,
            "must be at most 5 KiB long",
        );
        environment.check(value, Outcome::StringOrNull);
    }
}

/// What the bindings of both kinds of policy share.
pub(super) fn check_shared_binding(spec: Field<'_>) {
    spec.get("policyName").required().format(dns_subdomain);
    check_param_ref(spec.get("paramRef").if_present());
    check_resources(spec.get("matchResources").if_present());
}

pub(super) fn default_binding(mut binding: FieldMut<'_>) {
    default_resources(binding.at("spec.matchResources"));
}

pub(super) fn check_binding(binding: Field<'_>) {
    let spec = binding.get("spec");
    check_shared_binding(spec);
    let (actions, mut seen) = (spec.get("validationActions").required(), Seen::new());
    for action in actions.each() {
        action
            .one_of(&["Deny", "Warn", "Audit"])
            .unique_in(&mut seen);
    }
    let message = "cannot have both `Deny` and `Warn`: a denial already carries the message";
    actions.ensure(!(actions.lists("Deny") && actions.lists("Warn")), message);
}

fn check_param_ref(reference: Field<'_>) {
    let (name, selector) = (reference.get("name"), reference.get("selector"));
    if !name.is_set() && !selector.is_present() {
        reference.missing("needs a `name` or a `selector`");
    }
    name.if_set()
        .format(path_segment)
        .when(selector.is_present())
        .forbidden("cannot be given with `selector`");
    check_selector(selector);
    reference
        .get("parameterNotFoundAction")
        .required()
        .one_of(&["Deny", "Allow"]);
}
