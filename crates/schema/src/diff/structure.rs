//! Changes to types, fields, defaults and topology.

use std::collections::HashSet;

use kubemodel_document::Text;

use super::graph::Comparison;
use super::notes::Notes;
use super::{branches, constraints};
use crate::{Additional, Constraints, ListType, Schema, Type};

/// Compares the keywords of two schemas, and pairs up the schemas inside them.
pub(super) fn compare<'a>(comparison: &mut Comparison<'_, 'a>, old: &'a Schema, new: &'a Schema) {
    let mut notes = Notes::default();
    if old.ty != new.ty {
        let wider = takes_all_of(new.ty, old.ty);
        let types = [old, new].map(|it| Some(type_word(it.ty)));
        notes.setting("type", "the type", types, wider);
        // Nothing more can be compared between a list and a string, for example.
        if !wider && !takes_all_of(old.ty, new.ty) {
            return comparison.add_notes("", notes);
        }
    }
    storage(&mut notes, old, new);
    constraints::format_and_rules(&mut notes, old, new);
    if old.constraints.is_some() || new.constraints.is_some() {
        let none = Constraints::default();
        let both = [old, new].map(|it| it.constraints.as_deref().unwrap_or(&none));
        constraints::compare(&mut notes, both);
        branches::compare(&mut notes, &mut comparison.graph.equality, both);
    }
    comparison.add_notes("", notes);
    fields(comparison, old, new);
    elements(comparison, old, new);
}

/// The keywords that decide what the server stores, and how it merges changes.
fn storage(notes: &mut Notes, old: &Schema, new: &Schema) {
    let both = |show: fn(&Schema) -> Option<String>| [old, new].map(show);
    if old.default != new.default {
        let default = both(|it| Some(it.default.as_ref()?.to_string()));
        notes.setting("default", "the default", default, false);
    }
    let null = both(|it| it.nullable.then(|| "allowed".into()));
    notes.setting("nullable", "null", null, new.nullable);
    let unknown = both(|it| keeps_unknown(it).then(|| "kept".into()));
    notes.setting(
        "unknown-fields",
        "an unknown field",
        unknown,
        keeps_unknown(new),
    );
    let embedded = both(|it| it.embedded_resource.then(|| "an embedded resource".into()));
    notes.setting("type", "the value", embedded, false);
    let list_type = both(|it| Some(list_word(&it.list_type)));
    notes.setting("list-type", "the list type", list_type, false);
    let map_type = both(|it| Some(if it.atomic_map { "atomic" } else { "granular" }.into()));
    notes.setting("map-type", "the map type", map_type, false);
}

fn fields<'a>(comparison: &mut Comparison<'_, 'a>, old: &'a Schema, new: &'a Schema) {
    let required = [old, new].map(|it| it.required.iter().collect::<HashSet<&Text>>());
    let declared = old.properties.iter().chain(&new.properties);
    let declared = declared.map(|field| &field.name);
    let mut names: Vec<_> = declared.chain(&old.required).chain(&new.required).collect();
    names.sort();
    names.dedup();
    for name in names {
        let step = format!(".{name}");
        let is_required = required.each_ref().map(|names| names.contains(name));
        comparison.add_notes(&step, presence(name, old, new, is_required));
        if let Some((before, after)) = old.child(name).zip(new.child(name)) {
            comparison.add_pair(&step, before, after);
        }
    }
}

/// Whether the field `name` is added, removed, or required differently.
fn presence(name: &str, old: &Schema, new: &Schema, is_required: [bool; 2]) -> Notes {
    let mut notes = Notes::default();
    // The server fills in a default before it looks for what is required.
    let must_be_given = is_required[1] && new.child(name).is_none_or(|it| it.default.is_none());
    match (old.child(name), new.child(name)) {
        (Some(_), None) if keeps_unknown(new) => {
            notes.breaking("field-removed", "the field is no longer declared")
        }
        (Some(_), None) => notes.breaking("field-removed", "the field is removed"),
        (None, Some(_)) if must_be_given => notes.breaking("field-added", "new required field"),
        (None, Some(_)) if keeps_unknown(old) => {
            notes.breaking("field-added", "new field, where any value was allowed")
        }
        (None, Some(_)) => notes.compatible("field-added", "new field"),
        _ => {
            let required = is_required.map(|it| it.then(|| "required".into()));
            notes.setting("required", "the field", required, !must_be_given);
        }
    }
    notes
}

/// The items of a list, and the values of a map.
fn elements<'a>(comparison: &mut Comparison<'_, 'a>, old: &'a Schema, new: &'a Schema) {
    if let Some((before, after)) = old.items.as_ref().zip(new.items.as_ref()) {
        comparison.add_pair("[]", before, after);
    }
    let mut notes = Notes::default();
    match (old.values(), new.values()) {
        (Some(before), Some(after)) => comparison.add_pair(".*", before, after),
        (Some(_), None) if !keeps_unknown(new) => {
            notes.breaking("field-removed", "other keys are no longer allowed")
        }
        (None, Some(_)) if !keeps_unknown(old) => {
            notes.compatible("field-added", "other keys are now allowed")
        }
        _ => {}
    }
    comparison.add_notes(".*", notes);
}

fn keeps_unknown(schema: &Schema) -> bool {
    schema.preserve_unknown_fields || matches!(schema.additional, Additional::Allowed)
}

fn takes_all_of(wide: Type, narrow: Type) -> bool {
    matches!(
        (wide, narrow),
        (Type::Any, _)
            | (Type::Number, Type::Integer)
            | (Type::IntOrString, Type::Integer | Type::String)
    )
}

fn type_word(ty: Type) -> String {
    ty.name()
        .map_or_else(|| Schema::of(ty).type_name(), String::from)
}

fn list_word(list_type: &ListType) -> String {
    match list_type {
        ListType::Atomic => "atomic".into(),
        ListType::Set => "set".into(),
        ListType::Map(keys) => {
            let mut keys = keys.clone();
            keys.sort();
            format!("map by {}", keys.join(", "))
        }
    }
}
