//! StatefulSet.
//!
//! Matches `ValidateStatefulSet` and `ValidateStatefulSetUpdate` in Kubernetes'
//! `pkg/apis/apps/validation`, and `SetDefaults_StatefulSet` in `pkg/apis/apps/v1`.

use crate::features::Feature;
use crate::rules::Warning;
use kubemodel_formats::names::dns_label;

use super::{
    check_keeps_running, check_non_negative, check_selects_own_pods, check_strategy_type,
    unused_rolling_update, workload,
};
use crate::builtin::KindRules;
use crate::builtin::gates::gate;
use crate::builtin::pod::{Owner, check_template_labels, check_template_spec, default_template};
use crate::builtin::storage::{check_claim_spec, default_claim_spec};
use crate::field::{Field, FieldMut};
use crate::messages::Choices;
use crate::{Fix, Reason};

pub(super) const RULES: KindRules = workload("apps/v1", "StatefulSet")
    .name(dns_label)
    .defaults(defaults)
    .gates(&[gate(
        Feature::MaxUnavailableStatefulSet,
        &["spec.updateStrategy.rollingUpdate.maxUnavailable"],
    )])
    .check(check)
    .on_create(check_new)
    .on_update(check_update);

/// The last may change only from 1.33.
const MUTABLE_FIELDS: [&str; 7] = [
    "replicas",
    "template",
    "updateStrategy",
    "ordinals",
    "minReadySeconds",
    "persistentVolumeClaimRetentionPolicy",
    "revisionHistoryLimit",
];
const RETENTION_EVENTS: [&str; 2] = ["whenDeleted", "whenScaled"];

fn defaults(mut set: FieldMut<'_>) {
    let mut spec = set.make("spec");
    spec.default("replicas", 1)
        .default("revisionHistoryLimit", 10)
        .default_if_empty("podManagementPolicy", "OrderedReady");
    default_strategy(spec.make("updateStrategy"));
    for event in RETENTION_EVENTS {
        spec.make("persistentVolumeClaimRetentionPolicy")
            .default_if_empty(event, "Retain");
    }
    for mut claim in spec.items("volumeClaimTemplates") {
        claim
            .set("apiVersion", "v1")
            .set("kind", "PersistentVolumeClaim");
        claim.make("status").default_if_empty("phase", "Pending");
        default_claim_spec(claim.make("spec"));
    }
    default_template(spec.make("template"));
}

fn default_strategy(mut strategy: FieldMut<'_>) {
    if strategy.str("type").is_empty() {
        strategy.set("type", "RollingUpdate").make("rollingUpdate");
    }
    if strategy.str("type") == "RollingUpdate" {
        let mut rolling = strategy.at("rollingUpdate");
        if rolling
            .default("partition", 0)
            .is_on(Feature::MaxUnavailableStatefulSet)
        {
            rolling.default("maxUnavailable", 1);
        }
    }
}

fn check(set: Field<'_>) {
    let spec = set.get("spec");
    check_non_negative(spec, &["replicas", "minReadySeconds", "ordinals.start"]);
    spec.get("podManagementPolicy")
        .one_of_else(Reason::Invalid, &["OrderedReady", "Parallel"]);
    for event in RETENTION_EVENTS {
        spec.get("persistentVolumeClaimRetentionPolicy")
            .get(event)
            .one_of(&["Retain", "Delete"]);
    }
    check_strategy(spec.get("updateStrategy"));
    check_selects_own_pods(spec);
    check_keeps_running(spec.at("template.spec"));
    // Before 1.34 the server has this rule, but not the pod's own for the same field.
    let policy = spec.at("template.spec.restartPolicy").when(!set.since(34));
    policy
        .when(!matches!(policy.str(), "OnFailure" | "Never"))
        .one_of(&["Always"]);
}

fn check_strategy(strategy: Field<'_>) {
    unused_rolling_update(strategy, "OnDelete").invalid("must be left out with `type: OnDelete`");
    if let Some(rolling) = check_strategy_type(strategy, Reason::Invalid, "OnDelete") {
        rolling.get("partition").non_negative();
        let unavailable = rolling
            .get("maxUnavailable")
            .if_present()
            .count_or_percent()
            .at_most_100_percent();
        unavailable.ensure(unavailable.count_or_percent_value() > 0, "must be above 0");
    }
}

/// What cannot change later is judged only here.
fn check_new(set: Field<'_>) {
    let spec = set.get("spec");
    spec.get("serviceName")
        .if_set()
        .when(set.since(33))
        .format(dns_label);
    for claim in spec.items("volumeClaimTemplates") {
        check_claim_spec(
            claim
                .get("spec")
                .warning_unless(set.since(34), Warning::STATEFULSET_CLAIM_TEMPLATE),
        );
    }
    check_pods(spec, true);
}

/// Where the server accepts a set whose pods or claims it will then refuse, that is a warning.
fn check_pods(spec: Field<'_>, is_enforced: bool) {
    check_template_labels(spec.get("template"));
    let spec = spec.warning_unless(
        is_enforced && spec.since(34),
        Warning::STATEFULSET_POD_TEMPLATE,
    );
    check_template_spec(
        spec.get("template"),
        Owner::StatefulSet(spec.get("volumeClaimTemplates")),
    );
}

fn check_update(set: Field<'_>, old: Field<'_>) {
    let (spec, old) = (set.get("spec"), old.get("spec"));
    let was_valid = old
        .collect_issues(|| check_pods(old, true))
        .iter()
        .all(|issue| !issue.is_error());
    check_pods(spec, was_valid);
    let mutable = &MUTABLE_FIELDS[..if spec.since(33) { 7 } else { 6 }];
    if let Some(change) = spec.first_change_except(old, mutable) {
        let message = format_args!(
            "{} cannot be changed once the StatefulSet exists",
            change.path()
        );
        let hint = Fix::Advice(format!("an update may change only {}", Choices(mutable)));
        change
            .reported_as(spec)
            .report_with_fix(Reason::Forbidden, message, Some(hint));
    }
}
