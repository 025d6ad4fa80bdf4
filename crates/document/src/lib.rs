//! Internal to kubemodel: YAML and JSON as kubectl reads them, with positions.
//!
//! A [`Splitter`] decodes an input of any size and cuts it into [`Chunk`]s, one for each document.
//! [`Chunk::parse`], which can run on another thread, gives a [`Document`]: a tree of [`Node`]s,
//! the [`Source`] text that their [`Span`]s point into, and any [`Warning`]s. [`read_all`] does all
//! of this for bytes in memory, and [`parse_all`] for text.
//!
//! Typed values enter the tree through [`to_node`], and leave it through serde or [`to_yaml`].

mod builder;
mod comments;
mod deserializer;
mod document;
mod equality;
mod error;
mod json;
pub mod limits;
mod list;
mod node;
mod node_serde;
mod path;
mod serializer;
mod source;
mod stream;
mod text;
mod warning;
mod write;
mod yaml;

pub use comments::{Comment, comments};
pub use deserializer::DecodeError;
pub use document::Document;
pub use error::{ReadError, ReadErrorKind};
pub use node::{Entry, Map, Node, Span, Value};
pub use path::{Path, Step};
pub use source::{Position, Source};
pub use stream::{Chunk, Splitter};
pub use text::{Text, position_of};
pub use warning::{Warning, WarningCause};
pub use write::{WriteError, to_node, to_yaml};

/// Reads every document of a YAML or JSON file, skipping the empty ones.
///
/// A `List` stays one document; see [`Document::into_objects`].
pub fn read_all(bytes: &[u8]) -> Result<Vec<Document>, ReadError> {
    parse_chunks(Splitter::new(bytes))
}

/// Reads every document of a file, with each `List` replaced by its items.
pub fn read_objects(bytes: &[u8]) -> Result<Vec<Document>, ReadError> {
    read_all(bytes).map(expand_lists)
}

/// Like [`read_all`], for text that is already decoded.
pub fn parse_all(text: &str) -> Result<Vec<Document>, ReadError> {
    parse_chunks(stream::split_text(text))
}

/// Like [`read_objects`], for text that is already decoded.
pub fn parse_objects(text: &str) -> Result<Vec<Document>, ReadError> {
    parse_all(text).map(expand_lists)
}

/// Reads one JSON value that a program wrote, without first searching for its end.
pub fn parse_json(text: &str) -> Result<Node, ReadError> {
    stream::check_size(text.len(), Position::START)?;
    let source = || Source::new(text.into(), Position::START).into();
    let (root, _) = json::parse(text).map_err(|error| error.within(source()))?;
    Ok(root)
}

fn parse_chunks(
    chunks: impl Iterator<Item = Result<Chunk, ReadError>>,
) -> Result<Vec<Document>, ReadError> {
    chunks
        .filter_map(|chunk| chunk.and_then(Chunk::parse).transpose())
        .collect()
}

fn expand_lists(documents: Vec<Document>) -> Vec<Document> {
    let objects = documents.into_iter().flat_map(Document::into_objects);
    objects.collect()
}
