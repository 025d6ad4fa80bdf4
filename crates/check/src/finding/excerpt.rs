//! The line of text around a place.

use kubemodel_document::Span;

/// The bytes shown on each side of a mark, and in it. JSON is often one line of megabytes.
const REACH: usize = 100;

/// The line that a finding is on, in three parts. An ellipsis stands where it was cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The text before the mark.
    pub before: String,
    /// The marked text, as far as the end of its first line.
    pub marked: String,
    /// The text after the mark.
    pub after: String,
}

impl Excerpt {
    pub(crate) fn of(text: &str, span: Span) -> Option<Self> {
        let shown = Self::extent(text, span).range();
        let start = span.range().start;
        let end = span.range().end.min(shown.end);
        let is_cut = |outside: Option<char>| outside.is_some_and(|c| c != '\n' && c != '\r');
        let ellipsis = |outside| if is_cut(outside) { "…" } else { "" };
        let opening = ellipsis(text[..shown.start].chars().next_back());
        let closing = ellipsis(text[shown.end..].chars().next());
        Some(Self {
            before: format!("{opening}{}", text.get(shown.start..start)?),
            marked: text.get(start..end)?.to_owned(),
            after: format!("{}{closing}", text.get(end..shown.end)?),
        })
    }

    /// The text that an excerpt of `span` shows.
    fn extent(text: &str, span: Span) -> Span {
        let at = text.floor_char_boundary(span.range().start);
        let first = text.ceil_char_boundary(at.saturating_sub(REACH));
        let last = text.floor_char_boundary(span.range().end.clamp(at, at + REACH) + REACH);
        let start = text[first..at]
            .rfind(['\n', '\r'])
            .map_or(first, |found| first + found + 1);
        let end = text[at..last]
            .find(['\n', '\r'])
            .map_or(last, |found| at + found);
        Span::new(start, end)
    }
}
