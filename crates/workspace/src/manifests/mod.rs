//! The manifests under some paths, read once and set aside for the judge.
//!
//! The input is read twice, so that memory does not grow with it. [`Input::read`] scans every file,
//! copies its text to a spool, and learns what a document may need from a later one: CRDs,
//! kustomizations, and where the objects are that others refer to. A [`Check`](crate::Check) then
//! parses the spooled text again, one batch at a time.

mod batches;
mod error;
mod file;
mod index;
mod items;
mod neighbours;
mod old;
pub(crate) mod ordered;
mod scan;
mod selection;
mod spool;

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::{ControlFlow, Range};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::hash_map::{Entry, HashMap};
use kubemodel_check::{Manifest, TypeMeta, fingerprint};
use kubemodel_document::{Chunk, Position, Text};
use kubemodel_files::{Found, Kustomizations, normalize};
use kubemodel_schema::{Kind, SchemaSet};
use kubemodel_validate::{ObjectId, ObjectKey};

use batches::{Batches, FilePart};
pub use error::InputError;
pub(crate) use file::InputFile;
use index::{Index, Location};
pub(crate) use items::Item;
pub(crate) use neighbours::SpooledNeighbours;
pub use old::OldObjects;
use scan::{Keys, ObjectOffset, ScannedBatch, ScannedObject};
pub use selection::{Selection, Unsaved};
use spool::Spool;

/// An input that has been read once and set aside.
pub struct Input {
    pub(crate) jobs: NonZeroUsize,
    /// Whether a file without a document is reported.
    reports_empty_files: bool,
    spool: Spool,
    pub(crate) batches: Vec<StoredBatch>,
    kustomizations: Arc<Kustomizations>,
    /// The files that have a kustomization, kustomize's or Flux's.
    pub(crate) kustomization_files: Vec<PathBuf>,
    /// The files that have gone into a build, and are left out from then on.
    pub(crate) built_files: HashSet<PathBuf>,
    types: hashbrown::HashSet<TypeMeta>,
    definitions: Vec<(Arc<InputFile>, Vec<Arc<Kind>>)>,
    index: Index,
    /// Every object with the fingerprint of its text, if the selection lists them.
    listed: Vec<(Box<ObjectId>, u64, Location)>,
}

/// A batch whose text is in the spool.
pub(crate) struct StoredBatch {
    parts: Vec<FilePart>,
    bytes: Range<u64>,
    /// The objects that their stream already had, in order, with the line of the first.
    repeats: Vec<(ObjectOffset, usize)>,
}

/// The objects of the file that is being scanned, each with its line.
#[derive(Default)]
struct SeenInFile {
    file: Option<Arc<InputFile>>,
    lines: HashMap<u64, usize>,
}

impl Input {
    /// Reads everything that `selection` names.
    pub fn read(selection: &Selection) -> Result<Self, InputError> {
        Self::read_with_index(selection, |_, object| {
            ObjectKey::of(object).map(fingerprint).into_iter().collect()
        })
    }

    /// Starts to [`read`](Self::read) on another thread. Call the result to wait for it.
    pub fn start(selection: Selection) -> impl FnOnce() -> Result<Self, InputError> {
        let copy = selection.clone();
        let spawn = || ordered::thread().spawn(move || Self::read(&copy)).ok();
        let is_worthwhile = selection.jobs.get() > 1 && !selection.is_one_small_file();
        let thread = is_worthwhile.then(spawn).flatten();
        move || match thread {
            Some(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            None => Self::read(&selection),
        }
    }

    /// `text` alone, as the file at `path` of this input.
    pub(crate) fn read_text(&self, path: &Path, text: &Arc<str>) -> io::Result<Self> {
        let mut selection = Selection::new([path]);
        selection.unsaved.insert(normalize(path), Arc::clone(text));
        let found = Found {
            path: path.into(),
            depth: 1,
            unreadable: None,
        };
        let (mut input, mut seen) = (Self::empty(&selection), SeenInFile::default());
        for batch in Batches::of_file(InputFile::new(found, &selection)) {
            input.add(ScannedBatch::of(batch, |_, _| Vec::new(), false), &mut seen)?;
        }
        input.kustomizations = Arc::clone(&self.kustomizations);
        Ok(input)
    }

    fn empty(selection: &Selection) -> Self {
        Self {
            jobs: selection.jobs,
            reports_empty_files: selection.skip_other_files,
            spool: Spool::default(),
            batches: Vec::new(),
            kustomizations: Arc::default(),
            kustomization_files: Vec::new(),
            built_files: HashSet::new(),
            types: hashbrown::HashSet::new(),
            definitions: Vec::new(),
            index: Index::default(),
            listed: Vec::new(),
        }
    }

    fn read_with_index(selection: &Selection, keys: Keys) -> Result<Self, InputError> {
        let mut input = Self::empty(selection);
        let mut seen = SeenInFile::default();
        let mut add = |batch| match input.add(batch, &mut seen) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(InputError::Spool(error)),
        };
        let scan = |batch| ScannedBatch::of(batch, keys, selection.lists_objects);
        let begin = |mut group: Batches| (group.first_few().map(scan).collect::<Vec<_>>(), group);
        let groups = Batches::groups(selection)?;
        let outcome = ordered::for_each(selection.jobs, groups, begin, |(scanned, rest)| {
            scanned.into_iter().try_for_each(&mut add)?;
            // What is left is too large for one thread, or to wait in memory.
            ordered::for_each(selection.jobs, rest, scan, &mut add)
        });
        outcome.break_value().map_or(Ok(input), Err)
    }

