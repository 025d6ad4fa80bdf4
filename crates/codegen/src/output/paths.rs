//! Which relative paths may be written, on every system that the output may be checked out on.

use std::collections::HashMap;

use super::Files;
use crate::Error;

/// Whether `path` stays below the folder that it is joined to.
pub(super) fn is_inside(path: &str) -> bool {
    path.split('/').all(|step| {
        !matches!(step, "" | "." | "..")
            && !step.contains(|c: char| c.is_control() || matches!(c, '\\' | ':'))
    })
}

/// The folders on the way to `path`, outermost first.
pub(super) fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Refuses paths that leave the folder, and paths that would be one file.
pub(super) fn check(files: &Files) -> Result<(), Error> {
    let mut by_lower_case = HashMap::new();
    for name in files.keys() {
        if !is_inside(name) {
            return Err(Error::new(format!(
                "will not write {name:?}: it is not a path inside the output folder"
            )));
        }
        if let Some(other) = by_lower_case.insert(name.to_lowercase(), name) {
            return Err(Error::new(format!(
                "will not write both {other} and {name}: they differ only in case, so on macOS \
                 and Windows they are one file"
            )));
        }
    }
    for name in files.keys() {
        let file_at = |folder: &str| by_lower_case.get(&folder.to_lowercase());
        if let Some(file) = folders(name).find_map(file_at) {
            return Err(Error::new(format!(
                "will not write both {file} and {name}: one path would be a file and a folder"
            )));
        }
    }
    Ok(())
}
