//! Scalars without quotes, and how the lines of a scalar are joined.

use std::borrow::Cow;

use super::cursor::{Cursor, END};
use crate::Span;
use crate::error::{ParseError, Parsed};

/// The bytes at which a scalar may end inside `[]` and `{}`.
const FLOW_STOPS: [bool; 256] = stops(b"\t\n\r:#\xC2\xE2,?[]{}");

const fn stops(mut bytes: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize] = true;
        bytes = rest;
    }
    table
}

impl<'a> Cursor<'a> {
    /// Reads a scalar whose later lines, outside a flow collection, start at `min_column` or beyond.
    pub fn plain(&mut self, min_column: usize, in_flow: bool) -> Parsed<(Cow<'a, str>, Span)> {
        self.check_plain_start()?;
        let start = self.at;
        let mut text = Cow::Borrowed(self.plain_line(in_flow));
        let mut gap = self.at;
        while self.peek() != b':' && self.break_length(self.at) > 0 {
            self.skip_blank_lines(min_column)?;
            let is_outdented = !in_flow && self.column() < min_column;
            if is_outdented || self.peek() == b'#' || self.is_at_document_end() {
                break;
            }
            let gap_end = self.at;
            let line = self.plain_line(in_flow);
            if line.is_empty() {
                break;
            }
            fold(&self.text[gap..gap_end], text.to_mut());
            text.to_mut().push_str(line);
            gap = self.at;
        }
        Ok((text, Span::new(start, self.token_end)))
    }

    fn check_plain_start(&self) -> Parsed<()> {
        match self.peek() {
            b'%' if self.column() == 0 => Err(self
                .error("kubectl does not read directives")
                .hint("remove this line")),
            b',' | b']' | b'}' | b'|' | b'>' | b'%' | b'@' | b'`' => {
                let first = char::from(self.peek());
                let message = format!("a value without quotes cannot start with `{first}`");
                Err(ParseError::syntax(self.next_character(), message).hint("quote the value"))
            }
            _ => Ok(()),
        }
    }

    /// Reads a scalar's part of one line, and moves past the blanks after it.
    fn plain_line(&mut self, in_flow: bool) -> &'a str {
        let start = self.at;
        loop {
            if in_flow {
                let rest = self.rest();
                let run = rest.iter().position(|&byte| FLOW_STOPS[usize::from(byte)]);
                self.at += run.unwrap_or(rest.len());
            } else {
                self.at = self.next_block_stop(self.at);
            }
            let ends = match self.peek() {
                b':' => self.is_space(self.at + 1),
                b'#' => matches!(self.byte(self.at - 1), b' ' | b'\t'),
                0x80.. => self.break_length(self.at) > 0,
                other => other != b'\t',
            };
            if ends {
                break;
            }
            self.at += 1;
        }
        let line = self.text[start..self.at].trim_ascii_end();
        if !line.is_empty() {
            self.token_end = start + line.len();
        }
        line
    }

    /// Moves past line breaks and blanks, among which a tab may not stand left of `min_column`.
    pub fn skip_blank_lines(&mut self, min_column: usize) -> Parsed<()> {
        loop {
            match self.peek() {
                b' ' => self.skip_spaces(),
                b'\t' if self.column() < min_column => return Err(self.tab()),
                b'\t' => self.at += 1,
                END => return Ok(()),
                _ if self.take_break().is_some() => {}
                _ => return Ok(()),
            }
        }
    }
}

/// Appends what the white space between two lines of a scalar stands for, from its first break on:
/// a space, or the breaks after the first.
pub(super) fn fold(gap: &str, text: &mut String) {
    if (gap.strip_prefix('\n')).is_some_and(|rest| rest.bytes().all(|byte| byte == b' ')) {
        return text.push(' ');
    }
    let mut cursor = Cursor::new(gap);
    let before = text.len();
    if let Some(kept) = cursor.take_break().filter(|&first| first != "\n") {
        text.push_str(kept);
    }
    push_breaks(cursor, text);
    if text.len() == before {
        text.push(' ');
    }
}

/// Appends the line breaks of some white space.
pub(super) fn push_breaks(mut gap: Cursor<'_>, text: &mut String) {
    gap.take_blanks();
    while let Some(line_break) = gap.take_break() {
        text.push_str(line_break);
        gap.take_blanks();
    }
}
