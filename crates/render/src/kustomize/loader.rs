//! Following every path and address of a kustomization, before kustomize could.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubemodel_document::{Map, Node, Value};
use kubemodel_files::KUSTOMIZATION_NAMES;
use kubemodel_validate::{Rule, Severity};

use super::settings::{self, KEYS, Setting, file_in};
use super::{Content, Edit, PART_PREFIX, Part, Plan, Request, Resources};
use crate::builder::Builder;
use crate::files::Repository;
use crate::mistake::{Outcome, Stop};
use crate::remote::Remote;
use crate::{Field, Mistake};

/// A base that is included in two ways at each of many levels would have no end.
const MOST_PARTS: usize = 20_000;
const MOST_LEVELS: usize = 64;

pub(super) struct Loader<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub plan: Plan,
    stops: Vec<Stop>,
    /// The folders of the kustomizations that are being read, the outermost first.
    open: Vec<PathBuf>,
    is_for_flux: bool,
}

/// The kustomization that is being read.
#[derive(Clone)]
pub(super) struct Scope {
    pub repository: Repository,
    pub folder: PathBuf,
    /// The first of the parts whose objects it may change.
    pub first_part: usize,
}

/// The plan for `request`, and whatever stands in the way of building it.
pub(super) fn load(builder: &mut Builder<'_>, request: Request) -> (Plan, Vec<Stop>) {
    let plan = Plan {
        parts: Vec::new(),
        edits: Vec::new(),
        files: Arc::clone(&builder.side.files),
    };
    let Request {
        reference,
        repository,
        folder,
        resources,
        settings,
        is_for_flux,
    } = request;
    let mut loader = Loader {
        builder,
        plan,
        stops: Vec::new(),
        open: Vec::new(),
        is_for_flux,
    };
    let scope = Scope {
        repository,
        folder,
        first_part: 0,
    };
    let outcome = loader.kustomization(&scope, &reference, resources, settings);
    loader.stops.extend(outcome.err());
    (loader.plan, loader.stops)
}

impl Loader<'_, '_> {
    /// Adds a part, and gives its path from any kustomization's folder.
    pub fn add_part(&mut self, reference: &Field, content: Content) -> String {
        if let Content::Resources(path) | Content::File(path) = &content {
            self.builder.record.reached.push(path.clone());
        }
        self.plan.parts.push(Part {
            reference: reference.clone(),
            content,
        });
        format!("../{PART_PREFIX}{}", self.plan.parts.len() - 1)
    }

    pub fn add_edit(&mut self, scope: &Scope, edit: Edit) {
        let parts = match edit {
            // A variable holds for the whole build, wherever it is declared.
            Edit::Variable(_) => 0..usize::MAX,
            _ => scope.first_part..self.plan.parts.len(),
        };
        self.plan.edits.push((parts, edit));
    }

    fn kustomization(
        &mut self,
        scope: &Scope,
        reference: &Field,
        resources: Resources,
        added: Vec<Setting>,
    ) -> Outcome<String> {
        let number = self.plan.parts.len();
        let path = self.add_part(reference, Content::Text(String::new()));
        let written = match resources {
            Resources::Listed => Some(self.read(scope, reference)?),
            _ => None,
        };
        let mut settings = written
            .as_ref()
            .map_or_else(Vec::new, |it| self.settings_of(it));
        added
            .into_iter()
            .for_each(|setting| settings::add(&mut settings, setting));
        settings.sort_by_key(|setting| KEYS.iter().position(|(key, _)| *key == setting.key));

        self.open.push(scope.folder.clone());
        let mut copy = Map::default();
        let unlisted = self.unlisted_resources(scope, reference, resources);
        // kustomize calls a file with no list at all empty.
        copy.insert("resources", unlisted);
        for setting in &settings {
            match self.follow(scope, setting, &settings) {
                Ok((key, values)) => values
                    .into_iter()
                    .for_each(|value| put(&mut copy, key, value)),
                Err(stop) => self.stops.push(stop),
            }
        }
        self.open.pop();
        copy.insert("buildMetadata", vec![Node::from("originAnnotations")]);
        let copy = Node::from(copy).to_string();
        self.plan.parts[number].content = Content::Kustomization { written, copy };
        Ok(path)
    }

