//! The tokens of a metric's condition, which is in the language of expr-lang/expr 1.17.

use crate::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name or a keyword.
    Word,
    /// A number or a string.
    Literal,
    /// An operator or a bracket.
    Symbol,
    /// Text with a `{{placeholder}}`, which may become anything.
    Placeholder,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

const PAIRS: [&str; 11] = [
    "==", "!=", "<=", ">=", "&&", "||", "**", "??", "?.", "..", "::",
];

pub(super) fn tokens(mut rest: &str) -> Result<Vec<Token<'_>>, Fault> {
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("//") {
            rest = comment.split_once('\n').map_or("", |(_, after)| after);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let unclosed = || Fault::new("has a comment that is never closed");
            rest = comment.split_once("*/").ok_or_else(unclosed)?.1;
        } else if let Some(first) = rest.chars().next() {
            let (kind, length) = next(first, rest)?;
            let text;
            (text, rest) = rest.split_at(length);
            tokens.push(Token { kind, text });
        } else {
            return Ok(tokens);
        }
    }
}

/// The kind and length of the token at the start of `text`, which begins with `first`.
fn next(first: char, text: &str) -> Result<(Kind, usize), Fault> {
    let is_number = text
        .strip_prefix('.')
        .unwrap_or(text)
        .starts_with(|it: char| it.is_ascii_digit());
    let length = if is_number {
        number_length(text)
    } else {
        word_length(text)
    };
    if text[length..].starts_with("{{") {
        return Ok((Kind::Placeholder, placeholder_length(text)?));
    }
    Ok(match first {
        _ if is_number && word_length(&text[length..]) > 0 => {
            let written = &text[..length + word_length(&text[length..])];
            return Err(Fault::new(format!(
                "has `{written}`, which is not a number"
            )));
        }
        _ if is_number => (Kind::Literal, length),
        _ if length > 0 => (Kind::Word, length),
        '"' | '\'' | '`' => (Kind::Literal, string_length(first, text)?),
        '#' => (Kind::Symbol, 1 + word_length(&text[1..])),
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => (Kind::Symbol, 2),
        _ => (Kind::Symbol, first.len_utf8()),
    })
}

fn word_length(text: &str) -> usize {
    let is_other = |it: char| !it.is_alphanumeric() && it != '_' && it != '$';
    text.find(is_other).unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let after = |text, is_digit: fn(&char) -> bool| {
        str::trim_start_matches(text, |it: char| is_digit(&it) || it == '_')
    };
    if matches!(
        text.as_bytes(),
        [b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', ..]
    ) {
        return text.len() - after(&text[2..], char::is_ascii_hexdigit).len();
    }
    let mut rest = after(text, char::is_ascii_digit);
    if let Some(fraction) = rest.strip_prefix('.').filter(|it| !it.starts_with('.')) {
        rest = after(fraction, char::is_ascii_digit);
    }
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        rest = after(
            exponent.strip_prefix(['+', '-']).unwrap_or(exponent),
            char::is_ascii_digit,
        );
    }
    text.len() - rest.len()
}

/// Up to the end of the first placeholder in `text`, and of the word that is joined to it.
fn placeholder_length(text: &str) -> Result<usize, Fault> {
    let unclosed = || Fault::new("has a `{{` that is never closed");
    let end = text.find("}}").ok_or_else(unclosed)? + 2;
    Ok(end + word_length(&text[end..]))
}

fn string_length(quote: char, text: &str) -> Result<usize, Fault> {
    let is_raw = quote == '`';
    let mut letters = text.char_indices().skip(1).peekable();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '`' if is_raw && letters.next_if(|(_, next)| *next == '`').is_some() => {}
            _ if letter == quote => return Ok(at + 1),
            '\n' if !is_raw => break,
            '\\' if !is_raw => match letters.next() {
                Some((_, escaped))
                    if escaped != quote && !"abfnrtv\\01234567xuU{".contains(escaped) =>
                {
                    let phrase = format!(
                        "has the unknown escape `\\{}`: double the backslash",
                        escaped.escape_debug()
                    );
                    return Err(Fault::new(phrase));
                }
                _ => {}
            },
            _ => {}
        }
    }
    Err(Fault::new("has a string that is never closed"))
}
