//! PriorityLevelConfiguration.
//!
//! Matches `ValidatePriorityLevelConfiguration` in Kubernetes' `pkg/apis/flowcontrol/validation`.

use crate::field::{Field, FieldMut};

/// The bits of a request's hash that its hand of queues can be dealt from.
const HASH_BITS: f64 = 60.0;

pub(super) fn defaults(mut level: FieldMut<'_>) {
    for (name, shares) in [("spec.exempt", 0), ("spec.limited", 30)] {
        level
            .at(name)
            .default("nominalConcurrencyShares", shares)
            .default("lendablePercent", 0);
    }
    level
        .at("spec.limited.limitResponse.queuing")
        .default_if_empty("queues", 64)
        .default_if_empty("handSize", 8)
        .default_if_empty("queueLengthLimit", 50);
}

pub(super) fn check(level: Field<'_>) {
    let (name, spec) = (level.at("metadata.name").str(), level.get("spec"));
    let [limited, exempt] = ["limited", "exempt"].map(|name| spec.get(name));
    let kind = spec.get("type").one_of(&["Limited", "Exempt"]);
    let is_exempt = kind.str() == "Exempt";
    kind.ensure(
        is_exempt == (name == "exempt"),
        "must be `Exempt` in the level named `exempt`, and only there",
    );
    let (own, other) = if is_exempt {
        (exempt, limited)
    } else {
        (limited, exempt)
    };
    other
        .if_present()
        .when(kind.passed())
        .forbidden(format_args!("cannot be given with `type: {}`", kind.str()));
    own.get("nominalConcurrencyShares").non_negative();
    own.get("lendablePercent").within(0..=100);
    if kind.str() == "Limited" {
        check_limited(limited.required_present());
    }
    let is_intact = limited.get("nominalConcurrencyShares").int() == 5
        && limited.get("lendablePercent").int() == 0
        && limited.at("limitResponse.type").str() == "Reject"
        && !limited.has("borrowingLimitPercent");
    spec.ensure(
        name != "catch-all" || is_intact,
        "must be as the server made it in the level named `catch-all`",
    );
}

fn check_limited(limited: Field<'_>) {
    limited.get("borrowingLimitPercent").non_negative();
    let response = limited.get("limitResponse");
    let queuing = response.get("queuing");
    match response.get("type").one_of(&["Queue", "Reject"]).str() {
        "Queue" => check_queuing(queuing.required_present()),
        "Reject" => _ = queuing.if_present().forbidden("needs `type: Queue`"),
        _ => {}
    }
}

fn check_queuing(queuing: Field<'_>) {
    queuing.get("queueLengthLimit").at_least(1);
    let queues = queuing.get("queues").within(1..=10_000_000);
    let hand = queuing.get("handSize").at_least(1).when(queues.passed());
    let bits = (queues.int() as f64).log2() * hand.int() as f64;
    hand.ensure(hand.int() <= queues.int(), "must not be above `queues`").ensure(
        bits <= HASH_BITS,
        format_args!("is too large for {} queues: `queues` to the power of `handSize` must be at most 2^60", queues.int()),
    );
}