    fn read(&mut self, scope: &Scope, reference: &Field) -> Outcome<Field> {
        let names = fs::read_dir(&scope.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.file_name());
        let count = names
            .filter(|name| KUSTOMIZATION_NAMES.iter().any(|it| name == it))
            .count();
        let file = file_in(&scope.folder)
            .filter(|_| count == 1)
            .ok_or_else(|| {
                let message =
                    format!("the folder must have one kustomization file, and has {count}");
                Mistake::failure(reference, message)
            })?;
        let file = scope
            .repository
            .resolve(&scope.folder, &file.to_string_lossy(), reference)?;
        self.builder
            .record
            .reached
            .extend([scope.folder.clone(), file.clone()]);
        let empty = || {
            Mistake::error(
                Rule::BUILD_FAILED,
                self.plan.files.start_of(&file),
                "the kustomization is empty",
            )
        };
        Ok(self
            .plan
            .files
            .documents(&file)?
            .into_iter()
            .next()
            .ok_or_else(empty)?)
    }

    fn settings_of(&mut self, written: &Field) -> Vec<Setting> {
        let (settings, mistakes) = settings::read(written);
        for mistake in mistakes {
            // Flux writes the outermost kustomization anew, without the keys that it does not know.
            if self.is_for_flux
                && self.open.is_empty()
                && mistake.rule == Rule::UNKNOWN_KUSTOMIZATION_KEY
            {
                let message = format!("{}, and Flux drops it", mistake.message);
                self.builder.record.mistakes.push(Mistake {
                    severity: Severity::Warning,
                    message,
                    ..mistake
                });
            } else {
                self.stops.push(mistake.into());
            }
        }
        settings
    }

    fn unlisted_resources(
        &mut self,
        scope: &Scope,
        reference: &Field,
        resources: Resources,
    ) -> Vec<Node> {
        let added: Vec<_> = match resources {
            Resources::Listed => Vec::new(),
            Resources::Found(paths) => (paths.into_iter())
                .map(|path| self.resource(scope.repository.clone(), path, reference, None))
                .collect(),
            Resources::Objects(all) => all
                .into_iter()
                .map(|it| Ok(self.add_part(reference, Content::Object(it))))
                .collect(),
        };
        let paths = added
            .into_iter()
            .filter_map(|added| added.map_err(|stop| self.stops.push(stop)).ok());
        paths.map(Node::from).collect()
    }

    /// The key and the values that stand for `setting` in the copy.
    fn follow(
        &mut self,
        scope: &Scope,
        setting: &Setting,
        all: &[Setting],
    ) -> Outcome<(&'static str, Vec<Node>)> {
        let Setting { key, written, .. } = setting;
        let value = match *key {
            "resources" | "bases" | "components" => {
                let (repository, path) = self.find(scope, written, written.str())?;
                let parent = (*key == "components").then_some(scope.first_part);
                self.resource(repository, path, written, parent)?.into()
            }
            "configurations" | "crds" => self.file(scope, written, written.str())?.0.into(),
            "patchesStrategicMerge" => self.merge_patch(scope, written)?,
            "generators" | "transformers" | "validators" => {
                return Ok((key, self.plugins(scope, written)?));
            }
            "helmCharts" => return Ok(("resources", self.chart(scope, written, all)?)),
            "helmChartInflationGenerator" => {
                return Err(
                    Mistake::not_rendered(written, "it uses the old form of `helmCharts`").into(),
                );
            }
            "helmGlobals" => return Ok((key, Vec::new())),
            "commonLabels" | "commonAnnotations" | "metadata" => self.plain(scope, setting),
            "labels" | "images" | "replicas" if written.node() != Some(&setting.value) => {
                self.plain(scope, setting)
            }
            _ if setting.value.as_map().is_some() => self.item(scope, key, written)?,
            _ => self.plain(scope, setting),
        };
        Ok((key, vec![value]))
    }

