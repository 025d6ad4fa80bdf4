//! What one step waits for, and what to call it.

use std::time::Duration;

use kubemodel_formats::duration;

use super::Wait;
use super::canary::Scale;
use crate::argo_rollouts::Action;
use crate::argo_rollouts::v1alpha1::{
    AnalysisTemplateRef, CanaryStep, RolloutAnalysis, RolloutExperimentStep, SetCanaryScale,
};

pub(super) fn wait(step: &CanaryStep) -> Wait {
    match step.action() {
        Some(Action::Pause(pause)) => match pause.parsed_duration() {
            Ok(length) => length.map_or(Wait::Promotion, Wait::Time),
            Err(_) => Wait::Invalid,
        },
        Some(Action::Experiment(experiment)) => experiment_wait(experiment),
        Some(Action::Analysis(_)) => Wait::Analysis,
        Some(Action::Plugin(_)) => Wait::Plugin,
        _ => Wait::Ready,
    }
}

fn experiment_wait(experiment: &RolloutExperimentStep) -> Wait {
    let mut analyses = experiment.analyses.iter().flatten();
    if analyses.any(|analysis| analysis.required_for_completion == Some(true)) {
        return Wait::Analysis;
    }
    match experiment.duration.as_deref().map(duration::parse) {
        // A negative duration has run out from the start.
        Some(Ok(nanoseconds)) => Wait::Time(Duration::from_nanos(
            nanoseconds.try_into().unwrap_or_default(),
        )),
        _ => Wait::Termination,
    }
}

pub(super) fn summary(step: &CanaryStep) -> String {
    let parts: Vec<String> = step.actions().map(action_summary).collect();
    if parts.is_empty() {
        "nothing".to_owned()
    } else {
        parts.join(" + ")
    }
}

fn action_summary(action: Action<'_>) -> String {
    match action {
        Action::Pause(_) => "pause".to_owned(),
        Action::SetWeight(weight) => format!("setWeight {weight}"),
        Action::SetCanaryScale(scale) => format!("setCanaryScale {}", scale_summary(scale)),
        Action::Experiment(experiment) => named(
            "experiment",
            experiment.templates.iter().map(|set| &*set.name),
        ),
        Action::Analysis(analysis) => analysis_summary(analysis),
        Action::SetHeaderRoute(route) => named("setHeaderRoute", route.name.as_deref()),
        Action::SetMirrorRoute(route) => named("setMirrorRoute", [&*route.name]),
        Action::Plugin(plugin) => named("plugin", [&*plugin.name]),
    }
}

fn scale_summary(scale: &SetCanaryScale) -> String {
    match Scale::from(scale) {
        Scale::Traffic => "to traffic".to_owned(),
        Scale::Weight(weight) => format!("weight {weight}"),
        Scale::Replicas(replicas) => format!("replicas {replicas}"),
    }
}

pub(super) fn analysis_summary(analysis: &RolloutAnalysis) -> String {
    named("analysis", template_names(analysis.templates.as_deref()))
}

pub(super) fn template_names(
    templates: Option<&[AnalysisTemplateRef]>,
) -> impl Iterator<Item = &str> {
    templates
        .into_iter()
        .flatten()
        .filter_map(|template| template.template_name.as_deref())
}

fn named<'a>(action: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    format!("{action} {}", names.join(", "))
        .trim_end()
        .to_owned()
}
