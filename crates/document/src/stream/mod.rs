//! From an input to the text of each of its documents.

mod buffer;
mod chunk;
mod split;

use std::io::{BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::ReadError;
pub(crate) use buffer::check_size;
pub use chunk::Chunk;
use split::Utf8Splitter;

/// How much UTF-16 is decoded at a time.
const DECODED_BYTES: usize = 128;

/// Cuts an input into [`Chunk`]s, holding one document in memory at a time.
///
/// It continues after an error in one document wherever the start of the next is known.
pub struct Splitter<R>(Utf8Splitter<DecodeReaderBytes<BufReader<R>, [u8; DECODED_BYTES]>>);

impl<R: Read> Splitter<R> {
    /// Starts on `input`, which needs no buffering. It is UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(input: R) -> Self {
        // Invalid UTF-8 passes through, so that each document can warn about its own.
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.utf8_passthru(true).strip_bom(true);
        // The decoder first reads three bytes, which would cost each file a system call.
        let input = BufReader::with_capacity(buffer::FIRST_BLOCK, input);
        let decoder = decoder.build_with_buffer(input, [0; DECODED_BYTES]);
        Self(Utf8Splitter::new(decoder.expect("a character fits")))
    }
}

impl<R: Read> Iterator for Splitter<R> {
    type Item = Result<Chunk, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// Cuts text that is already decoded. A program that reads only text links no decoder.
pub(crate) fn split_text(text: &str) -> impl Iterator<Item = Result<Chunk, ReadError>> {
    Utf8Splitter::new(text.strip_prefix('\u{FEFF}').unwrap_or(text).as_bytes())
}
