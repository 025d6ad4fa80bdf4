//! Getting the pinned files of resolved sources, and reading them.

use std::collections::HashMap;
use std::sync::Mutex;

use kubemodel_schema::{KindNames, SchemaSet};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::location::Location;
use super::{PARALLEL_DOWNLOADS, Store};
use crate::{Digest, Error, Package, Pin, RepoPath, Resolved, Url, repository_file};

/// One file of a resolved source.
pub(super) struct PinnedFile<'a> {
    pub digest: &'a Digest,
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
        let sets = self.map_files(sources, |_, _, set| set)?;
        Ok(sets.into_iter().map(SchemaSet::from_iter).collect())
    }

    /// Downloads the files of `source` that the cache lacks.
    pub fn download_all(&self, source: &Resolved) -> Result<(), Error> {
        self.download_missing(&Vec::from_iter(&files_of(source)))
    }

    /// Calls `read`, which may read a kind, for each of `items`. That is quick while the cache has
    /// the kinds, so the calls run in parallel only once there has been a download.
    pub fn read_each<T: Sync, E: From<Error> + Send>(
        &self,
        mut items: &[T],
        read: impl Fn(&T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        while let ([first, rest @ ..], None) = (items, self.transport.get()) {
            read(first)?;
            items = rest;
        }
        self.in_parallel(items, read)
    }

    fn in_parallel<T: Sync, E: From<Error> + Send>(
        &self,
        items: &[T],
        download: impl Fn(&T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        if items.is_empty() {
            return Ok(());
        }
        let threads = items.len().min(PARALLEL_DOWNLOADS);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Error::Invalid(error.to_string()))?;
        self.with_progress(items.len(), || {
            Ok(pool.install(|| items.par_iter().try_for_each(&download)))
        })?
    }

    /// Reads the files of each source in parallel. `keep` gets the numbers of a source and of its
    /// file, and what that file declares.
    pub(super) fn map_files<T: Send>(
        &self,
        sources: &[&Resolved],
        keep: impl Fn(usize, usize, SchemaSet) -> T + Sync,
    ) -> Result<Vec<Vec<T>>, Error> {
        let files: Vec<_> = sources.iter().map(|source| files_of(source)).collect();
        self.download_missing(&files.iter().flatten().collect::<Vec<_>>())?;
        let of_source = |(source, files): (usize, &Vec<PinnedFile>)| {
            let read = |(number, file)| Ok(keep(source, number, self.read_file(file)?));
            let kept: Vec<Result<T, Error>> = files.par_iter().enumerate().map(read).collect();
            kept.into_iter().collect()
        };
        // Collected twice, so that the first error in order is reported, whichever thread is first.
        let kept: Vec<Result<_, Error>> = files.par_iter().enumerate().map(of_source).collect();
        kept.into_iter().collect()
    }

    /// What one file declares. It is downloaded if the cache lacks it, or has it damaged.
    pub(super) fn read_file(&self, file: &PinnedFile) -> Result<SchemaSet, Error> {
        let content = match self.cache.get(file.digest) {
            Some(content) => content,
            None => self.fetch(file, &Archives::default())?,
        };
        Ok(match file.origin {
            Origin::Repository(..) => repository_file::read(&file.name(), &content)?,
            Origin::Url(_) => kubemodel_files::read_schema_file(&file.name(), &content)?,
        })
    }

    fn download_missing(&self, files: &[&PinnedFile]) -> Result<(), Error> {
        let is_missing = |file: &&&PinnedFile| !self.cache.has(file.digest);
        let missing: Vec<_> = files.iter().filter(is_missing).collect();
        let Some(first) = missing.first() else {
            return Ok(());
        };
        self.require_network(&first.name())?;
        let archives = Archives::default();
        self.in_parallel(&missing, |file| self.fetch(file, &archives).map(drop))
    }

    fn fetch(&self, file: &PinnedFile, archives: &Archives) -> Result<Vec<u8>, Error> {
        let mirror = self.settings.mirror.as_ref();
        let location = match file.origin {
            Origin::Repository(pin, path) => Location::file(mirror, pin, path)?,
            Origin::Url(url) => Location::of_url(mirror, url)?,
        };
        let downloaded = match file.origin {
            Origin::Repository(..) => self.download(&file.name(), &location),
            Origin::Url(url) => self.download_url(url),
        };
        let content = match downloaded {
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
    fn fetch_from_archive(&self, file: &PinnedFile, archives: &Archives) -> Option<Vec<u8>> {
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

pub(super) fn files_of(source: &Resolved) -> Vec<PinnedFile<'_>> {
    match source {
        Resolved::Url(url, digest) => vec![PinnedFile {
            digest,
            origin: Origin::Url(url),
        }],
        Resolved::Package(_, pins) => pins.iter().flat_map(files_of_pin).collect(),
    }
}

/// What each file of `source` declares, if the catalog knows every one of them by its hash.
pub(super) fn declared_by_catalog(source: &Resolved) -> Option<Vec<Vec<KindNames>>> {
    let Resolved::Package(request, pins) = source else {
        return None;
    };
    let package = Package::named(&request.name).ok()?;
    let digests = pins.iter().flat_map(|pin| pin.files.values());
    digests.map(|digest| package.kinds_in(digest)).collect()
}

fn files_of_pin(pin: &Pin) -> impl Iterator<Item = PinnedFile<'_>> {
    pin.files.iter().map(move |(path, digest)| PinnedFile {
        digest,
        origin: Origin::Repository(pin, path),
    })
}

impl PinnedFile<'_> {
    fn name(&self) -> String {
        match self.origin {
            Origin::Repository(pin, path) => format!("{}@{}/{path}", pin.name, pin.version()),
            Origin::Url(url) => url.redacted(),
        }
    }
}
