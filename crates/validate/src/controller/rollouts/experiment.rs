//! Experiments. Most of their errors show only once one is created, so they are warnings.
//!
//! Matches `ValidateRolloutStrategyCanary` in Argo Rollouts' `pkg/apis/rollouts/validation`,
//! `GetExperimentFromTemplate` in `rollout`, and `VerifyExperimentSpec` in `utils/conditions`.

use kubemodel_formats::duration;

use super::routing::Routing;
use super::steps::check_arguments;
use crate::field::{ReadOnly, Seen};
use crate::messages::Quoted;
use crate::meta::{check_selector, selector_is_empty};
use crate::rules::Warning;

/// An experiment step of a Rollout.
pub(super) fn check_step(step: ReadOnly<'_>, routing: Option<&Routing<'_>>) {
    check_names_and_duration(step);
    for template in step.items("templates") {
        check_step_template(template, routing);
    }
    for analysis in step.items("analyses") {
        check_arguments(analysis);
    }
    let most = Routing::max_weight(routing);
    let weights = step
        .items("templates")
        .map(|template| template.get("weight").int());
    let total = weights.clone().fold(0, i64::saturating_add);
    let message =
        format_args!("have weights that add up to {total}, but all the traffic is {most}");
    let each_fits = weights.clone().all(|weight| weight <= most);
    step.get("templates")
        .when(each_fits)
        .as_warning(Warning::EXPERIMENT_WEIGHT)
        .ensure(total <= most, message);
}

pub(super) fn check_step_template(template: ReadOnly<'_>, routing: Option<&Routing<'_>>) {
    let mut weight = template.get("weight").if_present();
    if let Some(routing) = routing {
        weight = routing.must_support(weight, &["alb", "smi", "istio", "plugins"]);
    }
    weight
        .as_warning(Warning::EXPERIMENT_WEIGHT)
        .within(0..=Routing::max_weight(routing));
    template
        .get("specRef")
        .as_warning(Warning::EXPERIMENT_SPEC_REF)
        .one_of(&["canary", "stable"]);
    check_template(template);
}

/// The spec of an Experiment that stands on its own.
pub(super) fn check_spec(spec: ReadOnly<'_>) {
    let deadline = spec.get("progressDeadlineSeconds").int_or(600);
    check_names_and_duration(spec);
    for template in spec.items("templates") {
        check_template(template);
        template
            .get("selector")
            .as_warning(Warning::EXPERIMENT_TEMPLATE)
            .required_present();
        let ready = template.get("minReadySeconds").if_present();
        let message = format_args!("must be at most `progressDeadlineSeconds` ({deadline})");
        ready
            .as_warning(Warning::EXPERIMENT_PROGRESS_DEADLINE)
            .ensure(ready.int() <= deadline, message);
    }
}

fn check_template(template: ReadOnly<'_>) {
    let template = template.as_warning(Warning::EXPERIMENT_TEMPLATE);
    template.get("name").required();
    template.get("replicas").non_negative();
    let selector = template.get("selector").if_present();
    selector.ensure(
        !selector_is_empty(selector),
        "must have a label or an expression",
    );
    check_selector(selector);
}

fn check_names_and_duration(experiment: ReadOnly<'_>) {
    let mut names = Seen::new();
    for template in experiment.items("templates") {
        template
            .get("name")
            .if_set()
            .as_warning(Warning::EXPERIMENT_TEMPLATE)
            .unique_in(&mut names);
    }
    let length = experiment.get("duration").if_set();
    let message = format_args!(
        "{} is not a duration, so the experiment never ends: write a number with `s`, `m` or `h`",
        Quoted(length.str())
    );
    length
        .as_warning(Warning::EXPERIMENT_DURATION)
        .ensure(duration::parse(length.str()).is_ok(), message);
}
