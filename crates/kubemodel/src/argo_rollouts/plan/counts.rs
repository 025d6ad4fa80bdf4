//! The arithmetic that turns a weight into pods. Counts and weights fit in 32 bits on the way in.

use kubemodel_formats::argo;

use crate::IntOrString;

/// The pods of the two versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pods {
    pub canary: u64,
    pub stable: u64,
}

/// How far a canary without a router may be from its replica count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SurgeLimits {
    pub surge: u64,
    pub unavailable: u64,
}

impl SurgeLimits {
    pub fn new(
        replicas: u64,
        surge: Option<&IntOrString>,
        unavailable: Option<&IntOrString>,
    ) -> Self {
        let surge = hundredths(replicas, surge).map(|amount| amount.div_ceil(100));
        let unavailable = hundredths(replicas, unavailable).map(|amount| amount / 100);
        let (surge, unavailable) = match surge.zip(unavailable) {
            Some((0, 0)) => (0, 1),
            Some(both) => both,
            None => (0, 0),
        };
        Self {
            surge,
            unavailable: unavailable.min(replicas),
        }
    }
}

/// A count or a percentage in hundredths of a pod; `None` if it is unreadable.
fn hundredths(replicas: u64, allowance: Option<&IntOrString>) -> Option<u64> {
    let (amount, unit) = match allowance {
        None => (25, replicas),
        Some(IntOrString::Int(pods)) => (*pods, 100),
        Some(IntOrString::String(text)) => (argo::percentage(text).ok()?, replicas),
    };
    Some(
        u64::try_from(amount)
            .unwrap_or_default()
            .saturating_mul(unit),
    )
}

/// Without a router: the ratio of pods nearest to `percent`, with one pod more if surging is allowed.
pub(super) fn split(replicas: u64, percent: u64, may_surge: bool) -> Pods {
    if replicas == 0 {
        return Pods {
            canary: 0,
            stable: 0,
        };
    }
    let (fewer, more) = (replicas * percent / 100, (replicas * percent).div_ceil(100));
    let may_leave_a_side_empty = percent == 0 || percent == 100 || (replicas == 1 && !may_surge);
    // A tie is rounded up.
    let may_round_down =
        |total: u64| total * percent % 100 != 50 && (fewer > 0 || may_leave_a_side_empty);
    let candidates = [
        (more, replicas, more < replicas || may_leave_a_side_empty),
        (fewer, replicas, may_round_down(replicas)),
        (more, replicas + 1, may_surge),
        (
            fewer,
            replicas + 1,
            may_surge && may_round_down(replicas + 1),
        ),
    ];
    // |canary/total - percent/100|, over the denominator that both totals divide.
    let miss = |canary: u64, total: u64| {
        let other_total = 2 * replicas + 1 - total;
        u128::from((canary * 100).abs_diff(total * percent)) * u128::from(other_total)
    };
    let admitted = candidates.into_iter().filter(|&(.., admitted)| admitted);
    let best = admitted.min_by_key(|&(canary, total, _)| miss(canary, total));
    let (canary, total, _) = best.unwrap_or((0, replicas, true));
    Pods {
        canary,
        stable: total - canary,
    }
}

/// With a router: the pods that `weight` out of `max_weight` needs, rounded up.
pub(super) fn pods_for(replicas: u64, weight: i64, max_weight: i32) -> u64 {
    match (u64::try_from(weight), u64::try_from(max_weight)) {
        (Ok(weight), Ok(most @ 1..)) => replicas.saturating_mul(weight).div_ceil(most),
        _ => 0,
    }
}
