//! YAML as kubectl reads it.

mod anchors;
mod characters;
mod compose;
mod dialect;
mod explain;
pub(crate) mod scalar;

use crate::builder::Tree;
use crate::error::Parsed;

/// Reads the first document of `text`.
pub(crate) fn parse(text: &str) -> Parsed<Tree> {
    let text = characters::check(text)?;
    let parsed = compose::compose(&text).or_else(|fault| {
        characters::with_separators_as_breaks(&text)
            .and_then(|text| compose::compose(&text).ok())
            .ok_or(fault)
    });
    parsed.map_err(|fault| explain::as_template(&text, fault))
}
