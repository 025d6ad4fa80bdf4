//! The schema of one version of a CRD. Its form is checked first, and then what it means.
//!
//! Matches `validateCustomResourceDefinitionValidation` in
//! `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`.

mod branches;
mod defaults;
mod keywords;
mod lists;
mod model;
mod rules;
mod satisfiable;
mod structural;

use kubemodel_document::Node;
use kubemodel_schema::Schema;

use crate::Reason;
use crate::field::Field;

const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
const RULES: &str = "x-kubernetes-validations";

/// The fields that every resource has.
const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// Checks `root`, and gives what it declares if it is well formed.
pub(super) fn check(root: Field<'_>, has_status: bool) -> Option<Schema> {
    let start = root.issue_count();
    let is_valid = || !root.has_error_since(start);
    structural::check_root(root, has_status);
    if !is_valid() {
        return None;
    }
    satisfiable::check(root);
    let schema = model::for_rules(root)?;
    rules::check(root, &schema);
    // Defaults are checked against the rules, which must compile first.
    if is_valid() {
        defaults::check(root, &model::for_defaults(root)?);
    }
    Some(schema)
}

/// The one schema under `keyword`, where a boolean or a list might stand instead.
fn subschema<'a>(schema: Field<'a>, keyword: &'a str) -> Option<Field<'a>> {
    schema
        .node()?
        .get(keyword)
        .and_then(Node::as_map)
        .map(|_| schema.get(keyword))
}

fn properties(schema: Field<'_>) -> impl Iterator<Item = (&str, Field<'_>)> {
    schema.get("properties").entries()
}

/// Whether a keyword's value differs from leaving the keyword out.
fn says_something(keyword: &str, value: Field<'_>) -> bool {
    let is_pointer = value.node().is_some_and(|node| node.as_number().is_some())
        || [
            "additionalItems",
            "additionalProperties",
            "default",
            "items",
            "not",
            LIST_TYPE,
            MAP_TYPE,
        ]
        .contains(&keyword);
    value.is_set() || (is_pointer && value.is_present())
}

/// The keywords that say something.
fn stated(schema: Field<'_>) -> impl Iterator<Item = (&str, Field<'_>)> {
    schema
        .fields()
        .filter(|(keyword, value)| says_something(keyword, *value))
}

/// The keywords that affect the structure, unlike those that are only for readers.
fn significant(schema: Field<'_>) -> impl Iterator<Item = (&str, Field<'_>)> {
    stated(schema).filter(|(keyword, _)| !["example", "externalDocs"].contains(keyword))
}

/// Reports a `type` that is absent, or is not `wanted`.
fn require_type(schema: Field<'_>, wanted: &str, why: &str) {
    require_value(schema.get("type"), wanted, why);
}

fn require_value(field: Field<'_>, wanted: &str, why: &str) {
    let message = format_args!("must be `{wanted}` {why}");
    field
        .unless(field.is_set(), Reason::Required, message)
        .ensure(field.str() == wanted, message);
}
