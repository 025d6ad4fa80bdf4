//! The sources in `kubemodel.toml`, in the file's order.

use kubemodel_catalog::{Detail, Project, Source as Entry};
use kubemodel_schema::{LazyKind, SchemaSet};

use super::remote::read_resolved;
use super::{Bundled, Local, Source, of_argument};
use crate::{Error, Workspace};

/// All the sources of the workspace's project.
pub(crate) struct ProjectSources;

impl Source for ProjectSources {
    fn read(&self, workspace: &Workspace) -> Result<SchemaSet, Error> {
        workspace.read_project(|_| true)
    }

    fn list(&self, workspace: &Workspace, detail: Detail) -> Result<Vec<LazyKind>, Error> {
        let mut remotes = list_remotes(workspace, detail)?;
        if remotes.is_none() {
            workspace.complete_lock()?;
            remotes = list_remotes(workspace, detail)?;
        }
        let Some(project) = workspace.project() else {
            return Ok(Vec::new());
        };
        let (mut remotes, mut kinds) = (remotes.into_iter().flatten(), Vec::new());
        for (name, entry) in &project.manifest().sources {
            let list = match entry {
                Entry::Remote(_) => Ok(remotes.next().unwrap_or_default()),
                Entry::Path(path) => Local(project.locate(path)).list(workspace, detail),
                // A registry has the built-in kinds already.
                Entry::Bundled(name) if name == Entry::BUILT_IN => continue,
                Entry::Bundled(name) => of_argument(name)?.list(workspace, detail),
            };
            kinds.extend(list.map_err(in_source(project, name))?);
        }
        Ok(kinds)
    }
}

/// The kinds of each remote source, or `None` if the lock file does not pin them all.
fn list_remotes(
    workspace: &Workspace,
    detail: Detail,
) -> Result<Option<Vec<Vec<LazyKind>>>, Error> {
    match workspace.shared_project() {
        Some(project) if project.remotes().next().is_some() => {
            Ok(workspace.store()?.list_project(project, detail)?)
        }
        _ => Ok(Some(Vec::new())),
    }
}

impl Workspace {
    /// Reads all that the project's sources declare, if their names are `wanted`.
    pub fn read_project(&self, wanted: impl Fn(&str) -> bool) -> Result<SchemaSet, Error> {
        self.complete_lock()?;
        match self.project() {
            Some(project) => self.read_sources_of(project, wanted),
            None => Ok(SchemaSet::default()),
        }
    }

    /// As [`read_project`](Self::read_project), for any project whose lock is complete.
    pub fn read_sources_of(
        &self,
        project: &Project,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<SchemaSet, Error> {
        let remotes = project.remotes().filter(|(name, _)| wanted(name));
        let pinned = remotes.map(|(name, _)| project.pinned(name));
        let mut remotes = read_resolved(&pinned.collect::<Result<Vec<_>, _>>()?, self)?.into_iter();
        let read = |(name, entry): &(String, Entry)| {
            let set = match entry {
                Entry::Remote(_) => Ok(remotes.next().unwrap_or_default()),
                Entry::Path(path) => Local(project.locate(path)).read(self),
                Entry::Bundled(name) if name == Entry::BUILT_IN => {
                    let release = self.options.kubernetes_version;
                    Bundled::Kubernetes(release.or(project.manifest().kubernetes_version))
                        .read(self)
                }
                Entry::Bundled(name) => self.read(name),
            };
            set.map_err(in_source(project, name))
        };
        let sources = project.manifest().sources.iter();
        sources.filter(|(name, _)| wanted(name)).map(read).collect()
    }

    /// The names of the catalog's packages among the project's `wanted` sources.
    pub fn project_package_names(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let remotes = self.project().into_iter().flat_map(Project::remotes);
        let remotes = remotes.filter(|(name, _)| wanted(name));
        let names = remotes.filter_map(|(_, remote)| remote.package_name());
        names.map(String::from).collect()
    }
}

fn in_source(project: &Project, name: &str) -> impl FnOnce(Error) -> Error {
    move |cause| Error::InProject {
        name: name.into(),
        project: project.file().into(),
        cause: cause.into(),
    }
}
