//! PersistentVolumeClaim, and the claim spec that pods and StatefulSets hold.

use kubemodel_document::Node;
use kubemodel_formats::names::{dns_label, dns_subdomain};

use super::{VOLUME_MODES, check_access_modes, drop_attributes_class};
use crate::builtin::Draft;
use crate::builtin::pod::round_resources;
use crate::field::Field;
use crate::meta::check_selector;

const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";

pub(crate) fn default_claim_spec(mut spec: Draft<'_>) {
    spec.default("volumeMode", "Filesystem");
    round_resources(spec.at("resources.requests"));
    round_resources(spec.at("resources.limits"));
}

pub(super) fn prepare(mut claim: Draft<'_>, old: Option<&Node>) {
    drop_attributes_class(claim.at("spec"), old);
    let had = |name| old.and_then(|old| old.at(&["spec", name])).is_some();
    let mut spec = claim.at("spec");
    // Sources in other namespaces are behind a feature gate that is off.
    if !spec.str("dataSourceRef.namespace").is_empty() && !had("dataSourceRef") {
        spec.remove("dataSourceRef");
    }
    let is_classic = matches!(
        (spec.str("dataSource.apiGroup"), spec.str("dataSource.kind")),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    if !is_classic && spec.get("dataSourceRef").is_none() && !had("dataSource") {
        spec.remove("dataSource");
    }
    mirror_data_source(spec);
}

/// Each of `dataSource` and `dataSourceRef` is filled from the other.
fn mirror_data_source(mut spec: Draft<'_>) {
    if let Some(source) = spec.get("dataSource").cloned() {
        spec.default("dataSourceRef", source);
    } else if let Some(source) = spec.get("dataSourceRef").cloned()
        && spec.str("dataSourceRef.namespace").is_empty()
    {
        spec.set("dataSource", source);
        spec.at("dataSource").remove("namespace");
    }
}

pub(super) fn check(claim: Field<'_>) {
    check_claim_spec(claim.get("spec"));
    let annotation = claim.at("metadata.annotations").key(CLASS_ANNOTATION);
    annotation
        .if_present()
        .warn("is deprecated: use `spec.storageClassName`");
}

pub(crate) fn check_claim_spec(spec: Field<'_>) {
    check_access_modes(spec.get("accessModes"));
    check_selector(spec.get("selector"));
    check_size(spec.get("resources"));
    spec.get("storageClassName").if_set().format(dns_subdomain);
    spec.get("volumeMode").if_present().one_of(VOLUME_MODES);
    let attributes = spec.get("volumeAttributesClassName").when(spec.since(34));
    attributes.if_set().format(dns_subdomain);
    check_data_sources(spec);
}

fn check_size(resources: Field<'_>) {
    let written = resources.at("requests.storage");
    let size = written.reported_as(resources.key("storage"));
    let Some(amount) = written.quantity() else {
        size.missing("is required: give the size as `resources.requests.storage`");
        return;
    };
    if size.positive_quantity().passed() && !amount.is_whole() {
        written.warn("is not a whole number of bytes (`m` means thousandths, `Mi` mebibytes)");
    }
}

fn check_data_sources(spec: Field<'_>) {
    let (source, reference) = (spec.get("dataSource"), spec.get("dataSourceRef"));
    check_data_source(source.if_present());
    // A mirrored copy has the same faults, on the same lines.
    let is_copy = source.node().map(|node| node.span) == reference.node().map(|node| node.span);
    check_data_source(
        reference
            .if_present()
            .when(!(is_copy && source.same_as(reference))),
    );
    let namespace = reference.get("namespace");
    namespace.if_set().format(dns_label);
    let both = source
        .reported_as(spec)
        .when(source.is_present() && reference.is_present());
    let agree = |name| source.get(name).node() == reference.get(name).node();
    let same_group = agree("apiGroup");
    let same = same_group
        && ["kind", "name"]
            .iter()
            .all(|name| source.get(name).same_as(reference.get(name)));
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
    let annotated = old.at("metadata.annotations").key(CLASS_ANNOTATION);
    let class = spec.get("storageClassName");
    let gains_class = class.is_present()
        && !before.has("storageClassName")
        && (!annotated.is_present() || annotated.str() == class.str());
    let annotation = claim.at("metadata.annotations").key(CLASS_ANNOTATION);
    let is_replaced = gains_class && !annotation.is_present();
    let reported = claim.at("metadata.annotations").get(CLASS_ANNOTATION);
    annotation
        .reported_as(reported)
        .when(!is_replaced)
        .immutable(annotated);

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
    check_shrinking(spec.at("resources.requests.storage").when(is_bound), old);
    let attributes = spec.get("volumeAttributesClassName");
    if old.get("status").has("currentVolumeAttributesClassName") && !attributes.is_set() {
        let attributes = attributes.when(!attributes.same_as(before.get(attributes.name())));
        attributes.forbidden("cannot be removed once it has been applied");
    }
}

/// Since 1.32 a request may come down again, while it stays above what the volume has.
fn check_shrinking(size: Field<'_>, old: Field<'_>) {
    let requested = old.at("spec.resources.requests.storage").quantity();
    let (Some(amount), Some(requested)) = (size.quantity(), requested) else {
        return;
    };
    let size = size.when(amount < requested);
    let message = format_args!("cannot shrink from {requested} to {amount}");
    match old.at("status.capacity.storage").quantity() {
        Some(capacity) if size.since(32) => size.when(amount <= capacity).forbidden(format_args!(
            "cannot shrink to {amount}: the volume already has {capacity}"
        )),
        None if size.since(32) && old.has("status") => size,
        _ => size.forbidden(message),
    };
}
