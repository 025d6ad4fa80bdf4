//! The text of one document, not parsed yet.

use std::sync::Arc;

use super::SEPARATOR;
use crate::builder::Tree;
use crate::error::{Fault, Parsed};
use crate::{Document, Position, ReadError, ReadErrorKind, Source, Span, Warning, json, yaml};

/// The text of one document, cut from a stream by a [`Splitter`](crate::Splitter).
#[derive(Debug)]
pub struct Chunk {
    source: Arc<Source>,
    /// The first place at which the input was not valid in its encoding.
    garbled: Option<usize>,
    syntax: Syntax,
    /// The tree, if the splitter had to parse the text to tell JSON from YAML.
    parsed: Option<Tree>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Syntax {
    Yaml,
    Json,
    /// Looks meant as JSON but is not, so kubectl tries it as YAML.
    FaultyJson,
    /// A `---` line with more on it.
    BadSeparator,
}

impl Syntax {
    const ALL: [Self; 4] = [Self::Yaml, Self::Json, Self::FaultyJson, Self::BadSeparator];
}

impl Chunk {
    pub(super) fn new(bytes: &[u8], start: Position) -> Self {
        let (text, garbled) = match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), None),
            Err(error) => (
                String::from_utf8_lossy(bytes).into_owned(),
                Some(error.valid_up_to()),
            ),
        };
        Self {
            source: Arc::new(Source::new(text, start)),
            garbled,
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
            Err(fault) if fault.kind == ReadErrorKind::Syntax => return None,
            parsed => self.parsed = parsed.ok(),
        }
        Some(self.with(Syntax::Json))
    }

    pub(super) fn after_json(self) -> Self {
        let in_braces = self.text().trim_start().strip_prefix('{');
        if in_braces.is_some_and(|rest| rest.trim_start().starts_with(['"', '/'])) {
            return self.with(Syntax::FaultyJson);
        }
        self
    }

    /// The text, in UTF-8.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Appends the chunk to `bytes`, so that it can wait on disk for this process.
    pub fn store(&self, bytes: &mut Vec<u8>) {
        let Position { line, column } = self.source.start();
        let garbled = self.garbled.unwrap_or(usize::MAX);
        let header = [
            self.text().len(),
            line,
            column,
            garbled,
            self.syntax as usize,
        ];
        bytes.extend_from_slice(header.map(usize::to_ne_bytes).as_flattened());
        bytes.extend_from_slice(self.text().as_bytes());
    }

    /// Takes a chunk that [`store`](Self::store) wrote from the front of `bytes`.
    pub fn restore(bytes: &mut &[u8]) -> Option<Self> {
        let (header, _) = bytes.as_chunks();
        let header: [usize; 5] = header.first_chunk()?.map(usize::from_ne_bytes);
        let [length, line, column, garbled, syntax] = header;
        let text = bytes.split_off(..size_of_val(&header) + length)?;
        Some(Self {
            garbled: (garbled != usize::MAX).then_some(garbled),
            syntax: *Syntax::ALL.get(syntax)?,
            ..Self::new(&text[size_of_val(&header)..], Position { line, column })
        })
    }

    /// Parses no more than the lines above `spec:` or its like, if that is sure to give the same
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
            Err(fault) => return Err(fault.within(self.source)),
        };
        if let Some(at) = self.garbled {
            warnings.push(Warning {
                span: Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8()),
                message: "this is not valid Unicode, so kubectl reads U+FFFD in its place".into(),
                hint: Some("save the file as UTF-8"),
                is_duplicate_key: false,
            });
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
            Syntax::FaultyJson => yaml::parse(text).map_err(|fault| match fault.kind {
                ReadErrorKind::Syntax => json::parse(text).err().unwrap_or(fault),
                _ => fault,
            }),
            Syntax::BadSeparator => {
                let message = "kubectl allows only a comment after the `---` between documents";
                let fault = Fault::syntax(Span::new(0, SEPARATOR.len()), message);
                Err(fault.hint("start the document on the next line"))
            }
        }
    }
}
