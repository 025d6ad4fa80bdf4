//! List types and map types.
//!
//! Matches `ValidateCustomResourceDefinitionOpenAPISchema` and `validateMapListKeysMapSet` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`.

use super::{LIST_KEYS, LIST_TYPE, MAP_TYPE, require_type, require_value, subschema};
use crate::Reason;
use crate::field::{Field, Names, Seen};
use crate::messages::Quoted;

pub(super) fn check(schema: Field<'_>) {
    if schema.has(MAP_TYPE) {
        require_type(schema, "object", "where there is a map type");
        schema.get(MAP_TYPE).one_of(&["atomic", "granular"]);
    }
    if schema.has(LIST_KEYS) {
        require_value(
            schema.get(LIST_TYPE).when(schema.get(LIST_KEYS).is_set()),
            "map",
            "where there are keys",
        );
    }
    if !schema.has(LIST_TYPE) {
        return;
    }
    require_type(schema, "array", "where there is a list type");
    let list_type = schema.get(LIST_TYPE).one_of(&["atomic", "map", "set"]);
    let Some(items) = subschema(schema, "items") else {
        return;
    };
    match list_type.str() {
        "set" => check_set(items),
        "map" => check_map(schema.get(LIST_KEYS), items),
        _ => return,
    }
    items
        .get("nullable")
        .if_set()
        .forbidden("the items of a set or a map list cannot be null");
}

fn check_set(items: Field<'_>) {
    let marker = match items.get("type").str() {
        "array" => items.get(LIST_TYPE).if_present(),
        "object" => items.get(MAP_TYPE),
        _ => return,
    };
    marker.ensure(
        marker.str() == "atomic",
        "must be `atomic` in the items of a set",
    );
}

fn check_map(keys: Field<'_>, items: Field<'_>) {
    keys.when(!keys.is_set())
        .missing("a map list needs at least one key");
    let ty = items.get("type");
    if !ty
        .ensure(ty.str() == "object", "must be `object` in a map list")
        .passed()
    {
        return;
    }
    let mut seen = Seen::new();
    let properties = items.get("properties").by_key();
    let required: Names<'_> = items.items("required").map(Field::str).collect();
    for key in keys.each() {
        let (name, field) = (Quoted(key.str()), properties.key(key.str()));
        let key = key
            .reported_as(keys)
            .ensure(
                field.is_present(),
                format_args!("names {name}, which is not a property of the items"),
            )
            .unique_by(
                key.str(),
                &mut seen,
                Reason::Invalid,
                format_args!("names {name} twice"),
            );
        check_key(field.when(key.passed()), required.contains(key.str()));
    }
}

fn check_key(key: Field<'_>, is_required: bool) {
    let ty = key.get("type");
    ty.ensure(
        !["array", "object"].contains(&ty.str()),
        "must be a scalar type for the key of a map list",
    );
    key.get("nullable")
        .if_set()
        .forbidden("the key of a map list cannot be null");
    let may_be_absent = !is_required && !key.has("default");
    key.get("default")
        .when(may_be_absent)
        .missing("the key of a map list must be required, or have a default");
}
