//! Changes to files that are either all made, or all undone.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::lock::{Lock, create_folders};
use crate::Error;

/// Everything that takes disk space happens as a step is added. Committing only renames files.
pub(super) struct Transaction<'a> {
    lock: &'a Lock,
    steps: Vec<Step>,
}

struct Step {
    path: PathBuf,
    /// The new content, or none if the file is removed.
    draft: Option<PathBuf>,
    /// The old content, or none if the file is new.
    backup: Option<PathBuf>,
}

impl<'a> Transaction<'a> {
    pub fn new(lock: &'a Lock) -> Self {
        Self {
            lock,
            steps: Vec::new(),
        }
    }

    pub fn write(&mut self, path: PathBuf, contents: &str) -> Result<(), Error> {
        let fail = |cause| Error::io("write", &path, &cause);
        let draft = self.temporary_file("new");
        fs::write(&draft, contents).map_err(fail)?;
        let backup = path.is_file().then(|| self.temporary_file("old"));
        if let Some(backup) = &backup {
            fs::copy(&path, backup).map_err(fail)?;
        }
        self.steps.push(Step {
            path,
            draft: Some(draft),
            backup,
        });
        Ok(())
    }

    pub fn remove(&mut self, path: PathBuf) {
        self.steps.push(Step {
            path,
            draft: None,
            backup: Some(self.temporary_file("old")),
        });
    }

    /// Applies the steps in the order added. If one fails, it undoes those before it.
    pub fn commit(self) -> Result<(), Error> {
        let mut created = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            if let Err(cause) = step.apply(&mut created) {
                self.steps[..index].iter().rev().for_each(Step::undo);
                for folder in created.iter().rev() {
                    let _ = fs::remove_dir(folder);
                }
                let action = if step.draft.is_some() {
                    "write"
                } else {
                    "remove"
                };
                return Err(Error::io(action, &step.path, &cause));
            }
        }
        Ok(())
    }

    fn temporary_file(&self, extension: &str) -> PathBuf {
        let name = format!("{}.{extension}", self.steps.len());
        self.lock.temporary_file(&name)
    }
}

impl Step {
    fn apply(&self, created: &mut Vec<PathBuf>) -> io::Result<()> {
        match (&self.draft, &self.backup) {
            (Some(draft), _) => {
                create_folders(self.path.parent().unwrap_or(Path::new("")), created)?;
                fs::rename(draft, &self.path)
            }
            (None, Some(backup)) => fs::rename(&self.path, backup),
            (None, None) => Ok(()),
        }
    }

    /// The error that caused the undo is the one to report, so errors here are dropped.
    fn undo(&self) {
        let _ = match &self.backup {
            Some(backup) => fs::rename(backup, &self.path),
            None => fs::remove_file(&self.path),
        };
    }
}
