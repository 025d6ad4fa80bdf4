//! Getting the pinned files of resolved sources, and reading them.

use std::collections::HashMap;
use std::sync::Mutex;

use kubemodel_schema::SchemaSet;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::location::Location;
use super::{PARALLEL_DOWNLOADS, Store};
use crate::{Digest, Error, Pin, RepoPath, Resolved, Url};

/// One file of a resolved source.
struct Wanted<'a> {
    digest: &'a Digest,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Repository(&'a Pin, &'a RepoPath),
    Url(&'a Url),
}

/// For each commit whose archive has been asked for, whether it came.
type Archives = Mutex<HashMap<String, bool>>;

impl Store {
    /// The schemas of each source. Files that the cache lacks, or has damaged, are downloaded.
    pub fn load(&self, sources: &[&Resolved]) -> Result<Vec<SchemaSet>, Error> {
        let files: Vec<_> = sources.iter().map(|source| files_of(source)).collect();
        let all: Vec<_> = files.iter().flatten().collect();
        let contents = self.contents(&all)?;
        let read = |(file, content): (&&Wanted, Vec<u8>)| SchemaSet::read(&file.name(), &content);
        let sets: Vec<_> = all.par_iter().zip(contents).map(read).collect();
        let mut sets = sets.into_iter();
        let join = |files: &Vec<Wanted>| {
            let mut joined = SchemaSet::default();
            for set in sets.by_ref().take(files.len()) {
                joined.extend(set?);
            }
            Ok(joined)
        };
        files.iter().map(join).collect()
    }

    fn contents(&self, files: &[&Wanted]) -> Result<Vec<Vec<u8>>, Error> {
        let cached = files.par_iter().map(|file| self.cache.get(file.digest));
        let mut contents: Vec<_> = cached.collect();
        let slots = files.iter().zip(&mut contents);
        let missing: Vec<_> = slots.filter(|(_, content)| content.is_none()).collect();
        if let Some((first, _)) = missing.first() {
            self.require_network(&first.name())?;
            let threads = missing.len().min(PARALLEL_DOWNLOADS);
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            let pool = pool.map_err(|error| Error::Invalid(error.to_string()))?;
            let archives = Archives::default();
            self.announce(missing.len(), || {
                pool.install(|| {
                    missing.into_par_iter().try_for_each(|(file, content)| {
                        *content = Some(self.fetch(file, &archives)?);
                        Ok(())
                    })
                })
            })?;
        }
        Ok(contents.into_iter().flatten().collect())
    }

    fn fetch(&self, file: &Wanted, archives: &Archives) -> Result<Vec<u8>, Error> {
        let mirror = self.settings.mirror.as_ref();
        let location = match file.origin {
            Origin::Repository(pin, path) => Location::file(mirror, pin, path)?,
            Origin::Url(url) => Location::of_url(mirror, url)?,
        };
        let content = match self.download(&file.name(), &location) {
            Err(error) if error.is_not_found() => {
                return self.fetch_from_archive(file, archives).ok_or(error);
            }
            outcome => outcome?,
        };
        let received = Digest::of(&content);
        if received != *file.digest {
            return Err(Error::WrongHash {
                address: location.to_string(),
                expected: file.digest.clone(),
                received,
            });
        }
        self.cache.put(&content)?;
        Ok(content)
    }

    /// A mirror may have a version only as the archive that it was resolved from.
    fn fetch_from_archive(&self, file: &Wanted, archives: &Archives) -> Option<Vec<u8>> {
        let (Origin::Repository(pin, _), Some(_)) = (&file.origin, &self.settings.mirror) else {
            return None;
        };
        let git_ref = pin.git_ref.as_ref()?;
        let globs = pin.files.keys().map(|path| globset::escape(path.as_str()));
        let globs: Vec<_> = globs.collect();
        let download = || self.download_archive(&pin.name, git_ref, &globs).is_ok();
        let key = format!("{}@{} {globs:?}", pin.name, pin.commit);
        let came = *archives.lock().ok()?.entry(key).or_insert_with(download);
        came.then(|| self.cache.get(file.digest))?
    }
}

fn files_of(source: &Resolved) -> Vec<Wanted<'_>> {
    match source {
        Resolved::Url(url, digest) => vec![Wanted {
            digest,
            origin: Origin::Url(url),
        }],
        Resolved::Package(_, pins) => pins.iter().flat_map(files_of_pin).collect(),
    }
}

fn files_of_pin(pin: &Pin) -> impl Iterator<Item = Wanted<'_>> {
    pin.files.iter().map(move |(path, digest)| Wanted {
        digest,
        origin: Origin::Repository(pin, path),
    })
}

impl Wanted<'_> {
    fn name(&self) -> String {
        match self.origin {
            Origin::Repository(pin, path) => format!("{}@{}/{path}", pin.name, pin.version()),
            Origin::Url(url) => url.redacted(),
        }
    }
}
