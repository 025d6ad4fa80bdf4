//! Replacing a file all at once.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// Writes `path` so that a reader, or the run after a crash, sees the old content or the new.
/// A file that is there keeps its permissions.
pub(crate) fn write(path: &Path, content: &[u8]) -> Result<(), Error> {
    replace(path, content).map_err(Error::io("write", path))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let folder = &Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(folder)?;
    // Made by us, as tempfile's own files are private to their owner.
    let mut file = tempfile::Builder::new()
        .prefix(".kubemodel-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(path) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(content)?;
    file.persist(path)?;
    Ok(())
}
