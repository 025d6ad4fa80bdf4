//! Building the roots in rounds, until none leads to another.

use std::collections::{BTreeSet, HashSet};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use kubemodel_validate::{Rule, Severity};
use rayon::prelude::*;

use super::candidates;
use super::deployed::{Deployed, Key};
use super::job::{Built, Job, Recipe, from_base};
use super::{Renderer, Rendering, unused};
use crate::builder::{Record, Side};
use crate::files::Repository;
use crate::helm::CHART_FILE;
use crate::mistake::{Outcome, Stop};
use crate::{Checkout, Error, Field, Mistake, Object, Root};

/// A chart may make an Application of itself under ever new names.
const MOST_LEVELS: usize = 16;
const MOST_ROOTS: usize = 20_000;

struct Schedule<'a> {
    renderer: &'a Renderer,
    side: &'a Side<'a>,
    deployed: Deployed,
    started: HashSet<String>,
    roots: Vec<Root>,
    /// The files that went into a build that succeeded.
    built: HashSet<PathBuf>,
    targets: Vec<(Field, bool)>,
    /// Each root whose source was taken for the checkout: its number, the source, and its address.
    assumed: Vec<(usize, String, Option<String>)>,
    /// The names of what kustomizations generate.
    generated: HashSet<String>,
}

pub(super) fn run(
    renderer: &Renderer,
    side: &Side<'_>,
    checkouts: &[Checkout],
    given: &[PathBuf],
) -> Result<Rendering, Error> {
    let in_checkout = |path: &PathBuf| {
        let real = path.canonicalize().ok()?;
        let checkout = checkouts
            .iter()
            .find(|it| real.starts_with(&it.path))
            .or(checkouts.iter().find(|it| real.starts_with(&it.top)))?;
        Some((path.clone(), (real, checkout)))
    };
    let (names, files): (Vec<_>, Vec<_>) = given.iter().filter_map(in_checkout).unzip();
    let is_manifest = |(file, checkout): &&(PathBuf, &Checkout)| {
        candidates::chart_above(file, checkout).is_none()
    };
    let objects: Vec<_> = files
        .par_iter()
        .map(|it| {
            is_manifest(&it)
                .then(|| side.files.documents(&it.0).ok())
                .flatten()
                .unwrap_or_default()
        })
        .collect();
    let mut schedule = Schedule {
        renderer,
        side,
        deployed: Deployed::default(),
        started: HashSet::new(),
        roots: Vec::new(),
        built: HashSet::new(),
        targets: Vec::new(),
        assumed: Vec::new(),
        generated: HashSet::new(),
    };
    for ((file, checkout), objects) in files.iter().zip(&objects) {
        schedule.learn(file, checkout, objects);
    }
    let (mut pending, used) = candidates::find(side, &files);
    while !pending.is_empty() {
        let next = candidates::take_next(&mut pending);
        schedule.build_all(next.iter().flat_map(|it| it.jobs()).collect())?;
        pending.extend(next.into_iter().filter_map(|it| it.without_claims()));
        pending.retain(|it| !schedule.deployed.reached.contains(&it.file));
    }
    let charts = files
        .iter()
        .filter(|it| it.0.ends_with(CHART_FILE) && is_manifest(it));
    schedule.build_all(
        charts
            .flat_map(|(file, checkout)| test_values(file, checkout))
            .collect(),
    )?;

    let mut rendering = Rendering {
        assumptions: schedule.settle_assumptions(),
        ..Rendering::default()
    };
    let kustomizations: Vec<_> = files
        .iter()
        .map(|it| &it.0)
        .filter(|it| candidates::is_kustomization(it))
        .collect();
    for ((name, (file, _)), objects) in names.into_iter().zip(&files).zip(objects) {
        if schedule.built.contains(file) {
            rendering.built_files.insert(name);
            continue;
        }
        let is_used = used.contains(file) || schedule.deployed.reached.contains(file);
        let unlisted = (!is_used)
            .then(|| unused::unlisted(file, &objects, &kustomizations, &side.files))
            .flatten();
        rendering
            .unlisted
            .extend(unlisted.map(|mistake| (name, mistake)));
        rendering
            .loose
            .extend(objects.into_iter().map(Object::from));
    }
    rendering.unmatched = unused::unmatched(&schedule.targets);
    rendering.roots = schedule.roots;
    Ok(rendering)
}

/// The values that chart-testing installs a chart with.
fn test_values<'a>(chart: &Path, checkout: &'a Checkout) -> Vec<Job<'a>> {
    let repository = Repository {
        top: checkout.top.clone(),
        is_remote: false,
    };
    let files = repository
        .list(&chart.with_file_name("ci"), |_| true)
        .into_iter();
    let files = files.filter(|(name, _)| name.to_string_lossy().ends_with("-values.yaml"));
    files
        .map(|(_, values)| {
            Job::top(
                Recipe::Chart {
                    file: chart.into(),
                    values: Some(values),
                },
                checkout,
                chart,
            )
        })
        .collect()
}

impl<'a> Schedule<'a> {
    fn learn(&mut self, file: &Path, checkout: &Checkout, objects: &[Field]) {
        let cluster = from_base(file.parent().unwrap_or(file), checkout);
        for object in objects {
            self.deployed.add_written(&cluster, object, file);
            let generators = ["configMapGenerator", "secretGenerator"]
                .into_iter()
                .flat_map(|it| object.get(it).items());
            self.generated
                .extend(generators.map(|it| it.str_at("name").to_owned()));
        }
    }

