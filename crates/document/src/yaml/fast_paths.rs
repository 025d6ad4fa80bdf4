//! Fast paths for the simple text that makes up most of a manifest. For anything else each returns
//! `None`, and leaves the cursor where it was.

use super::cursor::Cursor;
use super::keys::Key;
use super::node::MAX_KEY_LENGTH;
use super::plain::BLOCK_STOPS;
use super::scalar;
use crate::{Node, Span};

impl<'a> Cursor<'a> {
    /// Reads a key that is an ordinary word, up to its `:`.
    #[inline]
    pub fn simple_key(&mut self) -> Option<Key> {
        let start = self.at;
        let word = self.simple_text(start, b':')?;
        let end = start + word.len();
        if !matches!(self.byte(end + 1), b' ' | b'\n')
            || word.len() > MAX_KEY_LENGTH
            || scalar::resolve(word).is_some()
        {
            return None;
        }
        self.at = end;
        Some(Key::new(word, self.end_token(start)))
    }

    /// Reads the `:` at the cursor, in a map at `column`, and a plain scalar that ends with its line.
    #[inline]
    pub fn simple_value(&mut self, column: usize) -> Option<Node> {
        let start = self.at + 2;
        let text = self
            .simple_text(start, b'\n')
            .filter(|_| self.byte(start - 1) == b' ')?;
        let span = Span::new(start, start + text.len());
        let line_start = span.range().end + 1;
        let mut next = Self {
            at: line_start,
            line_start,
            token_end: span.range().end,
            text: self.text,
        };
        next.skip_spaces();
        if next.column() > column || !next.peek().is_ascii_graphic() {
            return None;
        }
        let value = scalar::plain(text, span).ok()?;
        *self = next;
        Some(Node { value, span })
    }

    /// The text from `start`, if it starts with a letter or digit and first stops at `closer`.
    #[inline]
    fn simple_text(&self, start: usize, closer: u8) -> Option<&'a str> {
        let bytes = self.text.as_bytes().get(start..)?;
        if !bytes.first()?.is_ascii_alphanumeric() {
            return None;
        }
        let length = bytes
            .iter()
            .position(|&byte| BLOCK_STOPS[usize::from(byte)])?;
        (bytes[length] == closer && bytes[length - 1] != b' ')
            .then(|| &self.text[start..start + length])
    }
}

/// The lines above the first other key of the root, if none below can set these keys again.
pub(crate) fn head(text: &str) -> Option<&str> {
    const KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];
    if memchr::memchr3(b'\r', 0xC2, 0xE2, text.as_bytes()).is_some() {
        return None;
    }
    let mut body = None;
    for newline in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let line = &text[newline + 1..];
        match line.as_bytes().first() {
            None | Some(b' ' | b'-' | b'#' | b'\n') => {}
            Some(b'a'..=b'z') if !KEYS.iter().any(|key| line.starts_with(key)) => {
                body.get_or_insert(newline + 1);
            }
            _ if body.is_some() => return None,
            _ => {}
        }
    }
    Some(&text[..body?])
}
