//! The second reading: what a shelf holds, sorted into objects and everything else.

use std::io;
use std::sync::Arc;

use kubemodel_document::{Chunk, Document, Node, Position, ReadError, Value};

use super::{Shelf, Survey};
use crate::input::{Ending, Input, Run};
use crate::{Resource, triage};

pub(crate) enum Item {
    /// A document that is meant as a manifest, with the line of an earlier one of the same object.
    Object(Document, Option<usize>),
    /// What was passed over, or could not be read.
    Settled(Resource),
}

impl Survey {
    pub(crate) fn for_each_item(
        &self,
        shelf: &Shelf,
        mut visit: impl FnMut(&Arc<Input>, Item) -> io::Result<()>,
    ) -> io::Result<()> {
        let stored = self.spool.read(shelf.bytes.clone())?;
        let mut bytes = &*stored;
        for run in &shelf.runs {
            let input = &run.input;
            let ingredient = self.ingredients.reason(input);
            for _ in 0..run.chunks {
                let offset = stored.len() - bytes.len();
                let chunk = Chunk::restore(&mut bytes).ok_or(io::ErrorKind::InvalidData)?;
                let objects = match chunk.parse() {
                    Ok(document) => document.map(Document::into_objects).unwrap_or_default(),
                    Err(error) => {
                        visit(input, Item::Settled(unreadable(input, &error, ingredient)))?;
                        continue;
                    }
                };
                for (number, mut object) in objects.into_iter().enumerate() {
                    self.rename_namespace(input, &mut object.root);
                    let item = match ingredient.or_else(|| triage::by_content(input, &object.root))
                    {
                        Some(reason) => Item::Settled(Resource::of(input, &object).skipped(reason)),
                        None => Item::Object(object, shelf.earlier_line((offset, number))),
                    };
                    visit(input, item)?;
                }
            }
            if let Some(resource) = self.ending(run) {
                visit(input, Item::Settled(resource))?;
            }
        }
        Ok(())
    }

    /// Repositories write `name: _` where kustomize will put the name of a Namespace.
    fn rename_namespace(&self, input: &Input, object: &mut Node) {
        if object.str_at(&["kind"]) == Some("Namespace")
            && let Some(name) = object.get_mut("metadata").and_then(|m| m.get_mut("name"))
            && let Some(&namespace) = self.ingredients.namespaces(input).first()
        {
            name.value = Value::String(namespace.clone());
        }
    }

    fn ending(&self, Run { input, ending, .. }: &Run) -> Option<Resource> {
        let file = || Resource::at(input, Position::START);
        Some(match ending.as_ref()? {
            Ending::Complete if input.has_documents.is_raised() || !self.notes_empty_files => {
                return None;
            }
            Ending::Complete if input.is_optional => file().skipped("it is empty"),
            Ending::Complete => file().failed("there is no document in it", None),
            Ending::PassedOver(reason) => file().skipped(reason),
            Ending::Unopened(cause) => file().failed(format!("cannot be read: {cause}"), None),
            Ending::Cut(error) => unreadable(input, error, self.ingredients.reason(input)),
        })
    }
}

fn unreadable(input: &Input, error: &ReadError, ingredient: Option<&str>) -> Resource {
    match ingredient.or_else(|| triage::by_error(input, error)) {
        Some(reason) => Resource::at(input, Position::START).skipped(reason),
        None => Resource::unreadable(input, error),
    }
}

impl Shelf {
    fn earlier_line(&self, place: (usize, usize)) -> Option<usize> {
        let found = self
            .repeats
            .binary_search_by_key(&place, |&(place, _)| place);
        found.ok().map(|index| self.repeats[index].1)
    }
}
