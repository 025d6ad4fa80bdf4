//! Reading the files of repositories, and never those outside.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kubemodel_check::File;
use kubemodel_document::{Position, Source, Span, read_objects};
use kubemodel_files::{cause, normalize};
use kubemodel_validate::{Fix, Rule};

use crate::field::{Field, Origin};
use crate::{Checkout, Location, Mistake};

const MOST_FILE_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 100_000;

pub(crate) type Documents = Result<Vec<Field>, Box<Mistake>>;

/// A folder that a build may read, by its real path.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Repository {
    pub top: PathBuf,
    /// Whether it is a download, whose files the user cannot edit.
    pub is_remote: bool,
}

impl Repository {
    /// Whether the real path `path` is inside. git's own folder may hold credentials.
    pub fn holds(&self, path: &Path) -> bool {
        let is_outside_git = |rest: &Path| !rest.iter().any(|it| it.eq_ignore_ascii_case(".git"));
        path.strip_prefix(&self.top).is_ok_and(is_outside_git)
    }

    /// The real path of `name` in `folder`, which `reference` asks for.
    pub fn resolve(
        &self,
        folder: &Path,
        name: &str,
        reference: &Field,
    ) -> Result<PathBuf, Box<Mistake>> {
        let path = normalize(&folder.join(name));
        let real = self.holds(&path).then(|| path.canonicalize());
        match real {
            Some(Ok(real)) if self.holds(&real) => Ok(real),
            Some(Err(_)) => {
                let message = format!("there is no file or folder {name:?}");
                let mistake = Mistake::error(Rule::MISSING_PATH, reference.location(), message);
                Err(mistake.with_fix(self.nearest(&path, name)).into())
            }
            _ => {
                let message = format!("{name:?} leads out of the checkout, so it is not read");
                Err(Mistake::error(Rule::OUTSIDE_CHECKOUT, reference.location(), message).into())
            }
        }
    }

    /// `name` with its first part that does not exist spelt as the nearest that does.
    fn nearest(&self, path: &Path, name: &str) -> Option<Fix> {
        let missing = path.ancestors().take_while(|it| !it.exists()).last()?;
        let folder = missing
            .parent()?
            .canonicalize()
            .ok()
            .filter(|it| self.holds(it))?;
        let names = fs::read_dir(folder).ok()?.flatten();
        let names: Vec<_> = names
            .filter_map(|it| it.file_name().into_string().ok())
            .collect();
        let written = missing.file_name()?.to_str()?;
        let meant = kubemodel_schema::nearest(written, names.iter().map(String::as_str))?;
        let (before, after) = name.rsplit_once(written)?;
        Some(Fix::Replace(format!("{before}{meant}{after}")))
    }

    /// The files below `folder` in the order of their names, each as its path from there and its real
    /// path. A folder that is `kept_whole` is listed in place of its files.
    pub fn list(
        &self,
        folder: &Path,
        kept_whole: impl Fn(&Path) -> bool,
    ) -> Vec<(PathBuf, PathBuf)> {
        let mut walk = ignore::WalkBuilder::new(folder);
        let repository = self.clone();
        walk.standard_filters(false)
            .follow_links(true)
            .sort_by_file_name(Ord::cmp);
        walk.filter_entry(move |it| {
            it.path()
                .canonicalize()
                .is_ok_and(|it| repository.holds(&it))
        });
        let (mut found, mut whole) = (Vec::new(), None::<PathBuf>);
        for entry in walk.build().flatten().skip(1).take(MOST_FILES) {
            let path = entry.path();
            if whole.as_ref().is_some_and(|it| path.starts_with(it)) {
                continue;
            }
            if path.is_dir() && kept_whole(path) {
                whole = Some(path.to_owned());
            } else if !path.is_file() {
                continue;
            }
            let relative = path.strip_prefix(folder).ok().map(Path::to_owned);
            found.extend(relative.zip(path.canonicalize().ok()));
        }
        found
    }
}

