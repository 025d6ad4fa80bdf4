//! Takes the text of a document that may be a Secret's out of its findings.
//!
//! Names and valid keys stay. Everything else is a value, even a key: `{password:hunter2}` has one.

use std::collections::{BTreeSet, HashMap, HashSet};

use kubemodel_document::{Entry, Node, Span, Text, Value, parse_all};
use kubemodel_validate::Step;

use super::{DATA_FIELDS, detect, is_plain_name};
use crate::{File, Finding, TypeMeta};

const HIDDEN: &str = "…";
const QUOTES: [char; 2] = ['"', '`'];

/// The fields whose values say what an object is, and not what it holds.
const NAME_FIELDS: [&str; 5] = ["apiVersion", "kind", "name", "namespace", "type"];

/// A message may cut a long value short, so the start of a word counts from this length on.
const PREFIX_BYTES: usize = 8;

/// Unquoted text shorter than this is more likely a message's own word than a value.
const TELLING_BYTES: usize = 4;

/// What must not be shown of one document.
#[derive(Debug, Default)]
pub(crate) struct Redaction {
    /// The words of every value, as they are and as a message would escape them.
    words: BTreeSet<Text>,
    /// The values, by the offset at which they are written.
    values: HashMap<u32, Text>,
    /// The values under `data` and `stringData`.
    data: HashSet<Text>,
    valid_keys: HashSet<Text>,
    /// Keys that are really values.
    false_keys: HashSet<Text>,
}

impl Redaction {
    /// What to hide of the document with this `text`, if it may be a Secret's.
    pub fn of(file: &File, text: &str, has_schema: impl Fn(&TypeMeta) -> bool) -> Option<Self> {
        // The tree that was judged has lost its unknown fields, so the text is read again.
        let Some(document) = parse_all(text).ok().and_then(|all| all.into_iter().next()) else {
            return Self::of_unreadable(file, text);
        };
        if !detect::may_be_secret(file, document.clone(), has_schema) {
            return None;
        }
        let mut redaction = Self::default();
        redaction.collect(&document.root, Level::Object, document.text());
        Some(redaction)
    }

    /// The same for text that does not parse, all of which is then hidden.
    pub fn of_unreadable(file: &File, text: &str) -> Option<Self> {
        detect::unreadable_may_be_secret(file, text).then(|| Self {
            words: words(text).map(Text::from).collect(),
            ..Self::default()
        })
    }

    /// Whether `name`, which says what an object is, holds a value instead.
    pub fn hides(&self, name: &str) -> bool {
        self.data.contains(name) || name.contains(char::is_whitespace)
    }

    /// `finding`, which marks `span`, without the hidden text and without any of `also`.
    pub fn finding(&self, mut finding: Finding, span: Span, also: &[&str]) -> Finding {
        let marked = self.values.get(&span.start).map(Text::as_str);
        let values: Vec<&str> = marked.into_iter().chain(also.iter().copied()).collect();
        finding.message = self.message(finding.message, &values);
        finding.suggestion = finding.suggestion.and_then(|mut suggestion| {
            // The replacement of a value, such as the same value in quotes, is a value too.
            suggestion.replacement.take_if(|_| marked.is_some());
            (self.message(suggestion.hint.clone(), &values) == suggestion.hint)
                .then_some(suggestion)
        });
        self.hide_false_keys(&mut finding.path.0);
        finding
    }

    /// `message` without the hidden text that it quotes, and without any of `values`.
    pub fn message(&self, mut message: String, values: &[&str]) -> String {
        // A value may hold quotes, so everything from the first quote to the last goes at once.
        if let (Some(first), Some(last)) = (message.find(QUOTES), message.rfind(QUOTES))
            && first < last
            && message[first + 1..last]
                .split(QUOTES)
                .any(|it| self.is_hidden(it))
        {
            message.replace_range(first..=last, &format!("\"{HIDDEN}\""));
        }
        for value in values.iter().filter(|value| value.len() >= TELLING_BYTES) {
            message = message.replace(value, HIDDEN);
        }
        message
    }

    fn is_hidden(&self, quoted: &str) -> bool {
        let is_hidden_word = |word: &str| {
            let next = self.words.range(Text::from(word)..).next();
            next.is_some_and(|it| {
                it == word || (word.len() >= PREFIX_BYTES && it.starts_with(word))
            })
        };
        let is_only_symbols = quoted.len() >= TELLING_BYTES && words(quoted).next().is_none();
        let is_shown_key = self.valid_keys.contains(quoted) && !self.data.contains(quoted);
        !is_shown_key && (is_only_symbols || words(quoted).any(is_hidden_word))
    }

    fn hide_false_keys(&self, steps: &mut Vec<Step>) {
        let mut level = Level::Object;
        for index in 0..steps.len() {
            let (Step::Field(key) | Step::Key(key)) = &mut steps[index] else {
                continue;
            };
            if level == Level::Value {
                return steps.truncate(index);
            }
            level = level.below(key);
            if self.false_keys.contains(key) || !is_plain_name(key) {
                *key = HIDDEN.into();
            }
        }
    }

    fn collect(&mut self, node: &Node, level: Level, text: &str) {
        match &node.value {
            Value::Map(map) => {
                (map.entries().iter()).for_each(|entry| self.collect_entry(entry, level, text));
            }
            Value::List(items) => items
                .iter()
                .for_each(|item| self.collect(item, level, text)),
            Value::Null | Value::Bool(_) => {}
            Value::String(value) => self.hide(value, node.span, level),
            Value::Int(_) | Value::Float(_) => self.hide(&node.to_string(), node.span, level),
        }
    }

    fn collect_entry(&mut self, entry: &Entry, level: Level, text: &str) {
        let Entry {
            key,
            key_span,
            value,
        } = entry;
        // In `{password: ab,cd}`, `cd` is a key with no colon.
        let after_key = text.get(key_span.range().end..).unwrap_or_default();
        let has_colon = after_key.trim_start().starts_with(':');
        if level != Level::Value && is_plain_name(key) && (has_colon || !value.is_null()) {
            self.valid_keys.insert(key.clone());
        } else {
            self.hide(key, *key_span, level);
            if level != Level::Value {
                self.false_keys.insert(key.clone());
            }
        }
        let is_name = level == Level::Object
            && NAME_FIELDS.contains(&key.as_str())
            && value.as_str().is_some_and(is_plain_name);
        if !is_name {
            self.collect(value, level.below(key), text);
        }
    }

    fn hide(&mut self, value: &str, span: Span, level: Level) {
        let escaped = value.escape_debug().to_string();
        (self.words).extend(words(value).chain(words(&escaped)).map(Text::from));
        self.values.insert(span.start, value.into());
        if level != Level::Object {
            self.data.insert(value.into());
        }
    }
}

/// Where a node is, in relation to `data` and `stringData`.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    /// Outside them.
    Object,
    /// One of those maps.
    Data,
    /// A value in one, even if a slip made a map of it.
    Value,
}

impl Level {
    fn below(self, key: &str) -> Self {
        match self {
            Self::Object if DATA_FIELDS.contains(&key) => Self::Data,
            Self::Object => Self::Object,
            Self::Data | Self::Value => Self::Value,
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}
