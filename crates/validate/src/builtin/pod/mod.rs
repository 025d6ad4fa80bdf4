//! Pods, and the pod templates inside other kinds.
//!
//! Matches `ValidatePodTemplateSpec` in Kubernetes' `pkg/apis/core/validation`.

mod affinity;
mod annotations;
mod containers;
mod defaults;
mod dns;
mod downward;
mod env;
mod gates;
mod host;
mod image;
mod kinds;
mod label_keys;
mod mounts;
mod nodes;
mod paths;
mod ports;
mod probes;
mod profiles;
mod resources;
mod restarts;
mod security;
mod spec;
mod tolerations;
mod totals;
mod update;
mod volumes;
mod windows;

pub(crate) use self::defaults::{default_source, default_template};
pub(super) use self::gates::{drop_gated_fields, warn_of_gated_fields};
pub(crate) use self::image::image_fault;
pub(super) use self::kinds::KINDS;
pub(crate) use self::nodes::{
    check_node_labels, check_node_selector, warn_if_deprecated_label, warn_of_deprecated_labels,
};
pub(crate) use self::paths::no_backsteps;
pub(crate) use self::ports::PROTOCOLS;
pub(crate) use self::resources::{
    amount_of, can_overcommit, check_container_resource, check_container_resource_name,
    check_overhead, check_resource_amount, check_resource_name, is_extended_resource,
    round_resources,
};
pub(crate) use self::tolerations::{TAINT_EFFECTS, check_tolerations};
pub(crate) use self::totals::peak;
pub(crate) use self::volumes::{
    check_csi_driver_name, check_shared_source, check_template_metadata,
};
use crate::field::Field;
use crate::meta::{check_annotations, check_labels};

/// The lists of a pod spec that hold containers.
pub(crate) const CONTAINER_LISTS: [&str; 3] =
    ["initContainers", "containers", "ephemeralContainers"];

/// What a pod spec is part of, which changes a few rules.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    /// A Pod with this metadata.
    Pod(Field<'a>),
    Template,
    /// A StatefulSet, which adds a volume for each of these claim templates and names its pods.
    StatefulSet(Field<'a>),
}

/// Checks a `PodTemplateSpec` that has had its defaults.
pub(crate) fn check_template(template: Field<'_>) {
    check_template_labels(template);
    check_template_spec(template, Owner::Template);
}

/// The server writes the paths of a template's labels and annotations without `metadata`.
pub(super) fn check_template_labels(template: Field<'_>) {
    let metadata = template.get("metadata").reported_as(template);
    check_labels(metadata.get("labels"));
    check_annotations(metadata.get("annotations"));
    annotations::check_known_annotations(metadata.get("annotations"), template.get("spec"));
}

pub(super) fn check_template_spec(template: Field<'_>, owner: Owner<'_>) {
    let spec = template.get("spec");
    spec::check_spec(spec, owner);
    profiles::check_annotations_agree(template.at("metadata.annotations"), spec);
    let ephemeral = spec.get("ephemeralContainers").if_set();
    ephemeral.forbidden("cannot be in a template: they are added to a running pod");
}

/// The containers of all three lists.
pub(crate) fn all_containers(spec: Field<'_>) -> impl Iterator<Item = Field<'_>> + Clone {
    CONTAINER_LISTS
        .into_iter()
        .flat_map(move |list| spec.items(list))
}
