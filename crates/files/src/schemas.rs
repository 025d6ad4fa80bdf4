//! Schemas from a file, a folder or standard input.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubemodel_document::{Chunk, Document, Node, ReadError, ReadErrorKind, Splitter};
use kubemodel_schema::limits::read_bounded;
use kubemodel_schema::{SchemaError, SchemaSet, defines_kinds, drop_descriptions};

use crate::archive::read_dependency;
use crate::{Error, Found, Kustomizations, STDIN, Walk, cause, oversized, read_schema_file, skip};

/// The file by which the generator marks a folder of its JSON Schemas.
const JSON_SCHEMA_LEDGER: &str = ".kubemodel-json-schema";

/// Reads the schemas in a file, in the YAML and JSON files under a folder, or in standard input for
/// `-`. It is an error if they declare nothing.
///
/// In a folder, every file that is not hidden is read, even if git ignores it. A file that cannot
/// be read is an error, unless `kubemodel validate` would skip it.
pub fn read_schemas(path: &Path) -> Result<SchemaSet, SchemaError> {
    read_changed(path, |_| {})
}

/// As [`read_schemas`], for verdicts alone: the CRDs in a folder lose their descriptions.
pub fn read_compact_schemas(path: &Path) -> Result<SchemaSet, SchemaError> {
    read_changed(path, drop_descriptions)
}

/// What is done to each document in a folder before it is read.
type Change = fn(&mut Node);

fn read_changed(path: &Path, change: Change) -> Result<SchemaSet, SchemaError> {
    let mut name = path.display().to_string();
    let set = if path.as_os_str() == STDIN {
        name = "standard input".into();
        read_schema_file(&name, &read_bounded(&name, io::stdin())?)?
    } else if path.is_dir() {
        read_folder(path, change)?
    } else {
        read_schema_file(&name, &read_file(path)?)?
    };
    if set.kinds.is_empty() && set.definitions.is_empty() {
        let cause = "holds no CustomResourceDefinition and no OpenAPI definitions";
        return Err(error_in(name, cause));
    }
    Ok(set)
}

fn read_folder(folder: &Path, change: Change) -> Result<SchemaSet, SchemaError> {
    let walk = Walk {
        gitignore: false,
        hidden: false,
        // Read back, generated schemas would replace the CRDs that they were made from.
        leave_out_folder: Some(Arc::new(|it| it.join(JSON_SCHEMA_LEDGER).exists())),
        ..Walk::new([folder])
    };
    let files = walk.files().map_err(|error| match error {
        Error::Path { cause, .. } | Error::Pattern { cause, .. } => {
            error_in(folder.display(), cause)
        }
    })?;
    let (mut sets, mut failures) = (Vec::new(), Vec::new());
    let mut kustomizations = Kustomizations::default();
    for file in files {
        if file.path.ends_with("Chart.yaml") {
            sets.extend(read_packed_dependencies(
                &file.path.with_file_name("charts"),
            )?);
        }
        match read_found(&file, change, &mut kustomizations) {
            Ok(set) => sets.push(set),
            Err(error) => failures.push((file.path, error)),
        }
    }
    // A kustomization may come after the patches that it names.
    let is_skipped = |path| skip::by_path(path).or(kustomizations.skip_reason(path));
    match failures.iter().find(|(path, _)| is_skipped(path).is_none()) {
        Some((_, error)) => Err(error.clone()),
        None => Ok(sets.into_iter().collect()),
    }
}

/// Helm installs the CRDs of a chart's dependencies too, which it keeps as archives in `folder`.
fn read_packed_dependencies(folder: &Path) -> Result<Vec<SchemaSet>, SchemaError> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "tgz") && path.is_file());
    paths.sort();
    let read = |path: &PathBuf| read_dependency(&path.display().to_string(), &read_file(path)?);
    paths.iter().map(read).collect()
}

/// Reads a file in a folder, and adds it to `kustomizations` if it is one.
fn read_found(
    file: &Found,
    change: Change,
    kustomizations: &mut Kustomizations,
) -> Result<SchemaSet, SchemaError> {
    let name = file.path.display().to_string();
    if let Some(cause) = &file.unreadable {
        return Err(error_in(name, cause));
    }
    // An OpenAPI document has no `kind` of its own, so here any mention of one counts.
    let may_hold_schemas = || oversized::text_mentions_a_type(&file.path).unwrap_or(true);
    let bytes = match read_file(&file.path) {
        Err(_) if !may_hold_schemas() => return Ok(SchemaSet::default()),
        bytes => bytes?,
    };
    let (mut sets, mut errors, mut has_manifests) = (Vec::new(), Vec::new(), false);
    for chunk in Splitter::new(&bytes[..]) {
        match chunk.and_then(Chunk::parse) {
            Ok(Some(mut document)) => {
                change(&mut document.root);
                has_manifests |= document.root.get("kind").is_some();
                if skip::is_kustomization(&file.path, &document.root) {
                    kustomizations.add(&file.path, &document.root);
                }
                sets.extend(read_document(&name, &document)?);
            }
            Ok(None) => {}
            Err(error) => errors.push(error),
        }
    }
    let is_fatal = |error: &&ReadError| match error.kind() {
        ReadErrorKind::Limit => may_hold_schemas(),
        _ => skip::by_error(file, error, has_manifests).is_none(),
    };
    match errors.iter().find(is_fatal) {
        Some(error) => Err(SchemaError::unreadable(&name, error)),
        None => Ok(sets.into_iter().collect()),
    }
}

pub(crate) fn read_document(
    name: &str,
    document: &Document,
) -> Result<Option<SchemaSet>, SchemaError> {
    let root = &document.root;
    match SchemaSet::from_node(root) {
        Err(_) if is_patch(root) || skip::is_local_configuration(root) => Ok(None),
        set => set.map(Some).map_err(|fault| fault.in_file(name, document)),
    }
}

/// Kubebuilder keeps kustomize patches beside its CRDs; they have a CRD's kind but declare nothing.
fn is_patch(node: &Node) -> bool {
    let declares = |key| node.at(&["spec", key]).is_some();
    defines_kinds(node) && !["group", "names", "versions"].into_iter().any(declares)
}

fn read_file(path: &Path) -> Result<Vec<u8>, SchemaError> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| error_in(&name, cause(&error)))?;
    read_bounded(&name, file)
}

pub(crate) fn error_in(file: impl ToString, message: impl ToString) -> SchemaError {
    SchemaError {
        file: file.to_string(),
        place: None,
        message: message.to_string(),
    }
}
