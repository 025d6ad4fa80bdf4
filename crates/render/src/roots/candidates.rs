//! The kustomizations, charts and files that may be roots, and the order in which to try them.
//!
//! What Flux or Argo CD builds is no root of its own, and that is known only once their objects have
//! been built. So whatever may lead to other folders goes first.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use kubemodel_files::{KUSTOMIZATION_NAMES, normalize};

use super::job::{Job, Recipe};
use crate::builder::{Builder, Side};
use crate::helm::{CHART_FILE, is_library};
use crate::kustomize::{included_paths, is_component};
use crate::{Checkout, Field, argo, flux};

pub(super) struct Candidate<'a> {
    /// The real path of its `kustomization.yaml`, its `Chart.yaml` or its file of objects.
    pub file: PathBuf,
    checkout: &'a Checkout,
    /// The objects of Flux and Argo CD in its files, as they are written.
    deployers: Vec<Field>,
    /// The folders that those name.
    claims: Vec<PathBuf>,
    rank: Rank,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    LeadsToFolders,
    LeadsToCharts,
    Plain,
}

pub(super) fn is_kustomization(file: &Path) -> bool {
    KUSTOMIZATION_NAMES.iter().any(|name| file.ends_with(name))
}

/// The folder of the chart that `file` is part of, other than as its description.
pub(super) fn chart_above<'p>(file: &'p Path, checkout: &Checkout) -> Option<&'p Path> {
    let skipped = if file.ends_with(CHART_FILE) { 2 } else { 1 };
    let mut folders = file
        .ancestors()
        .skip(skipped)
        .take_while(|it| it.starts_with(&checkout.top));
    let is_in = |chart: &Path| {
        ["templates", "charts", "crds", "ci"]
            .iter()
            .any(|it| file.starts_with(chart.join(it)))
    };
    folders.find(|folder| is_in(folder) && folder.join(CHART_FILE).is_file())
}

