//! The choice of strategy, blue-green, and what both strategies have.
//!
//! Matches `ValidateRolloutStrategy`, `ValidateRolloutStrategyBlueGreen` and
//! `ValidateRolloutStrategyAntiAffinity` in Argo Rollouts' `pkg/apis/rollouts/validation`.

use kubemodel_formats::argo;

use super::canary;
use crate::field::ReadOnly;
use crate::rules::{ControllerError, Warning};

const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

/// `history` is the Rollout's `revisionHistoryLimit`, where that is known.
pub(super) fn check(strategy: ReadOnly<'_>, history: Option<i64>) {
    let choice = strategy.as_error(ControllerError::ROLLOUT_STRATEGY);
    if !choice.exactly_one(&["canary", "blueGreen"]).passed() {
        return;
    }
    match strategy.get("canary").present() {
        Some(canary) => canary::check(canary),
        None => check_blue_green(strategy.get("blueGreen"), history),
    }
}

pub(super) fn check_blue_green(blue_green: ReadOnly<'_>, history: Option<i64>) {
    let (active, preview) = (
        blue_green.get("activeService"),
        blue_green.get("previewService"),
    );
    if active.str() == preview.str() {
        active
            .as_error(ControllerError::ROLLOUT_BLUE_GREEN_SERVICES)
            .required()
            .invalid("must differ from `previewService`");
    }
    if let Some(history) = history {
        let limit = blue_green.get("scaleDownDelayRevisionLimit");
        let message = format_args!("must be at most `spec.revisionHistoryLimit` ({history})");
        limit
            .if_present()
            .as_error(ControllerError::ROLLOUT_REVISION_LIMIT)
            .ensure(limit.int() <= history, message);
    }
    check_pod_allowance(blue_green.get("maxUnavailable"));
    check_anti_affinity(blue_green.get("antiAffinity").if_present());
}

pub(super) fn check_anti_affinity(affinity: ReadOnly<'_>) {
    let affinity = affinity.as_error(ControllerError::ROLLOUT_ANTI_AFFINITY);
    affinity.exactly_one(&[PREFERRED, REQUIRED]);
    affinity
        .get(PREFERRED)
        .if_present()
        .get("weight")
        .within(1..=100);
}

/// A `maxSurge` or `maxUnavailable`, which the controller takes whatever it holds.
pub(super) fn check_pod_allowance(allowance: ReadOnly<'_>) {
    let allowance = allowance
        .if_present()
        .as_warning(Warning::ROLLOUT_SURGE_VALUE);
    let Some(text) = allowance.node().and_then(|node| node.as_str()) else {
        allowance.non_negative();
        return;
    };
    let percentage = argo::percentage(text).unwrap_or_default();
    let quoted = format_args!("is read as {percentage}%: without the quotes it would count pods");
    allowance
        .format(argo::percentage)
        .ensure(percentage >= 0, "must not be negative")
        .ensure(text.contains('%') || percentage == 0, quoted);
}
