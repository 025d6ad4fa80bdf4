//! Downloaded files, kept under their hashes, and what is derived from them.
//!
//! Every name in the cache is a hash, and every entry appears whole or not at all, so processes
//! share it without locks.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Digest, Error, atomic};

/// The folder of what is derived from downloaded files. Another release may read a file in another
/// way, so each has its own. Between releases, raise the last number when that reading changes.
const DERIVED: &str = concat!("derived/", env!("CARGO_PKG_VERSION"), "-2");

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

    /// Whether there is an entry for this hash, damaged or not.
    pub(super) fn has(&self, digest: &Digest) -> bool {
        self.entry("files", digest).is_file()
    }

    pub(super) fn put(&self, content: &[u8]) -> Result<Digest, Error> {
        let digest = Digest::of(content);
        atomic::write(&self.entry("files", &digest), content)?;
        Ok(digest)
    }

    /// What `request` was last resolved to.
    pub(super) fn resolution<T: DeserializeOwned>(&self, request: &str) -> Option<T> {
        serde_json::from_str(&read_checked(&self.keyed("resolved", request))?).ok()
    }

    pub(super) fn put_resolution(&self, request: &str, to: &impl Serialize) -> Result<(), Error> {
        let path = self.keyed("resolved", request);
        let json = serde_json::to_string(to).map_err(|e| Error::io("write", &path)(e.into()))?;
        write_checked(&path, &json)
    }

    /// What this release has derived under `key`; nothing if the entry is missing or damaged.
    pub(super) fn derived(&self, key: &str) -> Option<String> {
        let mut text = read_checked(&self.keyed(DERIVED, key))?;
        // The key is stored too, so that one entry cannot be taken for another.
        let length = text.strip_suffix(key)?.strip_suffix(DERIVED)?.len();
        text.truncate(length);
        Some(text)
    }

    /// Says whether the entry was written. It can be derived again, so a failure costs only time.
    pub(super) fn put_derived(&self, key: &str, text: &str) -> bool {
        write_checked(&self.keyed(DERIVED, key), &format!("{text}{DERIVED}{key}")).is_ok()
    }

    /// Waits until no other process has locked `key`, and locks it while the result lives.
    pub(super) fn lock(&self, key: &str) -> Result<fs::File, Error> {
        let path = self.keyed("locks", key);
        let lock = || {
            fs::create_dir_all(self.0.join("locks"))?;
            let file = fs::File::create(&path)?;
            file.lock().map(|()| file)
        };
        lock().map_err(Error::io("write", &path))
    }

    fn keyed(&self, folder: &str, key: &str) -> PathBuf {
        self.entry(folder, &Digest::of(key.as_bytes()))
    }

    fn entry(&self, folder: &str, digest: &Digest) -> PathBuf {
        self.0.join(folder).join(digest.hex())
    }
}

/// The text that [`write_checked`] wrote, if it still has its checksum.
fn read_checked(path: &Path) -> Option<String> {
    let mut text = fs::read_to_string(path).ok()?;
    let (checksum, body) = text.split_once('\n')?;
    if Digest::of(body.as_bytes()).as_str() != checksum {
        return None;
    }
    text.drain(..=checksum.len());
    Some(text)
}

fn write_checked(path: &Path, text: &str) -> Result<(), Error> {
    let checked = format!("{}\n{text}", Digest::of(text.as_bytes()));
    atomic::write(path, checked.as_bytes())
}
