//! Which fields of a manifest a kustomization can still set, found without running anything.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kubemodel_check::Finding;
use kubemodel_document::{Node, Position, Step};
use kubemodel_validate::Reason;

use crate::builder::{Builder, Side};
use crate::files::Files;
use crate::kustomize::{Edit, Patch, Plan, Subject, counterpart, included_paths, operations};
use crate::roots::Deployed;
use crate::{Checkout, Field, flux};

/// The kustomizations of an input, Flux's among them.
pub struct Completions {
    /// For each file of objects, the plans that have it, and as which part.
    parts: HashMap<PathBuf, Vec<(Arc<Plan>, usize)>>,
}

/// One object, and the fields that a finding on it is about.
struct Question<'a> {
    object: Field,
    finding: &'a Finding,
    paths: Vec<Vec<Step>>,
    subject: Subject,
}

impl Completions {
    /// Reads the kustomizations in `files`, which were found in `checkouts`.
    pub fn new(checkouts: &[Checkout], files: &[PathBuf]) -> Self {
        let side = Side {
            renderer: None,
            files: Arc::new(Files::of(checkouts)),
            finds_random_values: false,
        };
        let files: Vec<_> = files
            .iter()
            .filter_map(|file| file.canonicalize().ok())
            .collect();
        let included: std::collections::HashSet<_> = files
            .iter()
            .flat_map(|file| included_paths(file, &side.files))
            .collect();
        let (deployed, mut parts) = (Deployed::default(), HashMap::<_, Vec<_>>::new());
        for file in &files {
            let Some(checkout) = checkouts.iter().find(|it| file.starts_with(&it.top)) else {
                continue;
            };
            let mut builder = Builder::new(&side, checkout, &deployed, "");
            let mut requests = Vec::new();
            for object in side.files.documents(file).unwrap_or_default() {
                if object.is_a(flux::KUSTOMIZE_GROUP, "Kustomization")
                    && object.at("spec.path").given().is_some()
                {
                    requests.extend(
                        builder
                            .flux_request(&object.get("spec"), builder.own_repository(), "")
                            .ok(),
                    );
                }
            }
            if crate::kustomize::file_in(file.parent().unwrap_or(file)).as_ref() == Some(file)
                && !file.parent().is_some_and(|it| included.contains(it))
            {
                requests.push(builder.plain_request(file));
            }
            for plan in requests
                .into_iter()
                .map(|request| Arc::new(builder.plan(request)))
            {
                for (part, path) in plan.resource_files() {
                    parts
                        .entry(path.to_owned())
                        .or_default()
                        .push((Arc::clone(&plan), part));
                }
            }
        }
        Self { parts }
    }

    /// Whether a kustomization can set the field that `finding` is about, in the object at `start` of `file`.
    pub fn may_mend(&self, file: &Path, start: Position, finding: &Finding) -> bool {
        let plans = file
            .canonicalize()
            .ok()
            .and_then(|file| self.parts.get(&file));
        plans.into_iter().flatten().any(|(plan, part)| {
            let mut objects = plan.objects_in(*part).into_iter();
            let Some(object) =
                objects.find(|it| it.document().position(it.document().root.span) == start)
            else {
                return false;
            };
            let places =
                std::iter::once(&finding.place).chain(finding.related.iter().map(|it| &it.place));
            let marked = places.filter(|it| it.file == finding.place.file).map(|it| {
                kubemodel_document::Path::to(it.span, &object.document().root)
                    .0
                    .0
            });
            // A missing field is marked at its parent, which any patch may have.
            let marked = marked.filter(|path| {
                !path.is_empty()
                    && (finding.reason != Reason::Required || path.len() >= finding.path.0.len())
            });
            let paths = marked.chain([finding.path.0.clone()]).collect();
            let question = Question {
                subject: Subject::new(plan, *part, vec![object.clone()]),
                object,
                finding,
                paths,
            };
            plan.edits_of(*part)
                .any(|edit| question.is_answered_by(edit))
        })
    }
}

