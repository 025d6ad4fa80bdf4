//! The second reading: what a stored batch holds, sorted into objects and everything else.

use std::io;
use std::sync::Arc;

use kubemodel_check::{File, Judge, Manifest, Resource};
use kubemodel_document::{Chunk, Node, Position, ReadError, Value};
use kubemodel_files::skip;
use kubemodel_validate::Rule;

use super::batches::{Ending, FilePart};
use super::scan::ObjectOffset;
use super::{Input, InputFile, StoredBatch};

pub(crate) enum Item {
    /// A document that is meant as a manifest, with the line of an earlier one of the same object.
    Object(Manifest, Option<usize>),
    /// What was skipped, or could not be read.
    Other(Resource),
}

impl Input {
    pub(crate) fn for_each_item(
        &self,
        batch: &StoredBatch,
        judge: Judge<'_>,
        mut visit: impl FnMut(&InputFile, Item) -> io::Result<()>,
    ) -> io::Result<()> {
        let stored = self.spool.read(batch.bytes.clone())?;
        let mut bytes = &*stored;
        for part in &batch.parts {
            let (input, file) = (&*part.file, part.file.describe());
            let is_built = self.is_built(input);
            let kustomize_reason = self.kustomize_skip_reason(input);
            for _ in 0..part.chunks {
                let offset = stored.len() - bytes.len();
                let chunk = Chunk::restore(&mut bytes).ok_or(io::ErrorKind::InvalidData)?;
                if is_built {
                    continue;
                }
                let manifests = match chunk.parse() {
                    Ok(None) => continue,
                    Ok(Some(document)) => Manifest::all_in(&file, document),
                    Err(error) => {
                        visit(
                            input,
                            Item::Other(self.unreadable(input, &file, &error, judge)),
                        )?;
                        continue;
                    }
                };
                for (number, mut manifest) in manifests.into_iter().enumerate() {
                    self.rename_namespace(input, &mut manifest.root);
                    let item = match kustomize_reason.or_else(|| skip_reason(input, &manifest)) {
                        Some(reason) => Item::Other(judge.skipped(&manifest, reason)),
                        None => Item::Object(manifest, batch.earlier_line((offset, number))),
                    };
                    visit(input, item)?;
                }
            }
            if let Some(resource) = self.ending(part, &file, judge).filter(|_| !is_built) {
                visit(input, Item::Other(resource))?;
            }
        }
        Ok(())
    }

    /// Repositories write `name: _` where kustomize will put the name of a Namespace.
    fn rename_namespace(&self, file: &InputFile, object: &mut Node) {
        if object.str_at(&["kind"]) == Some("Namespace")
            && let Some(name) = object.get_mut("metadata").and_then(|it| it.get_mut("name"))
            && let Some(&namespace) = self.namespaces(file).first()
        {
            name.value = Value::String(namespace.clone());
        }
    }

    /// What there is to say of the file as a whole, if this is its last part.
    fn ending(&self, part: &FilePart, file: &Arc<File>, judge: Judge<'_>) -> Option<Resource> {
        let input = &part.file;
        Some(match part.ending.as_ref()? {
            Ending::Complete if input.has_documents.is_set() || !self.reports_empty_files => {
                return None;
            }
            Ending::Complete if input.is_optional => skipped(file, "it is empty"),
            Ending::Complete => {
                judge.failed_file(file, Rule::EMPTY_FILE, "there is no document in it".into())
            }
            Ending::Skipped(reason) => Resource {
                is_unrendered_template: *reason == skip::HELM_TEMPLATE,
                ..skipped(file, reason)
            },
            Ending::Unopened(cause) => judge.failed_file(
                file,
                Rule::UNREADABLE_FILE,
                format!("cannot be read: {cause}"),
            ),
            Ending::Interrupted(error) => self.unreadable(input, file, error, judge),
        })
    }

    fn unreadable(
        &self,
        input: &InputFile,
        file: &Arc<File>,
        error: &ReadError,
        judge: Judge<'_>,
    ) -> Resource {
        let by_error = || skip::by_error(&input.found, error, input.has_manifests.is_set());
        let reason = || self.kustomize_skip_reason(input).or_else(by_error);
        match input.is_optional.then(reason).flatten() {
            Some(reason) => skipped(file, reason),
            None => judge.unreadable(file, error),
        }
    }
}

fn skip_reason(file: &InputFile, manifest: &Manifest) -> Option<&'static str> {
    let reason = || {
        skip::by_content(
            &file.found.path,
            &manifest.root,
            file.has_manifests.is_set(),
        )
    };
    file.is_optional.then(reason).flatten()
}

fn skipped(file: &Arc<File>, reason: &str) -> Resource {
    Resource::at(file, Position::START).skipped(reason)
}

impl StoredBatch {
    fn earlier_line(&self, offset: ObjectOffset) -> Option<usize> {
        let found = (self.repeats).binary_search_by_key(&offset, |&(offset, _)| offset);
        found.ok().map(|index| self.repeats[index].1)
    }
}
