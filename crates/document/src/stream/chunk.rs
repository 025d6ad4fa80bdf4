//! The text of one document, not parsed yet.

use std::sync::Arc;

use crate::builder::Tree;
use crate::error::Fault;
use crate::{Document, Position, ReadError, ReadErrorKind, Source, Span, Warning, json, yaml};

/// The text of one document, cut from a stream by a [`Splitter`](crate::Splitter).
#[derive(Debug)]
pub struct Chunk {
    source: Arc<Source>,
    /// The first place at which the input was not valid in its encoding.
    garbled: Option<usize>,
    syntax: Syntax,
}

#[derive(Debug)]
enum Syntax {
    Yaml,
    /// YAML at the start of which JSON was tried and failed.
    YamlAfterJson(ReadError),
    Json,
    Parsed(Tree),
    Refused(Box<Fault>),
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
        }
    }

    pub(super) fn json(self) -> Self {
        self.with(Syntax::Json)
    }

    pub(super) fn refused(self, fault: Box<Fault>) -> Self {
        self.with(Syntax::Refused(fault))
    }

    pub(super) fn parsed_as_json(self) -> Result<Self, ReadError> {
        match json::parse(self.text()) {
            Ok(tree) => Ok(self.with(Syntax::Parsed(tree))),
            Err(fault) => Err(fault.within(self.source)),
        }
    }

    /// Keeps JSON's complaint, which is the more useful one if the text was meant as JSON.
    pub(super) fn after_json(self, error: ReadError) -> Self {
        let in_braces = error
            .place()
            .and_then(|(source, _)| source.text().trim_start().strip_prefix('{'));
        match in_braces {
            Some(rest) if rest.trim_start().starts_with(['"', '/']) => {
                self.with(Syntax::YamlAfterJson(error))
            }
            _ => self,
        }
    }

    fn with(self, syntax: Syntax) -> Self {
        Self { syntax, ..self }
    }

    /// The text, in UTF-8.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Parses the text. A document that is empty, or null, gives `None`.
    pub fn parse(self) -> Result<Option<Document>, ReadError> {
        let source = self.source;
        let parsed = match self.syntax {
            Syntax::Yaml => yaml::parse(source.text()),
            Syntax::YamlAfterJson(error) => match yaml::parse(source.text()) {
                Err(fault) if fault.kind == ReadErrorKind::Syntax => return Err(error),
                parsed => parsed,
            },
            Syntax::Json => json::parse(source.text()),
            Syntax::Parsed(tree) => Ok(tree),
            Syntax::Refused(fault) => Err(fault),
        };
        let (root, mut warnings) = match parsed {
            Ok(tree) => tree,
            Err(fault) => return Err(fault.within(source)),
        };
        if let Some(at) = self.garbled {
            warnings.push(Warning {
                span: Span::new(at, at + char::REPLACEMENT_CHARACTER.len_utf8()),
                message: "this is not valid Unicode, so kubectl sends U+FFFD in its place".into(),
                hint: Some("save the file as UTF-8"),
            });
            warnings.sort_by_key(|warning| warning.span);
        }
        Ok((!root.is_null()).then_some(Document {
            root,
            warnings,
            source,
        }))
    }
}
