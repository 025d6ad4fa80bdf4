//! The group and names of a CRD.
//!
//! Matches `ValidateCustomResourceDefinitionNames` and `validateAPIApproval` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`.

use std::mem::discriminant;

use kubemodel_formats::names::{dns_subdomain, dns1035_label};
use kubemodel_formats::url;

use crate::field::{Field, FieldMut};

const APPROVAL: &str = "api-approved.kubernetes.io";

enum Approval {
    Missing,
    Waived,
    Given,
    Malformed,
}

pub(super) fn defaults(mut names: FieldMut<'_>) {
    let kind = names.str("kind").to_owned();
    if !kind.is_empty() {
        names.default_if_empty("singular", kind.to_lowercase());
        names.default_if_empty("listKind", kind + "List");
    }
}

pub(super) fn check(spec: Field<'_>) {
    let group = spec.get("group").required().format(dns_subdomain);
    group.ensure(
        group.str().contains('.'),
        "must be a domain with a dot, such as example.com",
    );

    let names = spec.get("names");
    let in_any_case = |kind: &str| dns1035_label(&kind.to_lowercase());
    let kind = names.get("kind").required().format(in_any_case);
    names.get("plural").required().format(dns1035_label);
    // These two are made from the kind, and would only repeat its error.
    names
        .get("singular")
        .when(kind.passed())
        .format(dns1035_label);
    let list_kind = names
        .get("listKind")
        .when(kind.passed())
        .format(in_any_case);
    list_kind.ensure(list_kind.str() != kind.str(), "must differ from `kind`");
    for name in names.items("shortNames").chain(names.items("categories")) {
        name.format(dns1035_label);
    }
}

pub(super) fn check_object_name(crd: Field<'_>) {
    let (plural, group) = (crd.at("spec.names.plural"), crd.at("spec.group"));
    let wanted = format!("{}.{}", plural.str(), group.str());
    for path in ["metadata.name", "metadata.generateName"] {
        let name = crd
            .at(path)
            .if_set()
            .when(plural.is_set() && group.is_set());
        name.ensure(
            name.str() == wanted,
            format_args!("must be the plural and the group: {wanted:?}"),
        );
    }
}

/// The groups of the Kubernetes project need an annotation that shows its approval.
pub(super) fn check_approval(crd: Field<'_>, old: Option<Field<'_>>) {
    let group = format!(".{}", crd.at("spec.group").str());
    let is_protected = group.ends_with(".k8s.io") || group.ends_with(".kubernetes.io");
    let state = approval(crd);
    let is_as_before = old.is_some_and(|old| discriminant(&approval(old)) == discriminant(&state));
    let note = annotation(crd).when(is_protected && !is_as_before);
    let form = "the URL of the API's approval, or text that starts with `unapproved`";
    match state {
        Approval::Missing => note.missing(format_args!(
            "is required in a group of Kubernetes' own: {form}"
        )),
        Approval::Malformed => note.invalid(format_args!("must be {form}")),
        Approval::Waived | Approval::Given => note,
    };
}

fn annotation(crd: Field<'_>) -> Field<'_> {
    crd.at("metadata.annotations").key(APPROVAL)
}

fn approval(crd: Field<'_>) -> Approval {
    match annotation(crd).str() {
        "" => Approval::Missing,
        note if note.starts_with("unapproved") => Approval::Waived,
        note if url::parse_request_uri(note).is_ok_and(|url| !url.host.is_empty()) => {
            Approval::Given
        }
        _ => Approval::Malformed,
    }
}
