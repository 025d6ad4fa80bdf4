//! Lease and LeaseCandidate.
//!
//! Matches `ValidateLease` and `ValidateLeaseCandidateSpec` in Kubernetes'
//! `pkg/apis/coordination/validation`.

use kubemodel_cel::{compare_semantic_versions, is_semantic_version};
use kubemodel_formats::names::qualified_name;

use crate::Reason;
use crate::field::Field;

const OLDEST: &str = "OldestEmulationVersion";

pub(super) fn check(lease: Field<'_>) {
    let spec = lease.get("spec");
    spec.get("leaseDurationSeconds").if_present().at_least(1);
    spec.get("leaseTransitions").non_negative();
    let strategy = spec.get("strategy");
    check_strategy(strategy.if_present());
    let holder = spec.get("preferredHolder").if_set();
    holder
        .when(!strategy.is_set())
        .forbidden("needs a `strategy`");
}

pub(super) fn check_candidate(candidate: Field<'_>) {
    let spec = candidate.get("spec");
    spec.get("leaseName").required();
    let strategy = spec.get("strategy").required();
    check_strategy(strategy);
    let emulated = spec.get("emulationVersion");
    let is_given = emulated.is_set() || strategy.str() != OLDEST;
    let message = format_args!("is required with `strategy: {OLDEST}`");
    check_version(
        emulated
            .unless(is_given, Reason::Required, message)
            .if_set(),
    );
    let binary = check_version(spec.get("binaryVersion").required());
    let order = compare_semantic_versions(binary.str(), emulated.str());
    binary.ensure(
        order.is_none_or(|it| it.is_ge()),
        "must not be below `emulationVersion`",
    );
}

pub(super) fn check_candidate_update(candidate: Field<'_>, old: Field<'_>) {
    candidate
        .at("spec.leaseName")
        .immutable(old.at("spec.leaseName"));
}

fn check_version(version: Field<'_>) -> Field<'_> {
    version.ensure(
        is_semantic_version(version.str()),
        "must be a semantic version, such as 1.34.0",
    )
}

/// A strategy of one's own has a domain.
fn check_strategy(strategy: Field<'_>) {
    let strategy = strategy.reported_as(strategy.get("strategy"));
    match strategy.str().contains('/') {
        true => strategy.format(qualified_name),
        false => strategy.one_of(&[OLDEST]),
    };
}
