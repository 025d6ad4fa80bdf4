//! The keys and values of a YAML or JSON text, whether or not it parses.

mod block;
mod flow;

use std::ops::Range;

use kubemodel_document::Step;

/// Deeper than the reader would go, nothing is outlined.
const MOST_LEVELS: usize = 320;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The key of an entry. Its path is that of the map.
    Key,
    /// A scalar after a key.
    Value,
    /// A scalar with no key or colon yet: an item, or the start of a key.
    Word,
    /// The lines of a block scalar.
    Block,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub role: Role,
    pub path: Vec<Step>,
    /// Its text without quotes.
    pub range: Range<usize>,
    /// Whether it is between braces or brackets.
    pub is_in_flow: bool,
}

/// One document.
pub(crate) struct Outline<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

/// The ranges of the documents in `text`, without the lines between them.
pub(crate) fn documents(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut at) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        let rest = line.strip_prefix("---").or(line.strip_prefix("..."));
        if rest.is_some_and(|it| it.chars().next().is_none_or(char::is_whitespace)) {
            ranges.push(start..at);
            start = at + line.len();
        }
        at += line.len();
    }
    ranges.push(start..at);
    ranges
}

/// The range of the document that `offset` is in.
pub(crate) fn document_at(text: &str, offset: usize) -> Option<Range<usize>> {
    documents(text)
        .into_iter()
        .rfind(|it| it.start <= offset)
        .filter(|it| offset <= it.end)
}

pub(crate) fn child(path: &[Step], name: &str) -> Vec<Step> {
    [path, &[Step::Field(name.into())]].concat()
}

/// Whether the last keys of `path` are these, whatever items lie between them.
pub(crate) fn ends_with(path: &[Step], names: &[&str]) -> bool {
    let keys = path.iter().rev().filter_map(Step::name);
    keys.take(names.len()).eq(names.iter().rev().copied())
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str, range: Range<usize>) -> Self {
        let mut tokens = Vec::new();
        block::scan(&text[..range.end], range.start, &mut tokens);
        Self { text, tokens }
    }

    pub fn str(&self, token: &Token) -> &'a str {
        &self.text[token.range.clone()]
    }

    pub fn value(&self, path: &[Step]) -> Option<&'a str> {
        let token = self
            .tokens
            .iter()
            .find(|it| it.role == Role::Value && it.path == path);
        token.map(|it| self.str(it))
    }

    /// The value of the field `name` of the map at `path`.
    pub fn field(&self, path: &[Step], name: &str) -> Option<&'a str> {
        self.value(&child(path, name))
    }

    pub fn keys(&self, path: &[Step]) -> impl Iterator<Item = &Token> {
        self.tokens
            .iter()
            .filter(move |it| it.role == Role::Key && it.path == path)
    }

    /// The values below `above` whose paths end with these `names`.
    pub fn values_named(&self, above: &[Step], names: &[&str]) -> impl Iterator<Item = &Token> {
        let values = self.tokens.iter().filter(|it| it.role == Role::Value);
        values.filter(move |it| it.path.starts_with(above) && ends_with(&it.path, names))
    }
}

/// The scalar at `start`: its text without quotes, and where it ends. It ends with its line at the latest.
fn scalar(text: &str, start: usize, is_in_flow: bool) -> (Range<usize>, usize) {
    let bytes = text.as_bytes();
    let is_break = |at: usize| bytes.get(at).is_none_or(|it| matches!(it, b'\n' | b'\r'));
    let mut at = start;
    if let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) {
        at += 1;
        while !is_break(at) && bytes[at] != quote {
            at += 1 + usize::from(quote == b'"' && bytes[at] == b'\\' && !is_break(at + 1));
        }
        return (start + 1..at, at + usize::from(!is_break(at)));
    }
    let is_space = |at: usize| bytes.get(at).is_none_or(u8::is_ascii_whitespace);
    let ends = |at: usize| match bytes[at] {
        b':' => is_space(at + 1),
        b'#' => at == start || is_space(at - 1),
        byte => is_in_flow && b",[]{}".contains(&byte),
    };
    while !is_break(at) && !ends(at) {
        at += 1;
    }
    (start..start + text[start..at].trim_end().len(), at)
}

fn skip_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

#[cfg(test)]
mod tests {
    use kubemodel_document::Path;

    use super::*;

    fn values(text: &str) -> Vec<String> {
        let outline = Outline::of(text, 0..text.len());
        let values = outline.tokens.iter().filter(|it| it.role != Role::Key);
        values
            .map(|it| format!("{}={}", Path(it.path.clone()), outline.str(it).trim()))
            .collect()
    }

    #[test]
    fn block_and_flow_styles_give_the_same_paths() {
        let expected = ["a[0].b=1", "a[0].c=x: y", "a[1][0]=é", "d.e=f:1"];
        for text in [
            "a:\n- b: 1 # note\n  c: 'x: y'\n- - é\nd:\n  e: f:1\n",
            "a: &all\r\n  -\r\n    b: 1\r\n    c: |\r\n      x: y\r\n  - [é]\r\nd: {e: f:1}",
            "{\"a\": [{\"b\":1, \"c\": \"x: y\"},\n[\"é\"]],\n\"d\": {\"e\": \"f:1\"}}",
        ] {
            assert_eq!(values(text), expected, "{text}");
        }
    }

    #[test]
    fn what_is_left_open_ends_with_its_indentation() {
        assert_eq!(values("a: {b: \"1\nc:\n  d\ne: 2"), ["a.b=1", "c=d", "e=2"]);
    }
}
