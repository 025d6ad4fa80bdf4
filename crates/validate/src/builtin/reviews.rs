//! The kinds that ask the server a question, which answers it and stores nothing.
//!
//! Matches `ValidateSubjectAccessReview`, `ValidateSelfSubjectAccessReview` and
//! `ValidateLocalSubjectAccessReview` in Kubernetes' `pkg/apis/authorization/validation`.

use super::KindRules;
use crate::field::Field;

const AUTHENTICATION: &str = "authentication.k8s.io/v1";
const AUTHORIZATION: &str = "authorization.k8s.io/v1";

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
        .check(check_access),
    KindRules::new(AUTHORIZATION, "SubjectAccessReview")
        .unstored()
        .check(check_subject_access),
    KindRules::new(AUTHORIZATION, "LocalSubjectAccessReview")
        .unstored()
        .check(check_local_access),
];

fn check_access(review: Field<'_>) {
    let metadata = review.get("metadata");
    for name in ["name", "generateName", "labels", "annotations"] {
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