/// The candidates among `files`, and all that their kustomizations include.
pub(super) fn find<'a>(
    side: &Side<'_>,
    files: &[(PathBuf, &'a Checkout)],
) -> (Vec<Candidate<'a>>, HashSet<PathBuf>) {
    let kustomizations = files.iter().filter(|(file, _)| is_kustomization(file));
    let included: HashSet<_> = kustomizations
        .flat_map(|(file, _)| included_paths(file, &side.files))
        .map(|it| it.canonicalize().unwrap_or(it))
        .collect();
    let (mut candidates, mut used) = (Vec::new(), included.clone());
    let quiet = Side {
        renderer: None,
        files: side.files.clone(),
        finds_random_values: false,
    };
    let mut loose = Vec::new();
    for (file, checkout) in files
        .iter()
        .filter(|(file, checkout)| chart_above(file, checkout).is_none())
    {
        let folder = file.parent().unwrap_or(file);
        if is_kustomization(file) {
            let deployed = super::Deployed::default();
            let mut builder = Builder::new(&quiet, checkout, &deployed, "");
            if !included.contains(folder) {
                let request = builder.plain_request(file);
                let plan = builder.plan(request);
                let objects = (0..plan.parts.len())
                    .flat_map(|part| plan.objects_in(part))
                    .collect();
                used.extend(builder.record.reached);
                candidates.extend(
                    (!is_component(file, &side.files))
                        .then(|| Candidate::new(file, checkout, objects)),
                );
            }
        } else if file.ends_with(CHART_FILE) {
            candidates.extend(
                (!is_library(file, &side.files)).then(|| Candidate::chart(side, file, checkout)),
            );
        } else {
            loose.push(Candidate::new(
                file,
                checkout,
                side.files.documents(file).unwrap_or_default(),
            ));
        }
    }
    candidates.extend(
        loose
            .into_iter()
            .filter(|it| it.rank != Rank::Plain && !used.contains(&it.file)),
    );
    candidates.sort_by(|left, right| left.file.cmp(&right.file));
    (candidates, used)
}

impl<'a> Candidate<'a> {
    fn new(file: &Path, checkout: &'a Checkout, objects: Vec<Field>) -> Self {
        let mut paths = Vec::new();
        for object in &objects {
            match Recipe::of(object) {
                Some(Recipe::Flux(_)) => paths.push(object.str_at("spec.path").to_owned()),
                Some(Recipe::Application(_)) => paths.extend(
                    argo::sources_of(object)
                        .iter()
                        .filter_map(|it| Some(it.get("path").given()?.str().to_owned())),
                ),
                _ if object.str_at("kind") == "ArtifactGenerator" => {
                    paths.extend(flux::artifact_sources(object))
                }
                _ => {}
            }
        }
        let deployers: Vec<_> = objects
            .into_iter()
            .filter(|it| Recipe::of(it).is_some())
            .collect();
        let rank = match deployers
            .iter()
            .any(|it| it.str_at("kind") != "HelmRelease")
            || !paths.is_empty()
        {
            true => Rank::LeadsToFolders,
            false if deployers.is_empty() => Rank::Plain,
            false => Rank::LeadsToCharts,
        };
        let claims = paths
            .iter()
            .map(|path| normalize(&checkout.top.join(path.trim_start_matches('/'))))
            .collect();
        Self {
            file: file.to_owned(),
            checkout,
            deployers,
            claims,
            rank,
        }
    }

    fn chart(side: &Side<'_>, file: &Path, checkout: &'a Checkout) -> Self {
        let repository = crate::files::Repository {
            top: checkout.top.clone(),
            is_remote: false,
        };
        let templates = repository.list(&file.with_file_name("templates"), |_| false);
        let makes_roots = |(_, path): &(PathBuf, PathBuf)| {
            let text = side.files.whole(path);
            [
                "kind: Application",
                "kind: Kustomization",
                "kind: HelmRelease",
            ]
            .iter()
            .any(|it| text.text().contains(it))
        };
        let rank = if templates.iter().any(makes_roots) {
            Rank::LeadsToFolders
        } else {
            Rank::Plain
        };
        Self {
            rank,
            ..Self::new(file, checkout, Vec::new())
        }
    }

    fn is_claimed_by(&self, other: &Self) -> bool {
        other
            .claims
            .iter()
            .any(|folder| self.file.starts_with(folder))
    }

    /// What to build for it. A kustomization that its own Flux Kustomization leads back to is Flux's.
    pub fn jobs(&self) -> Vec<Job<'a>> {
        let folder = self.file.parent().unwrap_or(&self.file);
        let job = |recipe| Job::top(recipe, self.checkout, folder);
        if self.file.ends_with(CHART_FILE) {
            return vec![job(Recipe::Chart {
                file: self.file.clone(),
                values: None,
            })];
        }
        let leads_back = |it: &&Field| {
            self.is_claimed_by(&Self::new(&self.file, self.checkout, vec![(*it).clone()]))
        };
        let own: Vec<_> = self.deployers.iter().filter(leads_back).collect();
        match (own.is_empty(), is_kustomization(&self.file)) {
            (false, _) => own.into_iter().filter_map(Recipe::of).map(job).collect(),
            (true, true) => vec![job(Recipe::Kustomization(self.file.clone()))],
            (true, false) => self
                .deployers
                .iter()
                .filter_map(Recipe::of)
                .map(job)
                .collect(),
        }
    }

    /// The same candidate for a second try, in case the object that led back to it did not get there.
    pub fn without_claims(self) -> Option<Self> {
        let is_own = |it: &Field| {
            self.is_claimed_by(&Self::new(&self.file, self.checkout, vec![it.clone()]))
        };
        let others: Vec<_> = self
            .deployers
            .iter()
            .filter(|it| !is_own(it))
            .cloned()
            .collect();
        (others.len() < self.deployers.len()).then(|| Self::new(&self.file, self.checkout, others))
    }
}

/// Takes the candidates to build next out of `pending`.
pub(super) fn take_next<'a>(pending: &mut Vec<Candidate<'a>>) -> Vec<Candidate<'a>> {
    let Some(rank) = pending.iter().map(|it| it.rank).min() else {
        return Vec::new();
    };
    let claimants: Vec<_> = pending.iter().filter(|it| !it.claims.is_empty()).collect();
    let is_free = |it: &Candidate<'_>| {
        !claimants
            .iter()
            .any(|other| other.file != it.file && it.is_claimed_by(other))
    };
    let of_rank = || pending.iter().filter(|it| it.rank == rank);
    let mut chosen: HashSet<_> = of_rank()
        .filter(|it| is_free(it))
        .map(|it| it.file.clone())
        .collect();
    if chosen.is_empty() {
        // They claim each other, so one that claims itself is where Flux or Argo CD begins.
        let first = of_rank()
            .find(|it| it.is_claimed_by(it))
            .or_else(|| of_rank().next());
        chosen.extend(first.map(|it| it.file.clone()));
    }
    pending
        .extract_if(.., |it| chosen.contains(&it.file))
        .collect()
}
