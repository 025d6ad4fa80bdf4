//! Manifests in memory, for the commands that work on a few objects.

use std::sync::Arc;

use kubemodel_document::Document;
use kubemodel_validate::Issue;

use crate::input::Input;
use crate::resource::Scene;
use crate::survey::Item;
use crate::{Error, Resource, Selection, Status, Survey};

/// One object, and the file that it is in.
#[derive(Clone, Debug)]
pub struct Manifest {
    input: Arc<Input>,
    /// The object.
    pub document: Document,
}

/// Reads files, folders and `-` as `kubemodel validate` does, with lists unwrapped.
///
/// What is not a manifest in a folder is passed over; a file that cannot be read is an error.
pub fn read_manifests(selection: &Selection) -> Result<Vec<Manifest>, Error> {
    let (mut manifests, mut failure) = (Vec::new(), None);
    Survey::take(selection)?.for_each_manifest(|_, read| match read {
        Ok(manifest) => manifests.push(manifest),
        Err(error) => drop(failure.get_or_insert(error)),
    })?;
    failure.map_or(Ok(manifests), Err)
}

impl Manifest {
    /// What reports call its file.
    pub fn file(&self) -> String {
        self.input.name()
    }

    /// The object with these issues about it, ready for a [report](crate::report).
    pub fn with_issues(&self, issues: impl IntoIterator<Item = Issue>) -> Resource {
        let scene = Scene::of(&self.input, &self.document);
        let findings = scene.findings(&self.document.root, issues.into_iter().collect());
        Resource::of(&self.input, &self.document).judged(findings)
    }
}

impl Survey {
    /// Visits each object, and each document or file that cannot be read.
    pub(crate) fn for_each_manifest(
        &self,
        mut visit: impl FnMut(&Input, Result<Manifest, Error>),
    ) -> Result<(), Error> {
        for shelf in &self.shelves {
            let visited = self.for_each_item(shelf, |input, item| {
                match item {
                    Item::Object(document, _) => {
                        let manifest = Manifest {
                            input: Arc::clone(input),
                            document,
                        };
                        visit(input, Ok(manifest));
                    }
                    Item::Settled(resource) if resource.status == Status::Error => {
                        visit(input, Err(into_error(resource)));
                    }
                    Item::Settled(_) => {}
                }
                Ok(())
            });
            visited.map_err(Error::Spool)?;
        }
        Ok(())
    }
}

fn into_error(resource: Resource) -> Error {
    let finding = resource.findings.first();
    let position = finding.map_or(resource.position, |finding| finding.position);
    Error::Unreadable {
        place: format!("{}:{}:{}", resource.file, position.line, position.column),
        cause: finding.map(ToString::to_string).unwrap_or_default(),
    }
}
