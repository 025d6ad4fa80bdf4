//! What a well-formed schema declares, read as leniently as the server reads it.
//!
//! Matches `NewStructural` in `k8s.io/apiextensions-apiserver/pkg/apiserver/schema`.

use crate::rules::Warning;
use kubemodel_document::Node;
use kubemodel_formats::openapi;
use kubemodel_schema::Schema;

use super::INT_OR_STRING;
use crate::field::Field;

const COUNTS: [&str; 6] = [
    "maxItems",
    "maxLength",
    "maxProperties",
    "minItems",
    "minLength",
    "minProperties",
];

pub(super) fn for_rules(root: Field<'_>) -> Option<Schema> {
    read(root, &[])
}

/// The server holds a default to `type` alone, and takes the root's for a whole resource.
pub(super) fn for_defaults(root: Field<'_>) -> Option<Schema> {
    Some(Schema {
        embedded_resource: true,
        ..read(root, &[INT_OR_STRING])?
    })
}

fn read(root: Field<'_>, ignored: &[&str]) -> Option<Schema> {
    let mut copy = root.node()?.clone();
    remove_unreadable(&mut copy, ignored);
    let unreadable = |fault| {
        root.warn(
            Warning::CRD_SCHEMA_UNCHECKED,
            format_args!("its rules and defaults are not checked: {fault}"),
        )
    };
    Schema::from_node(&copy).map_err(unreadable).ok()
}

fn is_unknown_format(format: &str) -> bool {
    !format.is_empty() && openapi::checker(format).is_none()
}

/// Removes the meaningless values that the server allows and our schema reader refuses.
fn remove_unreadable(schema: &mut Node, ignored: &[&str]) {
    let Some(keywords) = schema.as_map_mut() else {
        return;
    };
    let is_number = matches!(
        keywords.get("type").and_then(Node::as_str),
        Some("integer" | "number")
    );
    keywords.retain(|keyword, _, value| {
        match keyword {
            // Here an unknown format hides a wrong type as a known one does. This one takes any text.
            "format" if !is_number && value.as_str().is_some_and(is_unknown_format) => {
                *value = "password".into()
            }
            "items" if value.as_map().is_none() => return false,
            "additionalProperties" | "items" | "not" => remove_unreadable(value, ignored),
            "allOf" | "anyOf" | "oneOf" => value
                .items_mut()
                .iter_mut()
                .for_each(|branch| remove_unreadable(branch, ignored)),
            "properties" => {
                let properties = value
                    .as_map_mut()
                    .into_iter()
                    .flat_map(|map| map.iter_mut());
                properties.for_each(|(_, property)| remove_unreadable(property, ignored));
            }
            _ if COUNTS.contains(&keyword) && value.as_int().is_some_and(i64::is_negative) => {
                *value = 0.into()
            }
            _ => {}
        }
        !ignored.contains(&keyword)
    });
}
