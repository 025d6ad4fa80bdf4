//! A pod's operating system, and the options for Windows.
//!
//! Matches `validateOS`, `validateLinux`, `validateWindows`, `validateWindowsHostProcessPod` and
//! `validateWindowsSecurityContextOptions` in Kubernetes' `pkg/apis/core/validation`.

use kubemodel_formats::names::{dns_label, dns_subdomain};

use super::all_containers;
use crate::field::Field;

/// Fields of a pod's or a container's security context.
const LINUX_SECURITY_FIELDS: [&str; 15] = [
    "allowPrivilegeEscalation",
    "appArmorProfile",
    "capabilities",
    "fsGroup",
    "fsGroupChangePolicy",
    "privileged",
    "procMount",
    "readOnlyRootFilesystem",
    "runAsGroup",
    "runAsUser",
    "seLinuxChangePolicy",
    "seLinuxOptions",
    "seccompProfile",
    "supplementalGroups",
    "supplementalGroupsPolicy",
];

pub(super) fn check_os(spec: Field<'_>) {
    let Some(os) = spec.get("os").present() else {
        return;
    };
    let name = os
        .get("name")
        .required()
        .reported_as(os)
        .one_of(&["linux", "windows"]);
    let holders = all_containers(spec).chain([spec]);
    let contexts = holders.map(|holder| holder.get("securityContext"));
    let foreign: Vec<Field<'_>> = match name.str() {
        "linux" => contexts
            .map(|context| context.get("windowsOptions"))
            .collect(),
        "windows" => {
            let flags =
                ["hostPID", "hostIPC", "securityContext.sysctls"].map(|it| spec.at(it).if_set());
            let options =
                ["hostUsers", "shareProcessNamespace", "resources"].map(|it| spec.get(it));
            let security =
                contexts.flat_map(|context| LINUX_SECURITY_FIELDS.map(|it| context.get(it)));
            security.chain(flags).chain(options).collect()
        }
        _ => return,
    };
    for field in foreign {
        field
            .if_present()
            .forbidden(format_args!("is not for a pod whose os is {}", name.str()));
    }
}

/// Either every container of a pod is a host process, or none is.
pub(super) fn check_host_process(spec: Field<'_>) {
    const FLAG: &str = "securityContext.windowsOptions.hostProcess";
    let has_options = |it: Field<'_>| it.get("securityContext").has("windowsOptions");
    if !has_options(spec) && !all_containers(spec).any(has_options) {
        return;
    }
    let pods = spec.at(FLAG);
    let flags = all_containers(spec).map(|container| container.at(FLAG));
    let is_on = |flag: &Field<'_>| flag.present().unwrap_or(pods).is_true();
    for flag in flags.clone().filter(|_| pods.is_present()) {
        flag.ensure(
            is_on(&flag) == pods.is_true(),
            "must agree with hostProcess of the pod",
        );
    }
    if flags.clone().any(|flag| is_on(&flag)) {
        for flag in flags.filter(|flag| !is_on(flag) && !pods.is_present()) {
            flag.reported_as(spec)
                .invalid("every container must be a host process if one is");
        }
        let network = spec.get("hostNetwork");
        network.ensure(network.is_true(), "must be true in a pod of host processes");
    }
}

pub(super) fn check_options(options: Field<'_>) {
    options
        .get("gmsaCredentialSpecName")
        .if_present()
        .format(dns_subdomain);
    let credentials = options.get("gmsaCredentialSpec").if_present();
    credentials.ensure(
        (1..=64 * 1024).contains(&credentials.len()),
        "must have from 1 byte to 64 KiB",
    );
    options
        .get("runAsUserName")
        .if_present()
        .format(account_name);
}

/// `USER` or `DOMAIN\USER`.
fn account_name(name: &str) -> Result<(), &'static str> {
    let (domain, user) = name
        .split_once('\\')
        .map_or((None, name), |(domain, user)| (Some(domain), user));
    if name.contains(|it: char| it.is_ascii_control()) {
        Err("must not have control characters")
    } else if domain.is_some_and(|domain| !is_netbios_name(domain) && !is_dns_name(domain)) {
        Err("must have a NetBIOS or DNS name before the backslash")
    } else if user.len() > 104 || user.chars().all(|it| matches!(it, '.' | ' ')) {
        Err("must name a user in at most 104 characters, not all dots and spaces")
    } else if user.contains(|it| r#""/\:;|=,+*?<>@[]"#.contains(it)) {
        Err(r#"must not have any of "/\:;|=,+*?<>@[] in the user's name"#)
    } else {
        Ok(())
    }
}

fn is_netbios_name(name: &str) -> bool {
    let is_plain = !name.starts_with('.') && !name.contains(|it| r#"/:*?"<>|"#.contains(it));
    is_plain && (1..=15).contains(&name.chars().count())
}

fn is_dns_name(name: &str) -> bool {
    name.len() < 256
        && name
            .to_ascii_lowercase()
            .split('.')
            .all(|label| dns_label(label).is_ok())
}
