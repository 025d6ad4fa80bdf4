//! Schemas on demand.
//!
//! The first time that a source is used, its files are read, and the cache gets an [`Index`] of its
//! kinds and the compact form of each. After that a run reads the index, and the compact form of
//! the kinds that it meets. An entry that is missing or damaged is derived again from the files.
//!
//! Where the catalog says what each file declares, the index is made from that, and a file is
//! downloaded only when one of its kinds is asked for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use kubemodel_schema::{Kind, KindNames, LazyKind, SchemaSet, compact};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Store;
use super::load::{declared_by_catalog, files_of};
use crate::{Digest, Error, Project, Resolved};

/// How much of a schema to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// All that a verdict depends on, from the compact form.
    Compact,
    /// The descriptions too, from the file that declares the kind.
    WithDescriptions,
}

/// The kinds of one source.
#[derive(Serialize, Deserialize)]
pub(crate) struct Index {
    /// The source's [`fingerprint`].
    source: Digest,
    /// In the order of the files, so a later one replaces an earlier one of the same names.
    kinds: Vec<Row>,
}

/// The number of the file that declares a kind, and the fields of its [`KindNames`].
#[derive(Serialize, Deserialize)]
struct Row(usize, String, String, String, String, Vec<String>, bool);

/// Gives the source of an [`Index`]. It is called only if a file must be read.
type GetSource = dyn Fn() -> Result<Resolved, Error> + Send + Sync;

/// Reads the kinds of one source.
struct Reader {
    store: Arc<Store>,
    fingerprint: Digest,
    source: Box<GetSource>,
    detail: Detail,
    /// One for each file, so that two of its kinds do not download it twice.
    turns: Vec<Mutex<()>>,
}

impl Store {
    /// The kinds of each source, whose schemas are read when they are asked for.
    pub fn list(
        self: &Arc<Self>,
        sources: Vec<Resolved>,
        detail: Detail,
    ) -> Result<Vec<Vec<LazyKind>>, Error> {
        let indexes = self.indexes(&Vec::from_iter(&sources))?;
        let list = |(index, source): (Index, Resolved)| {
            self.lazy_kinds(index, detail, Box::new(move || Ok(source.clone())))
        };
        Ok(indexes.into_iter().zip(sources).map(list).collect())
    }

    /// As [`list`](Self::list), for the remote sources of a project, or `None` if its lock file
    /// does not pin them all. Their indexes are also cached as one entry, which saves parsing the
    /// lock file for as long as that stays the same.
    pub fn list_project(
        self: &Arc<Self>,
        project: &Arc<Project>,
        detail: Detail,
    ) -> Result<Option<Vec<Vec<LazyKind>>>, Error> {
        let key = format!("project {}", Digest::of(project.pins_as_text().as_bytes()));
        let indexes: Vec<Index> = match self.cached(&key) {
            Some(indexes) => indexes,
            None if !project.unlocked()?.is_empty() => return Ok(None),
            None => {
                let pinned = project.remotes().map(|(name, _)| project.pinned(name));
                let indexes = self.indexes(&pinned.collect::<Result<Vec<_>, _>>()?)?;
                self.put_cached(&key, &indexes);
                indexes
            }
        };
        let list = |(index, (name, _)): (Index, (&str, _))| {
            let (project, name) = (Arc::clone(project), name.to_owned());
            self.lazy_kinds(
                index,
                detail,
                Box::new(move || project.pinned(&name).cloned()),
            )
        };
        Ok(Some(
            indexes
                .into_iter()
                .zip(project.remotes())
                .map(list)
                .collect(),
        ))
    }

    fn lazy_kinds(
        self: &Arc<Self>,
        index: Index,
        detail: Detail,
        source: Box<GetSource>,
    ) -> Vec<LazyKind> {
        let files = index.kinds.iter().map(|row| row.0 + 1).max().unwrap_or(0);
        let reader = Arc::new(Reader {
            turns: (0..files).map(|_| Mutex::new(())).collect(),
            store: Arc::clone(self),
            fingerprint: index.source,
            source,
            detail,
        });
        let lazy = |row: Row| {
            let (reader, file, names) = (Arc::clone(&reader), row.0, row.names());
            LazyKind::new(names.clone(), move || {
                reader.read(file, &names).map_err(|error| error.to_string())
            })
        };
        index.kinds.into_iter().map(lazy).collect()
    }

    /// The index of each source, from the cache or the catalog if it is there.
    fn indexes(&self, sources: &[&Resolved]) -> Result<Vec<Index>, Error> {
        let cached = |source: &&Resolved| {
            let cached = self.cached(fingerprint(source).as_str());
            cached.or_else(|| self.index_from_catalog(source))
        };
        let cached: Vec<Option<Index>> = sources.iter().map(cached).collect();
        let missing = sources.iter().zip(&cached).filter(|it| it.1.is_none());
        let missing: Vec<_> = missing.map(|(source, _)| *source).collect();
        let mut built = self.build_indexes(&missing)?.into_iter();
        let indexes = cached.into_iter().map(|it| it.or_else(|| built.next()));
        Ok(indexes.flatten().collect())
    }

