//! Text to tokens.

use super::{Literal, quoted};
use crate::error::SourceError;

/// Longer marks come first.
const MARKS: [&str; 24] = [
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "(", ")", "[", "]", "{", "}", ".", ",", "-", "!",
    "?", ":", "+", "*", "/", "%",
];

#[derive(Debug)]
pub(super) enum Token<'a> {
    Mark(&'static str),
    Word(&'a str),
    /// An integer without its sign, which decides whether it is in range.
    Magnitude(u64),
    Literal(Literal),
    End,
}

/// The tokens with their offsets, last first.
pub(super) fn tokens(source: &str) -> Result<Vec<(usize, Token<'_>)>, SourceError> {
    let mut tokens = Vec::new();
    let mut rest = skip_space(source);
    while !rest.is_empty() {
        let offset = source.len() - rest.len();
        let (token, after) =
            read_token(rest).map_err(|message| SourceError::new(offset, message))?;
        tokens.push((offset, token));
        rest = skip_space(after);
    }
    tokens.push((source.len(), Token::End));
    tokens.reverse();
    Ok(tokens)
}

fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        if !text.starts_with("//") {
            return text;
        }
        text = text.trim_start_matches(|c| c != '\n');
    }
}

fn split_while(text: &str, belongs: impl Fn(&u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().take_while(belongs).count())
}

fn read_token(text: &str) -> Result<(Token<'_>, &str), String> {
    if let [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] = text.as_bytes() {
        return read_number(text);
    }
    let (word, rest) = split_while(text, |&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if let Some(quoted) = quoted::read(word, rest) {
        return quoted.map(|(literal, rest)| (Token::Literal(literal), rest));
    }
    let token = match word {
        "" => return read_mark(text),
        "true" => Token::Literal(Literal::Bool(true)),
        "false" => Token::Literal(Literal::Bool(false)),
        "null" => Token::Literal(Literal::Null),
        "in" => Token::Mark("in"),
        _ => Token::Word(word),
    };
    Ok((token, rest))
}

fn read_mark(text: &str) -> Result<(Token<'_>, &str), String> {
    if let Some(mark) = MARKS.into_iter().find(|mark| text.starts_with(mark)) {
        return Ok((Token::Mark(mark), &text[mark.len()..]));
    }
    Err(match text.chars().next().unwrap_or_default() {
        half @ ('=' | '&' | '|') => format!("'{half}' is no operator: write '{half}{half}'"),
        other => format!("{other:?} is not allowed here"),
    })
}

fn read_number(text: &str) -> Result<(Token<'_>, &str), String> {
    let out_of_range = || String::from("the number is out of range");
    let hex = text
        .strip_prefix("0x")
        .map(|digits| split_while(digits, u8::is_ascii_hexdigit));
    let hex = hex.filter(|(digits, _)| !digits.is_empty());
    let (digits, rest) = hex.unwrap_or_else(|| split_while(text, u8::is_ascii_digit));
    let after_double = digits_after(rest, &["."]);
    let after_double = digits_after(after_double, &["e", "E", "e+", "E+", "e-", "E-"]);
    if hex.is_none() && after_double.len() < rest.len() {
        let double = text[..text.len() - after_double.len()].parse::<f64>().ok();
        let double = double
            .filter(|double| double.is_finite())
            .ok_or_else(out_of_range)?;
        return Ok((Token::Literal(Literal::Double(double)), after_double));
    }
    let radix = if hex.is_some() { 16 } else { 10 };
    let magnitude = u64::from_str_radix(digits, radix).map_err(|_| out_of_range())?;
    Ok(match rest.strip_prefix(['u', 'U']) {
        Some(rest) => (Token::Literal(Literal::Uint(magnitude)), rest),
        None => (Token::Magnitude(magnitude), rest),
    })
}

/// Skips one of `prefixes` and the digits after it, if both are there.
fn digits_after<'a>(text: &'a str, prefixes: &[&str]) -> &'a str {
    let tails = prefixes
        .iter()
        .filter_map(|prefix| text.strip_prefix(prefix));
    let mut splits = tails.map(|tail| split_while(tail, u8::is_ascii_digit));
    splits
        .find(|(digits, _)| !digits.is_empty())
        .map_or(text, |(_, rest)| rest)
}
