//! Ratcheting: pairing each value with what it was before an update, to see if it has changed.
//!
//! Matches `ratchetingValueValidator.Validate` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/validation`, and
//! `CorrelatedObject.CachedDeepEqual` in `k8s.io/apiserver/pkg/cel/common`.

use std::collections::HashMap;

use kubemodel_document::{Node, Value};
use kubemodel_schema::{ListType, Schema};

use super::collections::identity;
use crate::field::{Field, MapIndex};
use crate::rules::Warning;

/// New items with the same keys all pair with one old item. Past this many, they are compared with
/// it only as a whole, or a large old item would be read again for each.
const MOST_PAIRED_DUPLICATES: usize = 16;

/// What a value was. Fields pair up by name and items by their map keys; other items do not.
#[derive(Clone, Copy)]
pub(super) struct OldValue<'a> {
    /// The old value, under the schema that pairs it, which inside `oneOf` is not the branch's.
    paired: Option<(&'a Schema, &'a Node)>,
    /// Whether the value, or the nearest paired value around it, is as it was.
    unchanged: bool,
    /// Whether a value below can count as unchanged when this one does not.
    ratchets: bool,
}

impl<'a> OldValue<'a> {
    pub const NONE: Self = Self {
        paired: None,
        unchanged: false,
        ratchets: true,
    };

    /// A whole object never counts as unchanged, since no schema covers its metadata.
    pub fn of_resource(schema: &'a Schema, old: &'a Node) -> Self {
        Self {
            paired: Some((schema, old)),
            ..Self::NONE
        }
    }

    pub fn between(schema: &'a Schema, new: &Node, old: &'a Node) -> Self {
        Self {
            paired: Some((schema, old)),
            unchanged: is_unchanged(schema, new, old),
            ratchets: true,
        }
    }

    /// The same pairing, under which nothing counts as unchanged unless `condition` holds.
    pub fn ratcheting_if(self, condition: bool) -> Self {
        Self {
            unchanged: self.unchanged && condition,
            ratchets: self.ratchets && condition,
            ..self
        }
    }

    pub fn node(self) -> Option<&'a Node> {
        self.paired.map(|(_, old)| old).filter(|old| !old.is_null())
    }

    pub fn is_unchanged(self) -> bool {
        self.unchanged
    }

    /// Ratcheting: what is wrong with an unchanged value is only a warning.
    pub fn ratchet(self, field: Field<'_>) -> Field<'_> {
        field.warning_unless(!self.unchanged, Warning::UNCHANGED_INVALID_VALUE)
    }

    /// What tells apart the old values that one new value can be checked with.
    pub fn state(self) -> (bool, bool) {
        (self.paired.is_some(), self.unchanged)
    }

    /// The old value of a field of this object, given its name and its new value.
    pub fn fields(self) -> impl Fn(&str, &Node) -> Self {
        let old = self
            .paired
            .map(|(schema, old)| (schema, MapIndex::new(Some(old))));
        move |key, new| {
            let paired = old
                .as_ref()
                .and_then(|(schema, old)| schema.child(key).zip(old.get(key)));
            self.descend(paired, new)
        }
    }

    pub fn items(self, new: &[Node]) -> impl Iterator<Item = Self> {
        let earlier = self
            .paired
            .and_then(|(schema, old)| MapList::of(schema, old));
        let mut uses = HashMap::<*const Node, usize>::new();
        new.iter().map(move |item| {
            let mut old = self.descend(earlier.as_ref().and_then(|list| list.find(item)), item);
            old.paired = old.paired.filter(|&(_, node)| {
                let uses = uses.entry(node).or_default();
                *uses += 1;
                *uses <= MOST_PAIRED_DUPLICATES
            });
            old
        })
    }

    fn descend(self, paired: Option<(&'a Schema, &'a Node)>, new: &Node) -> Self {
        let same = |(schema, old)| is_unchanged(schema, new, old);
        Self {
            paired,
            unchanged: self.unchanged || (self.ratchets && paired.is_some_and(same)),
            ..self
        }
    }
}

/// The items of a list of type `map`, by their keys.
struct MapList<'a> {
    list: &'a Schema,
    item: &'a Schema,
    items: HashMap<String, &'a Node>,
}

impl<'a> MapList<'a> {
    fn of(list: &'a Schema, node: &'a Node) -> Option<Self> {
        let (ListType::Map(_), Some(item)) = (&list.list_type, &list.items) else {
            return None;
        };
        // Of two items with the same keys, the server pairs with the first.
        let keyed = node
            .items()
            .iter()
            .rev()
            .map(|item| (identity(list, item), item));
        let items = keyed.collect();
        Some(Self { list, item, items })
    }

    fn find(&self, item: &Node) -> Option<(&'a Schema, &'a Node)> {
        Some((self.item, self.items.get(&identity(self.list, item))?))
    }
}

/// Equality as ratcheting sees it: map lists have no order, and a field without a schema differs.
fn is_unchanged(schema: &Schema, new: &Node, old: &Node) -> bool {
    let same = |new: &Node, paired: Option<(&Schema, &Node)>| {
        paired.is_some_and(|(schema, old)| is_unchanged(schema, new, old))
    };
    match (&new.value, &old.value) {
        (Value::Map(_), Value::Map(_)) if new.entries().len() == old.entries().len() => {
            let before = MapIndex::new(Some(old));
            let paired = |key: &str| schema.child(key).zip(before.get(key));
            new.entries().iter().all(|e| same(&e.value, paired(&e.key)))
        }
        (Value::List(items), Value::List(before)) if items.len() == before.len() => {
            match MapList::of(schema, old) {
                Some(list) => items.iter().all(|item| same(item, list.find(item))),
                None => items == before,
            }
        }
        _ => new == old,
    }
}
