//! The Pod Security Standards, in each of their versions.
//!
//! Matches the checks in `k8s.io/pod-security-admission/policy`.

use super::PodSecurityLevel;
use crate::builtin::pod::all_containers;
use crate::field::Field;
use crate::messages::Quoted;

const BASELINE_CAPABILITIES: [&str; 13] = [
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "MKNOD",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
];

const RESTRICTED_VOLUMES: [&str; 9] = [
    "configMap",
    "csi",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
];

/// Each with the minor release from which it is allowed.
const SAFE_SYSCTLS: [(&str, u32); 14] = [
    ("kernel.shm_rmid_forced", 0),
    ("net.ipv4.ip_local_port_range", 0),
    ("net.ipv4.ip_unprivileged_port_start", 0),
    ("net.ipv4.ping_group_range", 0),
    ("net.ipv4.tcp_syncookies", 0),
    ("net.ipv4.ip_local_reserved_ports", 27),
    ("net.ipv4.tcp_fin_timeout", 29),
    ("net.ipv4.tcp_keepalive_intvl", 29),
    ("net.ipv4.tcp_keepalive_probes", 29),
    ("net.ipv4.tcp_keepalive_time", 29),
    ("net.ipv4.tcp_rmem", 32),
    ("net.ipv4.tcp_wmem", 32),
    ("net.ipv4.tcp_notsent_lowat", 37),
    ("net.ipv4.tcp_slow_start_after_idle", 37),
];

const SELINUX_TYPES: [(&str, u32); 5] = [
    ("", 0),
    ("container_t", 0),
    ("container_init_t", 0),
    ("container_kvm_t", 0),
    ("container_engine_t", 31),
];

const HANDLERS: [&str; 5] = [
    "livenessProbe",
    "readinessProbe",
    "startupProbe",
    "lifecycle.postStart",
    "lifecycle.preStop",
];

/// A pod under one version of a level.
#[derive(Clone, Copy)]
struct Pod<'a> {
    spec: Field<'a>,
    annotations: Field<'a>,
    is_restricted: bool,
    minor: u32,
}

pub(super) fn check(pod: Field<'_>, level: PodSecurityLevel, minor: u32) {
    if level == PodSecurityLevel::Privileged {
        return;
    }
    let pod = Pod {
        spec: pod.get("spec"),
        annotations: pod.at("metadata.annotations"),
        is_restricted: level == PodSecurityLevel::Restricted,
        minor,
    };
    pod.check_host();
    pod.check_volumes();
    pod.check_privileges();
    pod.check_capabilities();
    pod.check_user();
    pod.check_seccomp();
    pod.check_profiles();
}

fn forbid_value(field: Field<'_>, is_allowed: bool) {
    field
        .when(!is_allowed)
        .forbidden(format_args!("must not be {}", Quoted(field.str())));
}

fn check_profile_type(profile: Field<'_>) {
    let ty = profile.if_present().get("type");
    forbid_value(ty, matches!(ty.str(), "RuntimeDefault" | "Localhost"));
}