    /// Every `apiVersion` and `kind` that the input uses, in order.
    pub fn types(&self) -> impl Iterator<Item = &TypeMeta> {
        BTreeSet::from_iter(&self.types).into_iter()
    }

    /// The path of every file that was found; `-` for standard input.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let parts = self.batches.iter().flat_map(|batch| &batch.parts);
        let last_parts = parts.filter(|part| part.ending.is_some());
        last_parts.map(|part| part.file.found.path.as_path())
    }

    /// The kinds that the CRDs in the input define.
    pub fn definitions(&self) -> SchemaSet {
        let whole = self.definitions.iter();
        let whole = whole.filter(|(file, _)| self.kustomize_skip_reason(file).is_none());
        SchemaSet {
            kinds: whole.flat_map(|(_, kinds)| kinds).cloned().collect(),
            ..SchemaSet::default()
        }
    }

    /// The listed objects that no build has taken, each with its number and the fingerprint of its text.
    pub(crate) fn listed(&self) -> impl Iterator<Item = (usize, u64, &ObjectId)> {
        let unbuilt = self
            .listed
            .iter()
            .enumerate()
            .filter(|(_, it)| !self.is_built(&it.2.file));
        unbuilt.map(|(number, (id, text, _))| (number, *text, &**id))
    }

    /// The listed object with this number, unless it is a patch or does not parse.
    pub(crate) fn load_listed(&self, number: usize) -> io::Result<Option<Manifest>> {
        self.load(&self.listed[number].2)
    }

    fn is_built(&self, file: &InputFile) -> bool {
        !self.built_files.is_empty() && self.built_files.contains(&file.found.path)
    }

    /// Why `file` is not a whole manifest, if a kustomization says so.
    fn kustomize_skip_reason(&self, file: &InputFile) -> Option<&'static str> {
        let reason = || self.kustomizations.skip_reason(&file.found.path);
        file.is_optional.then(reason).flatten()
    }

    /// The namespaces that kustomizations put the objects of `file` in, the nearest first.
    fn namespaces(&self, file: &InputFile) -> Vec<&Text> {
        let namespaces = || self.kustomizations.namespaces(&file.found.path);
        file.is_optional.then(namespaces).unwrap_or_default()
    }

    /// The object at `location`, unless it is a patch or does not parse.
    fn load(&self, location: &Location) -> io::Result<Option<Manifest>> {
        if self.is_built(&location.file) || self.kustomize_skip_reason(&location.file).is_some() {
            return Ok(None);
        }
        let chunk = Chunk::restore(&mut &*self.spool.read(location.range())?);
        let Some(document) = chunk.and_then(|chunk| chunk.parse().ok()?) else {
            return Ok(None);
        };
        let file = location.file.describe();
        Ok(match location.item_line {
            Some(line) => {
                let line = line.get() as usize;
                Some(Manifest::copied(
                    &file,
                    document,
                    Position { line, column: 1 },
                ))
            }
            None => Manifest::all_in(&file, document).pop(),
        })
    }

    fn add(&mut self, mut batch: ScannedBatch, seen: &mut SeenInFile) -> io::Result<()> {
        let bytes = self.spool.append(&batch.bytes)?;
        let items = self.spool.append(&batch.items)?;
        let mut repeats = Vec::new();
        for object in batch.objects {
            repeats.extend(seen.earlier_line(&object).map(|line| (object.offset, line)));
            let base = if object.is_item {
                items.start
            } else {
                bytes.start
            };
            let location = || Location {
                file: Arc::clone(&object.file),
                start: base + object.stored.start as u64,
                length: object.stored.len() as u32,
                item_line: NonZeroU32::new(object.line as u32).filter(|_| object.is_item),
            };
            for key in object.keys {
                self.index.insert(key, location(), object.text);
            }
            self.listed
                .extend(object.id.map(|id| (id, object.text, location())));
            self.types.insert(object.meta);
        }
        for (file, kustomization) in &batch.kustomizations {
            Arc::make_mut(&mut self.kustomizations).add(&file.found.path, kustomization);
        }
        let files = batch
            .kustomizations
            .iter()
            .map(|(file, _)| file)
            .chain(&batch.flux_files);
        self.kustomization_files
            .extend(files.map(|file| file.found.path.clone()));
        self.kustomization_files.dedup();
        self.definitions.append(&mut batch.definitions);
        batch.parts.shrink_to_fit();
        self.batches.push(StoredBatch {
            parts: batch.parts,
            bytes,
            repeats,
        });
        Ok(())
    }
}

impl SeenInFile {
    fn earlier_line(&mut self, object: &ScannedObject) -> Option<usize> {
        if !(self.file.as_ref()).is_some_and(|file| Arc::ptr_eq(file, &object.file)) {
            self.file = Some(Arc::clone(&object.file));
            self.lines.clear();
            self.lines.shrink_to(8);
        }
        match self.lines.entry(object.identity?) {
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(slot) => {
                slot.insert(object.line);
                None
            }
        }
    }
}
