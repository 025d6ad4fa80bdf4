//! Names and docs from a project's Go API types, found by walking them beside the schemas.
//!
//! `tree` finds the packages, `package` parses one, and `types` follows names across them. `record`
//! turns that into [`TypeNames`], and `hints` into the renaming that only `--go-src` does.

mod hints;
mod package;
mod record;
mod tree;
mod types;

use std::collections::HashMap;
use std::path::PathBuf;

use kubemodel_schema::SchemaSet;

use self::hints::HintCollector;
use self::record::Recorder;
pub use self::record::Recording;
use self::tree::Tree;
pub(crate) use self::tree::is_api_version;
use self::types::Types;
use crate::Error;
use crate::plan::Hint;
use crate::type_names::TypeNames;

impl Recording {
    /// Reads the types of the kinds in `set` from the Go sources in `folders`.
    pub fn from_go(folders: &[PathBuf], set: &SchemaSet) -> Result<Self, Error> {
        let tree = Tree::scan(folders)?;
        record(&tree, &mut Types::new(&tree), set)
    }
}

/// What the Go sources in `folders` say about `set`: the hints by address, and the named types.
pub(crate) fn read(
    folders: &[PathBuf],
    set: &SchemaSet,
) -> Result<(HashMap<String, Hint>, TypeNames), Error> {
    let tree = Tree::scan(folders)?;
    let mut types = Types::new(&tree);
    let names = record(&tree, &mut types, set)?.names;
    let mut collector = HintCollector::new(&tree, &mut types);
    let mut found_any = false;
    for kind in &set.kinds {
        found_any |= collector.kind(kind)?;
    }
    if !found_any && names.kinds.is_empty() {
        let folders: Vec<_> = folders.iter().map(|it| it.display().to_string()).collect();
        let example = set
            .kinds
            .first()
            .map(|kind| format!(", such as {}", kind.name));
        return Err(Error::new(format!(
            "no Go source in {} declares a struct for any of the kinds{}",
            folders.join(" or "),
            example.unwrap_or_default()
        )));
    }
    Ok((collector.into_hints(), names))
}

fn record(tree: &Tree, types: &mut Types, set: &SchemaSet) -> Result<Recording, Error> {
    let mut recorder = Recorder::new(tree, types);
    for kind in &set.kinds {
        recorder.kind(kind)?;
    }
    Ok(recorder.finish())
}

#[cfg(test)]
mod tests;
