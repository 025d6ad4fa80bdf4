//! Brings a folder up to date, and touches no file that is not ours.
//!
//! A run compares the folder with what it should hold. If anything differs, it takes the folder's
//! lock, compares again, and makes all its changes in one transaction.

mod comparison;
mod ledger;
mod lock;
mod paths;
mod transaction;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;
use ledger::Ledger;
use lock::Lock;
use transaction::Transaction;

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
}

impl<'a> Folder<'a> {
    pub fn open(path: &'a Path, language: &str) -> Result<Self, Error> {
        if path.exists() && !path.is_dir() {
            return Err(Error::new(format!(
                "cannot write into {}: it is not a folder",
                path.display()
            )));
        }
        Ok(Self {
            path,
            ledger_name: format!(".kubemodel-{language}"),
        })
    }

    /// What [`Self::write`] would do.
    pub fn compare(&self, files: &Files) -> Result<Changes, Error> {
        paths::check(files)?;
        Lock::wait(self.path);
        self.changes(files, &self.read_ledger()?)
    }

    /// Makes the folder hold `files`, and none of our earlier ones.
    pub fn write(&self, files: &Files) -> Result<Changes, Error> {
        paths::check(files)?;
        let new = Ledger::of(files);
        if let Some(no_changes) = self.up_to_date(files, &new) {
            return Ok(no_changes);
        }
        let lock = Lock::acquire(self.path)?;
        let old = self.read_ledger()?;
        let changes = self.changes(files, &old)?;
        // Until the end the ledger lists old and new, so that a killed run loses track of no file.
        let both = old.union(&new);
        let ledger_path = self.path.join(&self.ledger_name);
        let mut transaction = Transaction::new(&lock);
        if both != old {
            transaction.write(ledger_path.clone(), &both.to_text())?;
        }
        // Removals come first, in case a new name differs from a stale one only in case.
        let stale = changes.removed.iter().map(|name| self.path.join(name));
        for path in stale.chain(self.old_drafts(&both)) {
            transaction.remove(path);
        }
        for name in &changes.written {
            transaction.write(self.path.join(name), &files[&*name.to_string_lossy()])?;
        }
        if both != new {
            transaction.write(ledger_path, &new.to_text())?;
        }
        transaction.commit()?;
        self.remove_emptied_folders(&old, files);
        Ok(changes)
    }

    /// A folder that needs no change needs no lock either, so it may be read-only.
    fn up_to_date(&self, files: &Files, ledger: &Ledger) -> Option<Changes> {
        if self.read_ledger().ok()? != *ledger || !self.old_drafts(ledger).is_empty() {
            return None;
        }
        let changes = self.changes(files, ledger).ok()?;
        (changes.is_empty() && !Lock::is_present(self.path)).then_some(changes)
    }

    fn remove_emptied_folders(&self, old: &Ledger, files: &Files) {
        let dropped = old.paths().filter(|name| !files.contains_key(*name));
        for name in dropped.filter(|name| self.first_link(name).is_none()) {
            for folder in paths::folders(name).rev() {
                // This fails, as it should, on a folder that still holds something.
                let _ = fs::remove_dir(self.path.join(folder));
            }
        }
    }
}

#[cfg(test)]
mod tests;
