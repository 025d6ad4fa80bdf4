//! Names and docs from a project's Go API types, found by walking them beside the schemas.

mod package;
mod tree;
mod types;
mod walk;

use std::collections::HashMap;
use std::path::PathBuf;

use kubemodel_schema::SchemaSet;

use self::tree::Tree;
use self::walk::Walk;
use crate::Error;
use crate::plan::Hint;

/// What the Go sources in `folders` say of the places in `set`, by address.
pub(crate) fn hints(folders: &[PathBuf], set: &SchemaSet) -> Result<HashMap<String, Hint>, Error> {
    let tree = Tree::scan(folders)?;
    let mut walk = Walk::new(&tree);
    let mut found_any = false;
    for kind in &set.kinds {
        found_any |= walk.kind(kind)?;
    }
    if !found_any {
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
    Ok(walk.into_hints())
}

#[cfg(test)]
mod tests;
