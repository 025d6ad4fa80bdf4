//! Documents in batches: many small files in one, a large stream in many.

use std::io::Read;
use std::sync::Arc;

use kubemodel_document::{Chunk, ReadError, Splitter};

use super::walk::{self, Found};
use super::{Input, Selection, cause};
use crate::{Error, triage};

pub(super) const BATCH_BYTES: usize = 48 * 1024;
const BATCH_DOCUMENTS: usize = 256;
const GROUP_FILES: usize = 64;
const GROUP_BYTES: usize = 8 * BATCH_BYTES;

#[derive(Default)]
pub(crate) struct Batch {
    pub runs: Vec<Run>,
    /// The documents of all the runs, in order.
    pub chunks: Vec<Chunk>,
    /// The length of their text.
    pub bytes: usize,
}

/// The documents that one input has in a batch.
pub(crate) struct Run {
    pub input: Arc<Input>,
    pub chunks: usize,
    /// How the input ends, unless it goes on in the next batch.
    pub ending: Option<Ending>,
}

pub(crate) enum Ending {
    Complete,
    /// It was never opened, for this reason.
    PassedOver(&'static str),
    Unopened(Box<str>),
    /// Reading stopped part of the way through.
    Cut(Box<ReadError>),
}

type Stream = Splitter<Box<dyn Read + Send>>;

pub(crate) struct Batches {
    files: std::vec::IntoIter<Found>,
    unfinished: Option<(Arc<Input>, Stream)>,
}

impl Batches {
    /// The files of `selection` in groups, each of which any thread may open and read.
    pub fn groups(selection: &Selection) -> Result<impl Iterator<Item = Self> + Send, Error> {
        let mut files = walk::files(selection)?;
        Ok(std::iter::from_fn(move || {
            let group: Vec<Found> = files.by_ref().take(GROUP_FILES).collect();
            (!group.is_empty()).then(|| Self {
                files: group.into_iter(),
                unfinished: None,
            })
        }))
    }

    /// The first batches, which are all of them unless the files are large.
    pub fn first_few(&mut self) -> impl Iterator<Item = Batch> {
        let mut bytes = 0;
        std::iter::from_fn(move || {
            let batch = (bytes < GROUP_BYTES).then(|| self.next())??;
            bytes += batch.bytes.max(BATCH_BYTES);
            Some(batch)
        })
    }

    fn read(&mut self, input: Arc<Input>, mut stream: Stream, batch: &mut Batch) {
        let before = batch.chunks.len();
        let ending = loop {
            match stream.next() {
                None => break Some(Ending::Complete),
                Some(Err(error)) => break Some(Ending::Cut(error.into())),
                Some(Ok(chunk)) => {
                    batch.bytes += chunk.text().len();
                    batch.chunks.push(chunk);
                }
            }
            if batch.is_full() {
                self.unfinished = Some((Arc::clone(&input), stream));
                break None;
            }
        };
        batch.add(input, batch.chunks.len() - before, ending);
    }
}

impl Iterator for Batches {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut batch = Batch::default();
        if let Some((input, stream)) = self.unfinished.take() {
            self.read(input, stream, &mut batch);
        }
        while !batch.is_full()
            && let Some((input, trouble)) = self.files.next()
        {
            match open(&input, trouble) {
                Ok(stream) => self.read(input.into(), stream, &mut batch),
                Err(ending) => batch.add(input.into(), 0, Some(ending)),
            }
        }
        (!batch.runs.is_empty()).then_some(batch)
    }
}

fn open(input: &Input, trouble: Option<String>) -> Result<Stream, Ending> {
    if let Some(reason) = triage::by_path(input) {
        return Err(Ending::PassedOver(reason));
    }
    let opened = trouble.map_or_else(|| input.open().map_err(|error| cause(&error)), Err);
    opened
        .map(Splitter::new)
        .map_err(|cause| Ending::Unopened(cause.into()))
}

impl Batch {
    fn is_full(&self) -> bool {
        self.bytes >= BATCH_BYTES || self.chunks.len().max(self.runs.len()) >= BATCH_DOCUMENTS
    }

    fn add(&mut self, input: Arc<Input>, chunks: usize, ending: Option<Ending>) {
        self.runs.push(Run {
            input,
            chunks,
            ending,
        });
    }
}
