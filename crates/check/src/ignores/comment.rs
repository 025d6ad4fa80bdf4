//! `# kubemodel: ignore RULE, RULE -- why`, at the end of a line or alone above it.

use std::sync::LazyLock;

use kubemodel_document::{Document, Node, Span, Text};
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
        let mut strings = Vec::new();
        collect_strings(&document.root, text, &mut strings);
        strings.sort_unstable();
        let is_in_string = |at: usize| {
            let next = strings.partition_point(|span| span.range().start <= at);
            strings[..next]
                .last()
                .is_some_and(|span| span.range().contains(&at))
        };

        let (mut comments, mut waiting) = (Vec::new(), Vec::new());
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let starts_comment = |at: &usize| {
                (*at == 0 || line[..*at].ends_with([' ', '\t'])) && !is_in_string(start + at)
            };
            let hash = memchr::memchr_iter(b'#', line.as_bytes()).find(starts_comment);
            if let Some(hash) = hash {
                waiting.extend(ids(&line[hash..], start + hash));
            }
            let has_content = !line[..hash.unwrap_or(line.len())].trim().is_empty();
            let target = Span::new(start, start);
            start += line.len();
            if has_content || start == text.len() {
                comments.extend(waiting.drain(..).map(|span: Span| Self {
                    rule: text[span.range()].into(),
                    span,
                    line: document.position(target).line,
                    target: target.start,
                }));
            }
        }
        comments
    }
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

/// A `#` in a string starts no comment, except on the line that opens a block.
fn collect_strings(node: &Node, text: &str, spans: &mut Vec<Span>) {
    if node.as_str().is_some() {
        let written = text.get(node.span.range()).unwrap_or_default();
        let is_block = written.starts_with(['|', '>']);
        let header = written.find('\n').unwrap_or(written.len());
        let start = node.span.range().start + if is_block { header } else { 0 };
        spans.push(Span::new(start, node.span.range().end));
    }
    for entry in node.entries() {
        spans.push(entry.key_span);
        collect_strings(&entry.value, text, spans);
    }
    (node.items().iter()).for_each(|item| collect_strings(item, text, spans));
}
