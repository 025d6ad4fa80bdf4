//! The security contexts of pods and containers.
//!
//! Matches `validatePodSpecSecurityContext` and `ValidateSecurityContext` in Kubernetes'
//! `pkg/apis/core/validation`.

use super::host::has_own_users;
use super::{profiles, windows};
use crate::features::Feature;
use crate::field::{Field, Seen};

pub(super) fn check_pod_security(context: Field<'_>) {
    if !context.is_set() {
        return;
    }
    check_shared_fields(context);
    check_id(context.get("fsGroup"));
    context.items("supplementalGroups").for_each(check_id);
    context
        .get("fsGroupChangePolicy")
        .if_present()
        .one_of(&["Always", "OnRootMismatch"]);
    context
        .get("supplementalGroupsPolicy")
        .if_present()
        .one_of(&["Merge", "Strict"]);
    let relabelling: &[&str] = if context.is_on(Feature::SELinuxMount) {
        &["Recursive", "MountOption"]
    } else {
        &["Recursive"]
    };
    context
        .get("seLinuxChangePolicy")
        .if_present()
        .one_of(relabelling);
    let mut names = Seen::new();
    for sysctl in context.items("sysctls") {
        sysctl
            .get("name")
            .required()
            .format(sysctl_name)
            .unique_in(&mut names);
    }
}

pub(super) fn check_container_security(context: Field<'_>, spec: Field<'_>) {
    if !context.is_set() {
        return;
    }
    check_shared_fields(context);
    let mount = context
        .get("procMount")
        .if_present()
        .one_of(&["Default", "Unmasked"]);
    let may_unmask = has_own_users(spec);
    mount.ensure(
        mount.str() == "Default" || may_unmask,
        "can be `Unmasked` only with `hostUsers: false`",
    );
    let escalation = context
        .get("allowPrivilegeEscalation")
        .if_present()
        .reported_as(context);
    if !escalation.is_true() {
        let is_admin = context
            .at("capabilities.add")
            .each()
            .any(|it| it.str() == "CAP_SYS_ADMIN");
        escalation
            .ensure(
                !context.get("privileged").is_true(),
                "allowPrivilegeEscalation cannot be false in a privileged container",
            )
            .ensure(
                !is_admin,
                "allowPrivilegeEscalation cannot be false in a container that adds CAP_SYS_ADMIN",
            );
    }
}

fn check_shared_fields(context: Field<'_>) {
    check_id(context.get("runAsUser"));
    check_id(context.get("runAsGroup"));
    profiles::check_profiles(context);
    windows::check_options(context.get("windowsOptions"));
}

fn check_id(id: Field<'_>) {
    id.within(0..=i32::MAX.into());
}

fn sysctl_name(name: &str) -> Result<(), &'static str> {
    let is_plain = |it: char| it.is_ascii_lowercase() || it.is_ascii_digit();
    let is_word = |word: &str| {
        word.starts_with(is_plain)
            && word.ends_with(is_plain)
            && word.chars().all(|it| is_plain(it) || "-_".contains(it))
    };
    if name.len() <= 253 && name.split(['.', '/']).all(is_word) {
        return Ok(());
    }
    Err(
        "must be lower-case words joined by `.` or `/`, as in `net.core.somaxconn`, of at most 253 characters",
    )
}
