//! A schema must be structural: it declares the type of each value, outside any branch.
//!
//! Matches `ValidateStructural` in `k8s.io/apiextensions-apiserver/pkg/apiserver/schema`, and
//! `validateCustomResourceDefinitionValidation` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`.

use super::{
    EMBEDDED, INT_OR_STRING, PRESERVE, RESOURCE_FIELDS, RULES, branches, keywords, lists,
    properties, require_type, significant, stated, subschema,
};
use crate::field::Field;

/// What the root may say when `status` is judged apart from the rest of the object.
const SEPARABLE: &[&str] = &[
    "description",
    "example",
    "exclusiveMaximum",
    "exclusiveMinimum",
    "externalDocs",
    "format",
    "items",
    "maxItems",
    "maxLength",
    "maximum",
    "minItems",
    "minLength",
    "minimum",
    "multipleOf",
    "pattern",
    "properties",
    "required",
    "title",
    "type",
    "uniqueItems",
    PRESERVE,
    RULES,
];

/// Where a schema is in the tree.
#[derive(Clone, Copy, Default)]
struct Position {
    is_root: bool,
    /// Inside the `apiVersion`, `kind` or `metadata` of a resource.
    in_resource_field: bool,
    /// Why no default is allowed here.
    no_defaults: Option<&'static str>,
}

pub(super) fn check_root(root: Field<'_>, has_status: bool) {
    for (keyword, _) in stated(root).filter(|(keyword, _)| !SEPARABLE.contains(keyword)) {
        let message =
            format_args!("cannot have `{keyword}` at the root, since `status` is a subresource");
        root.when(has_status).invalid(message);
    }
    root.get("nullable")
        .if_set()
        .forbidden("must not be true at the root");
    root.get("additionalProperties")
        .if_present()
        .forbidden("is not allowed at the root");
    if root.get("type").is_set() {
        require_type(root, "object", "at the root");
    }
    check_root_metadata(root.get("properties").key("metadata"));
    branches::check_declared(root, root);
    check(
        root,
        Position {
            is_root: true,
            ..Position::default()
        },
    );
}

fn check_root_metadata(metadata: Field<'_>) {
    let keywords = significant(metadata)
        .filter(|(keyword, _)| !["default", "properties", "type"].contains(keyword));
    let fields = properties(metadata).filter(|(name, _)| !["generateName", "name"].contains(name));
    for (name, _) in keywords.chain(fields) {
        let message =
            format_args!("cannot have `{name}`: only `name` and `generateName` may be described");
        metadata.forbidden(message);
    }
}

fn check(schema: Field<'_>, position: Position) {
    keywords::check(schema);
    check_type(schema);
    lists::check(schema);
    branches::check(schema);
    if let Some(why) = position.no_defaults {
        schema
            .get("default")
            .if_present()
            .forbidden(format_args!("is not allowed {why}"));
    }
    let is_embedded = schema.has(EMBEDDED) && schema.get(EMBEDDED).is_true();
    if is_embedded {
        check_embedded(schema, position);
    }
    let inner = Position {
        is_root: false,
        ..position
    };
    for (name, property) in properties(schema) {
        if (position.is_root || is_embedded) && RESOURCE_FIELDS.contains(&name) {
            check_resource_field(name, property, position);
        } else {
            check(property, inner);
        }
    }
    if let Some(items) = subschema(schema, "items") {
        check(items, inner);
    }
    if let Some(values) = subschema(schema, "additionalProperties") {
        let in_metadata = position
            .in_resource_field
            .then_some("in the values of a map in `metadata`");
        check(
            values,
            Position {
                no_defaults: position.no_defaults.or(in_metadata),
                ..inner
            },
        );
    }
}

fn check_type(schema: Field<'_>) {
    let ty = schema.get("type");
    let is = |keyword| schema.has(keyword) && schema.get(keyword).is_true();
    if !(ty.is_set() || is(INT_OR_STRING) || is(PRESERVE) || is(EMBEDDED)) {
        ty.missing(format_args!(
            "is required, unless `{INT_OR_STRING}` or `{PRESERVE}` is true"
        ));
    }
    if ty.str() == "array"
        && subschema(schema, "items").is_none()
        && schema.items("items").next().is_none()
    {
        schema
            .get("items")
            .missing("an array needs a schema for its items");
    }
    if is(INT_OR_STRING) {
        for keyword in [PRESERVE, EMBEDDED] {
            schema
                .get(keyword)
                .if_set()
                .invalid(format_args!("cannot be used with `{INT_OR_STRING}`"));
        }
    }
}

fn check_embedded(schema: Field<'_>, position: Position) {
    require_type(schema, "object", "for an embedded resource");
    schema
        .get(EMBEDDED)
        .when(position.in_resource_field)
        .forbidden("is not allowed inside `metadata`");
    schema
        .get("additionalProperties")
        .if_present()
        .forbidden("is not allowed in an embedded resource");
    let declared = schema.get("properties");
    let is_empty = !declared.is_set() && !schema.get(PRESERVE).is_true();
    declared.when(is_empty).missing(format_args!(
        "an embedded resource needs properties, or `{PRESERVE}`"
    ));
}

fn check_resource_field(name: &str, property: Field<'_>, resource: Position) {
    let (ty, wanted) = (
        property.get("type"),
        if name == "metadata" {
            "object"
        } else {
            "string"
        },
    );
    ty.ensure(
        ty.str() == wanted,
        format_args!("must be `{wanted}` for a resource's `{name}`"),
    );
    let at_root = resource
        .is_root
        .then_some("in the `apiVersion`, `kind` or `metadata` of the root");
    check(
        property,
        Position {
            is_root: false,
            in_resource_field: true,
            no_defaults: resource.no_defaults.or(at_root),
        },
    );
}
