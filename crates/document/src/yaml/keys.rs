//! The entries of a map: keys that are not strings, repeated keys, and `<<`.

use std::collections::BTreeSet;

use super::Parser;
use super::node::{Content, Properties};
use super::scalar::{self, Plain};
use crate::builder::OpenMap;
use crate::error::{ParseError, Parsed};
use crate::{Entry, Node, Span, Text, Value, Warning, WarningCause};

/// A key as JSON will have it, or the merge key.
pub(super) struct Key {
    text: Text,
    span: Span,
    merges: bool,
}

/// A map that is being read.
pub(super) struct Entries {
    map: OpenMap,
    start: usize,
    /// The keys that `<<` brought, which may be set again without a warning.
    merged: Option<BTreeSet<Text>>,
}

impl<'a> Parser<'a> {
    pub(super) fn open_map(&mut self, start: usize) -> Parsed<Entries> {
        Ok(Entries {
            map: self.builder.open_map(Span::new(start, start + 1))?,
            start,
            merged: None,
        })
    }

    #[inline]
    pub(super) fn close_map(&mut self, entries: Entries) -> Node {
        let span = Span::new(entries.start, self.cursor.token_end);
        self.builder.close_map(entries.map, span)
    }

    pub(super) fn key(&mut self, content: Content<'a>, properties: Properties<'a>) -> Parsed<Key> {
        let spelling = match (&content, properties.tag) {
            (Content::Plain(text, _), None) => Some(Text::from(&**text)),
            _ => None,
        };
        let may_merge = spelling.is_some() || properties.tag == Some("merge");
        let meaning = spelling.as_deref().map(scalar::resolve);
        let node = self.finish(content, properties)?;
        let mut key = match meaning {
            // As a value, `1e3` is an integer; as a key it is written the way a fraction is.
            Some(Some(Plain::Float(number))) => Key::new(scalar::float_key(number), node.span),
            _ => Key::of(node)?,
        };
        key.merges = may_merge && key.text == "<<";
        if let Some(spelling) = spelling.filter(|spelling| *spelling != key.text) {
            let kind = if let Some(Some(Plain::Bool(_))) = meaning {
                "boolean"
            } else {
                "number"
            };
            let message = format!(
                "the key `{spelling}` is a {kind}, so it becomes `{}`",
                key.text
            );
            let warning = Warning::new(key.span, WarningCause::NonStringKey, message);
            self.builder.warn(warning);
        }
        Ok(key)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, entries: &mut Entries, key: Key, value: Node) -> Parsed<()> {
        if key.merges {
            return self.merge(entries, key.span, value);
        }
        let entry = Entry {
            key: key.text,
            key_span: key.span,
            value,
        };
        if (entries.merged.as_mut()).is_some_and(|keys| keys.remove(&entry.key)) {
            return self.builder.replace(&mut entries.map, entry).map(drop);
        }
        self.builder.insert(&mut entries.map, entry)
    }

    /// kubectl merges at the position of `<<`, so unlike YAML it overwrites the keys that came before.
    #[cold]
    fn merge(&mut self, entries: &mut Entries, at: Span, value: Node) -> Parsed<()> {
        let is_alias = self.cursor.byte(value.span.range().start) == b'*';
        let sources = match value.value {
            Value::List(sources) if !is_alias => sources,
            _ => vec![value],
        };
        for source in sources.into_iter().rev() {
            let Value::Map(source) = source.value else {
                let message = "`<<` merges a map, or a list of maps, and nothing else";
                return Err(ParseError::syntax(source.span, message));
            };
            for entry in source.into_entries() {
                let is_new = entries
                    .merged
                    .get_or_insert_default()
                    .insert(entry.key.clone());
                if let Some(Entry { key, key_span, .. }) =
                    self.builder.replace(&mut entries.map, entry)?
                    && is_new
                {
                    let message = format!("this merge overwrites the `{key}` written above it");
                    let cause = WarningCause::MergeOverwritesKey { earlier: key_span };
                    self.builder.warn(Warning::new(at, cause, message));
                }
            }
        }
        Ok(())
    }
}

impl Key {
    pub fn new(text: impl Into<Text>, span: Span) -> Self {
        Self {
            text: text.into(),
            span,
            merges: false,
        }
    }

    /// The key that a finished node makes.
    pub fn of(node: Node) -> Parsed<Self> {
        let text = match node.value {
            Value::String(text) => text,
            Value::Bool(truth) => truth.to_string().into(),
            Value::Int(number) => number.to_string().into(),
            Value::Float(number) => scalar::float_key(number).into(),
            _ => {
                let message = format!("a key cannot be {}", node.kind_name());
                return Err(
                    ParseError::syntax(node.span, message).hint("quote it to make it a string")
                );
            }
        };
        Ok(Self::new(text, node.span))
    }

    /// The null of a key that has no `:`.
    pub fn without_value(&self) -> Node {
        Node {
            value: Value::Null,
            span: self.span,
        }
    }
}
