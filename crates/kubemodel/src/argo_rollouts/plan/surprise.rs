//! What a valid Rollout does that its author may not expect.

use super::counts::pods_for;
use super::{Plan, PlannedStep, Strategy, Wait};
use crate::argo_rollouts::v1alpha1::CanaryStep;

/// Something in a [`Plan`] that its author may not expect.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
/// let spec = RolloutSpec::from_yaml(
///     "{replicas: 2, strategy: {canary: {steps: [{setWeight: 5}]}}}",
/// )?;
/// let plan = Rollout::default().spec(spec).plan();
/// let surprise = &plan.surprises[0];
/// assert_eq!((surprise.kind, surprise.step), (SurpriseKind::ShareFarFromWeight, Some(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surprise {
    /// The kind of surprise.
    pub kind: SurpriseKind,
    /// The index of the step that brings it, if one does.
    pub step: Option<usize>,
    /// What happens and why, for people.
    pub message: String,
}

/// The kinds of [`Surprise`].
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
/// let spec = RolloutSpec::from_yaml(
///     "{paused: true, strategy: {canary: {}}}",
/// )?;
/// let plan = Rollout::default().spec(spec).plan();
/// assert_eq!(plan.surprises[0].kind, SurpriseKind::Paused);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SurpriseKind {
    /// A step asks for traffic, and the canary has no pod to take it.
    NoCanaryPod,
    /// The canary's real share is ten points or more from its weight, or twice or half of it.
    ShareFarFromWeight,
    /// Each canary pod gets at least half as much traffic again as a pod does outside a release.
    CanaryOverloaded,
    /// An experiment has nothing that ends it.
    EndlessExperiment,
    /// The canary and an experiment are given more than all the traffic.
    TrafficOverbooked,
    /// `spec.paused` holds the release.
    Paused,
}

type Found = Option<(SurpriseKind, String)>;

pub(super) fn paused() -> Surprise {
    Surprise {
        kind: SurpriseKind::Paused,
        step: None,
        message: "`spec.paused` is set, so nothing moves until it is cleared".to_owned(),
    }
}

/// The surprises of the step that comes next in `plan`.
pub(super) fn of_step(plan: &Plan, step: &CanaryStep, planned: &PlannedStep) -> Vec<Surprise> {
    let resizes = step.set_weight.is_some() || step.set_canary_scale.is_some();
    let in_range = (0..=plan.max_weight).contains(&planned.canary_weight) && plan.max_weight > 0;
    let traffic = (resizes && in_range && plan.replicas > 0)
        .then(|| traffic(plan, planned))
        .flatten();
    let found = [
        traffic,
        overbooked(plan, step, planned),
        endless(step, planned),
    ];
    let step = Some(plan.steps.len());
    found
        .into_iter()
        .flatten()
        .map(|(kind, message)| Surprise {
            kind,
            step,
            message,
        })
        .collect()
}

fn traffic(plan: &Plan, step: &PlannedStep) -> Found {
    let asked = 100.0 * f64::from(step.canary_weight) / f64::from(plan.max_weight);
    let (real, canary) = (100.0 * step.canary_share, step.canary_replicas);
    let routed = plan.strategy == Strategy::RoutedCanary;
    if canary == 0 && step.canary_weight > 0 {
        let cause = match routed {
            true => "`setCanaryScale` holds it at none".to_owned(),
            false => format!(
                "the controller finds no split of {} pods for it; a `maxSurge` would allow one",
                plan.replicas
            ),
        };
        let message = format!(
            "the canary gets no pod, and so none of its {}: {cause}",
            percent(asked)
        );
        return Some((SurpriseKind::NoCanaryPod, message));
    }
    // The allowance keeps rounding from deciding the cases that lie exactly on a limit.
    let (low, high) = (asked.min(real), asked.max(real) + 1e-9);
    if high - low >= 10.0 || (low > 0.0 && high >= 2.0 * low) {
        let total = canary.saturating_add(step.stable_replicas);
        let message = format!(
            "the canary gets {} of the traffic, not {}: with no router, traffic follows the pods, and it has {canary} of {total}",
            percent(real),
            percent(asked),
        );
        return Some((SurpriseKind::ShareFarFromWeight, message));
    }
    let load = step.canary_share * plan.replicas as f64 / canary.max(1) as f64;
    (routed && load >= 1.5).then(|| {
        let needed = pods_for(plan.replicas, step.canary_weight.into(), plan.max_weight);
        let message = format!(
            "each canary pod gets {load:.1} times its usual traffic: `setCanaryScale` holds the canary at {canary}, and {} needs {needed}",
            percent(asked),
        );
        (SurpriseKind::CanaryOverloaded, message)
    })
}

fn overbooked(plan: &Plan, step: &CanaryStep, planned: &PlannedStep) -> Found {
    let weights = step
        .experiment
        .as_ref()?
        .templates
        .iter()
        .filter_map(|set| set.weight);
    let experiment: i64 = weights.map(i64::from).sum();
    let stable = i64::from(plan.max_weight) - i64::from(planned.canary_weight) - experiment;
    (experiment > 0 && stable < 0).then(|| {
        let message = format!("the canary and the experiment take more than all the traffic, which leaves the stable side a weight of {stable}");
        (SurpriseKind::TrafficOverbooked, message)
    })
}

fn endless(step: &CanaryStep, planned: &PlannedStep) -> Found {
    let cause = match step.experiment.as_ref()?.parsed_duration() {
        Err(_) => "its `duration` cannot be read",
        Ok(_) => "it has no `duration`",
    };
    (planned.wait == Wait::Termination).then(|| {
        let message = format!(
            "the experiment never ends: {cause}, and no analysis is `requiredForCompletion`"
        );
        (SurpriseKind::EndlessExperiment, message)
    })
}

fn percent(value: f64) -> String {
    format!("{}%", (value * 10.0).round() / 10.0)
}
