//! `allOf`, `anyOf`, `oneOf` and `not` may narrow a value, but declare nothing.
//!
//! Matches `validateNestedValueValidation` and `validateStructuralCompleteness` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/schema`.

use super::{
    EMBEDDED, INT_OR_STRING, LIST_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, RULES, keywords, properties,
    significant, stated, subschema,
};
use crate::field::Field;

const DECLARATIONS: &[&str] = &[
    "default",
    "description",
    "nullable",
    "title",
    "type",
    EMBEDDED,
    INT_OR_STRING,
    LIST_KEYS,
    LIST_TYPE,
    MAP_TYPE,
    PRESERVE,
    RULES,
];

/// The branches under `keyword`, if it is one that has any.
fn under<'a>(keyword: &str, value: Field<'a>) -> impl Iterator<Item = Field<'a>> + use<'a> {
    let many = ["allOf", "anyOf", "oneOf"]
        .contains(&keyword)
        .then(|| value.each());
    many.into_iter()
        .flatten()
        .chain((keyword == "not").then_some(value))
}

/// Checks the branches of a structural schema.
pub(super) fn check(schema: Field<'_>) {
    for (keyword, value) in schema
        .fields()
        .filter(|(keyword, value)| !is_int_or_string(keyword, *value))
    {
        for (index, branch) in under(keyword, value).enumerate() {
            check_branch(branch, keyword == "allOf" && index == 0);
        }
    }
}

/// The one way in which branches may have types: `anyOf: [{type: integer}, {type: string}]`.
fn is_int_or_string(keyword: &str, branches: Field<'_>) -> bool {
    let is_only = |index, ty| {
        significant(branches.index(index))
            .map(|(key, value)| (key, value.str()))
            .eq([("type", ty)])
    };
    keyword == "anyOf" && branches.len() == 2 && is_only(0, "integer") && is_only(1, "string")
}

fn check_branch(branch: Field<'_>, may_be_int_or_string: bool) {
    keywords::check(branch);
    for (keyword, value) in stated(branch) {
        let allows_more = keyword == "additionalProperties"
            && (value.is_true() || subschema(branch, keyword).is_some());
        let declaration = value
            .as_key()
            .when(allows_more || DECLARATIONS.contains(&keyword));
        declaration
            .forbidden("is not allowed inside `allOf`, `anyOf`, `oneOf` or `not`: move it outside");
        if !(may_be_int_or_string && is_int_or_string(keyword, value)) {
            under(keyword, value).for_each(|inner| check_branch(inner, false));
        }
    }
    for (name, property) in properties(branch) {
        property
            .when(name == "metadata")
            .forbidden("cannot be narrowed inside a branch");
        check_branch(property, false);
    }
    if let Some(items) = subschema(branch, "items") {
        check_branch(items, false);
    }
}

/// What the branches of `narrowing` mention must be declared. The server asks this only of the root.
pub(super) fn check_declared(narrowing: Field<'_>, declared: Field<'_>) {
    for branch in narrowing
        .fields()
        .flat_map(|(keyword, value)| under(keyword, value))
    {
        check_mentions(branch, declared);
    }
}

fn check_mentions(branch: Field<'_>, declared: Field<'_>) {
    if !declared.is_present() {
        branch.reported_as(declared).missing(format_args!(
            "must be declared, since {} mentions it",
            branch.path()
        ));
        return;
    }
    check_declared(branch, declared);
    let declared_properties = declared.get("properties").by_key();
    for (name, property) in properties(branch) {
        check_mentions(property, declared_properties.key(name));
    }
    if let Some(items) = subschema(branch, "items") {
        check_mentions(items, declared.get("items"));
    }
}
