//! Keeping the values of Secrets out of reports, which end up in logs.

use std::sync::LazyLock;

use kubemodel_document::{Document, Node, Source, Span};
use memchr::memmem::Finder;

use crate::TypeMeta;

/// Whether `text` may hold a Secret, however badly it is written.
pub(crate) fn are_mentioned(text: &str) -> bool {
    static FINDERS: LazyLock<[Finder<'_>; 2]> =
        LazyLock::new(|| [Finder::new("ecret"), Finder::new("stringData")]);
    let [secret, string_data] = &*FINDERS;
    // `kind: Secret`, but not `secretName:` or `name: my-secret`.
    let is_a_kind = |at: usize| {
        let before = &text[..text.floor_char_boundary(at.saturating_sub(1))];
        let key = before.trim_end_matches(|c: char| c.is_whitespace() || "\"':".contains(c));
        key.as_bytes()
            .last_chunk::<4>()
            .is_some_and(|key| key.eq_ignore_ascii_case(b"kind"))
    };
    secret.find_iter(text.as_bytes()).any(is_a_kind) || string_data.find(text.as_bytes()).is_some()
}

/// The parts of a document's text that must not be shown.
#[derive(Default)]
pub(crate) struct Secrets(Vec<Span>);

impl Secrets {
    /// For a document in an input that mentions a Secret.
    pub fn of(document: &Document) -> Self {
        let (root, text) = (&document.root, document.text());
        // Any field of a Secret may be a misspelt `data`, and an annotation may hold a copy of it.
        // A document with no type may be part of one, cut off by a stray `---`.
        if is_secret(root) || TypeMeta::of(root).is_none() {
            return Self(vec![Span::new(0, text.len())]);
        }
        let mut secrets = Self::default();
        secrets.find_embedded(root);
        // In a list, the neighbours may be Secrets. They matter if they are on the same line.
        let (start, end) = (root.span.range().start, root.span.range().end);
        let mut before = text[..start]
            .bytes()
            .rev()
            .take_while(|&byte| byte != b'\n');
        if before.any(|byte| byte != b' ' && byte != b'-') {
            secrets.0.push(Span::new(0, start));
        }
        secrets.0.push(Span::new(end, text.len()));
        secrets
    }

    fn find_embedded(&mut self, node: &Node) {
        // A reference to a Secret has its kind too, and a `name` beside it.
        if is_secret(node) && node.get("name").is_none() {
            return self.0.push(node.span);
        }
        let values = node.entries().iter().map(|entry| &entry.value);
        node.items()
            .iter()
            .chain(values)
            .for_each(|child| self.find_embedded(child));
    }

    /// Whether any of `shown` is secret.
    pub fn touch(&self, shown: Span) -> bool {
        self.0
            .iter()
            .any(|span| span.start < shown.end && shown.start < span.end)
    }

    /// `message` without the value at `span`, if that may be secret.
    pub fn scrub(&self, message: String, span: Span, source: &Source) -> String {
        let value = source.slice(span).trim_matches(['"', '\'']);
        let after = source.text().get(span.range().end..).unwrap_or_default();
        if !self.touch(span) || value.is_empty() || after.starts_with(':') {
            return message;
        }
        let message = message.replace(&format!("\"{value}\""), "the value");
        message.replace(&format!("`{value}`"), "the value")
    }
}

fn is_secret(node: &Node) -> bool {
    let kind = node.str_at(&["kind"]).unwrap_or_default();
    kind.eq_ignore_ascii_case("secret") || node.get("stringData").is_some()
}
