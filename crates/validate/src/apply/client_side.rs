//! kubectl's three-way merge: what the manifest has is set, what only the previous one had is
//! removed, and the rest stays.
//!
//! It is a strategic merge for built-in kinds, and a JSON merge for custom ones. Both are done here
//! in one step, without the patch that kubectl would send.

use std::collections::{HashMap, HashSet};

use kubemodel_document::{Entry, Map, Node, Value};
use kubemodel_schema::builtin::{GoField, PatchStrategy};
use kubemodel_schema::{Kind, Provenance};

use super::Shape;
use crate::Reason;
use crate::field::{Field, MapIndex};
use crate::rules::Warning;

/// The three versions of one value, and how to merge them.
#[derive(Clone, Copy)]
struct Versions<'a> {
    stored: Option<&'a Node>,
    previous: Option<&'a Node>,
    manifest: Field<'a>,
    /// `None` for a JSON merge.
    shape: Option<Shape<'a>>,
    go: GoField,
}

pub(super) fn merge(
    kind: &Kind,
    stored: &Node,
    previous: Option<&Node>,
    manifest: Field<'_>,
) -> Node {
    let versions = Versions {
        stored: Some(stored),
        previous,
        manifest,
        shape: (kind.provenance == Provenance::BuiltIn).then(|| Shape::of(kind)),
        go: GoField::default(),
    };
    let mut merged = versions.merge();
    keep_annotations(&mut merged, stored, previous);
    merged
}

/// kubectl always sends its own annotation, so it never removes those of others with the whole map.
fn keep_annotations(merged: &mut Node, stored: &Node, previous: Option<&Node>) {
    const PATH: [&str; 2] = ["metadata", "annotations"];
    let ours = MapIndex::new(previous.and_then(|it| it.at(&PATH)));
    let others = stored.at(&PATH).into_iter().flat_map(Node::entries);
    let others: Vec<_> = others
        .filter(|it| ours.get(&it.key).is_none())
        .cloned()
        .collect();
    if let Some(metadata) = merged.get_mut(PATH[0]).and_then(Node::as_map_mut)
        && !others.is_empty()
    {
        metadata.get_or_insert_with(PATH[1], || Map::from_unique(others).into());
    }
}

impl<'a> Versions<'a> {
    fn merge(self) -> Node {
        let Some(new) = self.manifest.node() else {
            return Node::default();
        };
        let value = match (&new.value, self.stored.map(|it| &it.value), self.go.patch) {
            (Value::Map(_), Some(Value::Map(_)), PatchStrategy::Replace) => return new.clone(),
            (Value::Map(_), _, _) => Value::Map(self.merge_map(new)),
            (Value::List(_), Some(Value::List(stored)), PatchStrategy::Merge(key))
                if !stored.is_empty() =>
            {
                match self.merge_list(stored, key) {
                    Some(items) => Value::List(items),
                    None => return new.clone(),
                }
            }
            _ => return new.clone(),
        };
        Node {
            value,
            span: new.span,
        }
    }

    fn merge_map(self, new: &'a Node) -> Map {
        let (stored, previous) = (MapIndex::new(self.stored), MapIndex::new(self.previous));
        let mut entries = Vec::with_capacity(new.entries().len());
        for (entry, (key, manifest)) in new.entries().iter().zip(self.manifest.fields()) {
            let versions = Self {
                stored: stored.get(key),
                previous: previous.get(key),
                manifest,
                shape: self.shape.map(|shape| shape.field(key)),
                go: self
                    .shape
                    .map(|shape| shape.go_field(key))
                    .unwrap_or_default(),
            };
            let value = match entry.value.is_null() {
                true => versions.after_null(),
                false => Some(versions.merge()),
            };
            entries.extend(value.map(|value| Entry {
                key: entry.key.clone(),
                key_span: entry.key_span,
                value,
            }));
        }
        if !self.go.retains_keys || entries.is_empty() {
            let written = MapIndex::new(Some(new));
            let stays = |it: &&Entry| written.get(&it.key).or(previous.get(&it.key)).is_none();
            entries.extend(
                self.stored
                    .into_iter()
                    .flat_map(Node::entries)
                    .filter(stays)
                    .cloned(),
            );
        }
        Map::from_unique(entries)
    }

    /// A null removes the value, but a JSON merge sends it only the first time.
    fn after_null(self) -> Option<Node> {
        let is_sent = self.shape.is_some() || !self.previous.is_some_and(Node::is_null);
        self.stored.filter(|_| !is_sent).cloned()
    }

