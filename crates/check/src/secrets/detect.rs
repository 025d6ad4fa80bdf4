//! Whether a document may be a Secret's, however badly it is written.
//!
//! The tree knows aliases and escapes. The text knows keys that were overwritten, Secrets inside
//! strings, and documents that do not parse. Both are asked.

use std::collections::HashSet;
use std::sync::LazyLock;

use kubemodel_document::{Document, Node, WarningCause};
use kubemodel_schema::nearest;
use memchr::memmem::Finder;

use super::DATA_FIELDS;
use crate::{File, TypeMeta};

/// The keys of a reference to a Secret, or of a selector for Secrets. Neither holds its values.
const REFERENCE_KEYS: [&str; 16] = [
    "annotationSelector",
    "apiGroup",
    "apiVersion",
    "blockOwnerDeletion",
    "controller",
    "group",
    "key",
    "kind",
    "labelSelector",
    "name",
    "namespace",
    "optional",
    "targetPath",
    "uid",
    "valuesKey",
    "version",
];

/// How far after `kind` its value is looked for, past any comments, tags and anchors.
const VALUE_BYTES: usize = 512;

/// Whether `text` may hold a Secret, going by its text alone. It errs towards yes: data under any
/// kind but a plain `ConfigMap` counts, since an alias or an escape can spell `Secret`.
pub fn may_hold_a_secret(text: &str) -> bool {
    let is_config_map = || {
        let mut kinds = kinds_in(text).peekable();
        kinds.peek().is_some() && kinds.all(|(_, kind)| kind == "ConfigMap")
    };
    mentions_a_secret(text) || (mentions_data(text) && !is_config_map())
}

/// Whether `text` has a `kind` that is or nearly is `Secret`.
fn mentions_a_secret(text: &str) -> bool {
    kinds_in(text).any(|(_, kind)| resembles_secret(kind))
}

/// Whether a document that was read may be a Secret's.
pub(super) fn may_be_secret(
    file: &File,
    document: Document,
    has_schema: impl Fn(&TypeMeta) -> bool,
) -> bool {
    let source = document.source.clone();
    let text = source.text();
    let mut search = TreeSearch::default();
    search.visit(&document.root, true);
    let is_in_text = |(at, kind): (usize, &str)| {
        !search.other_kinds.contains(&at) && (resembles_secret(kind) || kind.starts_with('*'))
    };
    if search.has_secret || kinds_in(text).any(is_in_text) {
        return true;
    }
    // What was overwritten is gone from the tree, and may have been spelt in any way.
    let lost_a_key = document.warnings.iter().any(|warning| match warning.cause {
        WarningCause::DuplicateKey { earlier } | WarningCause::MergeOverwritesKey { earlier } => {
            let key = source.slice(earlier);
            key.contains(['\\', '*']) || ["kind", "items"].iter().any(|it| key.contains(it))
        }
        _ => false,
    });
    let is_secret = |object: &Document| match TypeMeta::of(&object.root) {
        // It may be the rest of a Secret, cut off by a stray `---`.
        None if file.may_hold_a_secret => true,
        Some(meta) if has_schema(&meta) => false,
        _ => holds_data(&object.root),
    };
    (lost_a_key && mentions_data(text)) || document.into_objects().iter().any(is_secret)
}

/// Whether text that does not parse may be a Secret's.
pub(super) fn unreadable_may_be_secret(file: &File, text: &str) -> bool {
    let is_cut_off = file.may_hold_a_secret && kinds_in(text).next().is_none();
    is_cut_off || mentions_a_secret(text) || mentions_data(text)
}

#[derive(Default)]
struct TreeSearch {
    has_secret: bool,
    /// Where the keys `kind` are whose map is known to be no Secret.
    other_kinds: HashSet<usize>,
}

impl TreeSearch {
    fn visit(&mut self, node: &Node, is_object: bool) {
        for entry in node.entries() {
            self.has_secret |= entry.key == "stringData";
            if entry.key.eq_ignore_ascii_case("kind") {
                let says_secret = entry.value.as_str().is_some_and(resembles_secret);
                if says_secret && (is_object || !is_reference(node)) {
                    self.has_secret = true;
                } else if entry.value.as_str().is_some() {
                    // The key may be quoted.
                    let start = entry.key_span.range().start;
                    self.other_kinds.extend([start, start + 1]);
                }
            }
            self.visit(&entry.value, is_object && entry.key == "items");
        }
        (node.items().iter()).for_each(|item| self.visit(item, is_object));
    }
}

fn is_reference(node: &Node) -> bool {
    (node.entries().iter()).all(|entry| REFERENCE_KEYS.contains(&&*entry.key))
}

fn holds_data(node: &Node) -> bool {
    let mut entries = node.entries().iter();
    entries.any(|entry| DATA_FIELDS.contains(&&*entry.key) || holds_data(&entry.value))
        || node.items().iter().any(holds_data)
}

fn resembles_secret(kind: &str) -> bool {
    // A line that is indented too far joins the kind.
    let word = kind.split_whitespace().next().unwrap_or_default();
    let word = word.strip_suffix("List").unwrap_or(word);
    // Most kinds are ruled out by their length, which saves measuring the distance.
    (4..=8).contains(&word.len())
        && word
            .bytes()
            .filter(|it| b"secrt".contains(&it.to_ascii_lowercase()))
            .count()
            >= 4
        && nearest("Secret", [word])
            .or(nearest(word, ["Secret"]))
            .is_some()
}

/// Whether `data` or `stringData` stands in `text` as a word of its own, as `metadata` does not.
fn mentions_data(text: &str) -> bool {
    static FINDERS: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| ["ata", "ATA"].map(Finder::new));
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && !"-_/".contains(c);
    let is_field_before = |end: usize| {
        let ends_word = text[end..].chars().next().is_none_or(is_separator);
        let start = text.floor_char_boundary(end.saturating_sub("stringData".len() + 1));
        let word = text[start..end].rsplit(is_separator).next();
        ends_word && word.is_some_and(|it| DATA_FIELDS.iter().any(|f| f.eq_ignore_ascii_case(it)))
    };
    let mut found = FINDERS.iter().flat_map(|it| it.find_iter(text.as_bytes()));
    found.any(|at| is_field_before(at + "ata".len()))
}

/// The offset of each word `kind` in `text`, with the word that follows it as its value.
fn kinds_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    static FINDER: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("ind"));
    FINDER.find_iter(text.as_bytes()).filter_map(|found| {
        let (at, end) = (found.checked_sub(1)?, found + "ind".len());
        let is_kind = text.as_bytes()[at].eq_ignore_ascii_case(&b'k');
        let rest = &text[end..text.floor_char_boundary(end + VALUE_BYTES)];
        let is_whole_word = !rest.starts_with(|c: char| c.is_ascii_alphanumeric());
        (is_kind && is_whole_word).then(|| (at, first_value(rest)))
    })
}

/// The first word that is no tag, anchor or comment. An alias keeps its `*`.
fn first_value(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| !c.is_ascii_alphabetic() && !"*!&#".contains(c));
        let end = match text.chars().next() {
            Some('#') => text.find('\n'),
            Some('!' | '&') => text.find(char::is_whitespace),
            _ => {
                let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '*');
                return &text[..end.unwrap_or(text.len())];
            }
        };
        text = &text[end.unwrap_or(text.len())..];
    }
}
