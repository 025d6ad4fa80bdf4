//! Placing a pod by nodes and by other pods: affinity and topology spread.
//!
//! Matches `validateAffinity` and `validateTopologySpreadConstraints` in Kubernetes'
//! `pkg/apis/core/validation`.

use crate::features::Feature;
use std::collections::BTreeMap;

use crate::rules::Warning;
use kubemodel_formats::names::{dns_label, qualified_name};

use super::label_keys::{check_label_keys, check_unmerged_label_keys};
use super::nodes::{check_node_selector, check_node_term, warn_if_deprecated_label};
use crate::Reason;
use crate::field::Field;
use crate::meta::check_selector;

pub(super) const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
pub(super) const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
pub(super) const POD_AFFINITIES: [&str; 2] = ["podAffinity", "podAntiAffinity"];

pub(super) fn check_affinity(affinity: Field<'_>) {
    for (name, rules) in affinity.fields() {
        for preference in rules.items(PREFERRED) {
            preference.get("weight").within(1..=100);
            match name {
                "nodeAffinity" => check_node_term(preference.get("preference"), false),
                _ => check_pod_term(preference.get("podAffinityTerm")),
            }
        }
        match name {
            "nodeAffinity" => check_node_selector(rules.get(REQUIRED).if_present()),
            _ => rules.items(REQUIRED).for_each(check_pod_term),
        }
    }
}

fn check_pod_term(term: Field<'_>) {
    term.get("topologyKey").required().format(qualified_name);
    check_pod_selector(term);
    check_selector(term.get("namespaceSelector"));
    for namespace in term.items("namespaces") {
        namespace
            .reported_as(term.get("namespace"))
            .format(dns_label);
    }
    check_label_keys(term);
}

fn check_pod_selector(term: Field<'_>) {
    let selector = term.get("labelSelector");
    selector
        .when(!selector.is_present())
        .as_warning(Warning::MISSING_LABEL_SELECTOR)
        .missing("is left out, so no pod is counted");
    check_selector(selector);
}

pub(super) fn check_spread(constraints: Field<'_>) {
    let mut seen = BTreeMap::new();
    for constraint in constraints.each() {
        constraint.get("maxSkew").at_least(1);
        let key = constraint.get("topologyKey").required();
        warn_if_deprecated_label(key);
        let action = constraint
            .get("whenUnsatisfiable")
            .one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        if let Some(earlier) = seen.insert((key.str(), action.str()), constraint) {
            let place = earlier.get("{topologyKey, whenUnsatisfiable}");
            let message = "an earlier constraint has the same topologyKey and whenUnsatisfiable";
            key.reported_as(place)
                .repeats(earlier.span())
                .report(Reason::Duplicate, message);
        }
        let domains = constraint.get("minDomains").if_present().at_least(1);
        domains.ensure(
            action.str() != "ScheduleAnyway",
            "needs `whenUnsatisfiable: DoNotSchedule`",
        );
        for policy in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
            constraint
                .get(policy)
                .if_present()
                .one_of(&["Honor", "Ignore"]);
        }
        check_pod_selector(constraint);
        if constraint.is_on(Feature::MatchLabelKeysInPodTopologySpreadSelectorMerge) {
            check_label_keys(constraint);
        } else {
            check_unmerged_label_keys(constraint);
        }
    }
}
