//! Required fields, sizes, and uniqueness within lists.
//!
//! Matches `objectValidator.Validate` and `schemaSliceValidator.Validate` in
//! `k8s.io/kube-openapi/pkg/validation/validate`, and `ValidateListSetsAndMaps` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype`.

use std::collections::HashMap;
use std::fmt::Write;

use kubemodel_document::{Node, Span, Value};
use kubemodel_schema::{Additional, ListType, Schema};

use crate::Reason;
use crate::decode::unknown_fields;
use crate::field::{Field, MapIndex};
use crate::messages::Quoted;

pub(super) fn check_map(field: Field<'_>, node: &Node, schema: &Schema) {
    if !schema.required.is_empty() {
        let written = MapIndex::new(Some(node));
        for name in schema
            .required
            .iter()
            .filter(|name| written.get(name).is_none())
        {
            field.below(name, Span::NONE).missing("is required");
        }
    }
    if let Some(limits) = &schema.constraints {
        check_size(
            field,
            limits.min_properties,
            limits.max_properties,
            ["key", "keys"],
        );
    }
    if let (Additional::Forbidden, Some(map)) = (&schema.additional, node.as_map()) {
        let unknown = map
            .entries()
            .iter()
            .filter(|entry| schema.property(&entry.key).is_none());
        let unknown: Vec<_> = unknown
            .map(|entry| (entry.key.clone(), entry.key_span))
            .collect();
        unknown_fields(field, &unknown, map, schema);
    }
}

pub(super) fn check_list(field: Field<'_>, schema: &Schema) {
    let Some(limits) = &schema.constraints else {
        return;
    };
    check_size(field, limits.min_items, limits.max_items, ["item", "items"]);
    if limits.unique_items {
        check_unique(field, &Schema::default());
    }
}

pub(super) fn check_list_type(field: Field<'_>, schema: &Schema) {
    if schema.list_type != ListType::Atomic && field.len() > 1 {
        check_unique(field, schema);
    }
}

fn check_size(field: Field<'_>, least: Option<u64>, most: Option<u64>, [one, many]: [&str; 2]) {
    let count = field.len() as u64;
    let noun = |limit| if limit == 1 { one } else { many };
    if let Some(least) = least.filter(|&least| count < least) {
        field.invalid(format_args!("must have at least {least} {}", noun(least)));
    }
    if let Some(most) = most.filter(|&most| count > most) {
        let message = format_args!("must have at most {most} {}, not {count}", noun(most));
        field.report(Reason::TooMany, message);
    }
}

fn check_unique(list: Field<'_>, schema: &Schema) {
    let mut first_places = HashMap::new();
    for (index, item) in list.each().enumerate() {
        let Some(node) = item.node() else { continue };
        let first = *first_places.entry(identity(schema, node)).or_insert(index);
        if first == index {
            continue;
        }
        let message = match (&schema.list_type, node.as_str()) {
            (ListType::Map(keys), _) => {
                format!("has the same {} as item {first}", keys.join(" and "))
            }
            (_, Some(text)) => format!("{} is listed twice", Quoted(text)),
            (_, None) => format!("is the same as item {first}"),
        };
        item.repeats(list.index(first).span())
            .report(Reason::Duplicate, message);
    }
}

/// Text that two items of `list` share exactly when they count as the same item.
pub(super) fn identity(list: &Schema, item: &Node) -> String {
    let mut text = String::new();
    match &list.list_type {
        ListType::Map(keys) => {
            for key in keys {
                if let Some(value) = item.get(key) {
                    write_canonical(&mut text, value);
                }
                text.push(',');
            }
        }
        ListType::Atomic | ListType::Set => write_canonical(&mut text, item),
    }
    text
}

/// Text that two values share exactly when they are equal.
pub(crate) fn canonical(node: &Node) -> String {
    let mut text = String::new();
    write_canonical(&mut text, node);
    text
}

fn write_canonical(text: &mut String, node: &Node) {
    match &node.value {
        Value::List(items) => {
            text.push('[');
            items.iter().for_each(|item| write_canonical(text, item));
            text.push(']');
        }
        Value::Map(map) => {
            let mut entries: Vec<_> = map.entries().iter().collect();
            entries.sort_unstable_by_key(|entry| &entry.key);
            text.push('{');
            for entry in entries {
                let _ = write!(text, "{:?}", entry.key);
                write_canonical(text, &entry.value);
            }
            text.push('}');
        }
        scalar => {
            let _ = write!(text, "{scalar:?}");
        }
    }
}
