//! One run of the judge over an input, with the project's schemas, options and ignores.

mod built;
mod clusters;
mod editing;
mod known;
mod options;
mod project;
mod setup;
mod sides;
mod tally;
mod unbuilt;
mod upgrade;

use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use kubemodel_catalog::AdmissionObjects;
use kubemodel_check::{History, Judge, Manifest, Neighbours, Old, Resource, Settings, Summary};
use kubemodel_document::Node;
use kubemodel_files::STDIN;
use kubemodel_render::{Checkout, Completions, Renderer, Rendering, Revision, Root};
use kubemodel_validate::{Issue, ObjectKey};

use crate::InputSchemas;
use crate::manifests::{
    Input, InputError, InputFile, Item, OldObjects, SpooledNeighbours, StoredBatch, ordered,
};
use built::Built;
use clusters::Clusters;
use known::Known;
pub use options::CheckOptions;
use project::ProjectFolder;
use tally::Tally;
pub use upgrade::Breakage;

type Flow = ControlFlow<Result<(), InputError>>;

/// An input, and all that is needed to judge it. [`Workspace::check`](crate::Workspace::check)
/// makes one.
pub struct Check {
    input: Input,
    settings: Settings,
    old: Option<OldObjects>,
    project: Option<ProjectFolder>,
    checkouts: Vec<Checkout>,
    built: Option<Built>,
    /// What kustomizations can set, once an error has asked. With `None`, no error is withheld.
    completions: Option<OnceLock<Completions>>,
    known: Option<Known>,
    /// What gives the treatment of a type that the input does not have.
    sources: Option<(CheckOptions, InputSchemas)>,
    /// What the cluster in the kubeconfig has for admission.
    live: Arc<AdmissionObjects>,
    frees_memory: bool,
    /// These own temporary folders, through which findings are traced.
    _temporary: (Option<Revision>, Option<Renderer>),
}

impl Check {
    /// A check with no project and no old objects.
    pub fn new(input: Input, settings: Settings) -> Self {
        Self {
            input,
            settings,
            old: None,
            project: None,
            checkouts: Vec::new(),
            built: None,
            completions: None,
            known: None,
            sources: None,
            live: Arc::default(),
            frees_memory: true,
            _temporary: (None, None),
        }
    }

    /// Does `work` without freeing the check's memory, which the end of the process does faster.
    pub fn before_exit<T>(mut self, work: impl FnOnce(&Self) -> T) -> T {
        self.frees_memory = false;
        let result = work(&self);
        drop(std::mem::take(&mut self._temporary));
        std::mem::forget(self);
        result
    }

    /// The files under `--old` that could not be read, and whose objects are checked as new.
    pub fn unreadable_old_files(&self) -> &[InputError] {
        self.old.as_ref().map_or(&[], OldObjects::unreadable)
    }

    /// Judges everything, and gives `report` each verdict in the order of the input, until it breaks.
    pub fn run(
        &self,
        mut report: impl FnMut(&Resource) -> io::Result<ControlFlow<()>>,
    ) -> Result<Summary, InputError> {
        let mut tally = Tally::new(self.known.clone(), self.built.is_some());
        let mut consume = |resources: io::Result<Vec<Resource>>| match resources {
            Err(error) => ControlFlow::Break(Err(InputError::Spool(error))),
            Ok(resources) => resources.into_iter().try_for_each(|mut resource| {
                tally.add(&mut resource);
                match report(&resource) {
                    Ok(flow) => flow.map_break(Ok),
                    Err(error) => ControlFlow::Break(Err(InputError::Report(error))),
                }
            }),
        };
        let outcome = self.judge_all(&mut consume).break_value();
        outcome.unwrap_or(Ok(())).map(|()| tally.summary)
    }

    /// This is not generic, so that it is compiled once, and optimized with this crate.
    fn judge_all(&self, consume: &mut dyn FnMut(io::Result<Vec<Resource>>) -> Flow) -> Flow {
        let (jobs, clusters) = (self.input.jobs, Clusters::of(self));
        if let Some(built) = &self.built {
            let neighbours = built.neighbours(&self.settings);
            let judge = |root| {
                let resources = built.judge_root(root, &self.settings, &neighbours, &clusters);
                clusters.take_error().map(|()| resources)
            };
            ordered::for_each(jobs, 0..built.new.roots.len(), judge, &mut *consume)?;
        }
        let neighbours = SpooledNeighbours::new(&self.input);
        let judge = |batch| self.judge_batch(&self.input, batch, &neighbours, &clusters);
        ordered::for_each(jobs, self.input.batches.iter(), judge, &mut *consume)?;
        if !self.frees_memory {
            std::mem::forget(clusters);
        }
        if let Some((built, ignores)) = self.built.as_ref().zip(self.settings.ignores.as_ref()) {
            consume(Ok(built.judge_rest(ignores)))?;
        }
        consume(Ok(self.unused_ignores().into_iter().collect()))
    }

