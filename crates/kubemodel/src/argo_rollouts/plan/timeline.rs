//! Follows a release from step to step, for its peak of pods and its least time.

use std::time::Duration;

use super::counts::Pods;
use super::{Plan, PlannedStep, Wait, count};
use crate::argo_rollouts::v1alpha1::RolloutSpec;

pub(super) struct Timeline {
    /// The most pods of the two versions together, where `maxSurge` sets a limit.
    ceiling: u64,
    min_ready: Duration,
    pods: Pods,
    /// The pods of experiments that have ended, and when they go.
    delayed: Vec<(u64, Duration)>,
    now: Duration,
    peak: u64,
}

impl Timeline {
    pub fn new(spec: &RolloutSpec, plan: &Plan) -> Self {
        Self {
            ceiling: plan
                .max_surge
                .map_or(u64::MAX, |surge| surge.saturating_add(plan.replicas)),
            min_ready: Duration::from_secs(count(spec.min_ready_seconds.unwrap_or_default())),
            pods: Pods {
                canary: 0,
                stable: plan.replicas,
            },
            delayed: Vec::new(),
            now: Duration::ZERO,
            peak: plan.replicas,
        }
    }

    pub fn add_step(&mut self, step: &PlannedStep) {
        let before = self.pods;
        self.pods = Pods {
            canary: step.canary_replicas,
            stable: step.stable_replicas,
        };
        // One side grows before the other shrinks.
        let overlap = before
            .canary
            .max(self.pods.canary)
            .saturating_add(before.stable.max(self.pods.stable));
        self.delayed.retain(|&(_, until)| until > self.now);
        let extra = self
            .delayed
            .iter()
            .map(|&(pods, _)| pods)
            .chain([step.experiment_replicas]);
        self.peak = self
            .peak
            .max(extra.fold(overlap.min(self.ceiling), u64::saturating_add));

        if self.pods.canary > before.canary
            || self.pods.stable > before.stable
            || step.experiment_replicas > 0
        {
            self.now = self.now.saturating_add(self.min_ready);
        }
        if let Wait::Time(length) = step.wait {
            self.now = self.now.saturating_add(length);
        }
    }

    /// Keeps the `pods` of the experiment that has just ended for `delay` more.
    pub fn scale_down_later(&mut self, pods: u64, delay: Duration) {
        self.delayed.push((pods, self.now.saturating_add(delay)));
    }

    pub fn finish(mut self, mut plan: Plan) -> Plan {
        self.add_step(&plan.end);
        plan.peak_pods = self.peak;
        plan.least_time = self.now;
        plan
    }
}
