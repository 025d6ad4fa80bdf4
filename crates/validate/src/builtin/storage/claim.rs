//! PersistentVolumeClaim, and the claim spec that pods and StatefulSets hold.
//!
//! Matches `ValidatePersistentVolumeClaim` and `ValidatePersistentVolumeClaimUpdate` in Kubernetes'
//! `pkg/apis/core/validation`, and `EnforceDataSourceBackwardsCompatibility` and
//! `NormalizeDataSources` in `pkg/api/persistentvolumeclaim`.

use crate::features::{Feature, Server};
use crate::rules::Warning;
use kubemodel_document::{Node, Span};
use kubemodel_formats::names::{dns_label, dns_subdomain};

use super::{VOLUME_MODES, check_access_modes};
use crate::builtin::gates::warn_of_gate;
use crate::builtin::pod::round_resources;
use crate::field::{Field, FieldMut};
use crate::meta::check_selector;

const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";

pub(crate) fn default_claim_spec(mut spec: FieldMut<'_>) {
    spec.default("volumeMode", "Filesystem");
    round_resources(spec.at("resources.requests"));
    round_resources(spec.at("resources.limits"));
}

/// Whether the server drops `dataSourceRef`, and whether it then drops `dataSource`.
fn lost_sources(claim: Option<&Node>, old: Option<&Node>, server: Server) -> (bool, bool) {
    let has = |claim: Option<&Node>, name| claim.and_then(|it| it.at(&["spec", name])).is_some();
    let text = |source, name| {
        claim
            .and_then(|it| it.str_at(&["spec", source, name]))
            .unwrap_or_default()
    };
    let reference = !text("dataSourceRef", "namespace").is_empty()
        && !has(old, "dataSourceRef")
        && server.is_off(Feature::CrossNamespaceVolumeDataSource);
    let is_classic = matches!(
        (text("dataSource", "apiGroup"), text("dataSource", "kind")),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    let is_alone = reference || !has(claim, "dataSourceRef");
    (
        reference,
        is_alone && !is_classic && !has(old, "dataSource"),
    )
}

pub(super) fn warn_of_lost_sources(claim: Field<'_>, old: Option<&Node>) {
    let (reference, source) = lost_sources(claim.node(), old, claim.server());
    warn_of_gate(
        claim.at("spec.dataSourceRef").when(reference),
        Feature::CrossNamespaceVolumeDataSource,
    );
    let message = "is dropped, as it is neither a claim nor a VolumeSnapshot: use `dataSourceRef`";
    claim
        .at("spec.dataSource")
        .if_present()
        .when(source)
        .warn(Warning::DATA_SOURCE_DROPPED, message);
}

pub(super) fn prepare(mut claim: FieldMut<'_>, old: Option<&Node>) {
    let server = claim.server();
    let (reference, source) = lost_sources(claim.node().as_deref(), old, server);
    let mut spec = claim.at("spec");
    if reference {
        spec.remove("dataSourceRef");
    }
    if source {
        spec.remove("dataSource");
    }
    mirror_data_source(spec);
}

/// Each of `dataSource` and `dataSourceRef` is filled from the other.
fn mirror_data_source(mut spec: FieldMut<'_>) {
    if let Some(source) = spec.get("dataSource").map(Node::detached) {
        spec.default("dataSourceRef", source);
    } else if let Some(source) = spec.get("dataSourceRef").map(Node::detached)
        && spec.str("dataSourceRef.namespace").is_empty()
    {
        spec.set("dataSource", source);
        spec.at("dataSource").remove("namespace");
    }
}

pub(super) fn check(claim: Field<'_>) {
    check_claim_spec(claim.get("spec"));
    warn_of_class_annotation(claim);
}

pub(super) fn warn_of_class_annotation(object: Field<'_>) {
    let annotation = object.at("metadata.annotations").key(CLASS_ANNOTATION);
    annotation.if_present().warn(
        Warning::STORAGE_CLASS_ANNOTATION,
        "is deprecated: use `spec.storageClassName`",
    );
}

pub(crate) fn check_claim_spec(spec: Field<'_>) {
    check_access_modes(spec.get("accessModes"));
    check_selector(spec.get("selector"));
    check_size(spec.get("resources"));
    warn_of_fraction(spec.at("resources.limits.storage"));
    spec.get("storageClassName").if_set().format(dns_subdomain);
    spec.get("volumeMode").if_present().one_of(VOLUME_MODES);
    let attributes = spec
        .get("volumeAttributesClassName")
        .when(spec.is_on(Feature::VolumeAttributesClass));
    attributes.if_set().format(dns_subdomain);
    check_data_sources(spec);
}

fn check_size(resources: Field<'_>) {
    let written = resources.at("requests.storage");
    let size = written.reported_as(resources.key("storage"));
    if written.quantity().is_none() {
        size.missing("is required: give the size as `resources.requests.storage`");
    } else if size.positive_quantity().passed() {
        warn_of_fraction(written);
    }
}

fn warn_of_fraction(size: Field<'_>) {
    if size.quantity().is_some_and(|amount| !amount.is_whole()) {
        size.warn(
            Warning::FRACTIONAL_BYTES,
            "is not a whole number of bytes (`m` means thousandths, `Mi` mebibytes)",
        );
    }
}

fn check_data_sources(spec: Field<'_>) {
    let (source, reference) = (spec.get("dataSource"), spec.get("dataSourceRef"));
    // Of two that are alike, one may be the server's copy: we report the one that was written.
    let is_alike = source.is_present() && reference.is_present() && source.same_as(reference);
    let is_copy = source.node().is_some_and(|node| node.span == Span::NONE);
    check_data_source(source.if_present().when(!is_alike || !is_copy));
    check_data_source(reference.if_present().when(!is_alike || is_copy));
    let namespace = reference.get("namespace");
    namespace.if_set().format(dns_label);
    let both = source
        .reported_as(spec)
        .when(source.is_present() && reference.is_present());
    let same = source.get("apiGroup").node() == reference.get("apiGroup").node()
        && source
            .first_change_except(reference, &["namespace"])
            .is_none();
    both.ensure(
        !namespace.is_set(),
        "cannot have `dataSource` when `dataSourceRef` names a namespace",
    )
    .ensure(
        same,
        "`dataSource` and `dataSourceRef` must name the same object",
    );
}

fn check_data_source(source: Field<'_>) {
    source.get("name").required();
    let (group, kind) = (source.get("apiGroup"), source.get("kind"));
    group.if_set().format(dns_subdomain);
    let is_claim = kind.str() == "PersistentVolumeClaim";
    kind.required().reported_as(source).ensure(
        group.is_set() || is_claim,
        "needs an `apiGroup`, unless its kind is `PersistentVolumeClaim`",
    );
}

pub(super) fn check_update(claim: Field<'_>, old: Field<'_>) {
    let (spec, before) = (claim.get("spec"), old.get("spec"));
    let phase = old.at("status.phase");
    // An old object without a status came from a file, and is taken to be in use.
    let is_bound = phase.str() == "Bound" || !phase.is_set();
    let class = spec.get("storageClassName");
    let gains_class = check_class_annotation(claim, old);
    let free = [
        (!before.get("volumeName").is_set(), "volumeName"),
        (gains_class, "storageClassName"),
        (is_bound, "volumeAttributesClassName"),
        (is_bound, "resources.requests.storage"),
    ];
    let free: Vec<_> = free
        .into_iter()
        .filter_map(|(is_free, name)| is_free.then_some(name))
        .collect();
    let drops_class = before.has("storageClassName") != class.is_present() && !gains_class;
    let change = spec.first_change_except(before, &free);
    if let Some(change) = change.or(drops_class.then_some(class)) {
        change.reported_as(spec).forbidden(format_args!(
            "`{}` cannot be changed: only the size and `volumeAttributesClassName` of a bound claim can",
            change.path()
        ));
    }
    if !phase.is_set() {
        warn_of_late_choices(spec, before);
    }
    check_shrinking(spec.at("resources.requests.storage").when(is_bound), old);
    let attributes = spec.get("volumeAttributesClassName");
    let is_applied = old.get("status").has("currentVolumeAttributesClassName") || !phase.is_set();
    if is_applied && !attributes.is_set() {
        let attributes = attributes.when(before.get(attributes.name()).is_set());
        attributes.forbidden("cannot be removed once it has been applied");
    }
}

/// A manifest does not show the volume and the class that the cluster chose for the claim.
fn warn_of_late_choices(spec: Field<'_>, before: Field<'_>) {
    for name in ["volumeName", "storageClassName"] {
        spec.get(name).if_set().pinned_after(before.get(name));
    }
}

/// Says whether the claim gains a class as it may: once, and the one that it was annotated with.
fn check_class_annotation(claim: Field<'_>, old: Field<'_>) -> bool {
    let annotations = claim.at("metadata.annotations");
    let (annotation, before) = (
        annotations.key(CLASS_ANNOTATION),
        old.at("metadata.annotations").key(CLASS_ANNOTATION),
    );
    let class = claim.at("spec.storageClassName");
    let gains_class = class.is_present()
        && !old.get("spec").has("storageClassName")
        && (!before.is_present() || before.str() == class.str());
    let is_replaced = gains_class && !annotation.is_present();
    annotation.when(!is_replaced).immutable(before);
    gains_class
}

/// To recover from a failed expansion, a request may come down again, while it stays above what the volume has.
fn check_shrinking(size: Field<'_>, old: Field<'_>) {
    let requested = old.at("spec.resources.requests.storage").quantity();
    let (Some(amount), Some(requested)) = (size.quantity(), requested) else {
        return;
    };
    let size = size.when(amount < requested);
    let can_recover = size.is_on(Feature::RecoverVolumeExpansionFailure);
    let message = format_args!("cannot shrink from {requested} to {amount}");
    match old.at("status.capacity.storage").quantity() {
        Some(capacity) if can_recover => size.when(amount <= capacity).forbidden(format_args!(
            "cannot shrink to {amount}: the volume already has {capacity}"
        )),
        None if can_recover && old.has("status") => size,
        _ => size.forbidden(message),
    };
}
