//! The state of one root's build, to which each tool's module adds its steps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubemodel_document::{Document, parse_objects};

use crate::checkout::Checkout;
use crate::files::{Files, Repository};
use crate::mistake::Outcome;
use crate::remote::{Remote, canonical_address};
use crate::root::Deployment;
use crate::roots::Deployed;
use crate::{Error, Field, Mistake, Renderer, Secrets};

/// What the builds of the old or the new side share.
pub(crate) struct Side<'a> {
    /// `None` if nothing may be run.
    pub renderer: Option<&'a Renderer>,
    pub files: Arc<Files>,
    /// Whether to build a chart twice, to learn which of its values are random.
    pub finds_random_values: bool,
}

pub(crate) struct Builder<'a> {
    pub side: &'a Side<'a>,
    pub checkout: &'a Checkout,
    pub deployed: &'a Deployed,
    pub cluster: &'a str,
    /// Whether nothing in the root's own object is filled in later.
    pub is_literal: bool,
    pub record: Record,
}

/// What a build learns besides its objects.
#[derive(Default)]
pub(crate) struct Record {
    /// The files and folders that it uses, by their real paths.
    pub reached: Vec<PathBuf>,
    pub mistakes: Vec<Mistake>,
    /// The values that went from a Secret into other objects.
    pub secrets: Secrets,
    /// The target of each patch that has one, and whether it may have matched.
    pub targets: Vec<(Field, bool)>,
    /// The git source that was taken for the checkout, with its address if it has one.
    pub assumption: Option<(String, Option<String>)>,
    pub deployment: Deployment,
    pub note: Option<&'static str>,
    pub lacks_values: bool,
}

impl<'a> Builder<'a> {
    pub fn new(
        side: &'a Side<'a>,
        checkout: &'a Checkout,
        deployed: &'a Deployed,
        cluster: &'a str,
    ) -> Self {
        Self {
            side,
            checkout,
            deployed,
            cluster,
            is_literal: false,
            record: Record::default(),
        }
    }

    /// The first document of a file of values, if it has one.
    pub fn values_in(&mut self, path: &Path) -> Outcome<Vec<Field>> {
        self.record.reached.push(path.to_owned());
        Ok(self
            .side
            .files
            .documents(path)?
            .into_iter()
            .take(1)
            .collect())
    }

    pub fn renderer(&self) -> Result<&'a Renderer, Error> {
        (self.side.renderer)
            .ok_or_else(|| Error::Run("a build", std::io::ErrorKind::Unsupported.into()))
    }

    pub fn own_repository(&self) -> Repository {
        Repository {
            top: self.checkout.top.clone(),
            is_remote: false,
        }
    }

    /// The folder that the project gives for `address`.
    pub fn mapped_repository(&self, address: &str) -> Option<Repository> {
        let (address, mut all) = (
            canonical_address(address),
            self.side.renderer?.options.repositories.iter(),
        );
        let (_, folder) = all.find(|(known, _)| canonical_address(known) == address)?;
        let top = self.checkout.top.join(folder).canonicalize().ok()?;
        // The project file may come with a pull request, and must not open just any folder.
        let is_allowed = self.own_repository().holds(&top) || top.join(".git").exists();
        is_allowed.then_some(Repository {
            top,
            is_remote: false,
        })
    }

    /// The files of the git repository at `address`.
    pub fn git_repository(&mut self, address: &Field, revision: &str) -> Outcome<Repository> {
        if let Some(repository) = self.mapped_repository(address.str()) {
            return Ok(repository);
        }
        let (own, canonical) = (
            &self.renderer()?.addresses,
            canonical_address(address.str()),
        );
        if own.is_empty() || address.str().contains("${") {
            self.record.assumption = Some((canonical.clone(), Some(canonical)));
        } else if !own.contains(&canonical) {
            let revision = if revision.is_empty() {
                "HEAD"
            } else {
                revision
            };
            let remote = Remote::Git {
                address: address.str().into(),
                revision: revision.into(),
            };
            return self.download(&remote, address);
        }
        Ok(self.own_repository())
    }

    /// The real path of the folder that `reference` names from the top of `repository`.
    pub fn folder(&mut self, repository: &Repository, reference: &Field) -> Outcome<PathBuf> {
        if reference.str().contains("${") {
            return Err(Mistake::not_rendered(reference, "its path is filled in later").into());
        }
        let name = reference.str().trim_start_matches('/');
        let folder = repository.resolve(&repository.top, name, reference)?;
        self.record.reached.push(folder.clone());
        Ok(folder)
    }
}

/// The objects that a program printed for the root at `root`.
pub(crate) fn printed_objects(printed: &str, root: &Field) -> Outcome<Vec<Document>> {
    let unreadable = |error: kubemodel_document::ReadError| {
        Mistake::failure(
            root,
            format!("what it builds cannot be read: {}", error.message()),
        )
    };
    Ok(parse_objects(printed).map_err(unreadable)?)
}