impl<'a> Pod<'a> {
    fn of_containers(self) -> impl Iterator<Item = Field<'a>> {
        all_containers(self.spec).map(|it| it.get("securityContext"))
    }

    /// The security contexts of the pod and of its containers.
    fn contexts(self) -> impl Iterator<Item = Field<'a>> {
        [self.spec.get("securityContext")]
            .into_iter()
            .chain(self.of_containers())
    }

    /// Whether a rule for Linux that `restricted` has since this release applies.
    fn is_restricted_since(self, minor: u32) -> bool {
        let is_exempt = self.minor >= 25 && self.spec.at("os.name").str() == "windows";
        self.is_restricted && self.minor >= minor && !is_exempt
    }

    fn is_relaxed_by_user_namespace(self) -> bool {
        let host_users = self.spec.get("hostUsers");
        self.minor >= 35 && host_users.is_present() && !host_users.is_true()
    }

    fn allows(self, values: &[(&str, u32)], field: Field<'_>) -> bool {
        values
            .iter()
            .any(|&(value, since)| value == field.str() && self.minor >= since)
    }

    fn check_host(self) {
        for name in ["hostNetwork", "hostPID", "hostIPC"] {
            self.spec.get(name).if_set().forbidden("must not be true");
        }
        for container in all_containers(self.spec) {
            for port in container.items("ports") {
                port.get("hostPort").if_set().forbidden("must be left out");
            }
            for handler in HANDLERS.map(|it| container.at(it).when(self.minor >= 34)) {
                for host in ["httpGet.host", "tcpSocket.host"] {
                    handler.at(host).if_set().forbidden("must be left out");
                }
            }
        }
        for sysctl in self.spec.at("securityContext.sysctls").each() {
            forbid_value(
                sysctl.get("name"),
                self.allows(&SAFE_SYSCTLS, sysctl.get("name")),
            );
        }
    }

    fn check_volumes(self) {
        for (name, source) in self.spec.items("volumes").flat_map(Field::fields) {
            let is_allowed = match self.is_restricted {
                true => name == "name" || RESTRICTED_VOLUMES.contains(&name),
                false => name != "hostPath",
            };
            source
                .when(!is_allowed)
                .forbidden("is a type of volume that is not allowed");
        }
    }

    fn check_privileges(self) {
        for context in self.contexts() {
            context
                .at("windowsOptions.hostProcess")
                .if_set()
                .forbidden("must not be true");
        }
        for context in self.of_containers() {
            context
                .get("privileged")
                .if_set()
                .forbidden("must not be true");
            let escalation = context.get("allowPrivilegeEscalation");
            let may_escalate = !escalation.is_present() || escalation.is_true();
            escalation
                .when(may_escalate && self.is_restricted_since(8))
                .forbidden("must be false");
            let mount = context.get("procMount").if_present();
            let is_free = !self.is_restricted && self.is_relaxed_by_user_namespace();
            forbid_value(mount, is_free || mount.str() == "Default");
        }
    }

    fn check_capabilities(self) {
        let is_restricted = self.is_restricted_since(22);
        for capabilities in self.of_containers().map(|it| it.get("capabilities")) {
            let dropped = capabilities.get("drop");
            dropped
                .when(is_restricted && !dropped.lists("ALL"))
                .forbidden("must have `ALL`");
            for added in capabilities.items("add") {
                let is_allowed = match is_restricted {
                    true => added.str() == "NET_BIND_SERVICE",
                    false => BASELINE_CAPABILITIES.contains(&added.str()),
                };
                forbid_value(added, is_allowed);
            }
        }
    }

    fn check_user(self) {
        if !self.is_restricted || self.is_relaxed_by_user_namespace() {
            return;
        }
        for context in self.contexts() {
            let (non_root, user) = (context.get("runAsNonRoot"), context.get("runAsUser"));
            non_root
                .if_present()
                .when(!non_root.is_true())
                .forbidden("must be true");
            user.if_present()
                .when(self.minor >= 23 && user.int() == 0)
                .forbidden("must not be 0");
        }
        self.require_somewhere("runAsNonRoot", "must be true, here or in every container");
    }

    fn require_somewhere(self, name: &'a str, message: &str) {
        let of_pod = self.spec.get("securityContext").get(name);
        let is_lacking = !of_pod.is_present() && self.of_containers().any(|it| !it.has(name));
        of_pod.when(is_lacking).forbidden(message);
    }

    fn check_seccomp(self) {
        if self.minor >= 19 {
            self.contexts()
                .for_each(|it| check_profile_type(it.get("seccompProfile")));
            if self.is_restricted_since(19) {
                let message =
                    "needs the type `RuntimeDefault` or `Localhost`, here or in every container";
                self.require_somewhere("seccompProfile", message);
            }
            return;
        }
        for (key, profile) in self.annotations.entries() {
            let container = key.strip_prefix("container.seccomp.security.alpha.kubernetes.io/");
            let applies = key == "seccomp.security.alpha.kubernetes.io/pod"
                || all_containers(self.spec).any(|it| Some(it.get("name").str()) == container);
            let is_confined = matches!(profile.str(), "runtime/default" | "docker/default")
                || profile.str().starts_with("localhost/");
            forbid_value(profile, !applies || is_confined);
        }
    }

    fn check_profiles(self) {
        for context in self.contexts() {
            check_profile_type(context.get("appArmorProfile"));
            let options = context.get("seLinuxOptions");
            forbid_value(
                options.get("type"),
                self.allows(&SELINUX_TYPES, options.get("type")),
            );
            for name in ["user", "role"] {
                options.get(name).if_set().forbidden("must be left out");
            }
        }
        for (key, profile) in self.annotations.entries() {
            let applies = key.starts_with("container.apparmor.security.beta.kubernetes.io/");
            let is_confined = matches!(profile.str(), "" | "runtime/default")
                || profile.str().starts_with("localhost/");
            forbid_value(profile, !applies || is_confined);
        }
    }
}
