//! The sources of schemas, one to a file. [`crate::schemas`] ranks them.

mod bundled;
mod cluster;
mod fetch;
mod local;
mod project;
mod remote;

use std::path::Path;

use kubemodel_catalog::{Detail, Remote, Url};
use kubemodel_schema::{LazyKind, SchemaSet};

use crate::{Error, Workspace};
pub(crate) use bundled::Bundled;
pub(crate) use cluster::Cluster;
pub(crate) use fetch::{choose_by_name, choose_packages, fetch, kinds_called};
use local::{Local, PathArgument};
pub(crate) use project::ProjectSources;
pub(crate) use remote::Remotes;
pub use remote::{package_hidden_by, remote_named};

/// Somewhere that schemas come from.
pub(crate) trait Source {
    /// All that it declares.
    fn read(&self, workspace: &Workspace) -> Result<SchemaSet, Error>;

    /// Its kinds. A source that can name them without reading their schemas overrides this.
    fn list(&self, workspace: &Workspace, _detail: Detail) -> Result<Vec<LazyKind>, Error> {
        let kinds = self.read(workspace)?.kinds;
        Ok(kinds.into_iter().map(LazyKind::from).collect())
    }

    /// The names of the catalog's packages that it stands for.
    fn package_names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The source that a SOURCE argument names. A bundled family wins over a package of its name and
/// over a file, which `./NAME` still reaches. [`remote_named`] decides between those two.
pub(crate) fn of_argument(argument: &str) -> Result<Box<dyn Source>, Error> {
    if let Some(bundled) = Bundled::named(argument)? {
        return Ok(Box::new(bundled));
    }
    match (remote_named(argument), Bundled::misspelt_as(argument)) {
        (Ok(Some(remote)), _) => Ok(Box::new(Remotes(vec![remote]))),
        (Ok(None) | Err(Error::UnknownSource { .. }), Some(meant))
            if !Path::new(argument).exists() =>
        {
            let name = argument.into();
            Err(Error::MisspeltSource { name, meant })
        }
        (Ok(None), _) => Ok(Box::new(PathArgument(argument.into()))),
        (Err(error), _) => Err(error),
    }
}

/// The source that `--crd` names.
pub(crate) fn of_path_or_address(path: &Path) -> Result<Box<dyn Source>, Error> {
    Ok(match path.to_str().filter(|text| Url::has_scheme(text)) {
        Some(address) => Box::new(Remotes(vec![Remote::Url(address.parse()?)])),
        None => Box::new(Local(path.into())),
    })
}
