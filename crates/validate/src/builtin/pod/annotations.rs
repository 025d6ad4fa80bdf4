//! The annotations of a pod that have rules of their own.
//!
//! Matches `ValidatePodSpecificAnnotations` in Kubernetes' `pkg/apis/core/validation`.

use crate::rules::Warning;
use std::cell::LazyCell;

use kubemodel_document::Node;

use super::profiles::{self, APPARMOR_CONTAINER};
use super::{all_containers, tolerations};
use crate::field::Field;

/// Marks the copy in the API of a pod that a kubelet runs from a file.
pub(super) const MIRROR: &str = "kubernetes.io/config.mirror";

pub(super) fn check_known_annotations(annotations: Field<'_>, spec: Field<'_>) {
    let containers = LazyCell::new(|| {
        all_containers(spec)
            .map(|it| it.get("name").str())
            .collect()
    });
    for ((key, value), (_, dotted)) in annotations.entries().zip(annotations.fields()) {
        match key {
            MIRROR => {
                value.ensure(
                    spec.get("nodeName").is_set(),
                    "marks a mirror pod, which needs spec.nodeName",
                );
            }
            "controller.kubernetes.io/pod-deletion-cost" => {
                value.format(deletion_cost);
            }
            "scheduler.alpha.kubernetes.io/tolerations" => check_tolerations(dotted, annotations),
            "scheduler.alpha.kubernetes.io/critical-pod" => {
                warn_if_ignored(value, "priorityClassName")
            }
            "security.alpha.kubernetes.io/sysctls"
            | "security.alpha.kubernetes.io/unsafe-sysctls" => {
                warn_if_ignored(value, "securityContext.sysctls");
            }
            _ if profiles::is_seccomp_annotation(key) => profiles::check_seccomp_annotation(dotted),
            _ if key.starts_with(APPARMOR_CONTAINER) => {
                profiles::check_apparmor_annotation(value, &containers)
            }
            _ => {}
        }
    }
}

fn deletion_cost(text: &str) -> Result<i32, &'static str> {
    let is_plain = text == "0" || !text.starts_with(['0', '+']);
    let cost = text.parse().ok().filter(|_| is_plain);
    cost.ok_or("must be a 32-bit integer, without a leading `+` or `0`")
}

/// Tolerations as JSON in a string, from before they were a field.
fn check_tolerations(text: Field<'_>, annotations: Field<'_>) {
    if !text.is_set() {
        return;
    }
    let is_toleration = |item: &Node| item.is_null() || item.as_map().is_some();
    let is_list = |node: &Node| {
        node.is_null()
            || node
                .as_list()
                .is_some_and(|items| items.iter().all(is_toleration))
    };
    match serde_json::from_str::<Node>(text.str())
        .ok()
        .filter(is_list)
    {
        // Go takes these keys in any case, so only a list that spells them as usual can be judged.
        Some(list)
            if list
                .items()
                .iter()
                .flat_map(Node::entries)
                .any(|it| it.key.starts_with(char::is_uppercase)) => {}
        Some(list) => tolerations::check_tolerations(text.with_value(&list)),
        None => {
            text.reported_as(annotations)
                .invalid("must be a list of tolerations in JSON");
        }
    }
}

fn warn_if_ignored(annotation: Field<'_>, successor: &str) {
    annotation.as_key().warn(
        Warning::OBSOLETE_POD_ANNOTATION,
        format_args!("no longer has any effect; use {successor}"),
    );
}
