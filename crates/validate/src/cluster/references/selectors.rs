//! What Services, disruption budgets and monitors select, and the ports that they name there.

use std::sync::Arc;

use super::selectable::Label;
use super::{Lookup, Selectable, Summary, is_final, not_found};
use crate::Related;
use crate::cluster::workloads::WORKLOADS;
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::rules::Warning;

/// A longer selector is not followed.
const MOST_LABELS: usize = 32;

/// The labels that controllers add to pods.
const ADDED_LABELS: [&str; 7] = [
    "apps.kubernetes.io/pod-index",
    "batch.kubernetes.io/job-name",
    "controller-revision-hash",
    "job-name",
    "pod-template-hash",
    "rollouts-pod-template-hash",
    "statefulset.kubernetes.io/pod-name",
];

pub(super) fn check_service(service: ReadOnly<'_>, lookup: Lookup<'_>) {
    let spec = service.get("spec");
    if spec.get("type").str() == "ExternalName" {
        return;
    }
    let selected = select(spec.get("selector"), lookup.pods(), "pod", || {
        namesake(service, lookup)
    });
    for port in spec.items("ports") {
        check_port(
            port.get("targetPort"),
            &selected,
            "container that it selects",
        );
    }
}

pub(super) fn check_budget(budget: ReadOnly<'_>, lookup: Lookup<'_>) {
    select(
        budget.at("spec.selector.matchLabels"),
        lookup.pods(),
        "pod",
        || namesake(budget, lookup),
    );
}

pub(super) fn check_monitor<'a>(monitor: ReadOnly<'a>, lookup: Lookup<'a>) {
    let (spec, namespaces) = (monitor.get("spec"), monitor.at("spec.namespaceSelector"));
    if namespaces.get("any").is_true() || namespaces.get("matchNames").len() > 1 {
        return;
    }
    let lookup = lookup.or_in(namespaces.get("matchNames").index(0));
    let (among, endpoints, noun) = match monitor.get("kind").str() {
        "PodMonitor" => (lookup.pods(), "podMetricsEndpoints", "pod"),
        _ => (lookup.services(), "endpoints", "Service"),
    };
    let selected = select(spec.at("selector.matchLabels"), among, noun, || None);
    for endpoint in spec.items(endpoints) {
        check_port(
            endpoint.get("port"),
            &selected,
            &format!("{noun} that it selects"),
        );
    }
}

/// The workload that has the name of `object`.
fn namesake<'a>(object: ReadOnly<'_>, lookup: Lookup<'a>) -> Option<&'a Summary> {
    let (cluster, name) = (lookup.cluster, object.at("metadata.name").str());
    let copies = WORKLOADS
        .iter()
        .find_map(|it| cluster.find(it.ty, lookup.namespace, name))?;
    Some(cluster.summaries(copies)?.first()?)
}

/// The objects that `selector` selects. If there are none, it warns of one that was likely meant.
fn select<'a>(
    selector: ReadOnly<'_>,
    among: Option<&'a Selectable>,
    noun: &str,
    namesake: impl FnOnce() -> Option<&'a Summary>,
) -> Vec<&'a Arc<Summary>> {
    let written = selector
        .entries()
        .filter(|(key, _)| !ADDED_LABELS.contains(key));
    let labels: Vec<Label<'_>> = written.map(|(key, value)| (key, value.str())).collect();
    let is_known =
        labels.len() <= MOST_LABELS && labels.iter().all(|it| is_final(it.0) && is_final(it.1));
    let Some((among, selected)) = among
        .filter(|_| is_known)
        .and_then(|it| Some((it, it.select(&labels)?)))
    else {
        return Vec::new();
    };
    // Pods may label themselves, as a leader does, so a key that a namesake lacks proves nothing.
    let of_namesake = || {
        let other = namesake()?;
        let mut differing = (0..labels.len()).filter(|&at| !other.may_have(labels[at]));
        let index = differing.next().filter(|_| differing.next().is_none())?;
        let (key, (value, _)) = other.labels.get_key_value(labels[index].0)?;
        Some((index, (key.as_str(), value.as_str()), other))
    };
    let near_miss = || among.near_miss(&labels).or_else(of_namesake);
    if let Some((index, (key, value), other)) = selected.is_empty().then(near_miss).flatten() {
        let label = selector.key(labels[index].0);
        let (field, meant) = if key == labels[index].0 {
            (label, value)
        } else {
            (label.as_key(), key)
        };
        let place = Related {
            span: other.labels[key].1,
            ..other.related("this label is nearly it")
        };
        let message = format_args!("selects no {noun}, because of {}", Quoted(field.str()));
        not_found(
            field
                .as_warning(Warning::UNMATCHED_SELECTOR)
                .see_member(&place),
            message,
            Some(meant),
        );
    }
    selected
}

fn check_port(name: ReadOnly<'_>, selected: &[&Arc<Summary>], holders: &str) {
    if let Some(first) = selected
        .first()
        .filter(|_| selected.iter().all(|it| it.lacks(name.str())))
    {
        let field = name
            .as_warning(Warning::UNKNOWN_PORT)
            .see_member(&first.related("this is selected"));
        let message = format_args!("no {holders} has a port named {}", Quoted(name.str()));
        not_found(field, message, first.meant_by(name.str()));
    }
}
