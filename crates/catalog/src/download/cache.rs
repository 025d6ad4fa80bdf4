//! Downloaded files, kept under their hashes.
//!
//! Every name in the cache is a hash, and every entry appears whole or not at all, so processes
//! share it without locks.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Digest, Error, atomic};

#[derive(Debug)]
pub(super) struct Cache(PathBuf);

impl Cache {
    pub(super) fn new(folder: &Path) -> Self {
        Self(folder.join("v1"))
    }

    /// The content with this hash; nothing if its entry is missing or damaged.
    pub(super) fn get(&self, digest: &Digest) -> Option<Vec<u8>> {
        let content = fs::read(self.entry("files", digest)).ok()?;
        (Digest::of(&content) == *digest).then_some(content)
    }

    pub(super) fn put(&self, content: &[u8]) -> Result<Digest, Error> {
        let digest = Digest::of(content);
        atomic::write(&self.entry("files", &digest), content)?;
        Ok(digest)
    }

    /// What `question` was last resolved to.
    pub(super) fn recall<T: DeserializeOwned>(&self, question: &str) -> Option<T> {
        let text = fs::read_to_string(self.keyed("resolved", question)).ok()?;
        let (checksum, answer) = text.split_once('\n')?;
        let is_whole = Digest::of(answer.as_bytes()).as_str() == checksum;
        serde_json::from_str(answer).ok().filter(|_| is_whole)
    }

    pub(super) fn remember(&self, question: &str, answer: &impl Serialize) -> Result<(), Error> {
        let path = self.keyed("resolved", question);
        let answer =
            serde_json::to_string(answer).map_err(|e| Error::io("write", &path)(e.into()))?;
        let text = format!("{}\n{answer}", Digest::of(answer.as_bytes()));
        atomic::write(&path, text.as_bytes())
    }

    /// Waits until no other process holds `key`, and holds it while the result lives.
    pub(super) fn hold(&self, key: &str) -> Result<fs::File, Error> {
        let path = self.keyed("locks", key);
        let hold = || {
            fs::create_dir_all(self.0.join("locks"))?;
            let file = fs::File::create(&path)?;
            file.lock().map(|()| file)
        };
        hold().map_err(Error::io("write", &path))
    }

    fn keyed(&self, folder: &str, key: &str) -> PathBuf {
        self.entry(folder, &Digest::of(key.as_bytes()))
    }

    fn entry(&self, folder: &str, digest: &Digest) -> PathBuf {
        self.0.join(folder).join(digest.hex())
    }
}
