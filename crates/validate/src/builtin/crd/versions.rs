//! The versions of a CRD, with their subresources, columns and selectable fields.
//!
//! Matches `validateCustomResourceDefinitionVersion`,
//! `ValidateCustomResourceDefinitionStoredVersions` and `ValidateCustomResourceSelectableFields` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`.

use kubemodel_document::Node;
use kubemodel_formats::names::dns1035_label;
use kubemodel_schema::{Schema, Type};

use super::schema;
use crate::Reason;
use crate::custom::field_path;
use crate::field::{Field, FieldMut, Names, Seen};
use crate::messages::{Choices, Quoted};

const COLUMN_TYPES: &[&str] = &["boolean", "date", "integer", "number", "string"];
const COLUMN_FORMATS: &[&str] = &[
    "byte",
    "date",
    "date-time",
    "double",
    "float",
    "int32",
    "int64",
    "password",
];
const MOST_SELECTABLE_FIELDS: usize = 8;

pub(super) fn check(versions: Field<'_>) {
    let stored = versions
        .each()
        .filter(|version| version.get("storage").is_true())
        .count();
    versions.ensure(
        stored == 1,
        format_args!("must have exactly one version with `storage: true`, not {stored}"),
    );
    let mut names = Seen::new();
    for version in versions.each() {
        let name = version.get("name").format(dns1035_label);
        let message = format_args!("has the version {} twice", Quoted(name.str()));
        name.reported_as(versions)
            .unique_by(name.str(), &mut names, Reason::Invalid, message);
        check_version(version);
    }
}

fn check_version(version: Field<'_>) {
    check_deprecation(version);
    if let Some(scale) = version.at("subresources.scale").present() {
        check_scale(scale);
    }
    version
        .items("additionalPrinterColumns")
        .for_each(check_column);
    let root = version.at("schema.openAPIV3Schema").required_present();
    let has_status = version.at("subresources.status").is_present();
    if let Some(schema) = root
        .present()
        .and_then(|root| schema::check(root, has_status))
    {
        check_selectable(version.get("selectableFields"), &schema);
    }
}

fn check_deprecation(version: Field<'_>) {
    let warning = version.get("deprecationWarning").if_present();
    let is_hidden = |c: char| c.is_control() || (c.is_whitespace() && c != ' ');
    warning
        .ensure(
            version.get("deprecated").is_true(),
            "is only for a version with `deprecated: true`",
        )
        .ensure(warning.is_set(), "must not be empty")
        .no_longer_than(256)
        .ensure(
            !warning.str().contains(is_hidden),
            "must be one line of printable characters",
        );
}

fn check_scale(scale: Field<'_>) {
    starts_with(scale.get("specReplicasPath").required(), &[".spec."]);
    starts_with(scale.get("statusReplicasPath").required(), &[".status."]);
    starts_with(
        scale.get("labelSelectorPath").if_set(),
        &[".spec.", ".status."],
    );
}

fn starts_with(path: Field<'_>, starts: &[&str]) {
    let does = starts.iter().any(|start| path.str().starts_with(start));
    path.ensure(does, format_args!("must start with {}", Choices(starts)));
}

fn check_column(column: Field<'_>) {
    column.get("name").required();
    column
        .get("type")
        .required()
        .one_of_else(Reason::Invalid, COLUMN_TYPES);
    column
        .get("format")
        .if_set()
        .one_of_else(Reason::Invalid, COLUMN_FORMATS);
    starts_with(column.get("jsonPath").required(), &["."]);
}

fn check_selectable(fields: Field<'_>, schema: &Schema) {
    let mut paths = Seen::new();
    for field in fields.each() {
        let path = field.get("jsonPath").required();
        let fault = check_selectable_path(path.str(), schema).err();
        path.ensure(fault.is_none(), fault.unwrap_or_default())
            .unique_in(&mut paths);
    }
    fields.max_items(MOST_SELECTABLE_FIELDS);
}

fn check_selectable_path(path: &str, schema: &Schema) -> Result<(), String> {
    if path.contains('[') {
        return Err("must name fields with dots only".into());
    }
    let keys =
        field_path(path, schema).map_err(|why| format!("is not the path of a field: {why}"))?;
    match keys
        .iter()
        .try_fold(schema, |schema, key| schema.child(key))
        .map(|field| field.ty)
    {
        _ if keys.first().is_some_and(|key| key == "metadata") => {
            Err("must not be under `.metadata`".into())
        }
        Some(Type::String | Type::Boolean | Type::Integer) => Ok(()),
        _ => Err("must lead to a string, a boolean or an integer".into()),
    }
}

/// Keeps the list of the versions in which objects may have been stored.
pub(super) fn record_stored(mut crd: FieldMut<'_>, old: Option<&Node>) {
    let mut stored = crd
        .get("status.storedVersions")
        .map_or(&[][..], Node::items)
        .to_vec();
    let lists = [
        old.and_then(|old| old.at(&["spec", "versions"])),
        crd.get("spec.versions"),
    ];
    for name in lists.into_iter().flatten().filter_map(storage_version) {
        if !stored.contains(name) {
            stored.push(name.detached());
        }
    }
    crd.make("status").set("storedVersions", stored);
}

fn storage_version(versions: &Node) -> Option<&Node> {
    let is_storage = |version: &&Node| version.get("storage").and_then(Node::as_bool) == Some(true);
    versions.items().iter().find(is_storage)?.get("name")
}

pub(super) fn check_stored(crd: Field<'_>) {
    let versions = crd.at("spec.versions");
    let names: Names<'_> = versions
        .each()
        .map(|version| version.get("name").str())
        .collect();
    for stored in crd.at("status.storedVersions").each() {
        let is_kept = names.contains(stored.str());
        let name = Quoted(stored.str());
        let message = format_args!(
            "objects may be stored as {name}, so it must stay in `spec.versions` until they are migrated"
        );
        versions.reported_as(stored).ensure(is_kept, message);
    }
}
