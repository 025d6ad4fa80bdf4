//! The kinds Pod and PodTemplate.
//!
//! Matches `ValidatePodCreate` and `ValidatePodTemplate` in Kubernetes' `pkg/apis/core/validation`,
//! and `podStrategy.PrepareForCreate` in `pkg/registry/core/pod`.

use kubemodel_document::Node;

use super::annotations::{MIRROR, check_known_annotations};
use super::defaults::{default_pod, default_template};
use super::label_keys::merge_label_keys;
use super::profiles::{adopt_apparmor_annotations, check_annotations_agree};
use super::spec::check_spec;
use super::{
    Owner, all_containers, check_template, drop_gated_fields, update, warn_of_gated_fields,
};
use crate::builtin::KindRules;
use crate::field::{Field, FieldMut};

pub(in crate::builtin) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "Pod")
        .defaults(default_pod)
        .warn_of_dropped(warn_of_gated_fields)
        .prepare(prepare_pod)
        .check(check_pod)
        .on_create(check_new_pod)
        .on_update(update::check_pod_update),
    KindRules::new("v1", "PodTemplate")
        .defaults(|mut object| default_template(object.make("template")))
        .warn_of_dropped(|object, old| {
            warn_of_gated_fields(
                object.get("template"),
                old.and_then(|old| old.get("template")),
            )
        })
        .prepare(|mut object, old| {
            drop_gated_fields(
                object.at("template"),
                old.and_then(|old| old.get("template")),
            )
        })
        .check(|object| check_template(object.get("template"))),
];

fn prepare_pod(mut pod: FieldMut<'_>, old: Option<&Node>) {
    drop_gated_fields(pod.reborrow(), old);
    // A copy of a stored pod has had these changes. A manifest that is applied again keeps them.
    if old.is_some() && pod.get("metadata.uid").is_some() {
        return;
    }
    let metadata = old
        .map_or(pod.get("metadata"), |old| old.get("metadata"))
        .cloned()
        .unwrap_or_default();
    let mut spec = pod.at("spec");
    if let Some(labels) = metadata.get("labels") {
        merge_label_keys(&mut spec, labels);
    }
    if let Some(annotations) = metadata.get("annotations") {
        adopt_apparmor_annotations(&mut spec, annotations);
    }
}

/// A projected token needs no serviceAccountName here, as admission fills in `default` first.
fn check_pod(pod: Field<'_>) {
    let (metadata, spec) = (pod.get("metadata"), pod.get("spec"));
    let annotations = metadata.get("annotations");
    check_known_annotations(annotations, spec);
    check_spec(spec, Owner::Pod(metadata));
    for image in all_containers(spec).map(|container| container.get("image")) {
        image.ensure(
            image.str().trim() == image.str(),
            "must not begin or end with a space",
        );
    }
    let claims = spec
        .get("resourceClaims")
        .if_set()
        .when(annotations.has(MIRROR));
    claims
        .reported_as(pod.key(""))
        .forbidden("a mirror pod cannot have resourceClaims");
}

fn check_new_pod(pod: Field<'_>) {
    let spec = pod.get("spec");
    check_annotations_agree(pod.at("metadata.annotations"), spec);
    let ephemeral = spec.get("ephemeralContainers").if_set();
    ephemeral.forbidden("cannot be in a new pod: add them once it runs, as `kubectl debug` does");
    let node = spec
        .get("nodeName")
        .if_set()
        .when(spec.get("schedulingGates").is_set());
    node.forbidden("cannot be given while the pod has schedulingGates");
}
