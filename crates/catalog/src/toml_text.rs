//! The text of a TOML file: reading it with the line of each mistake, and writing it again with
//! its comments.

use std::ops::Range;
use std::path::Path;

use kubemodel_document::Position;
use serde::de::DeserializeOwned;
use toml_edit::{Document, DocumentMut, Item, Table, Value};

use crate::Error;

/// A file that is valid TOML.
pub(crate) struct TomlText<'a> {
    file: &'a Path,
    pub(crate) document: Document<&'a str>,
}

impl<'a> TomlText<'a> {
    pub(crate) fn parse(file: &'a Path, text: &'a str) -> Result<Self, Error> {
        match Document::parse(text) {
            Ok(document) => Ok(Self { file, document }),
            Err(error) => {
                let start = error.span().map_or(0, |span| span.start);
                let hint = foreign_text(text, start).unwrap_or_default();
                let message = format!("{}{hint}", error.message().trim());
                Err(mistake(file, text, error.span(), &message))
            }
        }
    }

    /// Checks `format` ahead of all else, as a newer format may hold anything.
    pub(crate) fn expect_format(&self, known: i64) -> Result<(), Error> {
        let item = self.document.get("format");
        let message = match item.map(Item::as_integer) {
            Some(Some(format)) if format == known => return Ok(()),
            Some(Some(format)) if format > known => format!(
                "this file has format {format}, and kubemodel {} reads format {known}: \
                 upgrade kubemodel",
                env!("CARGO_PKG_VERSION")
            ),
            Some(_) => format!("`format` must be the number {known}"),
            None => format!("the file must begin with `format = {known}`"),
        };
        Err(self.mistake(item.and_then(Item::span), &message))
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(toml_edit::de::Deserializer::from(self.document.clone()))
            .map_err(|error| self.mistake(error.span(), error.message()))
    }

    pub(crate) fn mistake(&self, span: Option<Range<usize>>, message: &str) -> Error {
        mistake(self.file, self.document.raw(), span, message)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        position(self.document.raw(), offset)
    }
}

fn mistake(file: &Path, text: &str, span: Option<Range<usize>>, message: &str) -> Error {
    let Position { line, column } = position(text, span.map_or(0, |span| span.start));
    Error::Mistake {
        file: file.to_owned(),
        line,
        column,
        message: message.trim().to_owned(),
    }
}

fn position(text: &str, offset: usize) -> Position {
    let before = text.get(..offset).unwrap_or_default();
    let line = before.rsplit('\n').next().unwrap_or_default();
    Position {
        line: before.matches('\n').count() + 1,
        column: line.chars().count() + 1,
    }
}

/// A hint about what git or a word processor has put into the line that has the offset `at`.
fn foreign_text(text: &str, at: usize) -> Option<&'static str> {
    let start = text.get(..at)?.rfind('\n').map_or(0, |end| end + 1);
    if text[start..].starts_with("<<<<<<<") {
        return Some("; this is an unresolved merge conflict");
    }
    text[start..].lines().next()?.chars().find_map(|c| match c {
        '“' | '”' | '‘' | '’' => Some("; this line has curly quotes"),
        _ if c.is_whitespace() && !c.is_ascii() => {
            Some("; this line has a space that is not ASCII")
        }
        _ => None,
    })
}

/// `text` as a TOML string.
pub(crate) fn quoted(text: impl ToString) -> Value {
    Value::from(text.to_string())
}

/// `new`, with the comments that `old` has on the keys and tables that both have.
pub(crate) fn with_comments_of(old: &str, new: String) -> String {
    let (Ok(old), Ok(mut document)) = (old.parse::<DocumentMut>(), new.parse::<DocumentMut>())
    else {
        return new;
    };
    copy_comments(&old, &mut document);
    document.set_trailing(old.trailing().clone());
    document.to_string()
}

fn copy_comments(old: &Table, new: &mut Table) {
    *new.decor_mut() = old.decor().clone();
    for (mut key, item) in new.iter_mut() {
        let Some((old_key, old_item)) = old.get_key_value(&key) else {
            continue;
        };
        match (old_item, item) {
            (Item::Value(old), Item::Value(new)) => {
                *key.leaf_decor_mut() = old_key.leaf_decor().clone();
                *new.decor_mut() = old.decor().clone();
            }
            (Item::Table(old), Item::Table(new)) => copy_comments(old, new),
            (Item::ArrayOfTables(old), Item::ArrayOfTables(new)) => {
                for (old, new) in old.iter().zip(new.iter_mut()) {
                    copy_comments(old, new);
                }
            }
            _ => {}
        }
    }
}
