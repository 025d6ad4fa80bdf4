//! Deployment.
//!
//! Matches `ValidateDeployment` and `ValidateDeploymentUpdate` in Kubernetes'
//! `pkg/apis/apps/validation`, and `SetDefaults_Deployment` in `pkg/apis/apps/v1`.

use super::{
    check_non_negative, check_replicated_template, check_rolling_limits, check_selector_is_kept,
    check_selects_own_pods, check_strategy_type, default_rolling_update, integer,
    unused_rolling_update, workload,
};
use crate::Reason;
use crate::builtin::KindRules;
use crate::builtin::pod::default_template;
use crate::field::{Field, FieldMut};

pub(super) const RULES: KindRules = workload("apps/v1", "Deployment")
    .defaults(defaults)
    .check(check)
    .on_update(check_selector_is_kept);

fn defaults(mut deployment: FieldMut<'_>) {
    let mut spec = deployment.make("spec");
    spec.default("replicas", 1)
        .default("revisionHistoryLimit", 10)
        .default("progressDeadlineSeconds", 600);
    default_rolling_update(spec.make("strategy"), "25%", "25%");
    default_template(spec.make("template"));
}

fn check(deployment: Field<'_>) {
    let spec = deployment.get("spec");
    check_non_negative(
        spec,
        &["replicas", "minReadySeconds", "revisionHistoryLimit"],
    );
    let (deadline, ready) = (
        spec.get("progressDeadlineSeconds"),
        spec.get("minReadySeconds").int(),
    );
    let seconds = deadline.int();
    let message =
        format_args!("is {seconds}, and must be more than minReadySeconds, which is {ready}");
    deadline.non_negative().ensure(seconds > ready, message);
    check_strategy(spec.get("strategy"));
    check_rollback(deployment);
    check_selects_own_pods(spec);
    check_replicated_template(spec.get("template"));
}

/// The server reads this annotation into a field of an older API.
fn check_rollback(deployment: Field<'_>) {
    let annotation = deployment
        .at("metadata.annotations")
        .key("deprecated.deployment.rollback.to");
    let revision = annotation
        .if_set()
        .format(integer)
        .reported_as(deployment.at("spec.rollback.version"));
    revision.ensure(
        integer(revision.str()).is_ok_and(|it| it >= 0),
        "must not be negative",
    );
}

fn check_strategy(strategy: Field<'_>) {
    unused_rolling_update(strategy, "Recreate").forbidden("must be left out with `type: Recreate`");
    if let Some(rolling) = check_strategy_type(strategy, Reason::NotSupported, "Recreate") {
        let unavailable = rolling.get("maxUnavailable");
        let is_stuck =
            check_rolling_limits(unavailable, rolling.get("maxSurge")) == Some([false, false]);
        unavailable.ensure(
            !is_stuck,
            "cannot be 0 while maxSurge is 0: no pod could be replaced",
        );
    }
}
