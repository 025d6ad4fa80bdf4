//! Building with kustomize.
//!
//! A [`Plan`] is our reading of a kustomization and of all that it includes. kustomize builds a copy
//! in which each file and folder is a numbered part, and its origin annotation gives that number back.

mod culprit;
mod edits;
mod failure;
mod loader;
mod patches;
mod plugins;
mod settings;
mod targets;
mod trace;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubemodel_document::{Document, Node};

pub(crate) use self::edits::Edit;
pub(crate) use self::patches::{Patch, counterpart, operations};
pub(crate) use self::settings::{Setting, file_in, included_paths, is_component};
pub(crate) use self::targets::Subject;
pub(crate) use self::trace::locate;
use crate::Field;
use crate::builder::{Builder, printed_objects};
use crate::field::Origin;
use crate::files::{Files, Repository};
use crate::mistake::{Outcome, Stop};
use crate::programs::{Invocation, KUSTOMIZE};

const PART_PREFIX: &str = "kubemodel-part-";
const ORIGIN: &str = "config.kubernetes.io/origin";

/// What a tool asks kustomize to build.
pub(crate) struct Request {
    /// The place that asks for it.
    pub reference: Field,
    pub repository: Repository,
    pub folder: PathBuf,
    pub resources: Resources,
    /// What the tool adds to the folder's kustomization.
    pub settings: Vec<Setting>,
    /// Whether Flux builds it, which lifts the load restrictions and drops unknown keys.
    pub is_for_flux: bool,
}

pub(crate) enum Resources {
    /// Those of the folder's kustomization.
    Listed,
    /// These files and folders, where the folder has no kustomization.
    Found(Vec<PathBuf>),
    /// What helm has built.
    Objects(Vec<Field>),
}

pub(crate) struct Plan {
    /// The first is the kustomization to build. Each is followed by what it includes.
    pub parts: Vec<Part>,
    /// In the order in which they are made, each with the parts whose objects it may change.
    pub edits: Vec<(Range<usize>, Edit)>,
    pub files: Arc<Files>,
}

pub(crate) struct Part {
    /// The place that names it.
    pub reference: Field,
    pub content: Content,
}

pub(crate) enum Content {
    /// A file of objects.
    Resources(PathBuf),
    /// A patch, or other data.
    File(PathBuf),
    Object(Field),
    /// An inline patch, or the configuration of a built-in plugin.
    Text(String),
    Kustomization {
        written: Option<Field>,
        copy: String,
    },
}

impl Builder<'_> {
    pub fn kustomize(&mut self, request: Request) -> Outcome<Vec<Field>> {
        let reference = request.reference.clone();
        let (plan, stops) = loader::load(self, request);
        let plan = Arc::new(plan);
        let built = self
            .first_of(stops)
            .and_then(|()| self.build_plan(&plan, &reference));
        self.record
            .targets
            .extend(targets::matches(&plan, built.as_deref().ok()));
        built
    }

    /// Reads `request` as far as that is possible, and runs nothing.
    pub fn plan(&mut self, request: Request) -> Plan {
        loader::load(self, request).0
    }

    /// Records all mistakes but one, which ends the build.
    pub fn first_of(&mut self, stops: Vec<Stop>) -> Outcome<()> {
        let mut first = None;
        for stop in stops {
            match stop {
                Stop::Mistake(mistake) if first.is_some() => self.record.mistakes.push(*mistake),
                Stop::Mistake(_) => first = Some(stop),
                _ => return Err(stop),
            }
        }
        first.map_or(Ok(()), Err)
    }

    fn build_plan(&mut self, plan: &Arc<Plan>, reference: &Field) -> Outcome<Vec<Field>> {
        let printed = self.renderer()?.programs.build(&plan.invocation()?)?;
        let printed = printed.map_err(|said| failure::explain(plan, &said))?;
        let object = |mut document: Document| {
            let part = take_origin(&mut document.root);
            Field::new(document, Origin::Kustomize(Arc::clone(plan), part))
        };
        Ok(printed_objects(&printed, reference)?
            .into_iter()
            .map(object)
            .collect())
    }
}

impl Plan {
    fn invocation(&self) -> Outcome<Invocation> {
        let mut files = Vec::new();
        for (number, part) in self.parts.iter().enumerate() {
            let name = PathBuf::from(format!("{PART_PREFIX}{number}"));
            files.push(match &part.content {
                Content::Resources(path) | Content::File(path) => (name, self.files.bytes(path)?),
                Content::Object(object) => (name, object.value().to_string().into()),
                Content::Text(text) => (name, text.clone().into()),
                Content::Kustomization { copy, .. } => {
                    (name.join("kustomization.yaml"), copy.clone().into())
                }
            });
        }
        let arguments = vec![
            "--load-restrictor=LoadRestrictionsNone".into(),
            format!("{PART_PREFIX}0"),
        ];
        Ok(Invocation {
            program: KUSTOMIZE,
            arguments,
            files,
        })
    }

    /// The objects of a part, as they are before any edit.
    pub fn objects_in(&self, part: usize) -> Vec<Field> {
        match self.parts.get(part).map(|part| &part.content) {
            Some(Content::Resources(path)) => self.files.documents(path).unwrap_or_default(),
            Some(Content::Object(object)) => vec![object.clone()],
            _ => Vec::new(),
        }
    }

    /// The edits that may change the objects of a part.
    pub fn edits_of(&self, part: usize) -> impl DoubleEndedIterator<Item = &Edit> + Clone {
        self.edits
            .iter()
            .filter(move |(parts, _)| parts.contains(&part))
            .map(|(_, edit)| edit)
    }

    /// The files of objects, each with the number of its part.
    pub fn resource_files(&self) -> impl Iterator<Item = (usize, &Path)> {
        self.parts
            .iter()
            .enumerate()
            .filter_map(|(number, part)| match &part.content {
                Content::Resources(path) => Some((number, path.as_path())),
                _ => None,
            })
    }
}

/// The number of the first part that `text` names.
fn part_in(text: &str) -> Option<usize> {
    let (_, rest) = text.split_once(PART_PREFIX)?;
    rest.split(|letter: char| !letter.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// Takes the annotation off `object`, and gives the part that it names.
pub(crate) fn take_origin(object: &mut Node) -> Option<usize> {
    let metadata = object.get_mut("metadata")?.as_map_mut()?;
    let annotations = metadata.get_mut("annotations")?.as_map_mut()?;
    let origin = annotations.remove(ORIGIN)?;
    if annotations.entries().is_empty() {
        metadata.remove("annotations");
    }
    // What the first part generates names no folder.
    Some(origin.as_str().and_then(part_in).unwrap_or(0))
}
