//! Admission webhooks and policies.

mod matching;
mod mutation;
mod policy;
mod webhooks;

pub(super) use self::webhooks::{check_client, check_review_versions};
use super::KindRules;

pub(super) const KINDS: &[KindRules] = &[
    kind("ValidatingWebhookConfiguration")
        .defaults(webhooks::defaults)
        .check(webhooks::check),
    kind("MutatingWebhookConfiguration")
        .defaults(webhooks::default_mutating)
        .check(webhooks::check),
    kind("ValidatingAdmissionPolicy")
        .defaults(policy::defaults)
        .check(policy::check),
    kind("ValidatingAdmissionPolicyBinding")
        .defaults(policy::default_binding)
        .check(policy::check_binding),
    kind("MutatingAdmissionPolicy")
        .defaults(policy::defaults)
        .check(mutation::check),
    kind("MutatingAdmissionPolicyBinding")
        .defaults(policy::default_binding)
        .check(mutation::check_binding),
];

const FAILURE_POLICIES: &[&str] = &["Fail", "Ignore"];

const fn kind(name: &'static str) -> KindRules {
    KindRules::new("admissionregistration.k8s.io/v1", name).bare_finalizers()
}