    /// Builds `jobs`, and all that they lead to.
    fn build_all(&mut self, mut jobs: Vec<Job<'a>>) -> Result<(), Error> {
        jobs.retain(|job| self.started.insert(job.key()));
        let mut waiting = Vec::<(Job<'a>, Key)>::new();
        while !jobs.is_empty() {
            let (done, total) = (AtomicUsize::new(self.roots.len()), self.started.len());
            let run = |job: &Job<'_>| {
                let result = job.run(self.side, &self.deployed);
                if !matches!(result.0, Err(Stop::Waits(..))) {
                    (self.renderer.options.progress)(
                        done.fetch_add(1, Ordering::Relaxed) + 1,
                        total,
                    );
                }
                result
            };
            let results: Vec<_> = jobs.par_iter().with_max_len(1).map(run).collect();
            let roots_before = self.roots.len();
            for (job, (outcome, record)) in take(&mut jobs).into_iter().zip(results) {
                match outcome {
                    Err(Stop::Waits(kind, name)) => waiting.push((job, (kind, name))),
                    outcome => jobs.extend(self.finish(&job, outcome, record)?),
                }
            }
            if jobs.is_empty() && self.roots.len() == roots_before {
                self.give_up(waiting.iter().map(|(_, key)| key));
            }
            jobs.extend(waiting.drain(..).map(|(job, _)| job));
        }
        Ok(())
    }

    /// Stops waiting for what no file could give, or failing that for everything.
    fn give_up<'k>(&mut self, awaited: impl Iterator<Item = &'k Key>) {
        let (possible, impossible): (Vec<_>, Vec<_>) = awaited
            .cloned()
            .partition(|key| self.deployed.is_written(key) || self.generated.contains(&key.1));
        self.deployed.given_up.extend(if impossible.is_empty() {
            possible
        } else {
            impossible
        });
    }

    /// Records the root of `job`, and gives the jobs that it leads to.
    fn finish(
        &mut self,
        job: &Job<'a>,
        outcome: Outcome<Built>,
        mut record: Record,
    ) -> Result<Vec<Job<'a>>, Error> {
        let reached: Vec<_> = record
            .reached
            .iter()
            .map(|path| self.side.files.original(path))
            .collect();
        let (objects, made) = match outcome {
            Ok((objects, made)) => (Some(objects), made),
            Err(Stop::Fatal(error)) => return Err(error),
            Err(stop) => {
                record.mistakes.splice(
                    ..0,
                    if let Stop::Mistake(it) = stop {
                        Some(*it)
                    } else {
                        None
                    },
                );
                (None, Vec::new())
            }
        };
        self.built
            .extend(reached.iter().filter(|_| objects.is_some()).cloned());
        self.deployed.reached.extend(reached);
        self.targets.append(&mut record.targets);
        self.assumed.extend(
            record
                .assumption
                .map(|(source, address)| (self.roots.len(), source, address)),
        );

        let (cluster, secrets, mut children) = (
            job.destination(),
            Arc::new(record.secrets.clone()),
            Vec::new(),
        );
        let fields = objects
            .iter()
            .flatten()
            .map(|it| (&it.field, it.is_literal));
        for (field, is_literal) in fields.chain(made.iter().map(|it| (it, job.is_literal))) {
            self.deployed.add_built(&cluster, field);
            let Some(recipe) = Recipe::of(field) else {
                continue;
            };
            let child = Job {
                recipe,
                checkout: job.checkout,
                cluster: cluster.clone(),
                is_literal,
                secrets: Arc::clone(&secrets),
                depth: job.depth + 1,
            };
            if child.depth > MOST_LEVELS || self.started.len() > MOST_ROOTS {
                record.mistakes.push(Mistake::not_rendered(
                    field,
                    "there may be at most 20,000 roots, 16 levels deep",
                ));
            } else if self.started.insert(child.key()) {
                children.push(child);
            }
        }
        self.roots.push(Root {
            name: job.name(self.side),
            key: job.key(),
            cluster,
            location: job.location(self.side),
            objects,
            mistakes: record.mistakes,
            secrets: record.secrets,
            note: record.note,
            lacks_values: record.lacks_values,
            deployment: record.deployment,
        });
        Ok(children)
    }

    /// An address none of whose paths are here is another repository's, if some other source is this one.
    fn settle_assumptions(&mut self) -> Vec<String> {
        let lacks_path = |root: &Root| {
            root.objects.is_none()
                && root
                    .mistakes
                    .first()
                    .is_some_and(|it| it.rule == Rule::MISSING_PATH)
        };
        let found = self
            .assumed
            .iter()
            .filter(|(root, ..)| !lacks_path(&self.roots[*root]));
        let here: BTreeSet<_> = found.map(|(_, source, _)| source.clone()).collect();
        for (root, source, address) in &self.assumed {
            if address.is_some() && !here.is_empty() && !here.contains(source) {
                let mistake = &mut self.roots[*root].mistakes[0];
                (mistake.rule, mistake.severity, mistake.fix) =
                    (Rule::NOT_RENDERED, Severity::Warning, None);
                mistake.message = "not rendered: its source seems to be another repository".into();
            }
        }
        here.into_iter()
            .map(|source| format!("{source} is taken to be this checkout"))
            .collect()
    }
}
