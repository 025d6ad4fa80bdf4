//! The plan of a canary release.

use std::time::Duration;

use super::counts::{Pods, SurgeLimits, pods_for, split};
use super::timeline::Timeline;
use super::{Plan, PlannedStep, Strategy, count, scale_down_delay, steps, surprise};
use crate::argo_rollouts::v1alpha1::{
    CanaryStep, CanaryStrategy, RolloutSpec, RolloutTrafficRouting, SetCanaryScale,
};

/// The settings of a canary, and what its steps so far have asked for.
struct Release<'a> {
    strategy: &'a CanaryStrategy,
    replicas: u64,
    max_weight: i32,
    may_surge: bool,
    has_router: bool,
    weight: i32,
    scale: Scale,
}

/// What sizes a routed canary.
#[derive(Clone, Copy)]
pub(super) enum Scale {
    Traffic,
    Weight(i32),
    Replicas(i32),
}

pub(super) fn plan(spec: &RolloutSpec, strategy: &CanaryStrategy) -> Plan {
    let mut plan = outline(spec, strategy);
    let mut timeline = Timeline::new(spec, &plan);
    let mut release = Release {
        strategy,
        replicas: plan.replicas,
        max_weight: plan.max_weight,
        may_surge: plan.max_surge > Some(0),
        has_router: strategy.traffic_routing.as_ref().is_some_and(steers),
        weight: 0,
        scale: Scale::Traffic,
    };
    for step in strategy.steps.iter().flatten() {
        let planned = release.take(step);
        timeline.add_step(&planned);
        if let Some(experiment) = &step.experiment {
            timeline.scale_down_later(
                planned.experiment_replicas,
                scale_down_delay(experiment.scale_down_delay_seconds),
            );
        }
        plan.surprises
            .extend(surprise::of_step(&plan, step, &planned));
        plan.steps.push(planned);
    }
    timeline.finish(plan)
}

/// All of the plan that does not depend on the steps.
fn outline(spec: &RolloutSpec, strategy: &CanaryStrategy) -> Plan {
    let mut plan = Plan::new(Strategy::Canary, spec);
    let background = strategy
        .analysis
        .as_ref()
        .and_then(|analysis| analysis.templates.as_deref());
    plan.background_analysis = steps::template_names(background)
        .map(str::to_owned)
        .collect();
    let Some(routing) = &strategy.traffic_routing else {
        let allowance = SurgeLimits::new(
            plan.replicas,
            strategy.max_surge.as_ref(),
            strategy.max_unavailable.as_ref(),
        );
        plan.max_surge = Some(allowance.surge);
        plan.max_unavailable = Some(allowance.unavailable);
        return plan;
    };
    plan.strategy = Strategy::RoutedCanary;
    plan.max_weight = routing.max_traffic_weight.unwrap_or(plan.max_weight);
    plan.end.canary_weight = plan.max_weight;
    plan.scale_down_delay = match strategy.dynamic_stable_scale {
        Some(true) => Duration::ZERO,
        _ => scale_down_delay(strategy.scale_down_delay_seconds),
    };
    plan
}

impl Release<'_> {
    fn take(&mut self, step: &CanaryStep) -> PlannedStep {
        self.weight = step.set_weight.unwrap_or(self.weight);
        self.scale = step
            .set_canary_scale
            .as_ref()
            .map_or(self.scale, Scale::from);
        let experiments = step
            .experiment
            .iter()
            .flat_map(|experiment| &experiment.templates);
        let experiment_weight = experiments
            .clone()
            .filter_map(|set| set.weight)
            .map(i64::from)
            .sum();
        let pods = match self.strategy.traffic_routing {
            Some(_) => self.routed_pods(experiment_weight),
            None => split(self.replicas, count(self.weight.min(100)), self.may_surge),
        };
        let (canary_share, experiment_share) = match self.has_router {
            true if pods.canary == 0 => (0.0, self.share(experiment_weight)),
            true => (
                self.share(self.weight.into()),
                self.share(experiment_weight),
            ),
            false => (
                pods.canary as f64 / pods.canary.saturating_add(pods.stable).max(1) as f64,
                0.0,
            ),
        };
        PlannedStep {
            summary: steps::summary(step),
            canary_replicas: pods.canary,
            stable_replicas: pods.stable,
            experiment_replicas: experiments
                .map(|set| count(set.replicas.unwrap_or(1)))
                .sum(),
            canary_weight: self.weight,
            canary_share,
            experiment_share,
            wait: steps::wait(step),
        }
    }

    fn routed_pods(&self, experiment_weight: i64) -> Pods {
        let pods = |weight: i64| pods_for(self.replicas, weight, self.max_weight);
        let floor =
            count(self.strategy.min_pods_per_replica_set.unwrap_or_default()).min(self.replicas);
        let raised = |pods: u64| if pods == 0 { 0 } else { pods.max(floor) };
        let (canary, scale_weight) = match self.scale {
            Scale::Traffic => (raised(pods(self.weight.into())), self.weight),
            Scale::Weight(weight) => (raised(pods(weight.into())), weight),
            Scale::Replicas(replicas) => (count(replicas), 0),
        };
        if self.strategy.dynamic_stable_scale != Some(true) {
            return Pods {
                canary,
                stable: self.replicas,
            };
        }
        // The stable side is big enough both for the rest of the scale and for its own traffic.
        let diverted = i64::from(scale_weight).min(i64::from(self.weight) + experiment_weight);
        Pods {
            canary: raised(canary),
            stable: raised(pods(i64::from(self.max_weight) - diverted)),
        }
    }

    fn share(&self, weight: i64) -> f64 {
        (weight as f64 / f64::from(self.max_weight.max(1))).clamp(0.0, 1.0)
    }
}

impl From<&SetCanaryScale> for Scale {
    fn from(scale: &SetCanaryScale) -> Self {
        match (scale.match_traffic_weight, scale.replicas, scale.weight) {
            (Some(true), ..) | (_, None, None) => Self::Traffic,
            (_, Some(replicas), _) => Self::Replicas(replicas),
            (_, None, Some(weight)) => Self::Weight(weight),
        }
    }
}

/// Whether a router is named. `trafficRouting: {}` changes the pod counts and steers nothing.
fn steers(routing: &RolloutTrafficRouting) -> bool {
    let mut routers = routing.clone();
    routers.managed_routes = None;
    routers.max_traffic_weight = None;
    routers
        .plugins
        .take_if(|plugins| plugins.as_object().is_none_or(|all| all.is_empty()));
    routers != RolloutTrafficRouting::default()
}
