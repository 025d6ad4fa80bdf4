//! What follows from sharing the node's network, processes or IPC, or from not sharing its users.
//!
//! Matches `validatePodHostNetworkDeps`, `validateHostUsers` and `ValidateHostSysctl` in
//! Kubernetes' `pkg/apis/core/validation`.

use super::all_containers;
use crate::features::Feature;
use crate::field::Field;

const IPC_SYSCTLS: [&str; 10] = [
    "kernel.sem",
    "kernel.shm",
    "kernel.shmall",
    "kernel.shmmax",
    "kernel.shmmni",
    "kernel.shm_rmid_forced",
    "kernel.msg",
    "kernel.msgmax",
    "kernel.msgmnb",
    "kernel.msgmni",
];

/// Whether the pod runs in a user namespace.
pub(super) fn has_own_users(spec: Field<'_>) -> bool {
    spec.has("hostUsers") && !spec.get("hostUsers").is_true()
}

pub(super) fn check_host_namespaces(spec: Field<'_>) {
    if spec.get("hostNetwork").is_true() {
        for port in spec
            .items("containers")
            .flat_map(|container| container.items("ports"))
        {
            let (inside, outside) = (
                port.get("containerPort").int(),
                port.get("hostPort").if_set(),
            );
            let message =
                format_args!("must be {inside}, like containerPort, on the host's network");
            outside.ensure(outside.int() == inside, message);
        }
    }
    let sharing = spec.get("shareProcessNamespace").if_set();
    let place = spec.at("securityContext.shareProcessNamespace");
    sharing.reported_as(place).ensure(
        !spec.get("hostPID").is_true(),
        "cannot be true with `hostPID: true`",
    );
    for name in spec
        .at("securityContext.sysctls")
        .each()
        .map(|sysctl| sysctl.get("name"))
    {
        if let Some(namespace) = namespace_of(name.str()).filter(|it| spec.get(it).is_true()) {
            name.invalid(format_args!(
                "would change the node itself, as `{namespace}` is true"
            ));
        }
    }
    if has_own_users(spec) {
        check_user_namespace(spec);
    }
}

/// The field that shares the namespace of a sysctl with the host.
fn namespace_of(sysctl: &str) -> Option<&'static str> {
    // Whichever of `.` and `/` comes first is the separator.
    let separator = sysctl.chars().find(|it| matches!(it, '.' | '/'))?;
    let words: Vec<&str> = sysctl.split(separator).collect();
    match words[..] {
        ["net", _, ..] => Some("hostNetwork"),
        ["fs", "mqueue", _, ..] => Some("hostIPC"),
        ["kernel", _] => IPC_SYSCTLS
            .contains(&&*words.join("."))
            .then_some("hostIPC"),
        _ => None,
    }
}

fn check_user_namespace(spec: Field<'_>) {
    const MESSAGE: &str = "cannot be used with `hostUsers: false`";
    for (name, servers_name) in [
        ("hostNetwork", "hostNetwork"),
        ("hostPID", "HostPID"),
        ("hostIPC", "HostIPC"),
    ] {
        let is_allowed =
            name == "hostNetwork" && spec.is_on(Feature::UserNamespacesHostNetworkSupport);
        spec.get(name)
            .if_set()
            .when(!is_allowed)
            .reported_as(spec.get(servers_name))
            .forbidden(MESSAGE);
    }
    for container in all_containers(spec.when(spec.since(34))) {
        container.get("volumeDevices").if_set().forbidden(MESSAGE);
    }
}
