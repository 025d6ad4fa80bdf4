//! What an update may change in a Pod.
//!
//! Matches `ValidatePodUpdate` in Kubernetes' `pkg/apis/core/validation`.

use std::collections::HashSet;

use super::affinity::REQUIRED;
use super::annotations::MIRROR;
use super::profiles::APPARMOR_CONTAINER;
use crate::field::{Field, Names};
use crate::messages::Quoted;
use crate::{Fix, Reason};

pub(super) fn check_pod_update(pod: Field<'_>, old: Field<'_>) {
    check_annotations(
        pod.at("metadata.annotations"),
        old.at("metadata.annotations"),
    );
    let (spec, old) = (pod.get("spec"), old.get("spec"));
    for list in ["containers", "initContainers"] {
        if spec.get(list).len() != old.get(list).len() {
            spec.get(list)
                .forbidden("cannot be added or removed once the pod exists");
            return;
        }
    }
    check_deadline(
        spec.get("activeDeadlineSeconds"),
        old.get("activeDeadlineSeconds"),
    );
    check_tolerations(spec.get("tolerations"), old.get("tolerations"));
    let gates: Names<'_> = old
        .items("schedulingGates")
        .map(|gate| gate.get("name").str())
        .collect();
    for name in spec.items("schedulingGates").map(|gate| gate.get("name")) {
        name.when(!gates.contains(name.str()))
            .forbidden("is new, but gates can only be removed");
    }
    let mut free = vec![
        "containers.image",
        "initContainers.image",
        "activeDeadlineSeconds",
        "tolerations",
        "schedulingGates",
    ];
    if !gates.is_empty() {
        check_narrowed(spec, old);
        free.extend(["nodeSelector", "affinity.nodeAffinity"]);
    }
    if let Some(change) = spec.first_change_except(old, &free) {
        let message = format_args!("{} cannot be changed once the pod exists", change.path());
        let hint = Fix::Advice("replace the pod, or let a Deployment do so".to_owned());
        change
            .reported_as(spec)
            .report_with_fix(Reason::Forbidden, message, Some(hint));
    }
}

fn check_annotations(annotations: Field<'_>, old: Field<'_>) {
    let keys: Names<'_> = annotations
        .entries()
        .chain(old.entries())
        .map(|(key, _)| key)
        .collect();
    let (annotations, old) = (annotations.by_key(), old.by_key());
    for key in keys
        .into_iter()
        .filter(|key| *key == MIRROR || key.starts_with(APPARMOR_CONTAINER))
    {
        let annotation = annotations.key(key);
        let is_same = annotation.node() == old.key(key).node();
        annotation
            .when(!is_same)
            .forbidden("cannot be added, changed or removed once the pod exists");
    }
}

fn check_deadline(deadline: Field<'_>, old: Field<'_>) {
    let is_sooner = deadline.is_present() && deadline.int() <= old.int();
    let message = format_args!("was {}, and can only be lowered", old.int());
    deadline.when(old.is_present()).ensure(is_sooner, message);
}

fn check_tolerations(tolerations: Field<'_>, old: Field<'_>) {
    let kept: HashSet<_> = tolerations.each().map(identity).collect();
    if let Some(lost) = old.each().find(|old| !kept.contains(&identity(*old))) {
        let key = Quoted(lost.get("key").str());
        tolerations.forbidden(format_args!(
            "must keep the toleration of {key}, in which only tolerationSeconds can change"
        ));
    }
}

/// All of a toleration except `tolerationSeconds`.
fn identity(toleration: Field<'_>) -> [&str; 4] {
    ["key", "operator", "value", "effect"].map(|name| toleration.get(name).str())
}

/// While gates hold a pod back, its choice of nodes may be narrowed.
fn check_narrowed(spec: Field<'_>, old: Field<'_>) {
    const MESSAGE: &str = "can only be added to once the pod exists";
    let labels = spec.get("nodeSelector");
    let new_labels = labels.by_key();
    let is_kept = |(key, old): (&str, Field<'_>)| new_labels.key(key).node() == old.node();
    labels.ensure(old.get("nodeSelector").entries().all(is_kept), MESSAGE);
    let [terms, old_terms] = [spec, old].map(|spec| {
        spec.at("affinity.nodeAffinity")
            .get(REQUIRED)
            .get("nodeSelectorTerms")
    });
    let terms = terms.when(old_terms.is_set()).ensure(
        terms.len() == old_terms.len(),
        "must keep its number of terms",
    );
    for (term, old) in terms.each().zip(old_terms.each()) {
        term.ensure(extends(term, old), MESSAGE);
    }
}

fn extends(term: Field<'_>, old: Field<'_>) -> bool {
    const LISTS: [&str; 2] = ["matchExpressions", "matchFields"];
    let begins_with_old = |list| {
        let mut pairs = term.items(list).zip(old.items(list));
        term.get(list).len() >= old.get(list).len() && pairs.all(|(new, old)| new.same_as(old))
    };
    // An empty term matches no node, so anything added to it would widen the choice.
    let is_empty = |term: Field<'_>| LISTS.iter().all(|list| !term.get(list).is_set());
    LISTS.into_iter().all(begins_with_old) && is_empty(term) == is_empty(old)
}
