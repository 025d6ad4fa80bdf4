//! Comparing and hashing trees by value, ignoring spans and the order of keys.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use crate::{Map, Node, Value};

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        if self.entries().len() != other.entries().len() {
            return false;
        }
        let pairs = || self.entries().iter().zip(other.entries());
        if pairs().all(|(ours, theirs)| ours.key == theirs.key) {
            return pairs().all(|(ours, theirs)| ours.value == theirs.value);
        }
        sorted(self) == sorted(other)
    }
}

// JSON has no NaN, so every tree equals itself.
impl Eq for Node {}
impl Eq for Value {}
impl Eq for Map {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        discriminant(self).hash(state);
        match self {
            Self::Null => {}
            Self::Bool(value) => value.hash(state),
            Self::Int(value) => value.hash(state),
            // Adding zero turns -0.0 into 0.0, which it equals.
            Self::Float(value) => (value + 0.0).to_bits().hash(state),
            Self::String(text) => text.hash(state),
            Self::List(items) => items.hash(state),
            Self::Map(map) => map.hash(state),
        }
    }
}

impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        sorted(self).hash(state);
    }
}

fn sorted(map: &Map) -> Vec<(&str, &Node)> {
    let mut pairs: Vec<_> = map.entries().iter().map(|e| (&*e.key, &e.value)).collect();
    pairs.sort_unstable_by_key(|(key, _)| *key);
    pairs
}