impl Question<'_> {
    fn ends_with(&self, names: &[&str]) -> bool {
        let keys = self.finding.path.0.iter().rev().filter_map(Step::name);
        keys.take(names.len()).eq(names.iter().rev().copied())
    }

    fn is_answered_by(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Namespace(_) => {
                ["metadata", "subjects", "service"]
                    .iter()
                    .any(|parent| self.ends_with(&[parent, "namespace"]))
                    || (self.object.is_a("", "Namespace") && self.ends_with(&["metadata", "name"]))
            }
            Edit::Labels {
                pairs,
                in_selectors,
                in_templates,
            } => self.is_mended_by_labels(pairs, *in_selectors, *in_templates),
            Edit::Patch(patch) => self.is_patched_by(patch),
            Edit::Replacement(item) => {
                let targets = item
                    .get("targets")
                    .items()
                    .into_iter()
                    .filter(|it| self.subject.is_selected_by(&it.get("select")));
                targets
                    .flat_map(|it| it.get("fieldPaths").items())
                    .any(|it| self.paths.iter().any(|path| is_at(it.str(), path)))
            }
            Edit::Variable(item) => self
                .marked_text()
                .is_some_and(|it| it.contains(&format!("$({})", item.str_at("name")))),
            Edit::Replicas(item) => {
                self.ends_with(&["spec", "replicas"]) && self.subject.is_selected_by(item)
            }
            _ => false,
        }
    }

    fn marked_text(&self) -> Option<&str> {
        self.object
            .document()
            .text()
            .get(self.finding.place.span.range())
    }

    /// Labels give a selector that is missing, and a template what it lacks of its selector.
    fn is_mended_by_labels(&self, pairs: &Field, in_selectors: bool, in_templates: bool) -> bool {
        let (selector, labels) = (
            self.object.at("spec.selector"),
            self.object.at("spec.template.metadata.labels"),
        );
        let wanted = selector
            .get("matchLabels")
            .given()
            .unwrap_or(selector)
            .entries();
        let is_given = |it: &Field| {
            in_selectors && pairs.get(it.key()).node().is_some()
                || pairs.get(it.key()).node() == it.node()
        };
        if self.ends_with(&["spec", "selector"]) {
            return in_selectors && wanted.is_empty();
        }
        self.ends_with(&["template", "metadata", "labels"])
            && in_templates
            && wanted
                .iter()
                .all(|it| labels.get(it.key()).node() == it.node() || is_given(it))
    }

    fn is_patched_by(&self, patch: &Patch) -> bool {
        let is_selected = patch
            .target
            .as_ref()
            .map(|target| self.subject.is_selected_by(target));
        let mut bodies = patch
            .bodies
            .iter()
            .filter(|body| is_selected.unwrap_or_else(|| self.subject.is_named_by(body)));
        bodies.any(|body| {
            self.paths.iter().any(|path| self.sets(body, path)) || self.declares_volume(body)
        })
    }

    /// Whether `body` writes the field at `path`, or takes away one above it.
    fn sets(&self, body: &Field, path: &[Step]) -> bool {
        let object = &self.object.document().root;
        let at = |length| counterpart(object, &path[..length], body.clone(), false);
        let removes = |it: Field| {
            it.value().is_null() || ["delete", "replace"].contains(&it.str_at("$patch"))
        };
        let is_identity = path.len() == 2 && path[1].name() == Some("name");
        let is_merged = body.node().is_some_and(|it| it.as_map().is_some())
            && ((at(path.len()).is_some() && !is_identity)
                || (0..path.len()).filter_map(at).any(removes));
        is_merged
            || operations(body).iter().any(|it| {
                let is_same_item = it.pointer.iter().zip(path).all(
                |(token, step)| !matches!(step, Step::Index(index) if *token != index.to_string()),
            );
                it.shares(path) && !it.is("test") && (is_same_item || it.pointer.len() > path.len())
            })
    }

    /// Whether `body` adds the volume that a mount lacks.
    fn declares_volume(&self, body: &Field) -> bool {
        let name = self.marked_text().map(|it| it.trim_matches(['"', '\'']));
        let is_it = |path: &[Step], node: &Node| {
            let is_in_volumes = path
                .iter()
                .any(|it| it.name() == Some("volumes") || it.name() == Some("value"));
            is_in_volumes && node.str_at(&["name"]) == name && node.get("mountPath").is_none()
        };
        self.finding.reason == Reason::NotFound && !body.find_all(is_it).is_empty()
    }
}

/// Whether a replacement's path, such as `spec.containers.[name=web].image`, is at or below `path`.
fn is_at(field_path: &str, path: &[Step]) -> bool {
    let mut rest = field_path.trim_start_matches('.');
    path.iter().all(|step| {
        let end = if rest.starts_with('[') {
            rest.find(']').map(|at| at + 1)
        } else {
            rest.find('.')
        };
        let token;
        (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
        rest = rest.trim_start_matches('.');
        token.is_empty()
            || step
                .name()
                .is_none_or(|name| name == token.trim_matches(['[', ']']))
    })
}
