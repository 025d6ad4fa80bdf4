//! The resources of a pod as a whole, which must cover those of its containers.
//!
//! Matches `validatePodResources` and `validatePodResourceConsistency` in Kubernetes'
//! `pkg/apis/core/validation`, and `defaultPodRequests` in `pkg/apis/core/v1`.

use std::collections::BTreeMap;

use crate::field::{Field, FieldMut, MapIndex};
use kubemodel_document::{Entry, Node, Text};
use kubemodel_formats::quantity::Quantity;

use super::resources::{amount_of, check_requests_and_limits, check_resource_name, is_huge_pages};
use crate::Reason;

type Amounts = BTreeMap<Text, Quantity>;

fn is_pod_resource(name: &str) -> bool {
    matches!(name, "cpu" | "memory") || is_huge_pages(name)
}

/// The most that the containers need at one time, by their `side`: "requests" or "limits".
pub(crate) fn peak(spec: Option<&Node>, side: &str) -> Amounts {
    let list = |name| {
        spec.and_then(|spec| spec.get(name))
            .map_or(&[][..], Node::items)
    };
    let (mut running, mut peak) = (Amounts::new(), Amounts::new());
    let inits = list("initContainers")
        .iter()
        .map(|init| (init, init.str_at(&["restartPolicy"]) == Some("Always")));
    for (container, keeps_running) in inits.chain(list("containers").iter().map(|it| (it, true))) {
        for entry in container
            .at(&["resources", side])
            .map_or(&[][..], Node::entries)
        {
            let before = running.entry(entry.key.clone()).or_default();
            let now = *before + amount_of(&entry.value).unwrap_or_default();
            if keeps_running {
                *before = now;
            }
            let most = peak.entry(entry.key.clone()).or_insert(now);
            *most = now.max(*most);
        }
    }
    peak
}

/// A Pod that has some resources of its own gets the rest from its containers, or from its limits.
pub(super) fn default_pod_resources(spec: &mut FieldMut<'_>) {
    let has_some = |spec: &FieldMut<'_>, side| {
        spec.get(side)
            .is_some_and(|list| !list.entries().is_empty())
    };
    if has_some(spec, "resources.limits") || has_some(spec, "resources.requests") {
        for (name, amount) in peak(spec.node().as_deref(), "limits") {
            let is_requested = spec
                .get("resources.requests")
                .is_some_and(|list| list.get(&name).is_some());
            if is_huge_pages(&name) && !is_requested {
                spec.make("resources.limits")
                    .default(&name, amount.to_string());
            }
        }
    }
    if has_some(spec, "resources.limits") {
        for (name, amount) in peak(spec.node().as_deref(), "requests") {
            if matches!(&*name, "cpu" | "memory") {
                spec.make("resources.requests")
                    .default(&name, amount.to_string());
            }
        }
        request_limits(spec.at("resources"), is_pod_resource);
    }
}

/// Makes each limit whose name passes `test` a request too, unless there is one.
pub(super) fn request_limits(mut resources: FieldMut<'_>, test: fn(&str) -> bool) {
    let limits = resources
        .get("limits")
        .map(Node::detached)
        .unwrap_or_default();
    let requests = resources.get("requests");
    let requested = MapIndex::new(requests);
    let is_missing = |limit: &&Entry| test(&limit.key) && requested.get(&limit.key).is_none();
    let added: Vec<Entry> = limits
        .entries()
        .iter()
        .filter(is_missing)
        .cloned()
        .collect();
    if !added.is_empty() {
        resources.make("requests").append(added);
    }
}

pub(super) fn check_pod_resources(spec: Field<'_>) {
    let Some(resources) = spec.get("resources").present() else {
        return;
    };
    resources
        .get("claims")
        .if_present()
        .forbidden("is only for containers");
    check_requests_and_limits(resources, check_pod_resource_name);
    check_covers(resources.get("requests"), spec, |_| true);
    check_covers(resources.get("limits"), spec, is_huge_pages);
    let pod_limits = resources.get("limits").by_key();
    for (index, container) in spec.items("containers").enumerate() {
        for (name, limit) in container.at("resources.limits").entries() {
            let pod_limit = pod_limits.key(name);
            if let Some(most) = pod_limit.quantity() {
                let place = resources
                    .get("containers")
                    .index(index)
                    .key(name)
                    .get("limits");
                let message = format_args!("is above the whole pod's limit of {most}");
                limit
                    .reported_as(place)
                    .see(pod_limit, "the pod's limit is here")
                    .ensure(limit.quantity() <= Some(most), message);
            }
        }
    }
}

fn check_pod_resource_name(entry: Field<'_>) -> Field<'_> {
    let name = check_resource_name(entry);
    let message = "must be `cpu`, `memory` or `hugepages-SIZE` for a whole pod";
    name.unless(is_pod_resource(name.str()), Reason::NotSupported, message)
}

fn check_covers(side: Field<'_>, spec: Field<'_>, test: fn(&str) -> bool) {
    let needs = peak(spec.node(), side.name());
    for (name, entry) in side.entries().filter(|(name, _)| test(name)) {
        if let (Some(amount), Some(&needed)) = (entry.quantity(), needs.get(name)) {
            let message = format_args!("must cover the containers, which together have {needed}");
            entry.ensure(amount >= needed, message);
        }
    }
}
