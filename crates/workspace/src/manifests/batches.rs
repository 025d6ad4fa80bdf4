//! Documents in batches: many small files in one, a large stream in many.

use std::io::Read;
use std::sync::Arc;

use kubemodel_document::{Chunk, ReadError, Splitter};
use kubemodel_files::{Found, cause, skip};

use super::{InputError, InputFile, Selection};

pub(super) const BATCH_BYTES: usize = 48 * 1024;
const BATCH_DOCUMENTS: usize = 256;
const GROUP_FILES: usize = 64;
const GROUP_BYTES: usize = 8 * BATCH_BYTES;

#[derive(Default)]
pub(crate) struct Batch {
    pub parts: Vec<FilePart>,
    /// The documents of all the parts, in order.
    pub chunks: Vec<Chunk>,
    /// The length of their text.
    pub bytes: usize,
}

/// The documents that one file has in a batch.
pub(crate) struct FilePart {
    pub file: Arc<InputFile>,
    pub chunks: usize,
    /// Whether the file starts in this batch.
    pub is_first: bool,
    /// How the file ends, unless it goes on in the next batch.
    pub ending: Option<Ending>,
}

pub(crate) enum Ending {
    Complete,
    /// It was never opened, for this reason.
    Skipped(&'static str),
    Unopened(Box<str>),
    /// Reading stopped part of the way through.
    Interrupted(Box<ReadError>),
}

type Stream = Splitter<Box<dyn Read + Send>>;

pub(crate) struct Batches {
    files: std::vec::IntoIter<InputFile>,
    unfinished: Option<(Arc<InputFile>, Stream)>,
}

impl Batches {
    /// The files of `selection` in groups, each of which any thread may open and read.
    pub fn groups(selection: &Selection) -> Result<impl Iterator<Item = Self> + Send, InputError> {
        let selection = selection.clone();
        let files = selection.walk.files()?;
        let mut files = files.map(move |found: Found| InputFile::new(found, &selection));
        Ok(std::iter::from_fn(move || {
            let group: Vec<InputFile> = files.by_ref().take(GROUP_FILES).collect();
            (!group.is_empty()).then(|| Self {
                files: group.into_iter(),
                unfinished: None,
            })
        }))
    }

    pub fn of_file(file: InputFile) -> Self {
        Self {
            files: vec![file].into_iter(),
            unfinished: None,
        }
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

    fn read(
        &mut self,
        file: Arc<InputFile>,
        mut stream: Stream,
        is_first: bool,
        batch: &mut Batch,
    ) {
        let before = batch.chunks.len();
        let ending = loop {
            match stream.next() {
                None => break Some(Ending::Complete),
                Some(Err(error)) => break Some(Ending::Interrupted(error.into())),
                Some(Ok(chunk)) => {
                    batch.bytes += chunk.text().len();
                    batch.chunks.push(chunk);
                }
            }
            if batch.is_full() {
                self.unfinished = Some((Arc::clone(&file), stream));
                break None;
            }
        };
        let chunks = batch.chunks.len() - before;
        batch.parts.push(FilePart {
            file,
            chunks,
            is_first,
            ending,
        });
    }
}

impl Iterator for Batches {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let mut batch = Batch::default();
        if let Some((file, stream)) = self.unfinished.take() {
            self.read(file, stream, false, &mut batch);
        }
        while !batch.is_full()
            && let Some(file) = self.files.next()
        {
            match open(&file) {
                Ok(stream) => self.read(file.into(), stream, true, &mut batch),
                Err(ending) => batch.parts.push(FilePart {
                    file: file.into(),
                    chunks: 0,
                    is_first: true,
                    ending: Some(ending),
                }),
            }
        }
        (!batch.parts.is_empty()).then_some(batch)
    }
}

fn open(file: &InputFile) -> Result<Stream, Ending> {
    if file.is_out_of_bounds {
        return Err(Ending::Unopened(
            "it is a link that leads out of the checkout".into(),
        ));
    }
    if file.is_optional
        && let Some(reason) = skip::by_path(&file.found.path)
    {
        return Err(Ending::Skipped(reason));
    }
    let opened = match &file.found.unreadable {
        Some(cause) => Err(cause.clone()),
        None => file.open().map_err(|error| cause(&error)),
    };
    opened
        .map(Splitter::new)
        .map_err(|cause| Ending::Unopened(cause.into()))
}

impl FilePart {
    /// Whether it is all of its file, and has one document.
    pub fn is_only_document(&self) -> bool {
        self.is_first && self.chunks == 1 && matches!(self.ending, Some(Ending::Complete))
    }
}

impl Batch {
    fn is_full(&self) -> bool {
        self.bytes >= BATCH_BYTES || self.chunks.len().max(self.parts.len()) >= BATCH_DOCUMENTS
    }
}
