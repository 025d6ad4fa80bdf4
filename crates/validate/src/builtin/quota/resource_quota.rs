//! ResourceQuota.
//!
//! Matches `ValidateResourceQuota` and `ValidateResourceQuotaUpdate` in Kubernetes'
//! `pkg/apis/core/validation`.

use crate::Reason;
use crate::builtin::pod::{check_resource_amount, check_resource_name};
use crate::field::{Field, Names};

const OPPOSITES: [[&str; 2]; 2] = [
    ["Terminating", "NotTerminating"],
    ["BestEffort", "NotBestEffort"],
];

/// In the order that releases brought them; the last came with 1.33.
const SCOPES: [&str; 7] = [
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "CrossNamespacePodAffinity",
    "PriorityClass",
    "VolumeAttributesClass",
];

const POD_RESOURCES: [&str; 7] = [
    "pods",
    "cpu",
    "memory",
    "requests.cpu",
    "requests.memory",
    "limits.cpu",
    "limits.memory",
];

pub(super) fn check(quota: Field<'_>) {
    let spec = quota.get("spec");
    // Names with a domain can be put under any scope.
    let mut standard = Vec::new();
    for (name, amount) in spec.get("hard").entries() {
        let start = quota.issue_count();
        check_resource_name(amount);
        amount.as_key().ensure(
            name != "storage",
            "is not a resource of a quota: use `requests.storage`",
        );
        if !name.contains('/') && !quota.has_error_since(start) {
            standard.push(name);
        }
        check_resource_amount(name, amount);
    }
    let scopes = spec.get("scopes");
    for scope in scopes.each().map(|scope| scope.reported_as(scopes)) {
        check_fit(check_scope(scope), &standard);
    }
    check_opposites(scopes, scopes.each().map(Field::str).collect());
    check_selector(spec.at("scopeSelector.matchExpressions"), &standard);
}

pub(super) fn check_update(quota: Field<'_>, old: Field<'_>) {
    let [scopes, before] = [quota, old].map(|quota| {
        quota
            .at("spec.scopes")
            .each()
            .map(Field::str)
            .collect::<Names<'_>>()
    });
    quota
        .at("spec.scopes")
        .ensure(scopes == before, "cannot be changed once the quota exists");
}

/// The server leaves the index out of these paths.
fn check_selector(expressions: Field<'_>, resources: &[&str]) {
    for expression in expressions.each().map(|item| item.reported_as(expressions)) {
        let scope = check_scope(expression.get("scopeName"));
        check_fit(scope.reported_as(expressions), resources);
        let takes_values = !SCOPES[..5].contains(&scope.str());
        let operator = expression
            .get("operator")
            .one_of_else(Reason::Invalid, &["In", "NotIn", "Exists", "DoesNotExist"]);
        let message = format_args!("must be `Exists` for the scope `{}`", scope.str());
        let operator = operator.ensure(takes_values || operator.str() == "Exists", message);
        let values = expression.get("values").when(operator.passed());
        match operator.str() {
            "In" | "NotIn" => values.required(),
            name => values
                .if_set()
                .invalid(format_args!("must be empty with operator `{name}`")),
        };
    }
    check_opposites(
        expressions,
        expressions
            .each()
            .map(|item| item.get("scopeName").str())
            .collect(),
    );
}

fn check_scope(scope: Field<'_>) -> Field<'_> {
    scope.one_of_else(
        Reason::Invalid,
        if scope.since(33) {
            &SCOPES
        } else {
            &SCOPES[..6]
        },
    )
}

fn check_fit(scope: Field<'_>, resources: &[&str]) {
    let tracked: &[&str] = match scope.str() {
        "BestEffort" => &["pods"],
        "VolumeAttributesClass" => &["persistentvolumeclaims", "requests.storage"],
        _ => &POD_RESOURCES,
    };
    if let Some(other) = resources.iter().find(|name| !tracked.contains(name)) {
        scope.invalid(format_args!(
            "the scope `{}` cannot limit `{other}`",
            scope.str()
        ));
    }
}

fn check_opposites(list: Field<'_>, scopes: Names<'_>) {
    for [one, other] in OPPOSITES {
        let has_both = scopes.contains(one) && scopes.contains(other);
        list.ensure(
            !has_both,
            format_args!("cannot have both `{one}` and `{other}`"),
        );
    }
}
