//! CustomResourceDefinitions, as objects to be stored.
//!
//! Issues have the paths of the manifest. The server's are those of an older form of the type,
//! such as `spec.validation`, which no manifest has.
//!
//! Matches `ValidateCustomResourceDefinition` and `ValidateCustomResourceDefinitionUpdate` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`, and
//! `SetDefaults_CustomResourceDefinitionSpec` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1`.

mod conversion;
mod names;
mod schema;
mod versions;

use kubemodel_document::{Map, Node};

use super::KindRules;
use crate::field::{Field, FieldMut};

pub(super) const KINDS: &[KindRules] =
    &[
        KindRules::new("apiextensions.k8s.io/v1", "CustomResourceDefinition")
            .bare_finalizers()
            .defaults(defaults)
            .prepare(versions::record_stored)
            .check(check)
            .on_create(on_create)
            .on_update(on_update),
    ];

fn defaults(mut crd: FieldMut<'_>) {
    let mut spec = crd.make("spec");
    names::defaults(spec.at("names"));
    let mut none = Map::default();
    none.insert("strategy", "None");
    spec.default("conversion", none);
    spec.at("conversion.webhook.clientConfig.service")
        .default("port", 443);
}

fn check(crd: Field<'_>) {
    let spec = crd.get("spec");
    names::check(spec);
    spec.get("scope")
        .required()
        .one_of(&["Cluster", "Namespaced"]);
    versions::check(spec.get("versions"));
    conversion::check(spec.get("conversion"));
}

fn on_create(crd: Field<'_>) {
    names::check_object_name(crd);
    names::check_approval(crd, None);
    check_pruning(crd);
}

fn on_update(crd: Field<'_>, old: Field<'_>) {
    let keep = |path| crd.at(path).immutable(old.at(path));
    keep("spec.group");
    keep("spec.names.plural");
    if is_established(old) {
        keep("spec.scope");
        keep("spec.names.kind");
        conversion::check_new_bundle(crd, old);
    }
    names::check_approval(crd, Some(old));
    check_pruning(crd.when(!old.at("spec.preserveUnknownFields").is_true()));
    versions::check_stored(crd);
}

fn check_pruning(crd: Field<'_>) {
    let preserve = crd.at("spec.preserveUnknownFields");
    let advice = "must be false: set `x-kubernetes-preserve-unknown-fields` in the schema instead";
    preserve.ensure(!preserve.is_true(), advice);
}

/// A CRD is established moments after it is made, so one from a file is taken to be.
fn is_established(crd: Field<'_>) -> bool {
    let is_pending = |condition: &Node| {
        condition.str_at(&["type"]) == Some("Established")
            && condition.str_at(&["status"]) != Some("True")
    };
    !crd.at("status.conditions")
        .node()
        .is_some_and(|conditions| conditions.items().iter().any(is_pending))
}
