//! The YAML's comments, on their way into code.

use std::collections::VecDeque;

use kubemodel_document::{Node, Span, comments};

use crate::typescript::text::is_invisible;

/// Comments in the order of the text, each with the offset of the line that it is about.
#[derive(Default)]
pub struct Comments(VecDeque<(usize, String)>);

impl Comments {
    /// The comments of the document whose text and tree these are.
    pub fn of(text: &str, root: &Node) -> Self {
        let line = |span: Span| {
            let words = text[span.range()]
                .trim_start_matches('#')
                .replace(is_invisible, " ");
            // `///` and `//!` would be documentation, and TypeScript acts on `// @ts-…`.
            let words = words.strip_prefix(' ').unwrap_or(&words);
            let mark = if words.trim_start().starts_with("@ts-") {
                "# "
            } else {
                ""
            };
            format!("// {mark}{words}").trim_end().to_owned()
        };
        let all = comments(text, root).into_iter();
        Self(all.map(|it| (it.target, line(it.span))).collect())
    }

    /// Splits off those about the text before `end`.
    pub fn split_before(&mut self, end: usize) -> Self {
        let count = self.0.partition_point(|(target, _)| *target < end);
        Self(self.0.drain(..count).collect())
    }

    /// Adds comments from an earlier document, which are about nothing in this one.
    pub fn prepend(&mut self, earlier: Self) {
        (earlier.0.into_iter().rev()).for_each(|(_, line)| self.0.push_front((0, line)));
    }

    /// Adds comments that follow the object.
    pub fn append(&mut self, later: Self) {
        (self.0).extend(later.0.into_iter().map(|(_, line)| (usize::MAX, line)));
    }

    /// Takes those up to the line on which `span` starts.
    pub(super) fn take(&mut self, span: Span) -> Vec<String> {
        self.split_before(span.range().start + 1).rest()
    }

    pub(super) fn rest(self) -> Vec<String> {
        self.0.into_iter().map(|(_, line)| line).collect()
    }
}
