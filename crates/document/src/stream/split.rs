//! Cutting a stream into documents as kubectl does: at `---` lines, or between JSON values.

use std::io::Read;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::buffer::Buffer;
use super::chunk::{Chunk, Syntax};
use crate::{ReadError, json};

pub(super) const SEPARATOR: &[u8] = b"---";

static NEXT_SEPARATOR: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(b"\n---"));

/// Cuts UTF-8 without a byte-order mark into [`Chunk`]s.
pub(super) struct Utf8Splitter<R> {
    buffer: Buffer<R>,
    mode: Mode,
}

enum Mode {
    Start,
    /// kubectl takes a stream that starts with `{` for JSON, and until two values have been read
    /// it falls back to YAML on an error.
    Json {
        values: usize,
    },
    Yaml,
    Ended,
}

type Next = Result<Option<Chunk>, ReadError>;

impl<R: Read> Utf8Splitter<R> {
    pub fn new(input: R) -> Self {
        Self {
            buffer: Buffer::new(input),
            mode: Mode::Start,
        }
    }

    fn first(&mut self) -> Next {
        let first = self.find_content()?.map(|at| self.buffer.window()[at]);
        if first == Some(b'{') {
            return self.next_json(0);
        }
        self.mode = Mode::Yaml;
        self.next_yaml()
    }

    fn next_yaml(&mut self) -> Next {
        while self.buffer.starts_with(SEPARATOR)? {
            let newline = self.buffer.find(0, 1, |b| memchr::memchr(b'\n', b))?;
            let length = newline.map_or(self.buffer.window().len(), |at| at + 1);
            let rest = self.buffer.window()[SEPARATOR.len()..length].trim_ascii();
            if !rest.is_empty() && !rest.starts_with(b"#") {
                return Ok(Some(self.take(length)?.with(Syntax::BadSeparator)));
            }
            self.buffer.consume(length);
        }
        let separator = self.buffer.find(0, 4, |b| NEXT_SEPARATOR.find(b))?;
        match separator.map_or(self.buffer.window().len(), |at| at + 1) {
            0 => Ok(None),
            length => self.take(length).map(Some),
        }
    }

    fn next_json(&mut self, values: usize) -> Next {
        let Some(start) = self.find_content()? else {
            return Ok(None);
        };
        // Drop the rest of the previous value's line, and keep the indentation of this one.
        let blank = memchr::memrchr(b'\n', &self.buffer.window()[..start]).map_or(0, |at| at + 1);
        self.buffer.consume(blank);
        let length = self.json_value_end(start - blank)?;
        self.mode = Mode::Json { values: values + 1 };
        if values > 1 {
            return Ok(Some(self.take(length)?.with(Syntax::Json)));
        }
        if let Some(chunk) = self.peek(length)?.into_json() {
            self.buffer.consume(length);
            return Ok(Some(chunk));
        }
        self.mode = Mode::Yaml;
        Ok(self.next_yaml()?.map(Chunk::after_json))
    }

    /// Where the JSON value at `at` ends, going by its brackets and quotes alone.
    fn json_value_end(&mut self, mut at: usize) -> Result<usize, ReadError> {
        let (mut depth, mut in_string) = (0_usize, false);
        let is_mark = |byte: &u8| matches!(byte, b'{' | b'}' | b'[' | b']' | b'"' | b'\\' | b'\n');
        while let Some(mark) = self.buffer.find(at, 1, |b| b.iter().position(is_mark))? {
            at = mark + 1;
            match self.buffer.window()[mark] {
                b'\n' if in_string => return Ok(at),
                b'\\' => at += 1,
                b'"' => in_string = !in_string,
                b'{' | b'[' if !in_string => depth += 1,
                b'}' | b']' if !in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 && !in_string {
                return Ok(mark + 1);
            }
        }
        Ok(self.buffer.window().len())
    }

    fn find_content(&mut self) -> Result<Option<usize>, ReadError> {
        let content = |bytes: &[u8]| bytes.iter().position(|&byte| !json::is_space(byte));
        self.buffer.find(0, 1, content)
    }

    fn peek(&self, length: usize) -> Result<Chunk, ReadError> {
        self.buffer.check_size(length)?;
        let bytes = &self.buffer.window()[..length];
        Ok(Chunk::new(bytes, self.buffer.position()))
    }

    fn take(&mut self, length: usize) -> Result<Chunk, ReadError> {
        let chunk = self.peek(length)?;
        self.buffer.consume(length);
        Ok(chunk)
    }
}

impl<R: Read> Iterator for Utf8Splitter<R> {
    type Item = Result<Chunk, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match self.mode {
            Mode::Start => self.first(),
            Mode::Json { values } => self.next_json(values),
            Mode::Yaml => self.next_yaml(),
            Mode::Ended => return None,
        };
        if !matches!(next, Ok(Some(_))) {
            self.mode = Mode::Ended;
        }
        next.transpose()
    }
}
