//! Filling in a schema's defaults.
//!
//! Matches `Default` in `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting`.

use kubemodel_document::{Entry, Map, Node, Value};
use kubemodel_schema::Schema;

use crate::field::MapIndex;

/// Gives absent fields, and nulls that the schema does not allow, their defaults.
pub(crate) fn apply_defaults(node: &mut Node, schema: &Schema) {
    fill(node, schema, &mut Vec::new());
}

/// `within` holds the defaults being filled in, since a recursive one would never end.
fn fill<'s>(node: &mut Node, schema: &'s Schema, within: &mut Vec<&'s Node>) {
    let default = schema
        .default
        .as_ref()
        .filter(|_| node.is_null() && !schema.nullable);
    if let Some(default) = default {
        return fill_with(node, default, schema, within);
    }
    match (&mut node.value, &schema.items) {
        (Value::Map(map), _) => {
            let may_lack =
                |value: &Node| matches!(value.value, Value::Null | Value::List(_) | Value::Map(_));
            for (key, value) in map.iter_mut().filter(|(_, value)| may_lack(value)) {
                if let Some(child) = schema.child(key) {
                    fill(value, child, within);
                }
            }
            add_missing(map, schema, within);
        }
        (Value::List(items), Some(item_schema)) => {
            for item in items {
                fill(item, item_schema, within);
            }
        }
        _ => {}
    }
}

fn add_missing<'s>(map: &mut Map, schema: &'s Schema, within: &mut Vec<&'s Node>) {
    let (mut written, mut added) = (None, Vec::new());
    for property in &schema.properties {
        if let Some(default) = &property.schema.default
            && written
                .get_or_insert_with(|| MapIndex::of(map.entries()))
                .get(&property.name)
                .is_none()
            && !within.iter().any(|outer| std::ptr::eq(*outer, default))
        {
            let mut value = Node::default();
            fill_with(&mut value, default, &property.schema, within);
            added.push(Entry::new(property.name.clone(), value));
        }
    }
    if !added.is_empty() {
        let mut entries = std::mem::take(map).into_entries();
        entries.append(&mut added);
        *map = Map::from_unique(entries);
    }
}

fn fill_with<'s>(
    node: &mut Node,
    default: &'s Node,
    schema: &'s Schema,
    within: &mut Vec<&'s Node>,
) {
    if default.is_null() || within.iter().any(|outer| std::ptr::eq(*outer, default)) {
        return;
    }
    node.value = default.value.clone();
    within.push(default);
    fill(node, schema, within);
    within.pop();
}
