//! A place in the text, and the white space and comments between tokens.

use crate::Span;
use crate::error::{ParseError, Parsed};

/// What [`Cursor::peek`] gives past the end. The text itself holds no NUL.
pub(super) const END: u8 = 0;

pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
    pub line_start: usize,
    /// Where the last token ended.
    pub token_end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        // Files that were joined end to end have a byte-order mark before each document.
        let at = text.len() - text.trim_start_matches('\u{FEFF}').len();
        Self {
            text,
            at,
            line_start: at,
            token_end: at,
        }
    }

    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    pub fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(END)
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    /// The column from 0, in bytes: what can come before a key or a `-` on its line is ASCII.
    pub fn column(&self) -> usize {
        self.at - self.line_start
    }

    /// Whether no token comes before this place on its line.
    pub fn starts_line(&self) -> bool {
        self.line_start >= self.token_end
    }

    /// Moves past the bytes that `wanted` takes, and returns them.
    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
        &self.text[start..self.at]
    }

    pub fn take_blanks(&mut self) -> &'a str {
        self.take_while(|byte| byte == b' ' || byte == b'\t')
    }

    /// Ends the token that began at `start`.
    pub fn end_token(&mut self, start: usize) -> Span {
        self.token_end = self.at;
        Span::new(start, self.at)
    }

    /// Moves past a token of one byte.
    pub fn take_indicator(&mut self) -> Span {
        self.at += 1;
        self.end_token(self.at - 1)
    }

    /// Whether `indicator` is next, with white space after it.
    pub fn is_at_indicator(&self, indicator: u8) -> bool {
        self.peek() == indicator && self.is_space(self.at + 1)
    }

    /// Whether a blank, a line break or the end is at `at`.
    pub fn is_space(&self, at: usize) -> bool {
        matches!(self.byte(at), b' ' | b'\t' | END) || self.break_length(at) > 0
    }

    /// The length of the line break at `at`, or 0. YAML 1.1 counts U+0085, U+2028 and U+2029.
    pub fn break_length(&self, at: usize) -> usize {
        match self.byte(at) {
            b'\n' => 1,
            b'\r' => 1 + usize::from(self.byte(at + 1) == b'\n'),
            0xC2 if self.byte(at + 1) == 0x85 => 2,
            0xE2 if self.byte(at + 1) == 0x80 && self.byte(at + 2) & !1 == 0xA8 => 3,
            _ => 0,
        }
    }

    /// Moves past a line break, and returns it as a scalar would hold it.
    pub fn take_break(&mut self) -> Option<&'a str> {
        let start = self.at;
        let length = self.break_length(start);
        if length == 0 {
            return None;
        }
        self.at += length;
        self.line_start = self.at;
        Some(if length == 3 {
            &self.text[start..self.at]
        } else {
            "\n"
        })
    }

    /// Moves to the end of the line, and returns what it passed.
    pub fn take_line(&mut self) -> &'a str {
        let start = self.at;
        self.at = self.line_end();
        &self.text[start..self.at]
    }

    fn line_end(&self) -> usize {
        let rest = self.rest();
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let end = self.at + length;
        if rest[..length].is_ascii() {
            return end;
        }
        let exotic_break = (self.at..end).find(|&at| self.break_length(at) > 0);
        exotic_break.unwrap_or(end)
    }

    pub fn rest_of_line(&self) -> Span {
        Span::new(self.at, self.line_end())
    }

    pub fn next_character(&self) -> Span {
        Span::new(self.at, self.text.ceil_char_boundary(self.at + 1))
    }

    /// Whether a `---` or `...` that bounds a document is next.
    #[inline]
    pub fn is_at_marker(&self) -> bool {
        self.column() == 0
            && (self.rest().starts_with(b"---") || self.rest().starts_with(b"..."))
            && self.is_space(self.at + 3)
    }

    #[inline]
    pub fn is_at_document_end(&self) -> bool {
        self.is_at_end() || self.is_at_marker()
    }

    pub fn take_marker(&mut self, marker: &str) -> bool {
        let found = self.is_at_marker() && self.rest().starts_with(marker.as_bytes());
        if found {
            self.at += marker.len();
            self.token_end = self.at;
        }
        found
    }

    /// Moves to the next token outside `[]` and `{}`. A tab is white space only where it could not
    /// be indentation: not at the start of a line, and not where a collection `may_open` on this one.
    #[inline]
    pub fn skip_to_block_token(&mut self, may_open: bool) -> Parsed<()> {
        loop {
            match self.peek() {
                b'$'..=b'~' => return Ok(()),
                b' ' => self.skip_spaces(),
                b'\t' if may_open || self.starts_line() => return Err(self.tab()),
                b'\t' => self.at += 1,
                b'#' => self.at = self.line_end(),
                _ if self.take_break().is_some() => {}
                _ => return Ok(()),
            }
        }
    }

    pub fn skip_to_flow_token(&mut self) {
        loop {
            match self.peek() {
                b' ' | b'\t' => self.at += 1,
                b'#' => self.at = self.line_end(),
                _ if self.take_break().is_some() => {}
                _ => return,
            }
        }
    }

    /// Moves past spaces, eight at a time: half of a CRD is indentation.
    #[inline]
    pub fn skip_spaces(&mut self) {
        while let Some(&eight) = self.rest().first_chunk::<8>() {
            let others = u64::from_le_bytes(eight) ^ u64::from_le_bytes([b' '; 8]);
            self.at += others.trailing_zeros() as usize / 8;
            if others != 0 {
                return;
            }
        }
        self.take_while(|byte| byte == b' ');
    }

    /// An error at the next character.
    #[cold]
    pub fn error(&self, message: &str) -> Box<ParseError> {
        ParseError::syntax(self.next_character(), message)
    }

    #[cold]
    pub fn tab(&self) -> Box<ParseError> {
        self.error("a tab cannot indent YAML").hint("use spaces")
    }
}
