//! The kinds that ask the server a question, which answers it and stores nothing.
//!
//! Matches `ValidateSubjectAccessReview`, `ValidateSelfSubjectAccessReview` and
//! `ValidateLocalSubjectAccessReview` in Kubernetes' `pkg/apis/authorization/validation`.

use crate::features::Feature;
use kubemodel_formats::names::{label_value, qualified_name};

use super::KindRules;
use super::gates::{Gate, gate};
use crate::field::Field;
use crate::meta::check_operands;

const AUTHENTICATION: &str = "authentication.k8s.io/v1";
const AUTHORIZATION: &str = "authorization.k8s.io/v1";

/// The metadata that reaches a review's rules. The server clears the rest.
const KEPT_METADATA: [&str; 8] = [
    "name",
    "generateName",
    "labels",
    "annotations",
    "finalizers",
    "ownerReferences",
    "generation",
    "resourceVersion",
];

const SELECTORS: &[Gate] = &[gate(
    Feature::AuthorizeWithSelectors,
    &[
        "spec.resourceAttributes.fieldSelector",
        "spec.resourceAttributes.labelSelector",
    ],
)];

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new(AUTHENTICATION, "SelfSubjectReview").unstored(),
    KindRules::new(AUTHENTICATION, "TokenReview")
        .unstored()
        .check(|review| _ = review.at("spec.token").required()),
    KindRules::new(AUTHORIZATION, "SelfSubjectRulesReview")
        .unstored()
        .check(|review| _ = review.at("spec.namespace").required()),
    KindRules::new(AUTHORIZATION, "SelfSubjectAccessReview")
        .unstored()
        .gates(SELECTORS)
        .check(check_access),
    KindRules::new(AUTHORIZATION, "SubjectAccessReview")
        .unstored()
        .gates(SELECTORS)
        .check(check_subject_access),
    KindRules::new(AUTHORIZATION, "LocalSubjectAccessReview")
        .unstored()
        .gates(SELECTORS)
        .check(check_local_access),
];

fn check_access(review: Field<'_>) {
    let metadata = review.get("metadata");
    for name in KEPT_METADATA {
        let message = format_args!("cannot have `{name}`, as a review is not stored");
        metadata
            .get(name)
            .if_set()
            .reported_as(metadata)
            .invalid(message);
    }
    let [resource, url] =
        ["spec.resourceAttributes", "spec.nonResourceAttributes"].map(|name| review.at(name));
    match resource.is_present() {
        true => url
            .if_present()
            .invalid("cannot be given with `resourceAttributes`"),
        false => resource.ensure(
            url.is_present(),
            "is required, unless `nonResourceAttributes` is given",
        ),
    };
    for requirement in requirements(resource.get("fieldSelector")) {
        requirement.get("key").required();
    }
    for requirement in requirements(resource.get("labelSelector")) {
        requirement.get("key").format(qualified_name);
        for value in requirement.items("values") {
            value.format(label_value);
        }
    }
}

/// Checks what both sorts of selector share. An unknown operator is left to the authorizer.
fn requirements(selector: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let (raw, parsed) = (
        selector.if_present().get("rawSelector"),
        selector.get("requirements"),
    );
    raw.if_set()
        .ensure(!parsed.is_set(), "cannot be given with `requirements`");
    parsed
        .when(selector.is_present() && !raw.is_set() && !parsed.is_set())
        .missing("is required, unless `rawSelector` is given");
    parsed
        .each()
        .inspect(|requirement| _ = check_operands(*requirement))
}

fn check_subject_access(review: Field<'_>) {
    check_access(review);
    let user = review.at("spec.user");
    user.ensure(
        user.is_set() || review.at("spec.groups").is_set(),
        "is required, unless `groups` is given",
    );
}

fn check_local_access(review: Field<'_>) {
    check_subject_access(review);
    let urls = review.at("spec.nonResourceAttributes").if_present();
    urls.invalid("are in no namespace: ask with a SubjectAccessReview");
    let own = review.at("metadata.namespace");
    let asked = review
        .at("spec.resourceAttributes")
        .if_present()
        .get("namespace");
    asked.when(own.is_set()).ensure(
        asked.str() == own.str(),
        "must be the namespace of the review itself",
    );
}
