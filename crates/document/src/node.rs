//! The tree that every other crate works on: JSON's data model, with a span on each node.

use std::ops::Range;

use crate::{Text, position_of};

/// A range of bytes in the text of one document. Nodes that no text produced have an empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

impl Span {
    /// The span of a node that no text produced, such as a default.
    pub const NONE: Self = Self { start: 0, end: 0 };

    /// The span between two offsets in a document, whose size limit keeps them small enough.
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: start as u32,
            end: end as u32,
        }
    }

    /// The offsets, to index text with.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether `other` lies within this span.
    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// This span, or `fallback` if no text produced the node.
    pub fn or(self, fallback: Self) -> Self {
        if self == Self::NONE { fallback } else { self }
    }
}

/// A value and where it was written. Equality and hashing ignore spans and the order of keys.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// What was written.
    pub value: Value,
    /// Where it was written.
    pub span: Span,
}

/// JSON's kinds of value, with integers separate from other numbers, as the API server holds them.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// `null`, `~` or nothing.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number that fits in 64 bits, however it was spelled: kubectl sends `80.0` as `80`.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A string.
    String(Text),
    /// A sequence.
    List(Vec<Node>),
    /// A mapping.
    Map(Map),
}

/// A mapping with unique string keys, in the order written.
#[derive(Clone, Debug, Default)]
pub struct Map(Vec<Entry>);

/// One key of a [`Map`], with its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Text,
    /// Where the key was written.
    pub key_span: Span,
    /// The value.
    pub value: Node,
}

impl Node {
    /// The value of `key`, if this is a map that has it.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.as_map()?.get(key)
    }

    /// The value of `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.as_map_mut()?.get_mut(key)
    }

    /// The value at the end of a chain of keys.
    #[inline]
    pub fn at(&self, keys: &[&str]) -> Option<&Node> {
        keys.iter().try_fold(self, |node, key| node.get(key))
    }

    /// The string at the end of a chain of keys.
    #[inline]
    pub fn str_at(&self, keys: &[&str]) -> Option<&str> {
        self.at(keys)?.as_str()
    }

    /// The items of a list; none for anything else.
    #[inline]
    pub fn items(&self) -> &[Node] {
        self.as_list().unwrap_or_default()
    }

    /// The items of a list, to change; none for anything else.
    #[inline]
    pub fn items_mut(&mut self) -> &mut [Node] {
        match &mut self.value {
            Value::List(items) => items,
            _ => &mut [],
        }
    }

    /// The entries of a map; none for anything else.
    #[inline]
    pub fn entries(&self) -> &[Entry] {
        self.as_map().map_or(&[], Map::entries)
    }

    /// Whether this is null.
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        match self.value {
            Value::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The integer, if this is one.
    pub fn as_int(&self) -> Option<i64> {
        match self.value {
            Value::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The number, whole or not.
    pub fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Int(value) => Some(value as f64),
            Value::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The string, if this is one.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// The items, if this is a list.
    #[inline]
    pub fn as_list(&self) -> Option<&[Node]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    /// The map, if this is one.
    #[inline]
    pub fn as_map(&self) -> Option<&Map> {
        match &self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The map, to change.
    #[inline]
    pub fn as_map_mut(&mut self) -> Option<&mut Map> {
        match &mut self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The kind of value in words that fit in a sentence: "a string", "a list".
    pub fn kind_name(&self) -> &'static str {
        match self.value {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Int(_) => "an integer",
            Value::Float(_) => "a number",
            Value::String(_) => "a string",
            Value::List(_) => "a list",
            Value::Map(_) => "a map",
        }
    }

    /// A copy without spans, which can be placed in another document.
    pub fn detached(&self) -> Node {
        let mut copy = self.clone();
        copy.detach();
        copy
    }

    /// Gives each key and value of a tree that has no text a span of its own, so that rules can
    /// tell them apart, and from defaults. The spans all start at 0, which leaves issues in the
    /// order that they were found, and the root's ends near the size of its JSON.
    pub fn assign_spans(&mut self) {
        self.assign_spans_after(&mut 0);
    }

    fn assign_spans_after(&mut self, end: &mut u32) {
        fn next(end: &mut u32, text: &str) -> Span {
            const PUNCTUATION: usize = 3;
            *end = end.saturating_add((text.len() + PUNCTUATION).try_into().unwrap_or(u32::MAX));
            Span::new(0, *end as usize)
        }
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|it| it.assign_spans_after(end)),
            Value::Map(Map(entries)) => entries.iter_mut().for_each(|entry| {
                entry.key_span = next(end, &entry.key);
                entry.value.assign_spans_after(end);
            }),
            _ => {}
        }
        self.span = next(end, self.as_str().unwrap_or_default());
    }

    /// Forgets where this was written.
    pub fn detach(&mut self) {
        self.span = Span::NONE;
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(Node::detach),
            Value::Map(Map(entries)) => entries.iter_mut().for_each(|entry| {
                entry.key_span = Span::NONE;
                entry.value.detach();
            }),
            _ => {}
        }
    }
}

