//! Admission webhooks and policies.

mod matching;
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
        .defaults(|mut binding| matching::default_resources(binding.at("spec.matchResources")))
        .check(policy::check_binding),
];

const FAILURE_POLICIES: &[&str] = &["Fail", "Ignore"];

const fn kind(name: &'static str) -> KindRules {
    KindRules::new("admissionregistration.k8s.io/v1", name).bare_finalizers()
}
