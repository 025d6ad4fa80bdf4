//! A file, a folder or standard input.

use std::path::PathBuf;

use kubemodel_catalog::Detail;
use kubemodel_schema::{LazyKind, SchemaSet};

use super::{Source, package_hidden_by};
use crate::{Error, Workspace};

pub(crate) struct Local(pub PathBuf);

/// A SOURCE argument that is a path, though it may be a package's name too.
pub(crate) struct PathArgument(pub String);

impl Source for PathArgument {
    fn read(&self, workspace: &Workspace) -> Result<SchemaSet, Error> {
        if let Some(note) = package_hidden_by(&self.0) {
            workspace.observer.note(&note);
        }
        Local(self.0.clone().into()).read(workspace)
    }
}

impl Source for Local {
    fn read(&self, _: &Workspace) -> Result<SchemaSet, Error> {
        Ok(kubemodel_files::read_schemas(&self.0)?)
    }

    fn list(&self, workspace: &Workspace, detail: Detail) -> Result<Vec<LazyKind>, Error> {
        let set = match detail {
            Detail::Compact => kubemodel_files::read_compact_schemas(&self.0)?,
            Detail::WithDescriptions => self.read(workspace)?,
        };
        Ok(set.kinds.into_iter().map(LazyKind::from).collect())
    }
}
