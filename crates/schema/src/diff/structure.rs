//! Changes to types, fields, defaults and topology.

use std::ptr;

use super::Walk;
use crate::{Additional, ListType, Schema, Type};

impl Walk<'_> {
    pub(super) fn schemas(&mut self, old: &Schema, new: &Schema) {
        let pair = [old, new].map(ptr::from_ref);
        if ptr::eq(old, new) || self.inside.contains(&pair) {
            return;
        }
        if old.ty != new.ty {
            let wider = takes_all_of(new.ty, old.ty);
            self.setting(
                "type",
                "the type",
                [old, new].map(|it| Some(type_word(it.ty))),
                wider,
            );
            // Nothing more can be compared between a list and a string, say.
            if !wider && !takes_all_of(old.ty, new.ty) {
                return;
            }
        }
        self.inside.push(pair);
        self.meaning(old, new);
        self.limits(old, new);
        self.fields(old, new);
        self.elements(old, new);
        self.inside.pop();
    }

    fn within(&mut self, step: &str, compare: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        self.path += step;
        compare(self);
        self.path.truncate(length);
    }

    fn meaning(&mut self, old: &Schema, new: &Schema) {
        let both = |show: fn(&Schema) -> Option<String>| [old, new].map(show);
        if old.default != new.default {
            self.setting(
                "default",
                "the default",
                both(|it| Some(it.default.as_ref()?.to_string())),
                false,
            );
        }
        self.setting(
            "nullable",
            "null",
            both(|it| it.nullable.then(|| "allowed".into())),
            new.nullable,
        );
        let unknown = both(|it| keeps_unknown(it).then(|| "kept".into()));
        self.setting(
            "unknown-fields",
            "an unknown field",
            unknown,
            keeps_unknown(new),
        );
        let embedded = both(|it| it.embedded_resource.then(|| "an embedded resource".into()));
        self.setting("type", "the value", embedded, false);
        self.setting(
            "list-type",
            "the list type",
            both(|it| Some(list_word(&it.list_type))),
            false,
        );
        let map_type = both(|it| Some(if it.atomic_map { "atomic" } else { "granular" }.into()));
        self.setting("map-type", "the map type", map_type, false);
    }

    fn fields(&mut self, old: &Schema, new: &Schema) {
        let declared = old
            .properties
            .iter()
            .chain(&new.properties)
            .map(|field| &field.name);
        let mut names: Vec<_> = declared.chain(&old.required).chain(&new.required).collect();
        names.sort();
        names.dedup();
        for name in names {
            self.within(&format!(".{name}"), |walk| walk.field(name, old, new));
        }
    }

    fn field(&mut self, name: &str, old: &Schema, new: &Schema) {
        // The server fills in a default before it looks for what is required.
        let needs = |holder: &Schema| {
            holder.requires(name) && holder.child(name).is_none_or(|it| it.default.is_none())
        };
        match (old.child(name), new.child(name)) {
            (Some(_), None) if keeps_unknown(new) => {
                self.note(true, "field-removed", "the field is no longer declared")
            }
            (Some(_), None) => self.note(true, "field-removed", "the field is removed"),
            (None, Some(_)) if needs(new) => self.note(true, "field-added", "new required field"),
            (None, Some(_)) if keeps_unknown(old) => self.note(
                true,
                "field-added",
                "new field, where any value was allowed",
            ),
            (None, Some(_)) => self.note(false, "field-added", "new field"),
            (before, after) => {
                if old.requires(name) != new.requires(name) {
                    let required =
                        [old, new].map(|it| it.requires(name).then(|| "required".into()));
                    self.setting("required", "the field", required, !needs(new));
                }
                if let Some((before, after)) = before.zip(after) {
                    self.schemas(before, after);
                }
            }
        }
    }

    fn elements(&mut self, old: &Schema, new: &Schema) {
        if let Some((before, after)) = old.items.as_ref().zip(new.items.as_ref()) {
            self.within("[]", |walk| walk.schemas(before, after));
        }
        self.within(".*", |walk| match (old.values(), new.values()) {
            (Some(before), Some(after)) => walk.schemas(before, after),
            (Some(_), None) if !keeps_unknown(new) => {
                walk.note(true, "field-removed", "other keys are no longer allowed")
            }
            (None, Some(_)) if !keeps_unknown(old) => {
                walk.note(false, "field-added", "other keys are now allowed")
            }
            _ => {}
        });
    }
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
