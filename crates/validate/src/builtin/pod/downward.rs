//! The downward API: a pod's own fields and resources, given to it as variables or files.
//!
//! Matches `validateObjectFieldSelector` and `validateContainerResourceFieldSelector` in
//! Kubernetes' `pkg/apis/core/validation`.

use kubemodel_formats::names::qualified_name;

use crate::field::Field;
use crate::messages::{Choices, Quoted};
use crate::{Fix, Reason};

pub(super) const ENV_FIELDS: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
pub(super) const FILE_FIELDS: [&str; 5] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "metadata.labels",
    "metadata.annotations",
];
/// Fields that the server knows by name, yet offers nowhere.
const WITHHELD_FIELDS: [&str; 3] = ["spec.restartPolicy", "spec.schedulerName", "status.phase"];

const RESOURCES: [&str; 6] = [
    "limits.cpu",
    "limits.memory",
    "limits.ephemeral-storage",
    "requests.cpu",
    "requests.memory",
    "requests.ephemeral-storage",
];
const BYTE_DIVISORS: [&str; 13] = [
    "1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei",
];

pub(super) fn check_field_ref(reference: Field<'_>, offered: &[&str]) {
    let (version, path) = (
        reference.get("apiVersion"),
        reference.get("fieldPath").required(),
    );
    if !path.passed() {
        return;
    }
    if version.str() != "v1" {
        path.invalid(format_args!(
            "is only offered with `apiVersion: v1`, not {}",
            Quoted(version.str())
        ));
        return;
    }
    let key = path.reported_as(reference);
    match path
        .str()
        .strip_suffix("']")
        .and_then(|rest| rest.split_once("['"))
    {
        Some(("metadata.labels", label)) => check_key(key, label, label),
        Some(("metadata.annotations", name)) => check_key(key, name, &name.to_lowercase()),
        _ => check_whole_field(path, offered),
    }
}

fn check_key(path: Field<'_>, written: &str, key: &str) {
    if let Err(fault) = qualified_name(key) {
        path.invalid(format_args!("the key {} {fault}", Quoted(written)));
    }
}

fn check_whole_field(path: Field<'_>, offered: &[&str]) {
    let name = if path.str() == "spec.host" {
        "spec.nodeName"
    } else {
        path.str()
    };
    if offered.contains(&name) {
        return;
    }
    let is_known = [&ENV_FIELDS[..], &FILE_FIELDS, &WITHHELD_FIELDS]
        .iter()
        .any(|list| list.contains(&name));
    let reason = if is_known {
        Reason::NotSupported
    } else {
        Reason::Invalid
    };
    let one_key = || {
        Fix::Advice("for one label or annotation, write `metadata.labels['KEY']` or `metadata.annotations['KEY']`".to_owned())
    };
    let hint = Fix::nearest(name, offered.iter().copied()).unwrap_or_else(one_key);
    let message = format_args!("must be {}, not {}", Choices(offered), Quoted(path.str()));
    path.report_with_fix(reason, message, Some(hint));
}

pub(super) fn check_resource_ref(reference: Field<'_>) {
    let resource = reference.get("resource");
    let name = resource.str();
    let is_huge_pages =
        name.starts_with("limits.hugepages-") || name.starts_with("requests.hugepages-");
    resource.when(!is_huge_pages).required().one_of(&RESOURCES);
    let divisor = reference
        .get("divisor")
        .when(is_huge_pages || RESOURCES.contains(&name));
    if let Some(amount) = divisor.quantity().filter(|amount| !amount.is_zero()) {
        let units: &[&str] = if name.ends_with(".cpu") && !is_huge_pages {
            &["1", "1m"]
        } else {
            &BYTE_DIVISORS
        };
        let message = format_args!("must be {} for {name}", Choices(units));
        divisor.ensure(units.contains(&&*amount.to_string()), message);
    }
}