    /// A setting that names no file.
    fn plain(&mut self, scope: &Scope, setting: &Setting) -> Node {
        if let Some(edit) = Edit::of(setting) {
            self.add_edit(scope, edit);
        }
        setting.value.clone()
    }

    /// A file of objects or a kustomization. A component changes the objects from its `parent` on.
    fn resource(
        &mut self,
        repository: Repository,
        path: PathBuf,
        reference: &Field,
        parent: Option<usize>,
    ) -> Outcome<String> {
        if self.plan.parts.len() > MOST_PARTS || self.open.len() > MOST_LEVELS {
            let message = "a build may include at most 20,000 files, and go 64 levels deep";
            return Err(Mistake::failure(reference, message).into());
        }
        if !path.is_dir() {
            return Ok(self.add_part(reference, Content::Resources(path)));
        }
        if self.open.iter().any(|open| open.starts_with(&path)) {
            let message = "a kustomization cannot include its own folder, or one above it";
            return Err(Mistake::failure(reference, message).into());
        }
        let first_part = parent.unwrap_or(self.plan.parts.len());
        let scope = Scope {
            repository,
            folder: path,
            first_part,
        };
        self.kustomization(&scope, reference, Resources::Listed, Vec::new())
    }

    /// A file that holds no objects: its path in the copy, and its real one.
    pub fn file(
        &mut self,
        scope: &Scope,
        reference: &Field,
        name: &str,
    ) -> Outcome<(String, PathBuf)> {
        let (_, path) = self.find(scope, reference, name)?;
        if path.is_dir() {
            return Err(Mistake::failure(
                reference,
                format!("{name:?} must be a file, not a folder"),
            )
            .into());
        }
        Ok((self.add_part(reference, Content::File(path.clone())), path))
    }

    /// The file or folder `name`, which `reference` asks for.
    pub fn find(
        &mut self,
        scope: &Scope,
        reference: &Field,
        name: &str,
    ) -> Outcome<(Repository, PathBuf)> {
        if name.is_empty() {
            return Err(Mistake::failure(reference, "must be the path of a file or folder").into());
        }
        if let Some((remote, path)) = Remote::of_base(name) {
            let path = if matches!(remote, Remote::File(_)) {
                "file"
            } else {
                path
            };
            let mapped = match &remote {
                Remote::Git { address, .. } => self.builder.mapped_repository(address),
                _ => None,
            };
            let repository =
                mapped.map_or_else(|| self.builder.download(&remote, reference), Ok)?;
            let path = repository.resolve(&repository.top, path, reference)?;
            return Ok((repository, path));
        }
        let path = scope.repository.resolve(&scope.folder, name, reference)?;
        self.check_restriction(&scope.folder, &path, reference);
        Ok((scope.repository.clone(), path))
    }

    fn check_restriction(&mut self, folder: &Path, path: &Path, reference: &Field) {
        if !self.is_for_flux
            && !path.starts_with(folder)
            && path.is_file()
            && !self.builder.deployed.lifts_restrictions
        {
            let message = "kustomize reads only files in or below the kustomization's own folder";
            let mistake = Mistake::error(Rule::LOAD_RESTRICTION, reference.location(), message);
            let advice = "move the file, or ignore this rule if you build with `--load-restrictor LoadRestrictionsNone`";
            self.builder.record.mistakes.push(mistake.advising(advice));
        }
    }
}

fn put(copy: &mut Map, key: &str, value: Node) {
    if !settings::is_list(key) {
        return copy.insert(key, value);
    }
    if let Value::List(items) = &mut copy
        .get_or_insert_with(key, || Vec::<Node>::new().into())
        .value
    {
        items.push(value);
    }
}
