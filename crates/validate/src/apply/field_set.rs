//! The fields that one manager owns.

use std::collections::HashMap;

use kubemodel_document::{Node, Text};

use super::Shape;
use crate::custom::canonical;

/// A set of paths, as a tree.
#[derive(Clone, Default)]
pub(super) struct FieldSet {
    /// Whether the path that leads here is in the set, and not only paths below it.
    pub is_member: bool,
    fields: HashMap<Text, FieldSet>,
    /// By [`Shape::identity`].
    items: HashMap<String, FieldSet>,
}

impl FieldSet {
    /// What a manager owns once it has applied `value`.
    pub fn of(value: &Node, shape: Shape<'_>) -> Self {
        let mut set = Self::default();
        if !shape.is_granular(value) {
            set.is_member = true;
            return set;
        }
        for entry in value.entries() {
            let mut field = Self::of(&entry.value, shape.field(&entry.key));
            let is_empty_map = entry.value.as_map().is_some() && entry.value.entries().is_empty();
            field.is_member |= is_empty_map || !shape.declares(&entry.key);
            if !field.is_empty() {
                set.fields.insert(entry.key.clone(), field);
            }
        }
        for item in value.items() {
            let owned = Self {
                is_member: true,
                ..Self::of(item, shape.item())
            };
            set.items
                .extend(shape.identity(item).map(|identity| (identity, owned)));
        }
        set
    }

    /// Reads the `fieldsV1` of an entry of `managedFields`.
    pub fn read(fields: &Node) -> Self {
        let mut set = Self {
            is_member: fields.entries().is_empty(),
            ..Self::default()
        };
        for entry in fields.entries() {
            match entry.key.split_once(':') {
                Some(("f", name)) => _ = set.fields.insert(name.into(), Self::read(&entry.value)),
                Some(("k" | "v", json)) => {
                    let identity = serde_json::from_str(json).ok().map(|it| canonical(&it));
                    set.items
                        .extend(identity.map(|it| (it, Self::read(&entry.value))));
                }
                _ => set.is_member |= entry.key == ".",
            }
        }
        set
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields.get(name)
    }

    pub fn item(&self, identity: &str) -> Option<&Self> {
        self.items.get(identity)
    }

    pub fn extend(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
            return;
        }
        self.is_member |= other.is_member;
        for (name, field) in other.fields {
            self.fields.entry(name).or_default().extend(field);
        }
        for (identity, item) in other.items {
            self.items.entry(identity).or_default().extend(item);
        }
    }

    fn is_empty(&self) -> bool {
        !self.is_member && self.fields.is_empty() && self.items.is_empty()
    }
}
