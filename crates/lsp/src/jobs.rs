//! The work that is too slow for the thread which answers the client.

use std::collections::HashMap;
use std::error::Error;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread;

use kubemodel_check::Finding;
use kubemodel_workspace::manifests::Unsaved;
use kubemodel_workspace::{Check, CheckOptions, Options, ProjectChoice, Workspace};

use crate::uri;

/// Enough for the deepest document that the reader takes.
const STACK_BYTES: usize = 16 << 20;

pub(crate) fn thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// What the client has said of the workspace.
#[derive(Clone, Copy, Default)]
pub(crate) struct Permissions {
    /// Whether there is a folder to read, which is then the current one.
    pub has_folder: bool,
    /// Whether it may download, write the lock file and render.
    pub is_trusted: bool,
}

pub(crate) struct Index {
    pub check: Option<Check>,
    /// Why the project could not be used in full.
    pub fault: Option<String>,
    pub renders: bool,
}

/// The findings of the builds, by file.
pub(crate) type Rendered = HashMap<PathBuf, Vec<Finding>>;

fn causes(error: &(dyn Error + 'static)) -> String {
    let all = std::iter::successors(Some(error), |it| (*it).source());
    all.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

fn open(permissions: Permissions, project: ProjectChoice) -> Result<Workspace, String> {
    let options = Options {
        project: if permissions.has_folder {
            project
        } else {
            ProjectChoice::None
        },
        locked: !permissions.is_trusted,
        offline: !permissions.is_trusted,
        kubernetes_version: None,
    };
    Workspace::open(options, ()).map_err(|it| causes(&it))
}

/// The project's own paths, or else the folder.
fn paths(workspace: &Workspace) -> Vec<PathBuf> {
    let has_own = workspace
        .project()
        .is_some_and(|it| !it.manifest().validate.paths.is_empty());
    Vec::from_iter((!has_own).then(|| ".".into()))
}

/// Reads the workspace. A project that cannot be used must not silence the built-in kinds.
pub(crate) fn index(permissions: Permissions, unsaved: &Unsaved) -> Index {
    let attempt = |project, without_sources: bool| {
        let workspace = open(permissions, project)?;
        let mut options = CheckOptions {
            paths: match permissions.has_folder {
                true => paths(&workspace),
                false => unsaved.keys().filter(|it| it.is_file()).cloned().collect(),
            },
            render: Some(false),
            unsaved: unsaved.clone(),
            lists_objects: true,
            ignore_missing_schemas: without_sources.then_some(true),
            ..CheckOptions::default()
        };
        options.schemas.descriptions = true;
        options.schemas.without_project = without_sources;
        let renders = workspace
            .project()
            .is_some_and(|it| it.manifest().validate.render == Some(true));
        Ok::<_, String>((workspace.check(options).map_err(|it| causes(&it))?, renders))
    };
    let first = attempt(ProjectChoice::Nearest, false);
    let fault = first
        .as_ref()
        .err()
        .filter(|_| permissions.has_folder)
        .cloned();
    let fallback =
        |_| attempt(ProjectChoice::Nearest, true).or_else(|_| attempt(ProjectChoice::None, true));
    let (check, renders) = first.or_else(fallback).ok().unzip();
    Index {
        check,
        fault,
        renders: permissions.is_trusted && renders == Some(true),
    }
}

/// Builds what is saved. `options` has the earlier builds, so only the roots that changed are built.
pub(crate) fn render(permissions: Permissions, options: CheckOptions) -> Result<Rendered, String> {
    let workspace = open(permissions, ProjectChoice::Nearest)?;
    let paths = paths(&workspace);
    let check = workspace
        .check(CheckOptions { paths, ..options })
        .map_err(|it| causes(&it))?;
    let mut rendered = Rendered::new();
    let run = check.run(|resource| {
        for finding in resource
            .findings
            .iter()
            .filter(|it| resource.root.is_some() && !it.is_repeat)
        {
            let file = uri::real(Path::new(&finding.place.file.name));
            rendered.entry(file).or_default().push(finding.clone());
        }
        Ok(ControlFlow::Continue(()))
    });
    run.map(|_| rendered).map_err(|it| causes(&it))
}

/// The user has asked for this download, so it needs no trust.
pub(crate) fn add_package(permissions: Permissions, name: &str) -> Result<(), String> {
    if !permissions.has_folder {
        return Err("open a folder first: a package is added to its kubemodel.toml".into());
    }
    let workspace = open(
        Permissions {
            is_trusted: true,
            ..permissions
        },
        ProjectChoice::Nearest,
    )?;
    workspace.add_package(name).map_err(|it| causes(&it))
}
