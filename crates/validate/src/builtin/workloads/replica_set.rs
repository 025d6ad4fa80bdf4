//! ReplicaSet, and the ReplicationController that came before it.
//!
//! Matches `ValidateReplicaSet` in Kubernetes' `pkg/apis/apps/validation`, and
//! `ValidateReplicationController` in `pkg/apis/core/validation`.

use super::{
    check_labels_include, check_non_negative, check_replicated_template, check_selector_is_kept,
    check_selects_own_pods, inherit_labels, workload,
};
use crate::builtin::KindRules;
use crate::builtin::pod::default_template;
use crate::field::{Field, FieldMut};

pub(super) const RULES: KindRules = workload("apps/v1", "ReplicaSet")
    .defaults(default_set)
    .check(check_set)
    .on_update(check_selector_is_kept);

pub(super) const CONTROLLER_RULES: KindRules = workload("v1", "ReplicationController")
    .defaults(default_controller)
    .check(check_controller);

fn default_set(mut set: FieldMut<'_>) {
    default_template(set.make("spec").default("replicas", 1).make("template"));
}

fn check_set(set: Field<'_>) {
    let spec = set.get("spec");
    check_non_negative(spec, &["replicas", "minReadySeconds"]);
    check_selects_own_pods(spec);
    check_replicated_template(spec.get("template"));
}

fn default_controller(mut controller: FieldMut<'_>) {
    inherit_labels(&mut controller);
    let mut spec = controller.make("spec");
    let has_selector = spec
        .get("selector")
        .is_some_and(|it| !it.entries().is_empty());
    if let Some(labels) = spec
        .get("template.metadata.labels")
        .filter(|_| !has_selector)
    {
        let labels = labels.detached();
        spec.set("selector", labels);
    }
    default_template(spec.default("replicas", 1).at("template"));
}

fn check_controller(controller: Field<'_>) {
    let spec = controller.get("spec");
    check_non_negative(spec, &["replicas", "minReadySeconds"]);
    let selector = spec.get("selector");
    selector
        .when(!selector.is_set())
        .missing("is required, unless the template has labels");
    let template = spec.get("template").required_present();
    check_labels_include(selector, template.at("metadata.labels"));
    check_replicated_template(template);
}
