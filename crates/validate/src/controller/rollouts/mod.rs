//! Argo Rollouts 1.10. Errors are what makes its controller set `InvalidSpec`; warnings are what it
//! accepts at first and then cannot do.

mod arguments;
mod canary;
mod experiment;
mod metrics;
mod routing;
mod spec;
mod steps;
mod strategy;
mod template;

pub(super) use self::arguments::{fill_in, placeholders_in};
pub(super) use self::spec::{WORKLOADS, has_own_template};
pub(super) use self::template::check_pod_template;
use super::Check;

pub(super) const CHECKS: &[(&str, Check)] = &[
    ("Rollout", |rollout| spec::check(rollout.get("spec"))),
    ("RolloutSpec", spec::check),
    ("RolloutStrategy", |strategy| {
        strategy::check(strategy, None)
    }),
    ("BlueGreenStrategy", |blue_green| {
        strategy::check_blue_green(blue_green, None)
    }),
    ("AntiAffinity", strategy::check_anti_affinity),
    ("CanaryStrategy", canary::check),
    ("PingPongSpec", canary::check_ping_pong),
    ("RolloutTrafficRouting", routing::check),
    ("CanaryStep", |step| steps::check(step, None)),
    ("RolloutPause", steps::check_pause),
    ("SetCanaryScale", |scale| steps::check_scale(scale, None)),
    ("SetHeaderRoute", |route| {
        steps::check_header_route(route, None)
    }),
    ("SetMirrorRoute", |route| {
        steps::check_mirror_route(route, None)
    }),
    ("RolloutAnalysis", steps::check_arguments),
    ("RolloutExperimentStep", |step| {
        experiment::check_step(step, None)
    }),
    ("RolloutExperimentTemplate", |template| {
        experiment::check_step_template(template, None)
    }),
    ("Experiment", |experiment| {
        experiment::check_spec(experiment.get("spec"))
    }),
    ("ExperimentSpec", experiment::check_spec),
    ("AnalysisTemplate", |template| {
        metrics::check_all(template.get("spec"))
    }),
    ("ClusterAnalysisTemplate", |template| {
        metrics::check_all(template.get("spec"))
    }),
    ("AnalysisRun", |run| metrics::check_all(run.get("spec"))),
    ("AnalysisTemplateSpec", metrics::check_all),
    ("AnalysisRunSpec", metrics::check_all),
    ("Metric", metrics::check),
];
