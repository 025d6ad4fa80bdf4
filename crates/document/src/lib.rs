//! Internal to kubemodel: YAML and JSON as kubectl reads them, with positions.
//!
//! [`read_all`] reads a whole input. A [`Splitter`] cuts one of any size into [`Chunk`]s, which
//! can be parsed on other threads.

mod builder;
mod deserializer;
mod document;
mod error;
mod json;
pub mod limits;
mod node;
mod node_serde;
mod path;
mod source;
mod stream;
mod write;
mod yaml;

pub use compact_str::CompactString as Text;
pub use deserializer::DecodeError;
pub use document::{Document, Warning};
pub use error::{ReadError, ReadErrorKind};
pub use node::{Entry, Map, Node, Span, Value};
pub use path::{Path, Step};
pub use source::{Position, Source};
pub use stream::{Chunk, Splitter};
pub use write::{WriteError, to_node, to_yaml};

/// Reads every document of a YAML or JSON stream, passing over the empty ones.
///
/// A `List` stays one document; see [`Document::into_objects`].
pub fn read_all(bytes: &[u8]) -> Result<Vec<Document>, ReadError> {
    Splitter::new(bytes)
        .filter_map(|chunk| chunk.and_then(Chunk::parse).transpose())
        .collect()
}

/// Reads every document of a stream, with each `List` replaced by its items.
pub fn read_objects(bytes: &[u8]) -> Result<Vec<Document>, ReadError> {
    let documents = read_all(bytes)?.into_iter();
    Ok(documents.flat_map(Document::into_objects).collect())
}
