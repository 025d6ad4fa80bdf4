//! The lock that makes runs on one folder take turns, and the temporary folder that it guards.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::Error;

/// A run keeps all its temporary files here, so that the next run finds what a killed one left.
const TEMPORARY: &str = ".kubemodel-tmp";
const LOCK: &str = "lock";

/// The right to change an output folder. The system releases it if the process is killed.
pub(super) struct Lock {
    temporary: PathBuf,
    /// The folders that were created to hold the lock, outermost first.
    created: Vec<PathBuf>,
    file: Option<File>,
}

impl Lock {
    /// Waits for any other run on `folder`, which is created if need be.
    pub fn acquire(folder: &Path) -> Result<Self, Error> {
        let mut lock = Self {
            temporary: folder.join(TEMPORARY),
            created: Vec::new(),
            file: None,
        };
        let fail = |cause: io::Error| Error::io("write into", folder, &cause);
        if lock.temporary.is_symlink() || lock.temporary.join(LOCK).is_symlink() {
            return Err(fail(io::Error::other(format!(
                "{TEMPORARY} holds a symbolic link: delete it"
            ))));
        }
        // The run before ours removes the lock file and its folder, at any point of an attempt.
        const ATTEMPTS: usize = 10_000;
        for attempt in 1.. {
            match lock.try_acquire() {
                Err(cause) if cause.kind() == ErrorKind::NotFound && attempt < ATTEMPTS => {}
                result => {
                    lock.file = Some(result.map_err(fail)?);
                    break;
                }
            }
        }
        lock.remove_temporary_files();
        fs::write(lock.temporary.join(".gitignore"), "*\n").map_err(fail)?;
        Ok(lock)
    }

    /// Whether a run holds the lock on `folder`, or was killed while it did.
    pub fn is_present(folder: &Path) -> bool {
        folder.join(TEMPORARY).exists()
    }

    /// Waits for the run that is changing `folder`, if there is one, without writing anything.
    pub fn wait(folder: &Path) {
        let path = folder.join(TEMPORARY).join(LOCK);
        if path.is_file() {
            let _ = File::open(path).and_then(|file| file.lock_shared());
        }
    }

    /// A path for a temporary file, which is removed with the lock.
    pub fn temporary_file(&self, name: &str) -> PathBuf {
        self.temporary.join(name)
    }

    fn try_acquire(&mut self) -> io::Result<File> {
        create_folders(&self.temporary, &mut self.created)?;
        let path = self.temporary.join(LOCK);
        let file = File::create(&path)?;
        match file.lock() {
            // Some file systems have no locks.
            Err(cause) if cause.kind() == ErrorKind::Unsupported => {}
            result => result?,
        }
        if Handle::from_file(file.try_clone()?)? != Handle::from_path(&path)? {
            return Err(ErrorKind::NotFound.into());
        }
        Ok(file)
    }

    fn remove_temporary_files(&self) {
        let entries = fs::read_dir(&self.temporary)
            .into_iter()
            .flatten()
            .flatten();
        for entry in entries.filter(|entry| entry.file_name() != LOCK) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(file) = self.file.take() {
            self.remove_temporary_files();
            let _ = fs::remove_file(self.temporary.join(LOCK));
            drop(file);
        }
        // Each of these fails, as it should, if the folder holds anything.
        let _ = fs::remove_dir(&self.temporary);
        for folder in self.created.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Creates `folder` and its missing parents, and adds them to `created`.
pub(super) fn create_folders(folder: &Path, created: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
    let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
    for folder in missing.into_iter().rev() {
        match fs::create_dir(folder) {
            Ok(()) => created.push(folder.to_owned()),
            // Another run made it first. If it is a file, the next step fails.
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(())
}
