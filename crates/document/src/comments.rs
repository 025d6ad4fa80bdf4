//! The comments of a document, which its tree leaves out.

use crate::{Node, Span};

/// One comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment {
    /// Its text, from the `#` to the end of the line.
    pub span: Span,
    /// The offset of the line that it is about: its own, or else the next that has more than a comment.
    pub target: usize,
}

/// The comments in `text`, whose tree is `root`, in order.
pub fn comments(text: &str, root: &Node) -> Vec<Comment> {
    let mut strings = Vec::new();
    collect_strings(root, text, &mut strings);
    strings.sort_unstable();
    let is_in_string = |at: usize| {
        let next = strings.partition_point(|span| span.range().start <= at);
        (strings[..next].last()).is_some_and(|span| span.range().contains(&at))
    };
    let (mut comments, mut waiting) = (Vec::new(), Vec::new());
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let starts_comment = |at: &usize| {
            (*at == 0 || line[..*at].ends_with([' ', '\t'])) && !is_in_string(start + at)
        };
        let hash = memchr::memchr_iter(b'#', line.as_bytes()).find(starts_comment);
        waiting.extend(hash.map(|hash| Span::new(start + hash, start + line.trim_end().len())));
        let has_content = !line[..hash.unwrap_or(line.len())].trim().is_empty();
        let target = start;
        start += line.len();
        if has_content || start == text.len() {
            comments.extend(waiting.drain(..).map(|span| Comment { span, target }));
        }
    }
    comments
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
