//! Tests of the walk, of what is skipped, and of folders of schemas.

mod schemas;
mod skip;
mod walk;

use std::fs;

use tempfile::TempDir;

/// A temporary folder with these files.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
