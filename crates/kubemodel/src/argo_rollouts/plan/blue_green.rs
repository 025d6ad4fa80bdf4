//! The plan of a blue-green release, as the phases that its controller goes through.

use std::time::Duration;

use super::timeline::Timeline;
use super::{Plan, PlannedStep, Strategy, Wait, count, scale_down_delay, steps};
use crate::argo_rollouts::v1alpha1::{BlueGreenStrategy, RolloutAnalysis, RolloutSpec};

pub(super) fn plan(spec: &RolloutSpec, strategy: &BlueGreenStrategy) -> Plan {
    let mut plan = Plan::new(Strategy::BlueGreen, spec);
    plan.scale_down_delay = scale_down_delay(strategy.scale_down_delay_seconds);
    let replicas = plan.replicas;
    let preview = strategy.preview_replica_count.map_or(replicas, count);
    let mut phase = |(summary, wait): (String, Wait), canary_replicas, canary_weight: i32| {
        plan.steps.push(PlannedStep {
            summary,
            canary_replicas,
            stable_replicas: replicas,
            canary_weight,
            canary_share: f64::from(canary_weight) / 100.0,
            wait,
            ..PlannedStep::default()
        });
    };
    phase(plain("start the preview"), preview, 0);
    for gate in [analysis(&strategy.pre_promotion_analysis), pause(strategy)]
        .into_iter()
        .flatten()
    {
        phase(gate, preview, 0);
    }
    if preview != replicas {
        phase(plain("scale to full size"), replicas, 0);
    }
    phase(plain("switch the active Service"), replicas, 100);
    if let Some(gate) = analysis(&strategy.post_promotion_analysis) {
        phase(gate, replicas, 100);
    }
    let mut timeline = Timeline::new(spec, &plan);
    plan.steps.iter().for_each(|step| timeline.add_step(step));
    timeline.finish(plan)
}

fn plain(summary: &str) -> (String, Wait) {
    (summary.to_owned(), Wait::Ready)
}

fn analysis(analysis: &Option<RolloutAnalysis>) -> Option<(String, Wait)> {
    Some((steps::analysis_summary(analysis.as_ref()?), Wait::Analysis))
}

fn pause(strategy: &BlueGreenStrategy) -> Option<(String, Wait)> {
    let wait = match (
        strategy.auto_promotion_enabled,
        strategy.auto_promotion_seconds.map(count),
    ) {
        (Some(false), _) => Wait::Promotion,
        (_, Some(seconds @ 1..)) => Wait::Time(Duration::from_secs(seconds)),
        _ => return None,
    };
    Some(("pause".to_owned(), wait))
}
