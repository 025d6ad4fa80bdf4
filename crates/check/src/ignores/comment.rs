//! `# kubemodel: ignore RULE, RULE -- why`, at the end of a line or alone above it.

use std::sync::LazyLock;

use kubemodel_document::{Document, Span, Text, comments};
use kubemodel_validate::Rule;
use memchr::memmem::Finder;

const MARKER: &str = "kubemodel:";

/// One rule that a comment ignores.
#[derive(Clone, Debug)]
pub(crate) struct Comment {
    /// The id as it is written; empty if the comment names none.
    pub rule: Text,
    /// Where the id is written.
    pub span: Span,
    /// The line that it applies to.
    pub line: usize,
    /// The offset at which that line starts.
    pub target: u32,
}

impl Comment {
    /// The comments of a document, in order.
    pub fn all_in(document: &Document) -> Vec<Self> {
        static FINDER: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(MARKER));
        let text = document.text();
        if FINDER.find(text.as_bytes()).is_none() {
            return Vec::new();
        }
        let ignores = comments(text, &document.root)
            .into_iter()
            .flat_map(|comment| {
                let target = Span::new(comment.target, comment.target);
                let ids = ids(&text[comment.span.range()], comment.span.range().start);
                ids.into_iter().map(move |span| Self {
                    rule: text[span.range()].into(),
                    span,
                    line: document.position(target).line,
                    target: target.start,
                })
            });
        ignores.collect()
    }
}

/// Whether a comment ignores `rule` on the line at `offset`, in `text` that need not be YAML.
pub fn is_ignored_by_comment(text: &str, offset: usize, rule: Rule) -> bool {
    let (above, rest) = text.split_at(text[..offset].rfind('\n').map_or(0, |end| end + 1));
    let above = above
        .lines()
        .rev()
        .take_while(|line| line.trim_start().starts_with('#'));
    let mut comments = rest
        .lines()
        .take(1)
        .chain(above)
        .filter_map(|line| Some(&line[line.find('#')?..]));
    comments.any(|comment| {
        ids(comment, 0)
            .iter()
            .any(|id| &comment[id.range()] == rule.id())
    })
}

/// Where the ids are in `comment`, which starts at `offset`. It may follow another comment.
fn ids(comment: &str, offset: usize) -> Vec<Span> {
    let list = comment.split('#').find_map(|part| {
        let rest = part.trim_start().strip_prefix(MARKER)?;
        let list = rest.trim_start().strip_prefix("ignore")?;
        (!list.starts_with(char::is_alphanumeric) && !list.starts_with('-')).then_some(list)
    });
    let Some(list) = list else {
        return Vec::new();
    };
    let span = |id: &str| {
        let start = offset + (id.as_ptr().addr() - comment.as_ptr().addr());
        Span::new(start, start + id.len())
    };
    let words = list.split(|c: char| c.is_whitespace() || ",[]=:".contains(c));
    let ids = words
        .take_while(|word| *word != "--")
        .filter(|word| !word.is_empty());
    let mut spans: Vec<Span> = ids.map(span).collect();
    if spans.is_empty() {
        spans.push(span(&list[..0]));
    }
    spans
}
