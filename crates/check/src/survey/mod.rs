//! The first reading of the input.

mod items;
mod kustomize;
mod look;
mod old;

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::panic::resume_unwind;
use std::sync::Arc;

use kubemodel_document::{Chunk, Node};
use kubemodel_schema::{Kind, SchemaSet};
use kubemodel_validate::ObjectKey;

use crate::identity::fingerprint;
use crate::input::{Batches, Input, Run};
use crate::spool::Spool;
use crate::{Error, Selection, TypeMeta, ordered};
pub(crate) use items::Item;
use kustomize::Ingredients;
use look::{Keys, Look, Object, Stored};
pub use old::OldObjects;
pub(crate) use old::Pairing;

/// An input that has been read once and set aside.
pub struct Survey {
    pub(crate) jobs: NonZeroUsize,
    /// Whether a file without a document is worth a word.
    notes_empty_files: bool,
    spool: Spool,
    pub(crate) shelves: Vec<Shelf>,
    ingredients: Ingredients,
    types: BTreeSet<TypeMeta>,
    definitions: Vec<(Arc<Input>, Vec<Arc<Kind>>)>,
    /// Where the object with each key is; `None` if there are several.
    index: HashMap<u64, Option<Whereabouts>>,
}

/// The input that an object came from, and its chunk in the spool.
type Whereabouts = (Arc<Input>, Range<u64>);

/// A batch, set aside.
pub(crate) struct Shelf {
    pub runs: Vec<Run>,
    pub bytes: Range<u64>,
    /// The objects that their stream already had, in order, with the line of the first.
    pub repeats: Vec<((usize, usize), usize)>,
}

/// The objects of the stream that is being read, each with its line.
#[derive(Default)]
struct Seen {
    input: Option<Arc<Input>>,
    lines: HashMap<u64, usize>,
}

impl Survey {
    /// Reads everything that `selection` names.
    pub fn take(selection: &Selection) -> Result<Self, Error> {
        Self::with_index(selection, |_, object| {
            ObjectKey::of(object).map(fingerprint).into_iter().collect()
        })
    }

    /// Starts to [`take`](Self::take) a survey beside this thread, and gives the way to wait for it.
    pub fn start(selection: Selection) -> impl FnOnce() -> Result<Self, Error> {
        let copy = selection.clone();
        let spawn = || ordered::thread().spawn(move || Self::take(&copy)).ok();
        let is_worthwhile = selection.jobs.get() > 1 && !selection.is_one_small_file();
        let beside = is_worthwhile.then(spawn).flatten();
        move || match beside {
            Some(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            None => Self::take(&selection),
        }
    }

    fn with_index(selection: &Selection, keys: Keys) -> Result<Self, Error> {
        let mut survey = Self {
            jobs: selection.jobs,
            notes_empty_files: selection.pass_over,
            spool: Spool::default(),
            shelves: Vec::new(),
            ingredients: Ingredients::default(),
            types: BTreeSet::new(),
            definitions: Vec::new(),
            index: HashMap::new(),
        };
        let mut seen = Seen::default();
        let mut absorb = |look| match survey.absorb(look, &mut seen) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(Error::Spool(error)),
        };
        let look = |batch| Look::at(batch, keys);
        let begin = |mut group: Batches| (group.first_few().map(look).collect::<Vec<_>>(), group);
        let outcome = ordered::for_each(
            selection.jobs,
            Batches::groups(selection)?,
            begin,
            |(looks, rest)| {
                looks.into_iter().try_for_each(&mut absorb)?;
                // What is left is too large for one thread, or to wait in memory.
                ordered::for_each(selection.jobs, rest, look, &mut absorb)
            },
        );
        outcome.break_value().map_or(Ok(survey), Err)
    }

    /// Every `apiVersion` and `kind` that the input uses.
    pub fn types(&self) -> impl Iterator<Item = &TypeMeta> {
        self.types.iter()
    }

    /// How many files were found, counting standard input as one.
    pub fn files(&self) -> usize {
        let runs = self.shelves.iter().flat_map(|shelf| &shelf.runs);
        runs.filter(|run| run.ending.is_some()).count()
    }

    /// The kinds that the CRDs in the input define.
    pub fn definitions(&self) -> SchemaSet {
        let whole = self.definitions.iter();
        let whole = whole.filter(|(input, _)| self.ingredients.reason(input).is_none());
        SchemaSet {
            kinds: whole.flat_map(|(_, kinds)| kinds).cloned().collect(),
            ..SchemaSet::default()
        }
    }

    /// The object that another refers to, if the input has exactly one such.
    pub(crate) fn neighbour(&self, key: &ObjectKey) -> io::Result<Option<Node>> {
        Ok(self.find(fingerprint(key))?.map(|(_, object)| object))
    }

    fn find(&self, key: u64) -> io::Result<Option<(&Input, Node)>> {
        match self.index.get(&key) {
            Some(Some((input, range))) if self.ingredients.reason(input).is_none() => {
                let chunk = Chunk::restore(&mut &*self.spool.read(range.clone())?);
                Ok(chunk
                    .and_then(|chunk| chunk.parse().ok()?)
                    .map(|document| (&**input, document.root)))
            }
            _ => Ok(None),
        }
    }

    fn absorb(&mut self, mut look: Look, seen: &mut Seen) -> io::Result<()> {
        let bytes = self.spool.append(&look.bytes)?;
        let items = self.spool.append(&look.items)?;
        let mut repeats = Vec::new();
        for object in look.objects {
            repeats.extend(seen.earlier_line(&object).map(|line| (object.place, line)));
            let (base, range) = match &object.stored {
                Stored::InBytes(range) => (bytes.start, range),
                Stored::InItems(range) => (items.start, range),
            };
            let range = base + range.start as u64..base + range.end as u64;
            for key in object.keys {
                let place = || Some((Arc::clone(&object.input), range.clone()));
                self.index
                    .entry(key)
                    .and_modify(|one| *one = None)
                    .or_insert_with(place);
            }
            self.types.insert(object.meta);
        }
        for (input, kustomization) in &look.kustomizations {
            self.ingredients.learn(&input.path, kustomization);
        }
        self.definitions.append(&mut look.definitions);
        look.runs.shrink_to_fit();
        self.shelves.push(Shelf {
            runs: look.runs,
            bytes,
            repeats,
        });
        Ok(())
    }
}

impl Seen {
    fn earlier_line(&mut self, object: &Object) -> Option<usize> {
        if !self
            .input
            .as_ref()
            .is_some_and(|input| Arc::ptr_eq(input, &object.input))
        {
            self.input = Some(Arc::clone(&object.input));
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
