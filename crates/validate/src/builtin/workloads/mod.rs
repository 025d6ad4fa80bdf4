//! The kinds that run pods from a template.
//!
//! Matches `ValidatePodTemplateSpecForReplicaSet` and `ValidatePositiveIntOrPercent` in Kubernetes'
//! `pkg/apis/apps/validation`.

mod cron_job;
mod daemon_set;
mod deployment;
mod job;
mod job_labels;
mod job_policies;
mod replica_set;
mod revision;
mod schedule;
mod stateful_set;

use kubemodel_document::Node;
use kubemodel_formats::names::{label_value, qualified_name};

use super::KindRules;
use super::pod::{check_template, drop_gated_fields, warn_of_gated_fields};
use crate::field::{Field, FieldMut};
use crate::messages::Quoted;
use crate::meta::{check_selector, selector_is_empty, selector_matches};
use crate::{Fix, Reason};

pub(super) const KINDS: &[KindRules] = &[
    cron_job::RULES,
    daemon_set::RULES,
    deployment::RULES,
    job::RULES,
    replica_set::CONTROLLER_RULES,
    replica_set::RULES,
    revision::RULES,
    stateful_set::RULES,
];

/// The start of the rules for a kind with a `spec.template`.
const fn workload(api_version: &'static str, kind: &'static str) -> KindRules {
    KindRules::new(api_version, kind)
        .warn_of_dropped(warn_of_template)
        .prepare(prepare_template)
}

fn template_of(object: Option<&Node>) -> Option<&Node> {
    object?.at(&["spec", "template"])
}

fn warn_of_template(object: Field<'_>, old: Option<&Node>) {
    warn_of_gated_fields(object.at("spec.template"), template_of(old));
}

fn prepare_template(mut object: FieldMut<'_>, old: Option<&Node>) {
    drop_gated_fields(object.at("spec.template"), template_of(old));
}

/// Checks a template whose pods are kept running, as by a ReplicaSet.
pub(crate) fn check_replicated_template(template: Field<'_>) {
    check_template(template);
    check_keeps_running(template.get("spec"));
}

fn check_keeps_running(pod: Field<'_>) {
    let policy = pod.get("restartPolicy");
    let may_end = matches!(policy.str(), "OnFailure" | "Never");
    let message = "must be `Always` here; for pods that finish, use a Job";
    policy.unless(!may_end, Reason::NotSupported, message);
    let deadline = pod.get("activeDeadlineSeconds").if_present();
    deadline.forbidden("is not for pods that are kept running; a Job can have a deadline");
}

/// The selector must be there, select something, and select the template's pods.
fn check_selects_own_pods(spec: Field<'_>) {
    let selector = spec.get("selector").required_present();
    let selector = selector.ensure(
        !selector_is_empty(selector),
        "must have matchLabels or matchExpressions",
    );
    if selector.passed() && check_selector(selector) {
        check_labels_match(selector, spec.at("template.metadata.labels"));
    }
}

fn check_labels_match(selector: Field<'_>, labels: Field<'_>) {
    if check_labels_include(selector.get("matchLabels"), labels) {
        let message = "must satisfy the matchExpressions of spec.selector";
        let expressions = selector.get("matchExpressions");
        labels
            .see(expressions, "the selector is here")
            .ensure(selector_matches(selector, labels), message);
    }
}

/// Says whether `labels` has all that are `wanted`, and reports the first that it lacks.
fn check_labels_include(wanted: Field<'_>, labels: Field<'_>) -> bool {
    let written = labels.by_key();
    let differs = |(key, value): &(&str, Field<'_>)| written.key(key).node() != value.node();
    let Some((key, value)) = wanted.entries().find(differs) else {
        return true;
    };
    let (name, asked) = (Quoted(key), Quoted(value.str()));
    let message = format_args!("must match spec.selector, which asks for {name} to be {asked}");
    let hint = labels.key(key).present();
    let hint = hint.map(|label| Fix::Advice(format!("here it is {}", Quoted(label.str()))));
    labels
        .see(value, "the selector asks for this")
        .report_with_fix(Reason::Invalid, message, hint);
    false
}

fn check_selector_is_kept(object: Field<'_>, old: Field<'_>) {
    object
        .at("spec.selector")
        .immutable(old.at("spec.selector"));
}

fn integer(text: &str) -> Result<i64, &'static str> {
    text.parse().map_err(|_| "must be an integer")
}

fn check_non_negative<'a>(spec: Field<'a>, names: &[&'a str]) {
    for name in names {
        spec.at(name).non_negative();
    }
}

/// A strategy is a rolling update with these limits, unless it says otherwise.
fn default_rolling_update<T: Into<Node>>(mut strategy: FieldMut<'_>, unavailable: T, surge: T) {
    strategy.default_if_empty("type", "RollingUpdate");
    if strategy.str("type") == "RollingUpdate" {
        let mut rolling = strategy.make("rollingUpdate");
        rolling
            .default("maxUnavailable", unavailable)
            .default("maxSurge", surge);
    }
}

/// Checks the `type` of a strategy. Returns its `rollingUpdate` if it has one and is of that type.
fn check_strategy_type<'a>(strategy: Field<'a>, reason: Reason, other: &str) -> Option<Field<'a>> {
    let ty = strategy
        .get("type")
        .reported_as(strategy)
        .one_of_else(reason, &["RollingUpdate", other]);
    strategy
        .get("rollingUpdate")
        .present()
        .filter(|_| ty.str() == "RollingUpdate")
}

/// The `rollingUpdate` of a strategy whose type is `other`, which has no use for one.
fn unused_rolling_update<'a>(strategy: Field<'a>, other: &str) -> Field<'a> {
    strategy
        .get("rollingUpdate")
        .if_present()
        .when(strategy.get("type").str() == other)
}

/// Checks `maxUnavailable` and `maxSurge`, and says whether each is above zero, if both are valid.
fn check_rolling_limits(unavailable: Field<'_>, surge: Field<'_>) -> Option<[bool; 2]> {
    let amounts = [
        unavailable.count_or_percent().at_most_100_percent(),
        surge.count_or_percent(),
    ];
    let is_valid = amounts.iter().all(|amount| amount.passed());
    is_valid.then(|| amounts.map(|amount| amount.count_or_percent_value() > 0))
}

/// An object without labels gets those of its template. A bad one is reported only where written.
fn inherit_labels(object: &mut FieldMut<'_>) {
    let has_labels = object
        .get("metadata.labels")
        .is_some_and(|it| !it.entries().is_empty());
    let labels = object
        .get("spec.template.metadata.labels")
        .filter(|_| !has_labels);
    let mut labels = labels.map(Node::detached).unwrap_or_default();
    if let Some(map) = labels.as_map_mut() {
        map.retain(|key, _, value| {
            qualified_name(key)
                .and(label_value(value.as_str().unwrap_or_default()))
                .is_ok()
        });
        object.make("metadata").set("labels", labels);
    }
}
