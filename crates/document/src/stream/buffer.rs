//! A window on an input, in UTF-8 whatever its byte-order mark says it is.

use std::io::{self, Read};

use crate::error::Fault;
use crate::limits::MAX_BYTES;
use crate::{Position, ReadError, ReadErrorKind, Span};

const BLOCK: usize = 64 * 1024;

/// A byte that UTF-8 never holds. It stands for broken UTF-16, which is then warned about alike.
const INVALID: u8 = 0xFF;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Buffer<R> {
    input: R,
    ended: bool,
    encoding: Option<Encoding>,
    /// The start of a UTF-16 character that the last block cut in two.
    undecoded: Vec<u8>,
    bytes: Vec<u8>,
    consumed: usize,
    position: Position,
}

impl<R: Read> Buffer<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            ended: false,
            encoding: None,
            undecoded: Vec::new(),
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
        if length <= MAX_BYTES {
            return Ok(());
        }
        let limit = MAX_BYTES >> 20;
        let message = format!("the document is larger than the limit of {limit} MiB");
        Err(Fault::limit(Span::NONE, message).at(self.position))
    }

    /// Widens the window by a block, and says whether the input had not ended yet.
    fn grow(&mut self) -> Result<bool, ReadError> {
        if self.ended {
            return Ok(false);
        }
        self.check_size(self.window().len())?;
        self.bytes.drain(..std::mem::take(&mut self.consumed));
        let start = self.bytes.len();
        self.read_block().map_err(|error| {
            Fault::new(ReadErrorKind::Io, Span::NONE, error.to_string()).at(self.position)
        })?;
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.take_byte_order_mark()?,
        };
        self.encoding = Some(encoding);
        if let Encoding::Utf16(unit) = encoding {
            self.undecoded.extend(self.bytes.drain(start..));
            self.decode_utf16(unit);
        }
        Ok(true)
    }

    fn read_block(&mut self) -> io::Result<()> {
        if self.bytes.capacity() - self.bytes.len() < BLOCK {
            // Doubling would ask for twice the size limit just to find that it is exceeded.
            let growth = self.bytes.len() / 4 + BLOCK;
            self.bytes.try_reserve_exact(growth)?;
        }
        let mut block = self.input.by_ref().take(BLOCK as u64);
        self.ended = block.read_to_end(&mut self.bytes)? < BLOCK;
        Ok(())
    }

    fn take_byte_order_mark(&mut self) -> Result<Encoding, ReadError> {
        let (length, encoding) = match self.bytes[..] {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
                let message = "the file is UTF-32, which kubectl does not read";
                let fault = Fault::syntax(Span::NONE, message).hint("save it as UTF-8");
                return Err(fault.at(self.position));
            }
            [0xEF, 0xBB, 0xBF, ..] => (3, Encoding::Utf8),
            [0xFF, 0xFE, ..] => (2, Encoding::Utf16(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] => (2, Encoding::Utf16(u16::from_be_bytes)),
            _ => (0, Encoding::Utf8),
        };
        self.bytes.drain(..length);
        Ok(encoding)
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) {
        let mut pairs = self.undecoded.as_chunks::<2>().0;
        if let Some((&last, others)) = pairs.split_last()
            && (0xD800..0xDC00).contains(&unit(last))
        {
            pairs = others;
        }
        for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
            match decoded {
                Ok(character) => self
                    .bytes
                    .extend(character.encode_utf8(&mut [0; 4]).bytes()),
                Err(_) => self.bytes.push(INVALID),
            }
        }
        let decoded = 2 * pairs.len();
        self.undecoded.drain(..decoded);
        if self.ended && !self.undecoded.is_empty() {
            self.bytes.push(INVALID);
        }
    }
}
