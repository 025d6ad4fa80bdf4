//! The text of one document, and its place in the file.

use std::fmt;
use std::sync::OnceLock;

use crate::Span;

/// A place in a file. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Position {
    /// The start of a file.
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position just past `text`, which starts here and is UTF-8.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&b| b & 0xC0 != 0x80).count();
        match memchr::memrchr(b'\n', text) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text).count(),
                column: 1 + characters(&text[last + 1..]),
            },
            None => Self {
                line: self.line,
                column: self.column + characters(text),
            },
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}, column {}", self.line, self.column)
    }
}

/// The text of one document, which [`Span`]s index.
#[derive(Debug)]
pub struct Source {
    text: String,
    start: Position,
    /// The position of every `STRIDE`th byte, so that a look-up costs the same in any size of text.
    checkpoints: OnceLock<Vec<Position>>,
}

const STRIDE: usize = 1024;

impl Source {
    /// `text`, which begins at `start` of its file.
    pub fn new(text: String, start: Position) -> Self {
        Self {
            text,
            start,
            checkpoints: OnceLock::new(),
        }
    }

    pub(crate) fn start(&self) -> Position {
        self.start
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text that `span` covers.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// Where `span` starts in the file.
    pub fn position(&self, span: Span) -> Position {
        self.position_at(span.range().start)
    }

    /// The position just past the last character of `span`.
    pub fn end_position(&self, span: Span) -> Position {
        self.position_at(span.range().end)
    }

    fn position_at(&self, offset: usize) -> Position {
        let bytes = self.text.as_bytes();
        let offset = offset.min(bytes.len());
        if offset < STRIDE {
            return self.start.after(&bytes[..offset]);
        }
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut positions = vec![self.start];
            for block in bytes.chunks(STRIDE) {
                positions.push(positions[positions.len() - 1].after(block));
            }
            positions
        });
        checkpoints[offset / STRIDE].after(&bytes[offset - offset % STRIDE..offset])
    }
}
