//! A default must be a value that its schema would accept, as it stands.
//!
//! Matches `ValidateDefaults` in `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting`.

use kubemodel_document::{Map, Node};
use kubemodel_schema::{Additional, Schema, Type};

use super::{RESOURCE_FIELDS, properties, subschema};
use crate::field::{Field, PendingIssue};
use crate::{Path, Reason, Step, custom, decode, meta};

/// The steps from an embedded resource into its `apiVersion`, `kind` or `metadata`: keys, and
/// none for an item.
type Steps<'a> = Vec<Option<&'a str>>;

pub(super) fn check(root: Field<'_>, schema: &Schema) {
    walk(root, schema, &Steps::new());
}

/// The server does not look at the defaults inside the values of a map.
fn walk<'a>(field: Field<'a>, schema: &Schema, steps: &Steps<'a>) {
    if let Some(default) = field.get("default").present() {
        check_default(default, schema, steps);
    }
    let fields = properties(field)
        .filter_map(|(name, child)| Some((Some(name), child, schema.child(name)?)));
    let items = subschema(field, "items")
        .zip(schema.items.as_deref())
        .map(|(child, items)| (None, child, items));
    for (step, child, child_schema) in fields.chain(items) {
        let enters =
            schema.embedded_resource && step.is_some_and(|name| RESOURCE_FIELDS.contains(&name));
        let is_inside = enters || !steps.is_empty();
        walk(
            child,
            child_schema,
            &steps
                .iter()
                .copied()
                .chain(is_inside.then_some(step))
                .collect(),
        );
    }
}

fn check_default(default: Field<'_>, schema: &Schema, steps: &Steps<'_>) {
    let Some(value) = default.node() else { return };
    let start = default.issue_count();
    let is_valid = || !default.has_error_since(start);
    if steps.is_empty() {
        check_known(default, value, schema);
    } else {
        check_in_resource_field(default, value, steps);
    }
    // Transition rules are tried too, as if the default were left unchanged by an update.
    for old in [None, Some(default)] {
        if is_valid() {
            let found = errors(default, || custom::check(default, schema, old, false));
            // The server does not hold a default to its list types.
            default.report_all(found.filter(|issue| issue.reason != Reason::Duplicate));
        }
    }
}

fn errors(field: Field<'_>, checks: impl FnOnce()) -> impl Iterator<Item = PendingIssue> {
    field
        .collect_issues(checks)
        .into_iter()
        .filter(|issue| issue.is_error())
}

fn check_known(default: Field<'_>, value: &Node, schema: &Schema) {
    // Pruning keeps all that is under a schema without a type, which here is an int-or-string.
    let is_bare = schema.ty == Type::Any
        && schema.properties.is_empty()
        && matches!(schema.additional, Additional::Unstated);
    default
        .when(is_bare && !schema.preserve_unknown_fields)
        .ensure(value.entries().is_empty(), "must not have fields");
    let (path, has_resource) = (default.path(), has_resource(schema));
    for issue in errors(default, || {
        decode::prune(default, &mut value.clone(), schema, false)
    }) {
        let steps = &issue.path.0[path.0.len()..];
        // The server lets unknown keys through in the metadata of an embedded resource.
        let in_metadata = steps
            .iter()
            .rev()
            .skip(1)
            .any(|step| matches!(step, Step::Field(name) if name == "metadata"));
        if !(issue.reason == Reason::UnknownField && in_metadata && has_resource) {
            let message = format!("has `{}`, which {}", Path(steps.to_vec()), issue.message);
            default.report_all([issue.into_invalid(path.clone(), message)]);
        }
    }
}

fn has_resource(schema: &Schema) -> bool {
    let mut children = schema
        .properties
        .iter()
        .map(|property| &*property.schema)
        .chain(schema.items.as_deref());
    schema.embedded_resource
        || children.any(has_resource)
        || schema.values().is_some_and(has_resource)
}

fn check_in_resource_field(default: Field<'_>, value: &Node, steps: &Steps<'_>) {
    let wrap = |inner: Node, step: &Option<&str>| match step {
        Some(key) => {
            let mut map = Map::default();
            map.insert(key, inner);
            map.into()
        }
        None => vec![inner].into(),
    };
    let mut resource = steps.iter().rfold(value.clone(), wrap);
    if let Some(fields) = resource.as_map_mut() {
        fields.get_or_insert_with("apiVersion", || "v1".into());
        fields.get_or_insert_with("kind", || "Resource".into());
    }
    let mut found = errors(default, || {
        decode::prune(default, &mut resource, &Schema::default(), true);
        meta::check_embedded(default.with_value(&resource));
    });
    if let Some(issue) = found.find(|issue| issue.reason != Reason::UnknownField) {
        default.invalid(format_args!(
            "would make the embedded resource invalid: {}",
            issue.message
        ));
    }
}
