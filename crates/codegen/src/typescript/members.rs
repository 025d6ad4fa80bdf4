//! The members of an interface: which it has, which are optional, and their types.

use kubemodel_document::Text;
use kubemodel_schema::{Additional, Schema};

use super::built_ins;
use super::modules::TypeMeta;
use super::text::{key, string};
use super::types::{ANY, References};
use crate::plan::{Field, OBJECT_META, Place, Ty};

/// One member of an interface or a class.
pub(super) struct Member<'p> {
    /// Its key; empty for an index signature.
    pub name: &'p str,
    /// Its key and its type, as in `replicas?: number`.
    pub signature: String,
    /// The field that it declares, if the schema has one.
    pub field: Option<&'p Field>,
}

impl<'p> Member<'p> {
    pub fn new(name: &'p str, is_required: bool, ty: &str) -> Self {
        let mark = if is_required { "" } else { "?" };
        Self {
            name,
            signature: [&key(name), mark, ": ", ty].concat(),
            field: None,
        }
    }

    /// Allows every key.
    pub fn index_signature() -> Self {
        Self {
            name: "",
            signature: format!("[key: string]: {ANY}"),
            field: None,
        }
    }
}

/// `apiVersion` and `kind`, with their one value each.
pub(super) fn of_type_meta<'p>(meta: &TypeMeta, is_required: bool) -> Vec<Member<'p>> {
    vec![
        Member::new("apiVersion", is_required, &string(&meta.api_version)),
        Member::new("kind", is_required, &string(&meta.kind)),
    ]
}

/// The members of the struct `place`, which is a kind or a list if it has a `meta`.
pub(super) fn of_struct<'p>(
    place: &Place,
    fields: &'p [Field],
    meta: Option<&TypeMeta>,
    types: &mut impl References,
) -> Vec<Member<'p>> {
    let mut members = meta.map_or_else(Vec::new, |meta| of_type_meta(meta, true));
    for field in fields {
        match (meta, field.property.name.as_str()) {
            (Some(_), "apiVersion" | "kind") => {}
            (Some(_), "metadata") => members.push(of_field(field, false, types)),
            _ => members.push(of_field(field, is_required(place, field), types)),
        }
    }
    if is_open(&place.schema) {
        members.push(Member::index_signature());
    } else if place.schema.embedded_resource && meta.is_none() {
        members.extend(implied_by_embedded_resource(&place.schema, types));
    }
    members
}

/// The members of a struct that Go embeds in `place`, and that has only the fields `keys`.
pub(super) fn of_inline_struct<'p>(
    place: &Place,
    fields: &'p [Field],
    keys: &[Text],
    types: &mut impl References,
) -> Vec<Member<'p>> {
    (fields.iter())
        .filter(|field| keys.contains(&field.property.name))
        .map(|field| of_field(field, is_required(place, field), types))
        .collect()
}

fn is_required(place: &Place, field: &Field) -> bool {
    let key = field.property.name.as_str();
    let is_kinds_metadata = place.kind.is_some() && key == "metadata";
    field.required && !is_kinds_metadata && !built_ins::is_defaulted(place, key)
}

fn of_field<'p>(field: &'p Field, is_required: bool, types: &mut impl References) -> Member<'p> {
    let (name, schema) = (field.property.name.as_str(), &*field.property.schema);
    let mut ty = types.spell(&field.ty, Some(schema));
    // Go writes an unset `creationTimestamp` as null, so kubectl puts that into manifests.
    let is_creation_time = name == "creationTimestamp" && field.ty == Ty::DateTime;
    if (schema.nullable || is_creation_time && !is_required) && ty != ANY {
        ty += " | null";
    }
    Member {
        field: Some(field),
        ..Member::new(name, is_required, &ty)
    }
}

/// An `x-kubernetes-embedded-resource` has these three, whether or not it declares them.
fn implied_by_embedded_resource<'p>(
    schema: &Schema,
    types: &mut impl References,
) -> Vec<Member<'p>> {
    let member = |name| match name {
        "metadata" => Member::new(name, false, &types.built_in(OBJECT_META)),
        _ => Member::new(name, false, "string"),
    };
    ["apiVersion", "kind", "metadata"]
        .into_iter()
        .filter(|name| schema.property(name).is_none())
        .map(member)
        .collect()
}

/// Whether an object may have more keys than it declares.
fn is_open(schema: &Schema) -> bool {
    schema.preserve_unknown_fields
        || matches!(
            schema.additional,
            Additional::Allowed | Additional::Values(_)
        )
}
