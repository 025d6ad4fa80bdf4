//! The first reading of one batch, on any thread.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use hashbrown::DefaultHashBuilder;
use kubemodel_check::{Identity, TypeMeta, fingerprint, may_hold_a_secret};
use kubemodel_document::{Chunk, Document, Node, Splitter};
use kubemodel_files::skip;
use kubemodel_schema::{Kind, defines_kinds, kinds_defined_by};
use kubemodel_validate::ObjectId;

use super::InputFile;
use super::batches::{Batch, FilePart};

const FLUX_KUSTOMIZE: &str = "kustomize.toolkit.fluxcd.io/";

/// Gives the fingerprints under which an object should be found again.
pub(super) type Keys = fn(&InputFile, &Node) -> Vec<u64>;

/// Where an object is in a batch: the offset of its chunk, and its number in that chunk.
pub(super) type ObjectOffset = (usize, usize);

/// What a batch holds that matters to other batches.
#[derive(Default)]
pub(super) struct ScannedBatch {
    pub parts: Vec<FilePart>,
    /// The batch's chunks, in their stored form.
    pub bytes: Vec<u8>,
    /// The items of lists that must be found again, each stored as a chunk of its own.
    pub items: Vec<u8>,
    pub objects: Vec<ScannedObject>,
    pub definitions: Vec<(Arc<InputFile>, Vec<Arc<Kind>>)>,
    pub kustomizations: Vec<(Arc<InputFile>, Node)>,
    /// The files that have a Flux Kustomization.
    pub flux_files: Vec<Arc<InputFile>>,
    lists_objects: bool,
}

pub(super) struct ScannedObject {
    pub file: Arc<InputFile>,
    pub meta: TypeMeta,
    pub offset: ObjectOffset,
    pub line: usize,
    pub identity: Option<u64>,
    pub keys: Vec<u64>,
    /// Its id, if every object is listed.
    pub id: Option<Box<ObjectId>>,
    /// The fingerprint of its text, if it has keys or an id.
    pub text: u64,
    /// Whether `stored` is a range of the batch's `items`, and not of its `bytes`.
    pub is_item: bool,
    pub stored: Range<usize>,
}

impl ScannedBatch {
    pub fn of(batch: Batch, keys: Keys, lists_objects: bool) -> Self {
        let mut scanned = Self {
            lists_objects,
            ..Self::default()
        };
        scanned.objects.reserve(batch.chunks.len());
        scanned.bytes.reserve(batch.bytes + batch.bytes / 4);
        let mut chunks = batch.chunks.into_iter();
        for part in &batch.parts {
            for chunk in chunks.by_ref().take(part.chunks) {
                scanned.scan(part, chunk, keys);
            }
        }
        scanned.parts = batch.parts;
        scanned
    }

    fn scan(&mut self, part: &FilePart, chunk: Chunk, keys: Keys) {
        let (file, start) = (&part.file, self.bytes.len());
        chunk.store(&mut self.bytes);
        let head = chunk.head().filter(|head| is_enough(&head.root));
        // Only a document that does not say what it is needs to know this of its file.
        if head.is_none() || !part.is_only_document() {
            (file.may_hold_a_secret).set_if(may_hold_a_secret(chunk.text()));
        }
        let parsed = head.map_or_else(|| chunk.parse(), |head| Ok(Some(head)));
        file.has_documents.set_if(!matches!(parsed, Ok(None)));
        let Ok(Some(document)) = parsed else { return };
        let is_list = document.is_list();
        for (number, object) in document.into_objects().into_iter().enumerate() {
            if let Some(meta) = TypeMeta::of(&object.root) {
                file.has_manifests.set_if(true);
                let keys = keys(file, &object.root);
                let id = self
                    .lists_objects
                    .then(|| ObjectId::of(&object.root))
                    .flatten();
                let is_wanted = !keys.is_empty() || id.is_some();
                let is_item = is_list && is_wanted;
                let stored = match is_item {
                    true => self.store_item(&object.root),
                    false => start..self.bytes.len(),
                };
                let text = match is_item {
                    true => fingerprint(&object.root),
                    false if !is_wanted => 0,
                    false => text_fingerprint(object.text()),
                };
                self.objects.push(ScannedObject {
                    file: Arc::clone(file),
                    meta,
                    offset: (start, number),
                    line: object.position(object.root.span).line,
                    identity: Identity::of(&object.root).map(fingerprint),
                    keys,
                    id: id.map(Box::new),
                    text,
                    is_item,
                    stored,
                });
            }
            self.keep_if_needed(file, object);
        }
    }

    fn keep_if_needed(&mut self, file: &Arc<InputFile>, Document { root, .. }: Document) {
        if skip::is_kustomization(&file.found.path, &root) {
            self.kustomizations.push((Arc::clone(file), root));
        } else if root
            .str_at(&["apiVersion"])
            .is_some_and(|it| it.starts_with(FLUX_KUSTOMIZE))
        {
            // A named file may be a stream of any length, which must not be read whole.
            self.flux_files
                .extend(file.is_optional.then(|| Arc::clone(file)));
        } else if defines_kinds(&root)
            // A broken CRD is reported when its turn comes, as any other object is.
            && let Ok(kinds) = kinds_defined_by(&root)
        {
            self.definitions.push((Arc::clone(file), kinds));
        }
    }

    /// Finding an item again must not cost the parsing of its whole list.
    fn store_item(&mut self, item: &Node) -> Range<usize> {
        let start = self.items.len();
        if let Some(Ok(chunk)) = Splitter::new(item.to_string().as_bytes()).next() {
            chunk.store(&mut self.items);
        }
        start..self.items.len()
    }
}

/// Texts are long, and are compared only with those of the same object, so a fast hash will do.
fn text_fingerprint(text: &str) -> u64 {
    static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);
    HASHER.hash_one(text)
}

/// Of most objects, the first reading needs to know only what they are.
fn is_enough(head: &Node) -> bool {
    TypeMeta::of(head).is_some_and(|meta| {
        !defines_kinds(head)
            && !meta.kind.ends_with("List")
            && !meta.api_version.starts_with("kustomize.config.")
    })
}