/// The files of one side of a check, each parsed once.
#[derive(Default)]
pub(crate) struct Files {
    /// Real folders, and what reports call them.
    names: Mutex<Vec<(PathBuf, PathBuf)>>,
    /// The originals of the files that were copied into an artifact.
    originals: Mutex<HashMap<PathBuf, PathBuf>>,
    documents: Mutex<HashMap<PathBuf, Documents>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Files {
    /// Reports call a file as the walk of its checkout does.
    pub fn of(checkouts: &[Checkout]) -> Self {
        let files = Self::default();
        for checkout in checkouts {
            let mut name = checkout.name.clone();
            for folder in checkout
                .path
                .ancestors()
                .take_while(|it| it.starts_with(&checkout.top))
            {
                files.call(
                    folder,
                    if name.as_os_str().is_empty() {
                        Path::new(".")
                    } else {
                        &name
                    },
                );
                match name.file_name() {
                    Some(_) => _ = name.pop(),
                    None => name.push(".."),
                }
            }
        }
        files
    }

    pub fn call(&self, folder: &Path, name: impl Into<PathBuf>) {
        lock(&self.names).push((folder.to_owned(), name.into()));
    }

    pub fn add_copy(&self, copy: PathBuf, original: PathBuf) {
        lock(&self.originals).insert(copy, original);
    }

    pub fn original(&self, path: &Path) -> PathBuf {
        lock(&self.originals)
            .get(path)
            .map_or(path, |it| it)
            .to_owned()
    }

    /// What reports call `path`.
    pub fn name(&self, path: &Path) -> String {
        let (path, names) = (self.original(path), lock(&self.names));
        let below = names
            .iter()
            .filter_map(|(real, name)| Some((name, path.strip_prefix(real).ok()?)));
        let nearest = below.min_by_key(|(_, rest)| rest.as_os_str().len());
        let name: PathBuf = nearest.map_or(path.clone(), |(name, rest)| {
            name.iter().chain(rest).collect()
        });
        let short = name
            .strip_prefix(".")
            .ok()
            .filter(|it| !it.as_os_str().is_empty());
        short.unwrap_or(&name).to_string_lossy().into_owned()
    }

    pub fn file(&self, path: &Path) -> Arc<File> {
        Arc::new(File {
            name: self.name(path),
            is_optional: true,
            may_hold_a_secret: false,
        })
    }

    /// A pipe or a device is never opened.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, Box<Mistake>> {
        let fault = match path.metadata() {
            Ok(file) if !file.is_file() => "it is not a file".to_owned(),
            Ok(file) if file.len() > MOST_FILE_BYTES => "it is larger than 64 MiB".to_owned(),
            _ => match fs::read(path) {
                Ok(bytes) => return Ok(bytes),
                Err(error) => cause(&error),
            },
        };
        let message = format!("cannot be read: {fault}");
        Err(Mistake::error(Rule::UNREADABLE_FILE, self.start_of(path), message).into())
    }

    /// The documents in a file, with each list replaced by its items.
    pub fn documents(&self, path: &Path) -> Documents {
        if let Some(known) = lock(&self.documents).get(path) {
            return known.clone();
        }
        let file = self.file(path);
        let documents = self.bytes(path).and_then(|bytes| {
            let read = read_objects(&bytes).map_err(|error| Mistake::unreadable(&file, &error))?;
            Ok(read
                .into_iter()
                .map(|it| Field::new(it, Origin::File(Arc::clone(&file))))
                .collect())
        });
        lock(&self.documents).insert(path.to_owned(), documents.clone());
        documents
    }

    /// The whole text of a file that need not be YAML.
    pub fn whole(&self, path: &Path) -> Location {
        let text = String::from_utf8_lossy(&self.bytes(path).unwrap_or_default()).into_owned();
        let span = Span::new(0, text.len());
        Location::new(
            &self.file(path),
            &Arc::new(Source::new(text, Position::START)),
            span,
        )
    }

    /// A file or a folder, where no line is known.
    pub fn start_of(&self, path: &Path) -> Location {
        let source = Arc::new(Source::new(String::new(), Position::START));
        Location::new(&self.file(path), &source, Span::NONE).inexact()
    }
}
