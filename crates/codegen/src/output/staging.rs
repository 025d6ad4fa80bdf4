//! Writes files beside their places first, so that a failure changes nothing.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::Error;

/// Files that are written but not yet in place. Dropping it takes them back.
#[derive(Default)]
pub(super) struct Staging {
    files: Vec<(PathBuf, PathBuf)>,
    folders: Vec<PathBuf>,
}

impl Staging {
    pub fn add(&mut self, path: &Path, contents: &str) -> Result<(), Error> {
        let missing = path
            .ancestors()
            .skip(1)
            .take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
        for folder in missing.collect::<Vec<_>>().into_iter().rev() {
            fs::create_dir(folder)
                .map_err(|cause| Error::io("create the folder", folder, &cause))?;
            self.folders.push(folder.to_owned());
        }
        let mut draft = path.as_os_str().to_owned();
        draft.push(".kubemodel-draft");
        let draft = PathBuf::from(draft);
        // A run that was killed may have left one.
        let _ = fs::remove_file(&draft);
        self.files.push((draft.clone(), path.to_owned()));
        fs::File::create_new(&draft)
            .and_then(|mut file| file.write_all(contents.as_bytes()))
            .map_err(|cause| Error::io("write", path, &cause))
    }

    /// Moves the files into place, in the order added.
    pub fn commit(mut self) -> Result<(), Error> {
        for (draft, path) in &self.files {
            fs::rename(draft, path).map_err(|cause| Error::io("write", path, &cause))?;
        }
        self.files.clear();
        self.folders.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        for (draft, _) in &self.files {
            let _ = fs::remove_file(draft);
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
