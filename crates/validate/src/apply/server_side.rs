//! Server-side apply: the manifest is laid over the stored object, and then what its manager has
//! stopped setting is removed.
//!
//! Matches `structuredMergeManager.Apply` in `k8s.io/apimachinery/pkg/util/managedfields/internal`.

use std::collections::{HashMap, HashSet};

use kubemodel_document::{Entry, Map, Node, Value};

use super::{FieldSet, Shape};
use crate::field::MapIndex;

pub(super) fn merge(stored: &Node, new: &Node, shape: Shape<'_>) -> Node {
    let is_empty = stored.entries().is_empty() && stored.items().is_empty();
    let value = match (&stored.value, &new.value) {
        _ if is_empty || !shape.is_granular(stored) => return new.clone(),
        // A null sets nothing here, and so removes nothing.
        (_, Value::Null) => return stored.clone(),
        (Value::Map(_), Value::Map(_)) => Value::Map(merge_map(stored, new, shape)),
        (Value::List(stored), Value::List(new)) => Value::List(merge_list(stored, new, shape)),
        _ => return new.clone(),
    };
    Node {
        value,
        span: new.span,
    }
}

fn merge_map(stored: &Node, new: &Node, shape: Shape<'_>) -> Map {
    let (before, written) = (MapIndex::new(Some(stored)), MapIndex::new(Some(new)));
    let merged = new
        .entries()
        .iter()
        .map(|entry| match before.get(&entry.key) {
            Some(stored) => Entry {
                key: entry.key.clone(),
                key_span: entry.key_span,
                value: merge(stored, &entry.value, shape.field(&entry.key)),
            },
            None => entry.clone(),
        });
    let kept = stored
        .entries()
        .iter()
        .filter(|it| written.get(&it.key).is_none());
    Map::from_unique(merged.chain(kept.cloned()).collect())
}

/// The manifest's items in its order, each after the items that only the server has ahead of it.
fn merge_list(stored: &[Node], new: &[Node], shape: Shape<'_>) -> Vec<Node> {
    let identities: Vec<_> = new.iter().map(|item| shape.identity(item)).collect();
    let written: HashSet<_> = identities.iter().flatten().collect();
    let (mut shared, mut others) = (HashMap::new(), Vec::new());
    for (index, item) in stored.iter().enumerate() {
        match shape.identity(item).filter(|it| written.contains(it)) {
            // Items that repeat a key give way to the manifest's.
            Some(identity) => {
                let known = shared.entry(identity).and_modify(|(_, item)| *item = None);
                known.or_insert((index, Some(item)));
            }
            None => others.push((index, item)),
        }
    }
    let pairs: Vec<_> = (identities.iter())
        .map(|it| shared.get(it.as_ref()?).copied())
        .collect();
    let mut places = pairs.iter().flatten().map(|(index, _)| *index).peekable();
    let (mut merged, mut others) = (Vec::new(), others.into_iter().peekable());
    for (item, pair) in new.iter().zip(&pairs) {
        let next_shared = places.peek().copied().unwrap_or(stored.len());
        let ahead = std::iter::from_fn(|| others.next_if(|(index, _)| *index < next_shared));
        merged.extend(ahead.map(|(_, item)| item.clone()));
        places.next_if(|_| pair.is_some());
        merged.push(match pair {
            Some((_, Some(stored))) => merge(stored, item, shape.item()),
            _ => item.clone(),
        });
    }
    merged.extend(others.map(|(_, item)| item.clone()));
    merged
}

/// Removes what is in `last` and not in `owned`. A map or list that this empties becomes null.
pub(super) fn remove_abandoned(
    value: &mut Node,
    shape: Shape<'_>,
    last: &FieldSet,
    owned: Option<&FieldSet>,
) {
    let is_empty = |value: &Node| value.entries().is_empty() && value.items().is_empty();
    if is_empty(value) || !shape.is_granular(value) {
        return;
    }
    match &mut value.value {
        Value::Map(map) => map.retain(|key, _, value| {
            let (Some(last), owned) = (last.field(key), owned.and_then(|it| it.field(key))) else {
                return true;
            };
            // Owning part of a declared field is owning the field.
            let has = |set: &FieldSet| set.is_member || shape.declares(key);
            let stays = !has(last) || owned.is_some_and(has);
            if stays {
                remove_abandoned(value, shape.field(key), last, owned);
            }
            stays
        }),
        Value::List(items) => items.retain_mut(|item| {
            let identity = shape.identity(item).unwrap_or_default();
            let owned = owned.and_then(|it| it.item(&identity));
            let Some(last) = last.item(&identity) else {
                return true;
            };
            let stays = !last.is_member || owned.is_some_and(|it| it.is_member);
            if stays {
                remove_abandoned(item, shape.item(), last, owned);
            }
            stays
        }),
        _ => {}
    }
    if is_empty(value) {
        value.value = Value::Null;
    }
}
