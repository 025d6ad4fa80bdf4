//! A default must be a value that its schema would accept, as it stands.

use kubemodel_document::{Map, Node};
use kubemodel_schema::{Additional, Schema, Type};

use super::{ENVELOPE, properties, subschema};
use crate::field::Field;
use crate::{Issue, Reason, Severity, custom, decode, meta};

/// The way down from an embedded resource into its envelope: keys, and none for an item.
type Route<'a> = Vec<Option<&'a str>>;

pub(super) fn check(root: Field<'_>, schema: &Schema) {
    walk(root, schema, &Route::new());
}

/// The server does not look at the defaults inside the values of a map.
fn walk<'a>(field: Field<'a>, schema: &Schema, route: &Route<'a>) {
    if let Some(default) = field.get("default").present() {
        check_default(default, schema, route);
    }
    let fields = properties(field)
        .filter_map(|(name, child)| Some((Some(name), child, schema.child(name)?)));
    let items = subschema(field, "items")
        .zip(schema.items.as_deref())
        .map(|(child, items)| (None, child, items));
    for (step, child, child_schema) in fields.chain(items) {
        let enters = schema.embedded_resource && step.is_some_and(|name| ENVELOPE.contains(&name));
        let is_inside = enters || !route.is_empty();
        walk(
            child,
            child_schema,
            &route
                .iter()
                .copied()
                .chain(is_inside.then_some(step))
                .collect(),
        );
    }
}

fn check_default(default: Field<'_>, schema: &Schema, route: &Route<'_>) {
    let Some(value) = default.node() else { return };
    let start = default.mark();
    let is_sound = || !default.found_since(start, |_| true);
    if route.is_empty() {
        check_known(default, value, schema);
    } else {
        check_in_envelope(default, value, route);
    }
    // Transition rules are tried too, as if the default were left unchanged by an update.
    for old in [None, Some(default)] {
        if is_sound() {
            let found = errors(default, || custom::check(default, schema, old, false));
            // The server does not hold a default to its list types.
            default.adopt(found.filter(|issue| issue.reason != Reason::Duplicate));
        }
    }
}

fn errors(field: Field<'_>, checks: impl FnOnce()) -> impl Iterator<Item = Issue> {
    field
        .trial(checks)
        .into_iter()
        .filter(|issue| issue.severity == Severity::Error)
}

fn check_known(default: Field<'_>, value: &Node, schema: &Schema) {
    // Pruning keeps all that is under a schema without a type, which here is an int-or-string.
    let is_bare = schema.ty == Type::Any
        && schema.properties.is_empty()
        && matches!(schema.additional, Additional::Unstated);
    default
        .when(is_bare && !schema.preserve_unknown_fields)
        .ensure(value.entries().is_empty(), "must not have fields");
    let path = default.path();
    for issue in errors(default, || {
        decode::prune(default, &mut value.clone(), schema, false)
    }) {
        let inside = issue.path.to_string().split_off(path.to_string().len());
        // The server lets unknown keys through in the metadata of an embedded resource.
        if issue.reason != Reason::UnknownField
            || !inside.contains(".metadata.")
            || !has_resource(schema)
        {
            let message = format!("has `{inside}`, which {}", issue.message);
            default.adopt([Issue {
                path: path.clone(),
                reason: Reason::Invalid,
                message,
                ..issue
            }]);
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

fn check_in_envelope(default: Field<'_>, value: &Node, route: &Route<'_>) {
    let wrap = |inner: Node, step: &Option<&str>| match step {
        Some(key) => {
            let mut map = Map::default();
            map.insert(key, inner);
            map.into()
        }
        None => vec![inner].into(),
    };
    let mut resource = route.iter().rfold(value.clone(), wrap);
    if let Some(fields) = resource.as_map_mut() {
        fields.get_or_insert_with("apiVersion", || "v1".into());
        fields.get_or_insert_with("kind", || "Resource".into());
    }
    let mut found = errors(default, || {
        decode::prune(default, &mut resource, &Schema::default(), true);
        meta::check_embedded(default.holding(&resource));
    });
    if let Some(issue) = found.find(|issue| issue.reason != Reason::UnknownField) {
        default.invalid(format_args!(
            "would make the embedded resource invalid: {}",
            issue.message
        ));
    }
}