    /// `None` if the manifest's list cannot be merged.
    fn merge_list(self, stored: &'a [Node], key: Option<&'a str>) -> Option<Vec<Node>> {
        let key_of = |item: &'a Node| key.map_or(Some(item), |key| item.get(key));
        let mut groups = HashMap::<&Node, Group<'a>>::new();
        let mut order = Vec::new();
        for item in self.manifest.each() {
            let Some(identity) = item.node().and_then(key_of) else {
                let name = key.unwrap_or_default();
                let message = "is required, as kubectl merges the list by it";
                item.get(name)
                    .when(item.is_present())
                    .report(Reason::Required, message);
                return None;
            };
            let group = groups.entry(identity).or_default();
            order.extend(group.manifest.is_empty().then_some(identity));
            group.manifest.push(item);
        }
        for item in self.previous.map_or(&[][..], Node::items) {
            if let Some(identity) = key_of(item) {
                groups.entry(identity).or_default().previous.push(item);
            }
        }
        let mut others = Vec::new();
        for (index, item) in stored.iter().enumerate() {
            match key_of(item).and_then(|identity| groups.get_mut(identity)) {
                Some(group) => group.stored.push((index, item)),
                None => others.push((index, item)),
            }
        }
        // An item that only the server has stays ahead of those that it was ahead of.
        let (mut merged, mut others) = (Vec::new(), others.into_iter().peekable());
        for group in order.into_iter().map(|identity| &groups[identity]) {
            if let Some(&(place, _)) = group.stored.first() {
                let ahead = std::iter::from_fn(|| others.next_if(|(index, _)| *index < place));
                merged.extend(ahead.map(|(_, item)| item.clone()));
            }
            merged.extend(self.merge_group(group, key));
        }
        merged.extend(others.map(|(_, item)| item.clone()));
        Some(merged)
    }

    fn merge_item(
        self,
        stored: Option<&'a Node>,
        previous: Option<&'a Node>,
        item: Field<'a>,
    ) -> Node {
        let go = GoField {
            patch: PatchStrategy::Plain,
            ..self.go
        };
        let shape = self.shape.map(Shape::item);
        Self {
            stored,
            previous,
            manifest: item,
            shape,
            go,
        }
        .merge()
    }

    fn merge_group(self, group: &Group<'a>, key: Option<&'a str>) -> Vec<Node> {
        let (stored, previous) = (group.stored.first(), group.previous.first());
        let first = || self.merge_item(stored.map(|it| it.1), previous.copied(), group.manifest[0]);
        let counts = [
            group.stored.len(),
            group.previous.len(),
            group.manifest.len(),
        ];
        match key {
            Some(key) if counts.iter().any(|&count| count > 1) => self.merge_repeated(group, key),
            _ => vec![first()],
        }
    }

    /// kubectl pairs items with one key from the last, and the server puts every change into the
    /// first. If the previous manifest had more of them, all go before the changes come.
    fn merge_repeated(self, group: &Group<'a>, key: &'a str) -> Vec<Node> {
        let count = group.manifest.len();
        let paired = |index: usize, length: usize| (index + length).checked_sub(count);
        let mut items: Vec<Node> = match group.previous.len() > count {
            true => Vec::new(),
            false => group
                .stored
                .iter()
                .map(|(_, item)| (*item).clone())
                .collect(),
        };
        let mut meant = Vec::new();
        for (index, &item) in group.manifest.iter().enumerate().rev() {
            let stored = paired(index, group.stored.len()).map(|at| group.stored[at].1);
            let previous = paired(index, group.previous.len()).map(|at| group.previous[at]);
            let whole = self.merge_item(stored, previous, item);
            let changes = changes(stored, &whole, key);
            match items.first_mut() {
                _ if changes.entries().len() == 1 && stored.is_some() => {}
                Some(first) => overwrite(first, changes),
                None => items.push(changes),
            }
            meant.push(whole);
        }
        meant.reverse();
        if items == meant {
            return meant;
        }
        let name = self.manifest.name();
        let message = format_args!(
            "is repeated, and kubectl merges `{name}` by it alone, so the server will hold other items than these"
        );
        (group.manifest[count - 1].get(key)).warn(Warning::AMBIGUOUS_MERGE_KEY, message);
        items
    }
}

/// The items of each version of a list that have one key.
#[derive(Default)]
struct Group<'a> {
    /// With their places in the list.
    stored: Vec<(usize, &'a Node)>,
    previous: Vec<&'a Node>,
    manifest: Vec<Field<'a>>,
}

/// The `key` of `new` and the fields in which it differs from `old`, with null for those that go.
fn changes(old: Option<&Node>, new: &Node, key: &str) -> Node {
    let (before, after) = (MapIndex::new(old), MapIndex::new(Some(new)));
    let differs = |it: &&Entry| it.key == key || before.get(&it.key) != Some(&it.value);
    let removed = old
        .into_iter()
        .flat_map(Node::entries)
        .filter(|it| after.get(&it.key).is_none());
    let removed = removed.map(|entry| Entry::new(entry.key.clone(), Value::Null));
    let entries = new.entries().iter().filter(differs).cloned().chain(removed);
    Node {
        value: Value::Map(Map::from_unique(entries.collect())),
        span: new.span,
    }
}

fn overwrite(item: &mut Node, changes: Node) {
    let (Some(item), Value::Map(changes)) = (item.as_map_mut(), changes.value) else {
        return;
    };
    let changed: HashSet<_> = changes.entries().iter().map(|it| it.key.clone()).collect();
    let mut entries = std::mem::take(item).into_entries();
    entries.retain(|entry| !changed.contains(&entry.key));
    entries.extend(
        changes
            .into_entries()
            .into_iter()
            .filter(|it| !it.value.is_null()),
    );
    *item = Map::from_unique(entries);
}
