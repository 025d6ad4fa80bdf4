//! Files, folders and standard input.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use kubemodel_document::Node;

use super::is_crd;
use crate::{SchemaError, SchemaSet};

/// The file by which the generator marks a folder of its JSON Schemas.
const JSON_SCHEMA_LEDGER: &str = ".kubemodel-json-schema";

impl SchemaSet {
    /// Reads a file, the YAML and JSON files under a folder, or standard input for `-`.
    /// It is an error if they declare nothing.
    pub fn read_path(path: &Path) -> Result<Self, SchemaError> {
        let mut name = path.display().to_string();
        let set = if path == Path::new("-") {
            name = "standard input".into();
            let mut bytes = Vec::new();
            let read = io::stdin().read_to_end(&mut bytes);
            read.map_err(|error| SchemaError::new(&name, error))?;
            Self::read(&name, &bytes)?
        } else if path.is_dir() {
            read_folder(path)?
        } else {
            Self::read(&name, &fs::read(path).map_err(at(path))?)?
        };
        if set.kinds.is_empty() && set.definitions.is_empty() {
            let cause = "holds no CustomResourceDefinition and no OpenAPI definitions";
            return Err(SchemaError::new(name, cause));
        }
        Ok(set)
    }
}

fn read_folder(folder: &Path) -> Result<SchemaSet, SchemaError> {
    let mut files = Vec::new();
    list_files(folder, &mut HashSet::new(), &mut files)?;
    let mut set = SchemaSet::default();
    for file in files {
        let bytes = fs::read(&file).map_err(at(&file))?;
        let name = file.display().to_string();
        set.extend(SchemaSet::read_where(&name, &bytes, |node| {
            !is_patch(node)
        })?);
    }
    Ok(set)
}

/// Kubebuilder keeps kustomize patches beside its CRDs; they have a CRD's kind but declare nothing.
fn is_patch(node: &Node) -> bool {
    let declares = |key| node.at(&["spec", key]).is_some();
    is_crd(node) && !["group", "names", "versions"].into_iter().any(declares)
}

/// Lists files in the order of their names, following links but entering no folder twice.
fn list_files(
    folder: &Path,
    entered: &mut HashSet<PathBuf>,
    files: &mut Vec<PathBuf>,
) -> Result<(), SchemaError> {
    if !entered.insert(folder.canonicalize().map_err(at(folder))?) {
        return Ok(());
    }
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(at(folder))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for path in entries.iter().map(fs::DirEntry::path) {
        let has = |wanted| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
        };
        if path.is_dir() {
            // Read back, generated schemas would replace the CRDs that they were made from.
            if !path.join(JSON_SCHEMA_LEDGER).exists() {
                list_files(&path, entered, files)?;
            }
        } else if ["yaml", "yml", "json"].into_iter().any(has) {
            files.push(path);
        }
    }
    Ok(())
}

fn at(path: &Path) -> impl Fn(io::Error) -> SchemaError {
    move |error| SchemaError::new(path.display(), error)
}
