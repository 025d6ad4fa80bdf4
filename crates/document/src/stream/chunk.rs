//! The text of one document, not parsed yet.

use std::sync::Arc;

use super::split::SEPARATOR;
use crate::builder::Tree;
use crate::error::{ParseError, Parsed};
use crate::{
    Document, Position, ReadError, ReadErrorKind, Source, Span, Warning, WarningCause, json, yaml,
};

/// The text of one document, cut from a stream by a [`Splitter`](crate::Splitter).
#[derive(Debug)]
pub struct Chunk {
    source: Arc<Source>,
    /// The offset of the first byte that was not valid UTF-8.
    invalid_utf8: Option<usize>,
    syntax: Syntax,
    /// The tree, if the splitter had to parse the text to tell JSON from YAML.
    parsed: Option<Tree>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Syntax {
    Yaml,
    Json,
    /// Looks like JSON but is not valid, so kubectl tries it as YAML.
    InvalidJson,
    /// A `---` line with more on it.
    BadSeparator,
}

impl Syntax {
    const ALL: [Self; 4] = [
        Self::Yaml,
        Self::Json,
        Self::InvalidJson,
        Self::BadSeparator,
    ];
}

impl Chunk {
    pub(super) fn new(bytes: &[u8], start: Position) -> Self {
        let (text, invalid_utf8) = match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), None),
            Err(error) => (
                String::from_utf8_lossy(bytes).into_owned(),
                Some(error.valid_up_to()),
            ),
        };
        Self {
            source: Arc::new(Source::new(text, start)),
            invalid_utf8,
            syntax: Syntax::Yaml,
            parsed: None,
        }
    }

    pub(super) fn with(self, syntax: Syntax) -> Self {
        Self { syntax, ..self }
    }

    /// This chunk as JSON, unless its syntax is something else.
    pub(super) fn into_json(mut self) -> Option<Self> {
        match json::parse(self.text()) {
            Err(error) if error.kind == ReadErrorKind::Syntax => return None,
            parsed => self.parsed = parsed.ok(),
        }
        Some(self.with(Syntax::Json))
    }

    pub(super) fn after_json(self) -> Self {
        let in_braces = self.text().trim_start().strip_prefix('{');
        if in_braces.is_some_and(|rest| rest.trim_start().starts_with(['"', '/'])) {
            return self.with(Syntax::InvalidJson);
        }
        self
    }

    /// The text, in UTF-8.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Appends the chunk to `bytes`, so that this process can keep it in a temporary file.
    pub fn store(&self, bytes: &mut Vec<u8>) {
        let Position { line, column } = self.source.start();
        let invalid_utf8 = self.invalid_utf8.unwrap_or(usize::MAX);
        let header = [
            self.text().len(),
            line,
            column,
            invalid_utf8,
            self.syntax as usize,
        ];
        bytes.extend_from_slice(header.map(usize::to_ne_bytes).as_flattened());
        bytes.extend_from_slice(self.text().as_bytes());
    }

    /// Takes a chunk that [`store`](Self::store) wrote from the front of `bytes`.
    pub fn restore(bytes: &mut &[u8]) -> Option<Self> {
        let (header, _) = bytes.as_chunks();
        let header: [usize; 5] = header.first_chunk()?.map(usize::from_ne_bytes);
        let [length, line, column, invalid_utf8, syntax] = header;
        let text = bytes.split_off(..size_of_val(&header) + length)?;
        Some(Self {
            invalid_utf8: (invalid_utf8 != usize::MAX).then_some(invalid_utf8),
            syntax: *Syntax::ALL.get(syntax)?,
            ..Self::new(&text[size_of_val(&header)..], Position { line, column })
        })
    }

    /// Parses only the lines above the first key such as `spec:`, if that is sure to give the same
    /// `apiVersion`, `kind` and `metadata` as the whole. The rest may still fail to parse.
    pub fn head(&self) -> Option<Document> {
        let head = yaml::head(self.text()).filter(|_| self.syntax == Syntax::Yaml)?;
        let (root, warnings) = yaml::parse(head).ok()?;
        (warnings.is_empty() && root.as_map().is_some()).then(|| Document {
            root,
            warnings,
            source: Arc::clone(&self.source),
        })
    }

    /// Parses the text. A document that is empty, or null, gives `None`.
    pub fn parse(mut self) -> Result<Option<Document>, ReadError> {
        let (root, mut warnings) = match self.parsed.take().map_or_else(|| self.tree(), Ok) {
            Ok(tree) => tree,
            Err(error) => return Err(error.within(self.source)),
        };
        if let Some(at) = self.invalid_utf8 {
            let span = Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8());
            let message = "this is not valid Unicode, so kubectl reads U+FFFD instead";
            warnings.push(Warning::new(span, WarningCause::InvalidUnicode, message));
            warnings.sort_by_key(|warning| warning.span);
        }
        Ok((!root.is_null()).then_some(Document {
            root,
            warnings,
            source: self.source,
        }))
    }

    fn tree(&self) -> Parsed<Tree> {
        let text = self.text();
        match self.syntax {
            Syntax::Yaml => yaml::parse(text),
            Syntax::Json => json::parse(text),
            Syntax::InvalidJson => yaml::parse(text).map_err(|error| match error.kind {
                ReadErrorKind::Syntax => json::parse(text).err().unwrap_or(error),
                _ => error,
            }),
            Syntax::BadSeparator => {
                let message = "kubectl allows only a comment after the `---` between documents";
                let error = ParseError::syntax(Span::new(0, SEPARATOR.len()), message);
                Err(error.hint("start the document on the next line"))
            }
        }
    }
}
