//! A file, a folder or standard input.

use std::path::PathBuf;

use kubemodel_schema::SchemaSet;

use super::Source;
use crate::{Error, Workspace};

pub(crate) struct Local(pub PathBuf);

impl Source for Local {
    fn read(&self, _: &Workspace) -> Result<SchemaSet, Error> {
        Ok(kubemodel_files::read_schemas(&self.0)?)
    }
}
