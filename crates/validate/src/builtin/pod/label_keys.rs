//! `matchLabelKeys` and `mismatchLabelKeys`, which narrow a selector by the pod's own labels.
//!
//! Matches `ValidateMatchLabelKeysAndMismatchLabelKeys` and
//! `ValidateMatchLabelKeysInTopologySpread` in Kubernetes' `pkg/apis/core/validation`, and
//! `mutatePodAffinity` and `mutateTopologySpreadConstraints` in `pkg/registry/core/pod`.

use crate::features::Feature;
use std::collections::BTreeMap;

use crate::field::{Field, FieldMut, MapIndex, Names};
use kubemodel_document::{Entry, Map, Node};
use kubemodel_formats::names::qualified_name;

use super::affinity::{POD_AFFINITIES, PREFERRED, REQUIRED};
use crate::messages::Quoted;

const LISTS: [(&str, &str); 2] = [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")];

/// Writes the keys into the selectors of a Pod, with the values that they have in `labels`.
pub(super) fn merge_label_keys(spec: &mut FieldMut<'_>, labels: &Node) {
    let labels = &MapIndex::new(Some(labels));
    for name in POD_AFFINITIES {
        let mut affinity = spec.at("affinity");
        let mut rules = affinity.at(name);
        rules.items(REQUIRED).for_each(|term| merge(term, labels));
        rules
            .items(PREFERRED)
            .for_each(|mut it| merge(it.at("podAffinityTerm"), labels));
    }
    if spec.is_on(Feature::MatchLabelKeysInPodTopologySpreadSelectorMerge) {
        spec.items("topologySpreadConstraints")
            .for_each(|term| merge(term, labels));
    }
}

fn merge(mut term: FieldMut<'_>, labels: &MapIndex<'_>) {
    let mut added = Vec::new();
    for (list, operator) in LISTS {
        let keys = term
            .get(list)
            .map_or(&[][..], Node::items)
            .iter()
            .filter_map(Node::as_str);
        added.extend(keys.filter_map(|key| Some(expression(key, operator, labels.get(key)?))));
    }
    if !added.is_empty() {
        let mut selector = term.at("labelSelector");
        let written = selector
            .get("matchExpressions")
            .map_or(&[][..], Node::items);
        let all = [written, &added].concat();
        selector.set("matchExpressions", all);
    }
}

fn expression(key: &str, operator: &str, value: &Node) -> Node {
    let values = Entry::new("values", vec![value.detached()]);
    Map::from_unique(vec![
        Entry::new("key", key),
        Entry::new("operator", operator),
        values,
    ])
    .into()
}

/// For a term whose keys the server merges. It tells a clash by a key that the selector has twice.
pub(super) fn check_label_keys(term: Field<'_>) {
    for (list, _) in LISTS {
        check_list(term.get(list), term);
    }
    let mut seen: Names<'_> = label_keys(term).collect();
    let repeated: Names<'_> = expression_keys(term)
        .filter(|key| !seen.insert(key))
        .collect();
    let opposed: Names<'_> = term.items("mismatchLabelKeys").map(Field::str).collect();
    let mut last_mentions = BTreeMap::new();
    for (index, key) in term.items("matchLabelKeys").enumerate() {
        let message = format_args!("{} is in mismatchLabelKeys too", Quoted(key.str()));
        let key = key.ensure(!opposed.contains(key.str()), message);
        last_mentions.insert(key.str(), key.reported_as(term.index(index)));
    }
    last_mentions
        .into_values()
        .for_each(|key| check_not_selected(key, &repeated));
}

/// For a spread constraint before 1.34, whose keys only the scheduler read.
pub(super) fn check_unmerged_label_keys(constraint: Field<'_>) {
    let keys = constraint.get("matchLabelKeys");
    check_list(keys, constraint);
    let selected = label_keys(constraint)
        .chain(expression_keys(constraint))
        .collect();
    keys.each()
        .for_each(|key| check_not_selected(key, &selected));
}

fn check_list(keys: Field<'_>, term: Field<'_>) {
    let keys = keys.if_set();
    if !term.has("labelSelector") {
        keys.forbidden("needs a labelSelector to add to");
        return;
    }
    for key in keys.each() {
        key.format(qualified_name);
    }
}

fn check_not_selected(key: Field<'_>, selected: &Names<'_>) {
    let message = format_args!(
        "{} may be named only once in matchLabelKeys and labelSelector together",
        Quoted(key.str())
    );
    key.ensure(!selected.contains(key.str()), message);
}

fn label_keys(term: Field<'_>) -> impl Iterator<Item = &str> {
    term.at("labelSelector.matchLabels")
        .entries()
        .map(|(key, _)| key)
}

fn expression_keys(term: Field<'_>) -> impl Iterator<Item = &str> {
    term.at("labelSelector.matchExpressions")
        .each()
        .map(|it| it.get("key").str())
}
