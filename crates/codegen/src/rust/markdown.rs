//! Escapes a description for a doc comment, so that none of it becomes a doctest, a tag or a link
//! to an item. Its lists, and its links to the web, stay.

const FENCE: &str = "```";
const DEEPEST_LIST: usize = 4;

/// The lines of a doc comment, about `width` columns wide.
pub(super) fn lines(text: &str, width: usize) -> Vec<String> {
    let text = printable(text);
    let source: Vec<&str> = text.trim().lines().map(str::trim_end).collect();
    let mut page = Markdown {
        lines: Vec::new(),
        width,
        items: Vec::new(),
    };
    let mut rest = &source[..];
    while let Some((line, after)) = rest.split_first() {
        rest = after;
        match fenced(line, after) {
            Some(block) => {
                page.verbatim(block);
                rest = &after[block.len() + 1..];
            }
            None => page.text(line),
        }
    }
    page.lines.pop_if(|line| line.is_empty());
    page.lines
}

/// Without the characters that rustc refuses in a comment, or that a terminal acts on.
fn printable(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    let shown = text.chars().filter_map(|c| match c {
        '\n' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ => (!is_hidden(c)).then_some(c),
    });
    shown.collect()
}

/// The lines of the code block that `line` opens, if it is closed.
fn fenced<'a>(line: &str, after: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let language = line.trim_start().strip_prefix(FENCE)?;
    let end = after.iter().position(|line| line.contains(FENCE))?;
    let is_block = language.chars().all(char::is_alphanumeric) && after[end].trim() == FENCE;
    is_block.then(|| &after[..end])
}

struct Markdown {
    lines: Vec<String>,
    width: usize,
    /// The list items that are open: the indent of each one's marker as it was written, and of its
    /// text here.
    items: Vec<(usize, usize)>,
}

