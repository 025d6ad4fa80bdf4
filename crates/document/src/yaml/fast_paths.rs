//! Fast paths for the simple text that makes up most of a manifest. For anything else each returns
//! `None`, and leaves the cursor where it was.

use super::cursor::Cursor;
use super::keys::Key;
use super::node::MAX_KEY_LENGTH;
use super::scalar;
use super::words::{self, Word};
use crate::{Node, Span};

impl Cursor<'_> {
    /// Reads a key that is an ordinary word, up to its `:`.
    #[inline(always)]
    pub fn simple_key(&mut self) -> Option<Key> {
        let start = self.at;
        if !self.peek().is_ascii_alphabetic() {
            return None;
        }
        let end = self.next_block_stop(start);
        let [.., last, b':', b' ' | b'\n'] = *self.text.as_bytes().get(start..end + 2)? else {
            return None;
        };
        let word = &self.text[start..end];
        if last == b' ' || word.len() > MAX_KEY_LENGTH || scalar::keyword(word).is_some() {
            return None;
        }
        self.at = end;
        Some(Key::new(word, self.end_token(start)))
    }

    /// Reads the `:` or `-` at the cursor, in a collection at `column`, and a plain scalar that ends
    /// with its line.
    #[inline(always)]
    pub fn simple_value(&mut self, column: usize) -> Option<Node> {
        let [_, b' ', first, ..] = *self.rest() else {
            return None;
        };
        if !first.is_ascii_alphanumeric() && first != b'/' {
            return None;
        }
        let start = self.at + 2;
        let mut end = self.next_block_stop(start);
        while self.byte(end) == b':' && self.byte(end + 1).is_ascii_graphic() {
            end = self.next_block_stop(end + 1);
        }
        if self.byte(end) != b'\n' || self.byte(end - 1) == b' ' {
            return None;
        }
        let mut next = Self {
            at: end + 1,
            line_start: end + 1,
            token_end: end,
            text: self.text,
        };
        next.skip_spaces();
        if next.column() > column || !next.peek().is_ascii_graphic() {
            return None;
        }
        let span = Span::new(start, end);
        let value = scalar::plain(&self.text[start..end], span).ok()?;
        *self = next;
        Some(Node { value, span })
    }

    /// Moves past a line feed and the indentation after it, if those are next.
    #[inline(always)]
    pub fn skip_to_next_line(&mut self) {
        if self.peek() == b'\n' {
            self.at += 1;
            self.line_start = self.at;
            self.skip_spaces();
        }
    }

    /// The first byte from `start` on at which a scalar outside `[]` and `{}` may end.
    #[inline(always)]
    pub fn next_block_stop(&self, start: usize) -> usize {
        let stops = |it: Word| it.below(b' ') | it.equal(b':') | it.equal(b'#') | it.not_ascii();
        words::find(self.text.as_bytes(), start, stops)
    }
}

/// The lines above the first other key of the root, if none below can set these keys again.
pub(crate) fn head(text: &str) -> Option<&str> {
    const KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];
    if memchr::memchr3(b'\r', 0xC2, 0xE2, text.as_bytes()).is_some() {
        return None;
    }
    let mut body = None;
    for start in unindented_lines(text.as_bytes()) {
        let line = &text[start..];
        match line.as_bytes().first() {
            None | Some(b'-' | b'#' | b'\n') => {}
            Some(b'a'..=b'z') if !KEYS.iter().any(|key| line.starts_with(key)) => {
                body.get_or_insert(start);
            }
            _ if body.is_some() => return None,
            _ => {}
        }
    }
    Some(&text[..body?])
}

/// Where each line after the first starts, unless it starts with a space.
fn unindented_lines(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at = words::find(text, at, |it| it.equal(b'\n')) + 1;
            if *text.get(at)? != b' ' {
                return Some(at);
            }
        }
    })
}
