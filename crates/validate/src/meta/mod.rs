//! The rules for `metadata`, which every kind shares.
//!
//! Matches `ValidateObjectMetaAccessor` and `ValidateFinalizers` in
//! `k8s.io/apimachinery/pkg/api/validation`, and `validateEmbeddedResource` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta`.

mod labels;
mod name;
mod owners;

use crate::rules::Warning;
use kubemodel_formats::names::{self, Fault};

pub(crate) use self::labels::{
    ANNOTATION_BYTES, check_annotations, check_labels, check_operands, check_selector,
    selector_is_empty, selector_matches,
};
pub(crate) use self::name::{RANDOM_SUFFIX, is_generated, with_generated_name};
use self::owners::check_owners;
pub(crate) use self::owners::{drop_repeated_owners, warn_of_repeated_owners};
use crate::field::Field;
use crate::messages::Quoted;
use crate::{Fix, Reason};

/// What a kind's names must look like.
pub(crate) type NameRule = fn(&str) -> Result<(), Fault>;

/// What the server makes of a finalizer that has no domain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BareFinalizers {
    Refused,
    Discouraged,
}

/// Call this after [`with_generated_name`].
pub(crate) fn require_name(metadata: Field<'_>) {
    let name = metadata.get("name");
    name.unless(
        name.is_set(),
        Reason::Required,
        "is required, unless generateName is given",
    );
}

/// The metadata of an object to store. Without a `rule`, a name need only fit in a URL.
pub(crate) fn check_metadata(
    metadata: Field<'_>,
    rule: Option<NameRule>,
    finalizers: BareFinalizers,
) {
    check_optional_metadata(metadata, rule);
    for finalizer in metadata.items("finalizers") {
        let text = finalizer.str();
        if is_bare_finalizer(text) {
            let refused = finalizers == BareFinalizers::Refused;
            let finalizer = finalizer.warning_unless(refused, Warning::FINALIZER_WITHOUT_DOMAIN);
            let hint = Fix::Advice("name it like `example.com/cleanup`".to_owned());
            let message = format_args!("{} has no domain", Quoted(text));
            finalizer.report_with_fix(Reason::Invalid, message, Some(hint));
        }
    }
}

/// Whether a finalizer has no domain, and is none of Kubernetes' own.
pub(crate) fn is_bare_finalizer(name: &str) -> bool {
    !name.contains('/') && !["kubernetes", "orphan", "foregroundDeletion"].contains(&name)
}

/// The `apiVersion`, `kind` and `metadata` of an object inside a custom resource.
pub(crate) fn check_embedded(object: Field<'_>) {
    let [api_version, kind] = ["apiVersion", "kind"].map(|name| {
        let field = object.get(name);
        let present = field.node().is_some();
        let field = field.unless(present, Reason::Required, "is required");
        field.ensure(
            !field.str().is_empty(),
            "must be a string that is not empty",
        )
    });
    let slashes = api_version.str().matches('/').count();
    api_version.ensure(slashes <= 1, "must be `VERSION` or `GROUP/VERSION`");
    kind.format(|kind| names::dns1035_label(&kind.to_lowercase()));
    let metadata = object.get("metadata");
    metadata.get("generation").non_negative();
    check_optional_metadata(metadata, None);
}

fn check_optional_metadata(metadata: Field<'_>, rule: Option<NameRule>) {
    name::check_names(metadata, rule);
    metadata.get("namespace").if_set().format(names::dns_label);
    check_labels(metadata.get("labels"));
    check_annotations(metadata.get("annotations"));
    check_owners(metadata.get("ownerReferences"));
    let finalizers = metadata.get("finalizers");
    for finalizer in finalizers.each() {
        finalizer
            .reported_as(finalizers)
            .format(names::qualified_name);
    }
    let has = |name| finalizers.each().any(|finalizer| finalizer.str() == name);
    let contradictory = has("orphan") && has("foregroundDeletion");
    finalizers.ensure(
        !contradictory,
        "cannot have both `orphan` and `foregroundDeletion`",
    );
}
