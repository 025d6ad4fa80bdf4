//! The first look at a batch, on any thread.

use std::ops::Range;
use std::sync::Arc;

use kubemodel_document::{Chunk, Document, Node, Splitter};
use kubemodel_schema::{Kind, is_crd, kinds_of_crd};

use crate::identity::{Identity, fingerprint};
use crate::input::{Batch, Input, Run};
use crate::{TypeMeta, secrets, triage};

/// The fingerprints under which an object should be found again.
pub(super) type Keys = fn(&Input, &Node) -> Vec<u64>;

/// What a batch holds that matters beyond it.
#[derive(Default)]
pub(super) struct Look {
    pub runs: Vec<Run>,
    /// The batch's chunks, stored.
    pub bytes: Vec<u8>,
    /// The items of lists that must be found again, each stored as a chunk of its own.
    pub items: Vec<u8>,
    pub objects: Vec<Object>,
    pub definitions: Vec<(Arc<Input>, Vec<Arc<Kind>>)>,
    pub kustomizations: Vec<(Arc<Input>, Node)>,
}

pub(super) struct Object {
    pub input: Arc<Input>,
    pub meta: TypeMeta,
    /// Where its chunk starts in `bytes`, and its place among that chunk's objects.
    pub place: (usize, usize),
    pub line: usize,
    pub identity: Option<u64>,
    pub keys: Vec<u64>,
    pub stored: Stored,
}

pub(super) enum Stored {
    InBytes(Range<usize>),
    InItems(Range<usize>),
}

impl Look {
    pub fn at(batch: Batch, keys: Keys) -> Self {
        let mut look = Self::default();
        look.objects.reserve(batch.chunks.len());
        look.bytes.reserve(batch.bytes + batch.bytes / 4);
        let mut chunks = batch.chunks.into_iter();
        for run in &batch.runs {
            for chunk in chunks.by_ref().take(run.chunks) {
                look.at_chunk(&run.input, chunk, keys);
            }
        }
        look.runs = batch.runs;
        look
    }

    fn at_chunk(&mut self, input: &Arc<Input>, chunk: Chunk, keys: Keys) {
        let start = self.bytes.len();
        chunk.store(&mut self.bytes);
        input
            .mentions_secrets
            .raise_if(secrets::are_mentioned(chunk.text()));
        let head = chunk.head().filter(|head| is_enough(&head.root));
        let parsed = head.map_or_else(|| chunk.parse(), |head| Ok(Some(head)));
        input.has_documents.raise_if(!matches!(parsed, Ok(None)));
        let Ok(Some(document)) = parsed else { return };
        let is_list = document.is_list();
        for (number, object) in document.into_objects().into_iter().enumerate() {
            if let Some(meta) = TypeMeta::of(&object.root) {
                input.has_manifests.raise_if(true);
                let keys = keys(input, &object.root);
                let stored = match is_list && !keys.is_empty() {
                    true => self.store_item(&object.root),
                    false => Stored::InBytes(start..self.bytes.len()),
                };
                self.objects.push(Object {
                    input: Arc::clone(input),
                    meta,
                    place: (start, number),
                    line: object.position(object.root.span).line,
                    identity: Identity::of(&object.root).map(fingerprint),
                    keys,
                    stored,
                });
            }
            self.learn_from(input, object);
        }
    }

    fn learn_from(&mut self, input: &Arc<Input>, Document { root, .. }: Document) {
        if triage::is_kustomization(input, &root) {
            self.kustomizations.push((Arc::clone(input), root));
        } else if is_crd(&root)
            // A broken CRD is reported when its turn comes, as any other object is.
            && let Ok(kinds) = kinds_of_crd(&root)
        {
            self.definitions.push((Arc::clone(input), kinds));
        }
    }

    fn store_item(&mut self, item: &Node) -> Stored {
        let start = self.items.len();
        if let Some(Ok(chunk)) = Splitter::new(item.to_string().as_bytes()).next() {
            chunk.store(&mut self.items);
        }
        Stored::InItems(start..self.items.len())
    }
}

/// Of most objects, the survey needs to know only what they are.
fn is_enough(head: &Node) -> bool {
    TypeMeta::of(head).is_some_and(|meta| {
        !is_crd(head)
            && !meta.kind.ends_with("List")
            && !meta.api_version.starts_with("kustomize.config.")
    })
}
