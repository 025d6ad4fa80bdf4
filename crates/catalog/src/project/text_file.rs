//! A text file that is edited in memory, and saved in the manner that it was found.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use crate::{Error, atomic};

const BYTE_ORDER_MARK: &str = "\u{feff}";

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

    /// Its text, with plain line ends and no byte order mark.
    pub(super) fn text(&self) -> Option<String> {
        let found = self.found.as_deref()?;
        Some(
            found
                .trim_start_matches(BYTE_ORDER_MARK)
                .replace("\r\n", "\n"),
        )
    }

    pub(super) fn save(&mut self, text: &str) -> Result<(), Error> {
        if self.text().as_deref() == Some(text) {
            return Ok(());
        }
        let found = self.found.as_deref().unwrap_or_default();
        let mark = if found.starts_with(BYTE_ORDER_MARK) {
            BYTE_ORDER_MARK
        } else {
            ""
        };
        let line_end = if found.contains("\r\n") { "\r\n" } else { "\n" };
        let content = format!("{mark}{}", text.replace('\n', line_end));
        // A link stays a link.
        let target = self
            .path
            .canonicalize()
            .unwrap_or_else(|_| self.path.clone());
        atomic::write(&target, content.as_bytes())?;
        self.found = Some(content);
        Ok(())
    }
}
