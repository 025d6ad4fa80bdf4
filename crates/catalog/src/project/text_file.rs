//! A text file that is edited in memory, and saved with the line ends that it had.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{Error, atomic};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The ends of the names of a draft, and of one that is still being written.
const DRAFT: &str = "new";
const PARTIAL_DRAFT: &str = "tmp";

#[derive(Debug)]
pub(super) struct TextFile {
    pub path: PathBuf,
    /// What is on disk, if there is such a file.
    found: Option<String>,
}

impl TextFile {
    pub(super) fn read(path: PathBuf) -> Result<Self, Error> {
        let found = match fs::read_to_string(&path) {
            Ok(text) => Some(text),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                let message = format!("{} is not UTF-8, as TOML must be", path.display());
                return Err(Error::Invalid(message));
            }
            Err(error) => return Err(Error::io("read", &path)(error)),
        };
        Ok(Self { path, found })
    }

    /// What is on disk, or nothing if there is no such file.
    pub(super) fn found(&self) -> &str {
        self.found.as_deref().unwrap_or_default()
    }

    /// Its text, with plain line ends and no byte order mark.
    pub(super) fn text(&self) -> Option<String> {
        self.found.as_deref().map(plain)
    }

    /// The text of a [`Draft`] that a killed process has left.
    pub(super) fn abandoned_draft(&self) -> Option<String> {
        let draft = fs::read_to_string(self.beside(DRAFT));
        draft.ok().as_deref().map(plain)
    }

    /// Writes `text` beside the file, unless the file has that text already. The caller must keep
    /// other processes away, since drafts have fixed names.
    pub(super) fn draft(&mut self, text: &str) -> Result<Option<Draft<'_>>, Error> {
        let (partial, path) = (self.beside(PARTIAL_DRAFT), self.beside(DRAFT));
        let _ = fs::remove_file(&partial);
        if self.text().as_deref() == Some(text) {
            let _ = fs::remove_file(&path);
            return Ok(None);
        }
        if Self::read(self.path.clone())?.found != self.found {
            let file = self.path.display();
            let message = format!("{file} changed while the command ran: run it again");
            return Err(Error::Invalid(message));
        }
        let found = self.found();
        let mark = if found.starts_with(BYTE_ORDER_MARK) {
            BYTE_ORDER_MARK
        } else {
            ""
        };
        let line_end = if found.contains("\r\n") { "\r\n" } else { "\n" };
        let content = format!("{mark}{}", text.replace('\n', line_end));
        let write = || {
            let mut file = fs::File::create_new(&partial)?;
            if let Ok(metadata) = fs::metadata(&self.path) {
                file.set_permissions(metadata.permissions())?;
            }
            file.write_all(content.as_bytes())?;
            file.sync_all()?;
            fs::rename(&partial, &path)
        };
        if let Err(error) = write() {
            let _ = fs::remove_file(&partial);
            return Err(Error::io("write", &self.path)(error));
        }
        Ok(Some(Draft {
            file: self,
            path,
            content,
        }))
    }

    /// The file itself if its path is a link, so that the link stays a link.
    fn target(&self) -> PathBuf {
        (self.path.canonicalize()).unwrap_or_else(|_| self.path.clone())
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let target = self.target();
        let name = target.file_name().unwrap_or_default();
        target.with_file_name(format!(".{}.{suffix}", Path::new(name).display()))
    }
}

fn plain(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK)
        .replace("\r\n", "\n")
}

/// The whole new content of a file, on disk beside it. It is deleted unless it is committed.
pub(super) struct Draft<'a> {
    file: &'a mut TextFile,
    path: PathBuf,
    content: String,
}

impl Draft<'_> {
    /// Renames each draft over its file, in order. If one fails, the earlier files are restored.
    pub(super) fn commit_all(drafts: impl Iterator<Item = Self>) -> Result<(), Error> {
        let mut committed: Vec<Self> = Vec::new();
        for draft in drafts {
            if let Err(error) = fs::rename(&draft.path, draft.file.target()) {
                if let Err(error) = committed.iter().try_for_each(Self::restore) {
                    // The next command recovers from the draft, as it does after a kill.
                    std::mem::forget(draft);
                    return Err(error);
                }
                return Err(Error::io("write", &draft.file.path)(error));
            }
            committed.push(draft);
        }
        for mut draft in committed {
            draft.file.found = Some(std::mem::take(&mut draft.content));
        }
        Ok(())
    }

    fn restore(&self) -> Result<(), Error> {
        let target = self.file.target();
        match &self.file.found {
            Some(old) => atomic::write(&target, old.as_bytes()),
            None => fs::remove_file(&target).map_err(Error::io("remove", &target)),
        }
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_the_second_rename_fails_the_first_file_is_restored() {
        for old in [Some("old"), None] {
            let folder = tempfile::tempdir().unwrap();
            let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
            old.inspect(|old| fs::write(&first, old).unwrap());
            let mut files = [&first, &second].map(|path| TextFile::read(path.clone()).unwrap());
            let drafts = files.each_mut().map(|file| file.draft("new").unwrap());
            fs::create_dir(&second).unwrap();
            let error = Draft::commit_all(drafts.into_iter().flatten()).unwrap_err();
            assert!(error.to_string().contains("second"), "{error}");
            assert_eq!(fs::read_to_string(&first).ok().as_deref(), old);
            let left = fs::read_dir(folder.path()).unwrap().count();
            assert_eq!(left, 1 + usize::from(old.is_some()));
        }
    }

    #[test]
    fn a_change_by_another_program_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = TextFile::read(folder.path().join("a")).unwrap();
        fs::write(&file.path, "typed meanwhile").unwrap();
        let error = file.draft("new").err().unwrap().to_string();
        assert!(error.contains("changed while the command ran"), "{error}");
    }
}