impl Entry {
    /// An entry that no text produced.
    pub fn new(key: impl Into<Text>, value: impl Into<Node>) -> Self {
        Self {
            key: key.into(),
            key_span: Span::NONE,
            value: value.into(),
        }
    }
}

impl Map {
    /// A map of entries whose keys the caller knows to differ.
    pub fn from_unique(entries: Vec<Entry>) -> Self {
        Self(entries)
    }

    /// The entries, in the order written.
    #[inline]
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The entries, taken out of the map.
    pub fn into_entries(self) -> Vec<Entry> {
        self.0
    }

    /// The keys, with their values to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut Node)> {
        self.0
            .iter_mut()
            .map(|entry| (&*entry.key, &mut entry.value))
    }

    /// The entry for `key`.
    #[inline]
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.0.get(self.position(key)?)
    }

    /// The value of `key`.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The value of `key`, to change.
    #[inline]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let index = self.position(key)?;
        Some(&mut self.0[index].value)
    }

    /// The value of `key`, which is added first if the map lacks it.
    #[inline]
    pub fn get_or_insert_with(&mut self, key: &str, value: impl FnOnce() -> Node) -> &mut Node {
        let index = self.position(key).unwrap_or_else(|| {
            // A map that gets one default mostly gets several.
            if self.0.len() == self.0.capacity() {
                self.0.reserve(6);
            }
            self.0.push(Entry::new(key, value()));
            self.0.len() - 1
        });
        &mut self.0[index].value
    }

    /// Sets `key`, in its old place if it had one.
    #[inline]
    pub fn insert(&mut self, key: &str, value: impl Into<Node>) {
        *self.get_or_insert_with(key, Node::default) = value.into();
    }

    /// Takes `key` out, keeping the order of the rest.
    pub fn remove(&mut self, key: &str) -> Option<Node> {
        let index = self.position(key)?;
        Some(self.0.remove(index).value)
    }

    /// Keeps the entries for which `keep` returns true. It gets the key, its span, and the value to change.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, Span, &mut Node) -> bool) {
        self.0
            .retain_mut(|entry| keep(&entry.key, entry.key_span, &mut entry.value));
    }

    #[inline(never)]
    fn position(&self, key: &str) -> Option<usize> {
        position_of(&self.0, key, |entry| &entry.key)
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self {
            value,
            span: Span::NONE,
        }
    }
}

impl From<f64> for Value {
    /// A whole number becomes an integer, as it does on its way through kubectl.
    fn from(number: f64) -> Self {
        const LIMIT: f64 = i64::MAX as f64;
        if number.fract() == 0.0 && number.abs() < LIMIT {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }
}

macro_rules! node_from {
    ($($source:ty => $value:path),* $(,)?) => {$(
        impl From<$source> for Node {
            #[inline]
            fn from(source: $source) -> Self {
                $value(source.into()).into()
            }
        }
    )*};
}

node_from! {
    bool => Value::Bool,
    i32 => Value::Int,
    i64 => Value::Int,
    &str => Value::String,
    String => Value::String,
    Vec<Node> => Value::List,
    Map => Value::Map,
}
