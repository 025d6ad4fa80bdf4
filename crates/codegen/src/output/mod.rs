//! Brings a folder up to date, and touches no file that is not ours.

mod ledger;
mod staging;

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::Error;
use ledger::{Ledger, digest, is_inside, significant};
use staging::Staging;

/// What a language generates: text by relative path, with `/` between the steps.
pub(crate) type Files = BTreeMap<String, String>;

/// How a folder differs, or differed, from what the sources give. Paths are relative to it.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    written: Vec<PathBuf>,
    removed: Vec<PathBuf>,
    unchanged: usize,
}

impl Changes {
    /// The files that were missing or different.
    pub fn written(&self) -> &[PathBuf] {
        &self.written
    }

    /// The files of an earlier run that are no longer generated.
    pub fn removed(&self) -> &[PathBuf] {
        &self.removed
    }

    /// How many files were right already.
    pub fn unchanged(&self) -> usize {
        self.unchanged
    }

    /// Whether the folder was up to date.
    pub fn is_empty(&self) -> bool {
        self.written.is_empty() && self.removed.is_empty()
    }
}

/// The output of one language in one folder.
pub(crate) struct Folder<'a> {
    path: &'a Path,
    ledger_name: String,
    ledger: Ledger,
}

impl<'a> Folder<'a> {
    pub fn open(path: &'a Path, language: &str) -> Result<Self, Error> {
        if path.exists() && !path.is_dir() {
            return Err(Error::new(format!(
                "cannot write into {}: it is not a folder",
                path.display()
            )));
        }
        let ledger_name = format!(".kubemodel-{language}");
        let mut folder = Self {
            path,
            ledger_name,
            ledger: Ledger::default(),
        };
        let recorded = folder.read(&folder.ledger_name)?.unwrap_or_default();
        folder.ledger = Ledger::parse(&String::from_utf8_lossy(&recorded));
        Ok(folder)
    }

    /// What [`Self::write`] would do.
    pub fn compare(&self, files: &Files) -> Result<Changes, Error> {
        check_paths(files)?;
        let mut changes = Changes::default();
        for (name, wanted) in files {
            match self.read(name)? {
                Some(found) if significant(&found).eq(significant(wanted.as_bytes())) => {
                    changes.unchanged += 1
                }
                Some(found) if !self.ledger.0.contains_key(name) && !says_generated(&found) => {
                    return Err(self.in_the_way(name, "kubemodel did not write it"));
                }
                _ => changes.written.push(name.into()),
            }
        }
        for (name, &recorded) in self
            .ledger
            .0
            .iter()
            .filter(|(name, _)| !files.contains_key(*name))
        {
            // A file that someone has changed since is theirs now.
            if self
                .read(name)
                .ok()
                .flatten()
                .is_some_and(|found| digest(&found) == recorded)
            {
                changes.removed.push(name.into());
            }
        }
        Ok(changes)
    }

    /// Makes the folder hold `files`, and none of our earlier ones.
    pub fn write(&self, files: &Files) -> Result<Changes, Error> {
        let changes = self.compare(files)?;
        let digests = files
            .iter()
            .map(|(name, text)| (name.clone(), digest(text.as_bytes())));
        let ledger = Ledger(digests.collect());
        // Until the end the ledger lists old and new, so that a killed run disowns no file.
        let mut both = self.ledger.clone();
        both.0.extend(ledger.0.clone());
        let ledger_path = self.path.join(&self.ledger_name);
        let mut staging = Staging::default();
        if both.0 != self.ledger.0 {
            staging.add(&ledger_path, &both.to_text())?;
        }
        for name in &changes.written {
            staging.add(&self.path.join(name), &files[&*name.to_string_lossy()])?;
        }
        staging.commit()?;
        changes
            .removed
            .iter()
            .try_for_each(|name| self.remove(name))?;
        if both.0 != ledger.0 {
            let mut staging = Staging::default();
            staging.add(&ledger_path, &ledger.to_text())?;
            staging.commit()?;
        }
        Ok(changes)
    }

    /// The file's bytes, if it is there. A link on the way could lead out of the folder.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let mut steps = name
            .match_indices('/')
            .map(|(end, _)| &name[..end])
            .chain([name]);
        if let Some(link) = steps.find(|step| self.path.join(step).is_symlink()) {
            return Err(self.in_the_way(link, "it is a symbolic link"));
        }
        let path = self.path.join(name);
        match fs::read(&path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::io("write", &path, &cause)),
        }
    }

    fn remove(&self, name: &Path) -> Result<(), Error> {
        let path = self.path.join(name);
        fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, &cause))?;
        for folder in name
            .ancestors()
            .skip(1)
            .filter(|folder| !folder.as_os_str().is_empty())
        {
            // This fails, as it should, on a folder that still holds something.
            let _ = fs::remove_dir(self.path.join(folder));
        }
        Ok(())
    }

    fn in_the_way(&self, name: &str, cause: &str) -> Error {
        let path = self.path.join(name);
        Error::new(format!(
            "will not replace {}: {cause}; move it, or choose another folder",
            path.display()
        ))
    }
}

/// A file that says so in its first line is ours, even if the ledger was not kept.
fn says_generated(bytes: &[u8]) -> bool {
    let first_line = bytes
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    String::from_utf8_lossy(first_line).contains("generated by kubemodel")
}

fn check_paths(files: &Files) -> Result<(), Error> {
    match files.keys().find(|name| !is_inside(name)) {
        Some(name) => Err(Error::new(format!(
            "will not write {name:?}: it is not a path inside the output folder"
        ))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests;
