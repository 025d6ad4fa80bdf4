//! The part of an input that has been read and not yet cut into documents.

use std::io::{self, Read};

use crate::error::ParseError;
use crate::limits::MAX_BYTES;
use crate::{Position, ReadError, ReadErrorKind, Span};

const LARGEST_BLOCK: usize = 64 * 1024;
/// Most manifests are smaller than this.
pub(super) const FIRST_BLOCK: usize = 2 * 1024;

pub(super) struct Buffer<R> {
    input: R,
    ended: bool,
    /// How much to read next.
    block: usize,
    bytes: Vec<u8>,
    consumed: usize,
    position: Position,
}

impl<R: Read> Buffer<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            ended: false,
            block: FIRST_BLOCK,
            bytes: Vec::new(),
            consumed: 0,
            position: Position::START,
        }
    }

    /// The bytes that have been read and not consumed.
    pub fn window(&self) -> &[u8] {
        &self.bytes[self.consumed..]
    }

    /// Where in the file the window starts.
    pub fn position(&self) -> Position {
        self.position
    }

    pub fn consume(&mut self, count: usize) {
        self.position = self.position.after(&self.window()[..count]);
        self.consumed += count;
    }

    /// The first offset, from `from` on, at which `search` finds a match of `width` bytes.
    pub fn find(
        &mut self,
        mut from: usize,
        width: usize,
        search: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Option<usize>, ReadError> {
        loop {
            if let Some(found) = self.window().get(from..).and_then(&search) {
                return Ok(Some(from + found));
            }
            from = from.max(self.window().len().saturating_sub(width - 1));
            if !self.grow()? {
                return Ok(None);
            }
        }
    }

    /// Whether the window starts with `prefix`.
    pub fn starts_with(&mut self, prefix: &[u8]) -> Result<bool, ReadError> {
        while self.window().len() < prefix.len() && self.grow()? {}
        Ok(self.window().starts_with(prefix))
    }

    /// Refuses a document of `length` bytes that starts at the window, if it is too large.
    pub fn check_size(&self, length: usize) -> Result<(), ReadError> {
        check_size(length, self.position)
    }

    /// Widens the window by a block, and says whether the input had not ended yet.
    fn grow(&mut self) -> Result<bool, ReadError> {
        if self.ended {
            return Ok(false);
        }
        self.check_size(self.window().len())?;
        self.bytes.drain(..std::mem::take(&mut self.consumed));
        self.read_block().map_err(|error| {
            ParseError::new(ReadErrorKind::Io, Span::NONE, error.to_string()).at(self.position)
        })?;
        Ok(true)
    }

    fn read_block(&mut self) -> io::Result<()> {
        let block = self.block;
        self.block = LARGEST_BLOCK.min(block * 4);
        if self.bytes.capacity() - self.bytes.len() < block {
            // Doubling would ask for twice the size limit just to find that it is exceeded.
            let growth = self.bytes.len() / 4 + block;
            self.bytes.try_reserve_exact(growth)?;
        }
        let mut input = self.input.by_ref().take(block as u64);
        self.ended = input.read_to_end(&mut self.bytes)? < block;
        Ok(())
    }
}

pub(crate) fn check_size(length: usize, start: Position) -> Result<(), ReadError> {
    if length <= MAX_BYTES {
        return Ok(());
    }
    let limit = MAX_BYTES >> 20;
    let message = format!("the document is larger than the limit of {limit} MiB");
    Err(ParseError::limit(Span::NONE, message).at(start))
}
