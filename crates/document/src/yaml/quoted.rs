//! Scalars in single or double quotes.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::plain::{fold, push_breaks};
use super::words::{self, Word};
use crate::Span;
use crate::error::{ParseError, Parsed};

impl<'a> Cursor<'a> {
    pub fn quoted(&mut self) -> Parsed<(Cow<'a, str>, Span)> {
        let quote = self.peek();
        let opening = self.take_indicator();
        let mut text = Cow::Borrowed(self.quoted_run(quote));
        loop {
            match (self.peek(), self.byte(self.at + 1)) {
                (b'\'', b'\'') => {
                    text.to_mut().push('\'');
                    self.at += 2;
                }
                (byte, _) if byte == quote => break,
                (b'\\', _) => self.escape(text.to_mut())?,
                _ if self.is_at_document_end() => {
                    return Err(ParseError::syntax(opening, "this quote is never closed"));
                }
                _ => fold(self.white_space()?, text.to_mut()),
            }
            if !self.is_at_marker() {
                text.to_mut().push_str(self.quoted_run(quote));
            }
        }
        self.at += 1;
        Ok((text, self.end_token(opening.range().start)))
    }

    /// Reads up to a quote, an escape or a line break. Blanks before a line break are dropped.
    fn quoted_run(&mut self, quote: u8) -> &'a str {
        let start = self.at;
        let escape = if quote == b'"' { b'\\' } else { quote };
        let may_end =
            |it: Word| it.equal(quote) | it.equal(escape) | it.below(b' ') | it.not_ascii();
        loop {
            self.at = words::find(self.text.as_bytes(), self.at, may_end);
            if self.break_length(self.at) > 0 {
                return self.text[start..self.at].trim_ascii_end();
            } else if self.is_at_end() || [quote, escape].contains(&self.peek()) {
                return &self.text[start..self.at];
            }
            self.at += 1;
        }
    }

    fn white_space(&mut self) -> Parsed<&'a str> {
        let start = self.at;
        self.skip_blank_lines(0)?;
        Ok(&self.text[start..self.at])
    }

    fn escape(&mut self, text: &mut String) -> Parsed<()> {
        let start = self.at;
        self.at += 1;
        if self.take_break().is_some() {
            push_breaks(Cursor::new(self.white_space()?), text);
            return Ok(());
        }
        let letter = self.peek();
        self.at = self.next_character().range().end;
        let character = match letter {
            b'x' => self.code_point(2),
            b'u' => self.code_point(4),
            b'U' => self.code_point(8),
            _ => named_character(letter),
        };
        text.push(character.ok_or_else(|| bad_escape(self.text, start, self.at))?);
        Ok(())
    }

    fn code_point(&mut self, length: usize) -> Option<char> {
        let digits = self.text.get(self.at..self.at + length)?;
        if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        self.at += length;
        char::from_u32(u32::from_str_radix(digits, 16).ok()?)
    }
}

fn named_character(letter: u8) -> Option<char> {
    Some(match letter {
        b' ' | b'\t' | b'"' | b'\'' | b'\\' => char::from(letter),
        b'0' => '\0',
        b'a' => '\u{7}',
        b'b' => '\u{8}',
        b't' => '\t',
        b'n' => '\n',
        b'v' => '\u{B}',
        b'f' => '\u{C}',
        b'r' => '\r',
        b'e' => '\u{1B}',
        b'N' => '\u{85}',
        b'_' => '\u{A0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        _ => return None,
    })
}

fn bad_escape(text: &str, start: usize, end: usize) -> Box<ParseError> {
    let hint = match text.as_bytes()[start + 1..end] {
        [b'/'] => "write `/` alone",
        [b'u', _, ..] => "write the character itself, or `\\U` and eight digits",
        _ => "write `\\\\` for a backslash, or use single quotes",
    };
    ParseError::syntax(Span::new(start, end), "kubectl's YAML has no such escape").hint(hint)
}