    /// What was built, if rendering is on.
    pub fn rendering(&self) -> Option<&Rendering> {
        self.built.as_ref().map(|built| &*built.new)
    }

    /// The mistakes in the build of `root`, if it has any.
    pub fn verdict_on_build(&self, root: &Root) -> Option<Resource> {
        built::verdict_on_build(root, self.settings.ignores.as_ref()?)
    }

    /// The objects that are `wanted`, each with its verdict, for commands that compute with a few.
    /// A file that cannot be read is an error, since it may have held one.
    pub fn objects(
        &self,
        wanted: impl Fn(&Node) -> bool,
    ) -> Result<Vec<(Manifest, Resource)>, InputError> {
        let neighbours = SpooledNeighbours::new(&self.input);
        let judge = Judge::new(&self.settings, &neighbours);
        let (mut objects, mut unreadable) = (Vec::new(), None);
        for batch in &self.input.batches {
            let visited = self.input.for_each_item(batch, judge, |file, item| {
                match item {
                    Item::Object(manifest, earlier_line) if wanted(&manifest.root) => {
                        let history = self.history(file, &manifest, earlier_line)?;
                        objects.push((manifest.clone(), judge.manifest(manifest, history)));
                    }
                    Item::Other(resource) if resource.is_failure() => {
                        unreadable.get_or_insert_with(|| InputError::unreadable(&resource));
                    }
                    _ => {}
                }
                neighbours.take_error()
            });
            visited.map_err(InputError::Spool)?;
        }
        unreadable.map_or(Ok(objects), Err)
    }

    /// The object with this key, unless the input has none, or several that differ.
    pub fn neighbour(&self, key: &ObjectKey) -> Option<Node> {
        let neighbour = SpooledNeighbours::new(&self.input).find(key)?;
        Some(neighbour.object().clone())
    }

    /// `manifest` with an issue that a command found itself.
    pub fn with_issue(&self, manifest: &Manifest, issue: Issue) -> Resource {
        let neighbours = SpooledNeighbours::new(&self.input);
        Judge::new(&self.settings, &neighbours).with_issues(manifest, vec![issue])
    }

    fn judge_batch(
        &self,
        input: &Input,
        batch: &StoredBatch,
        neighbours: &SpooledNeighbours<'_>,
        clusters: &Clusters<'_>,
    ) -> io::Result<Vec<Resource>> {
        let judge = Judge::new(&self.settings, neighbours).in_cluster(clusters.written.as_ref());
        let mut resources = Vec::new();
        input.for_each_item(batch, judge, |file, item| {
            resources.push(match item {
                Item::Object(manifest, earlier_line) => {
                    let history = self.history(file, &manifest, earlier_line)?;
                    self.as_unbuilt(file, judge.manifest(manifest, history))
                }
                // Its chart is listed with the reason.
                Item::Other(resource) if self.built.is_some() => Resource {
                    is_unrendered_template: false,
                    ..resource
                },
                Item::Other(resource) => resource,
            });
            Ok(())
        })?;
        clusters.take_error()?;
        neighbours.take_error().map(|()| resources)
    }

    fn history(
        &self,
        file: &InputFile,
        manifest: &Manifest,
        earlier_line: Option<usize>,
    ) -> io::Result<History> {
        let old = match &self.old {
            Some(old) => old.find(&self.input, file, &manifest.root)?,
            None => Old::Absent,
        };
        Ok(History { old, earlier_line })
    }

    fn unused_ignores(&self) -> Option<Resource> {
        let (ignores, project) = (self.settings.ignores.as_ref()?, self.project.as_ref()?);
        // A pipe holds only part of what the project checks, and there is no telling which.
        let is_piped = self.input.files().any(|path| path.as_os_str() == STDIN);
        let mut unread = None;
        ignores.unused(|ignore| {
            let unread = unread.get_or_insert_with(|| project.unread_files(&self.input));
            !is_piped && !unread.iter().any(|file| ignore.applies_in(file))
        })
    }
}