impl Markdown {
    fn blank(&mut self) {
        self.items.clear();
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    fn verbatim(&mut self, block: &[&str]) {
        self.blank();
        self.lines.push(format!("{FENCE}text"));
        self.lines.extend(block.iter().map(|&line| line.to_owned()));
        self.lines.push(FENCE.to_owned());
        self.blank();
    }

    fn hanging(&self) -> usize {
        self.items.last().map_or(0, |&(_, hanging)| hanging)
    }

    fn text(&mut self, written: &str) {
        let mut line = written.trim_start();
        if line.is_empty() {
            return self.blank();
        }
        let mut current = " ".repeat(self.hanging());
        if let Some((marker, rest)) = list_item(line) {
            let indent = written.len() - line.len();
            self.items.retain(|&(outer, _)| outer < indent);
            self.items.truncate(DEEPEST_LIST - 1);
            current = format!("{}{marker} ", " ".repeat(self.hanging()));
            self.items.push((indent, current.len()));
            line = rest;
        }
        let hanging = self.hanging();
        for word in words(line) {
            if current.len() > hanging && current.len() + word.len() >= self.width {
                self.lines
                    .push(std::mem::replace(&mut current, " ".repeat(hanging)));
            }
            if current.len() > hanging {
                current.push(' ');
                current.push_str(&word);
            } else {
                current.push_str(&escape_line_start(word));
            }
        }
        self.lines.push(current);
    }
}

/// The marker and the text of a list item.
fn list_item(line: &str) -> Option<(&str, &str)> {
    let (marker, rest) = line.split_once(' ')?;
    let number = marker.strip_suffix(['.', ')']);
    match marker {
        "-" | "*" => Some(("-", rest)),
        _ if number.is_some_and(|it| {
            it.len() <= 2 && it.bytes().all(|b| b.is_ascii_digit()) && !it.is_empty()
        }) =>
        {
            Some((marker, rest))
        }
        _ => None,
    }
}

/// The text and the address of `[text](https://…)`, and its length.
fn link(text: &str) -> Option<(&str, &str, usize)> {
    let rest = text.strip_prefix('[')?;
    let (label, after) = rest.split_at(rest.find(['[', ']'])?);
    let (address, _) = after.strip_prefix("](")?.split_once(')')?;
    let is_plain =
        url(address) == Some(address) && !address.contains('(') && !label.contains("://");
    (is_plain && !label.trim().is_empty()).then_some((
        label,
        address,
        label.len() + address.len() + 4,
    ))
}

/// The escaped words of a line. A code span stays whole.
fn words(mut line: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    while let Some(c) = line.chars().next() {
        let word = words.last_mut().expect("it starts with one");
        let mut taken = c.len_utf8();
        if c == ' ' {
            words.push(String::new());
        } else if let Some(span) = code_span(line).filter(|_| !word.ends_with('`')) {
            word.push_str(span);
            taken = span.len();
        } else if let Some((label, address, length)) = link(line).filter(|_| !word.ends_with('!')) {
            word.extend(["[", &self::words(label).join(" "), "](", address, ")"]);
            taken = length;
        } else if let Some(url) = url(line) {
            word.extend(["<", url, ">"]);
            taken = url.len();
        } else {
            if matches!(c, '\\' | '`' | '[' | ']' | '<' | '>' | '*' | '~') {
                word.push('\\');
            }
            word.push(c);
        }
        line = &line[taken..];
    }
    words.retain(|word| !word.is_empty());
    words
}

fn code_span(text: &str) -> Option<&str> {
    let end = text.strip_prefix('`')?.find('`')? + 2;
    (end > 2 && !text[end..].starts_with('`')).then(|| &text[..end])
}

fn url(text: &str) -> Option<&str> {
    let rest = text
        .strip_prefix("https://")
        .or_else(|| text.strip_prefix("http://"))?;
    let is_end = |c: char| matches!(c, ' ' | '<' | '>' | '`' | '"' | ')' | ']' | '\\');
    let address = rest
        .split(is_end)
        .next()?
        .trim_end_matches(['.', ',', ';', ':', '\'']);
    Some(&text[..text.len() - rest.len() + address.len()])
}

/// The first word of a line, kept from starting a heading, a list, a rule or a table.
fn escape_line_start(mut word: String) -> String {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if word.starts_with(['#', '-', '+', '=', '_', '|', ':']) {
        word.insert(0, '\\');
    } else if word.len() > 1 && matches!(after_digits, "." | ")") {
        word.insert(word.len() - 1, '\\');
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        lines(text, 40).join("\n")
    }

    #[test]
    fn keeps_code_and_links_and_escapes_the_rest() {
        assert_eq!(shown("`a<b> c` <d> [e] `f"), r"`a<b> c` \<d\> \[e\] \`f");
        assert_eq!(
            shown("See https://example.com/a_b."),
            "See <https://example.com/a_b>."
        );
        assert_eq!(
            shown("a\u{202e}\u{1b}\r\n# b\n2024. c"),
            "a\n\\# b\n2024\\. c"
        );
        assert_eq!(
            shown("[a <b>](https://a.b/c) [d](e)"),
            r"[a \<b\>](https://a.b/c) \[d\](e)"
        );
    }

    #[test]
    fn keeps_numbered_and_nested_lists() {
        assert_eq!(
            shown("1. a\n     * b\nc\n2. d"),
            "1. a\n   - b\n     c\n2. d"
        );
    }

    #[test]
    fn nothing_becomes_a_doctest() {
        assert_eq!(shown("a\n\n    b"), "a\n\nb");
        assert_eq!(shown("a\n```\n b\n```"), "a\n\n```text\n b\n```");
        assert_eq!(shown("```rust\nb"), "\\`\\`\\`rust\nb");
        assert_eq!(shown("-      a\n~~~"), "- a\n  \\~\\~\\~");
    }

    #[test]
    fn wraps_list_items_under_their_text() {
        let item = "* one two three four five six seven eight nine";
        assert_eq!(
            shown(item),
            "- one two three four five six seven\n  eight nine"
        );
    }
}
