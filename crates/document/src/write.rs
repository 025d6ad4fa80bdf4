//! From anything that serializes to the tree, and to YAML.

use serde::Serialize;

use crate::{Node, serializer};

/// A value that cannot be written as a document.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

/// The tree of `value`'s JSON, without spans.
pub fn to_node(value: &(impl Serialize + ?Sized)) -> Result<Node, WriteError> {
    serializer::serialize(value).map_err(|error| WriteError(error.to_string()))
}

/// One YAML document, which kubectl reads as it would read `value`'s JSON.
pub fn to_yaml(value: &(impl Serialize + ?Sized)) -> Result<String, WriteError> {
    let options = serde_saphyr::ser_options! { no_lang_directive: true, compact_list_indent: true };
    let text = serde_saphyr::to_string_with_options(&to_node(value)?, options)
        .map_err(|error| WriteError(error.to_string()))?;
    // kubectl cuts a stream at any line that starts with `---`, even where YAML sees a key.
    if text.lines().any(|line| line.starts_with("---")) {
        return Ok(text.lines().map(|line| format!("  {line}\n")).collect());
    }
    Ok(text)
}