    fn index_from_catalog(&self, source: &Resolved) -> Option<Index> {
        let files = declared_by_catalog(source)?.into_iter().enumerate();
        let rows =
            files.flat_map(|(file, kinds)| kinds.into_iter().map(move |it| Row::new(file, &it)));
        let index = Index {
            source: fingerprint(source),
            kinds: rows.collect(),
        };
        self.put_cached(index.source.as_str(), &index);
        Some(index)
    }

    /// Reads every file of each source, and stores its index and the compact form of its kinds.
    pub(crate) fn build_indexes(&self, sources: &[&Resolved]) -> Result<Vec<Index>, Error> {
        if sources.is_empty() {
            return Ok(Vec::new());
        }
        let fingerprints: Vec<_> = sources.iter().map(|it| fingerprint(it)).collect();
        // A read-only cache is not worth writing compact forms for.
        let is_writable = AtomicBool::new(true);
        let rows = self.map_files(sources, |source, file, set: SchemaSet| {
            for kind in &set.kinds {
                if is_writable.load(Ordering::Relaxed)
                    && !self.put_compact(&fingerprints[source], file, kind)
                {
                    is_writable.store(false, Ordering::Relaxed);
                }
            }
            Vec::from_iter(
                set.kinds
                    .iter()
                    .map(|kind| Row::new(file, &KindNames::of(kind))),
            )
        })?;
        let index = |(source, rows): (Digest, Vec<Vec<Row>>)| {
            let kinds = rows.into_iter().flatten().collect();
            let index = Index { source, kinds };
            self.put_cached(index.source.as_str(), &index);
            index
        };
        Ok(fingerprints.into_iter().zip(rows).map(index).collect())
    }

    fn cached<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_str(&self.cache.derived(key)?).ok()
    }

    fn put_cached(&self, key: &str, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(value) {
            self.cache.put_derived(key, &json);
        }
    }

    fn put_compact(&self, source: &Digest, file: usize, kind: &Kind) -> bool {
        let key = compact_key(source, file, &KindNames::of(kind));
        self.cache.put_derived(&key, &compact::write_kind(kind))
    }
}

impl Reader {
    fn read(&self, file: usize, names: &KindNames) -> Result<Arc<Kind>, Error> {
        let _turn = self.turns[file].lock();
        if self.detail == Detail::WithDescriptions {
            return self.read_original(file, names);
        }
        let key = compact_key(&self.fingerprint, file, names);
        let json = self.store.cache.derived(&key);
        if let Some(kind) = json.and_then(|json| compact::read_kind(&json).ok()) {
            return Ok(kind.into());
        }
        self.read_original(file, names)
    }

    fn read_original(&self, file: usize, names: &KindNames) -> Result<Arc<Kind>, Error> {
        let source = (self.source)()?;
        let set = files_of(&source)
            .get(file)
            .map(|it| self.store.read_file(it));
        let kinds = set.transpose()?.unwrap_or_default().kinds;
        if self.detail == Detail::Compact {
            // The file's other kinds may be next, and reading it takes longer than writing them.
            let put = |kind: &Arc<Kind>| self.store.put_compact(&self.fingerprint, file, kind);
            kinds.iter().all(put);
        }
        let found = kinds.into_iter().find(|kind| KindNames::of(kind) == *names);
        found.ok_or_else(|| {
            let source = source.remote();
            Error::Invalid(format!(
                "the cache's index of {source} is wrong: delete the cache"
            ))
        })
    }
}

impl Row {
    fn new(file: usize, kind: &KindNames) -> Self {
        let texts = [&kind.group, &kind.version, &kind.name, &kind.plural];
        let [group, version, name, plural] = texts.map(ToString::to_string);
        let short_names = kind.short_names.iter().map(ToString::to_string).collect();
        Self(file, group, version, name, plural, short_names, kind.served)
    }

    fn names(self) -> KindNames {
        let Self(_, group, version, name, plural, short_names, served) = self;
        KindNames {
            group: group.into(),
            version: version.into(),
            name: name.into(),
            plural: plural.into(),
            short_names: short_names.into_iter().map(Into::into).collect(),
            served,
        }
    }
}

/// A hash of the hashes of a source's files, in order.
fn fingerprint(source: &Resolved) -> Digest {
    let files = files_of(source);
    let digests: String = files.iter().map(|file| file.digest.as_str()).collect();
    Digest::of(digests.as_bytes())
}

fn compact_key(source: &Digest, file: usize, names: &KindNames) -> String {
    format!("{source} {file} {} {}", names.api_version(), names.name)
}
