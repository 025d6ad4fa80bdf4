//! When one container restarts, as opposed to its whole pod.
//!
//! Matches `validateContainerRestartPolicy`, `validateInitContainerRestartPolicy` and
//! `validateResizePolicy` in Kubernetes' `pkg/apis/core/validation`.

use super::spec::RESTART_POLICIES;
use crate::Reason;
use crate::features::Feature;
use crate::field::{Field, Seen};

/// The release from which any container may have a policy. It drops what its gate does not allow.
const OWN_POLICIES: u16 = 34;

pub(super) fn check_own_policy(container: Field<'_>) {
    let policy = container.get("restartPolicy");
    if !container.is_relaxed_since(OWN_POLICIES) {
        policy
            .if_present()
            .forbidden("is only for init containers; set it on the pod");
        return;
    }
    let rules = container.get("restartPolicyRules");
    policy
        .when(rules.is_set() && !policy.is_present())
        .missing("is required with restartPolicyRules");
    policy.if_present().one_of(&RESTART_POLICIES);
    check_length(rules, 20);
    rules.each().for_each(check_rule);
}

pub(super) fn check_init_policy(container: Field<'_>) {
    let Some(policy) = container.get("restartPolicy").present() else {
        return;
    };
    if !container.is_relaxed_since(OWN_POLICIES) {
        policy.one_of(&["Always"]);
    } else if policy.str() == "Always"
        && !container.is_on(Feature::RestartAllContainersOnContainerExits)
    {
        let rules = container.get("restartPolicyRules").if_set();
        rules.forbidden("is not for an init container with `restartPolicy: Always`");
    } else {
        check_own_policy(container);
    }
}

fn check_rule(rule: Field<'_>) {
    let actions: &[&str] = if rule.is_on(Feature::RestartAllContainersOnContainerExits) {
        &["Restart", "RestartAllContainers"]
    } else {
        &["Restart"]
    };
    rule.get("action").one_of(actions);
    let codes = rule.get("exitCodes").required_present();
    codes.get("operator").one_of(&["In", "NotIn"]);
    check_length(codes.get("values"), 255);
}

/// The server calls these lists too long, where it would say of others that they have too many.
fn check_length(list: Field<'_>, most: usize) {
    let message = format_args!("must have at most {most} entries");
    list.unless(list.len() <= most, Reason::TooLong, message);
}

/// Whether a container restarts when its resources change.
pub(super) fn check_resize_policy(policies: Field<'_>, spec: Field<'_>) {
    let mut resources = Seen::new();
    for policy in policies.each() {
        let resource = policy.get("resourceName");
        resource.required_at(policies).one_of(&["cpu", "memory"]);
        resource.reported_as(policy).unique_in(&mut resources);
        let restart = policy.get("restartPolicy");
        let may_restart = spec.get("restartPolicy").str() != "Never";
        restart
            .required_at(policies)
            .one_of(&["NotRequired", "RestartContainer"])
            .ensure(
                may_restart || restart.str() == "NotRequired",
                "must be `NotRequired` in a pod with `restartPolicy: Never`",
            );
    }
}
