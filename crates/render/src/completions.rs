//! Which fields of a manifest a kustomization can still set, found without running anything.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use kubemodel_check::Finding;
use kubemodel_document::{Node, Position, Step};
use kubemodel_validate::Reason;

use crate::builder::{Builder, Side};
use crate::files::{Files, lock};
use crate::kustomize::{
    Edit, Patch, Plan, Resources, Subject, counterpart, file_in, included_paths, operations,
};
use crate::roots::Deployed;
use crate::{Checkout, Field, flux};

/// The kustomizations of an input, Flux's among them.
pub struct Completions {
    /// For each file of objects, the plans that have it, and as which part.
    parts: HashMap<PathBuf, Vec<(Arc<Plan>, usize)>>,
    /// The folders of which Flux takes every manifest, each with the Kustomization's `spec`. Such a folder
    /// may be the whole repository, so only a file that is asked about is planned.
    whole_folders: Vec<(PathBuf, Checkout, Field)>,
    files: Arc<Files>,
    asked: Mutex<HashMap<PathBuf, Arc<Included>>>,
}

/// The objects of a file in their order, and the plans that have it, each with its part.
struct Included {
    objects: Vec<Field>,
    plans: Vec<(Arc<Plan>, usize)>,
}

/// One object, and the fields that a finding on it is about.
struct Question<'a> {
    object: Field,
    finding: &'a Finding,
    paths: Vec<Vec<Step>>,
    subject: Subject,
}

fn side_of(files: &Arc<Files>) -> Side<'static> {
    Side {
        renderer: None,
        files: Arc::clone(files),
        finds_random_values: false,
    }
}

impl Completions {
    /// Reads the kustomizations in `paths`, which were found in `checkouts`.
    pub fn new(checkouts: &[Checkout], paths: &[PathBuf]) -> Self {
        let (files, deployed) = (Arc::new(Files::of(checkouts)), Deployed::default());
        let (side, mut parts, mut whole_folders) =
            (side_of(&files), HashMap::<_, Vec<_>>::new(), Vec::new());
        let paths: Vec<_> = paths
            .iter()
            .filter_map(|it| it.canonicalize().ok())
            .collect();
        let included: HashSet<_> = paths
            .iter()
            .flat_map(|it| included_paths(it, &files))
            .collect();
        let folder_of = |file: &PathBuf| {
            Some(file.parent()?.to_owned()).filter(|it| file_in(it).as_ref() == Some(file))
        };
        let folders: BTreeSet<_> = paths.iter().filter_map(folder_of).collect();
        let outermost_below = |_: &Builder<'_>, top: &Path| {
            let below = folders
                .range(top.to_owned()..)
                .take_while(|it| it.starts_with(top));
            let is_inner = |it: &Path| {
                it.ancestors()
                    .skip(1)
                    .any(|it| it.starts_with(top) && folders.contains(it))
            };
            below.filter(|it| !is_inner(it)).cloned().collect()
        };
        let mut seen = HashSet::new();
        for path in &paths {
            let Some(checkout) = checkouts.iter().find(|it| path.starts_with(&it.top)) else {
                continue;
            };
            let (mut builder, mut requests) =
                (Builder::new(&side, checkout, &deployed, ""), Vec::new());
            let objects = files.documents(path).unwrap_or_default().into_iter();
            let specs = objects
                .filter(|it| it.is_a(flux::KUSTOMIZE_GROUP, "Kustomization"))
                .map(|it| it.get("spec"));
            let specs = specs.filter(|it| it.get("path").given().is_some());
            for spec in specs.filter(|it| seen.insert((&checkout.top, it.value().to_string()))) {
                if let Ok(request) =
                    builder.flux_request(&spec, builder.own_repository(), outermost_below)
                {
                    if matches!(request.resources, Resources::Found(_))
                        && !request.settings.is_empty()
                    {
                        whole_folders.push((request.folder.clone(), checkout.clone(), spec));
                    }
                    requests.push(request);
                }
            }
            if folder_of(path).is_some_and(|it| !included.contains(&it)) {
                requests.push(builder.plain_request(path));
            }
            for plan in requests.into_iter().map(|it| Arc::new(builder.plan(it))) {
                for (part, path) in plan.resource_files() {
                    parts
                        .entry(path.to_owned())
                        .or_default()
                        .push((Arc::clone(&plan), part));
                }
            }
        }
        Self {
            parts,
            whole_folders,
            files,
            asked: Mutex::default(),
        }
    }

    fn included(&self, file: &Path) -> Included {
        let (side, deployed) = (side_of(&self.files), Deployed::default());
        let above = self
            .whole_folders
            .iter()
            .filter(|it| flux::takes(file) && file.starts_with(&it.0));
        let alone = above.filter_map(|(_, checkout, spec)| {
            let mut builder = Builder::new(&side, checkout, &deployed, "");
            let request =
                builder.flux_request(spec, builder.own_repository(), |_, _| vec![file.to_owned()]);
            let plan = builder.plan(request.ok()?);
            let part = plan.resource_files().next()?.0;
            Some((Arc::new(plan), part))
        });
        let listed = self.parts.get(file).into_iter().flatten().cloned();
        let plans: Vec<_> = listed.chain(alone).collect();
        let objects = plans.first().map(|(plan, part)| plan.objects_in(*part));
        Included {
            objects: objects.unwrap_or_default(),
            plans,
        }
    }

    /// Whether a kustomization can set the field that `finding` is about, in the object at `start` of `file`.
    pub fn may_mend(&self, file: &Path, start: Position, finding: &Finding) -> bool {
        let Ok(file) = file.canonicalize() else {
            return false;
        };
        let included = Arc::clone(
            lock(&self.asked)
                .entry(file)
                .or_insert_with_key(|it| self.included(it).into()),
        );
        let position = |it: &Field| it.document().position(it.document().root.span);
        let Ok(found) = included.objects.binary_search_by_key(&start, position) else {
            return false;
        };
        included.plans.iter().any(|(plan, part)| {
            let object = included.objects[found].clone();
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
            Edit::Image(item) => {
                let name = self
                    .marked_text()
                    .unwrap_or_default()
                    .trim_matches(['"', '\'']);
                self.ends_with(&["image"])
                    && item
                        .get("name")
                        .given()
                        .is_some_and(|it| name.starts_with(it.str()))
            }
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
            let sets =
                |path: &Vec<Step>| self.sets(body, path) && (path.len() > 1 || self.is_about(body));
            self.paths.iter().any(sets) || self.declares_volume(body)
        })
    }

    /// Every patch writes into `spec`. For a rule on all of that, it must write a field that the rule names.
    fn is_about(&self, body: &Field) -> bool {
        let is_named = |name: &str| {
            let mut words = self.finding.message.split(|it: char| !it.is_alphanumeric());
            words.any(|word| word.eq_ignore_ascii_case(name))
        };
        let of_operations = operations(body)
            .into_iter()
            .any(|it| it.pointer.get(1).is_none_or(|it| is_named(it)));
        self.finding.reason == Reason::Required
            || of_operations
            || body
                .entries()
                .iter()
                .filter(|it| it.key() != "metadata")
                .flat_map(Field::entries)
                .any(|it| is_named(it.key()))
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
