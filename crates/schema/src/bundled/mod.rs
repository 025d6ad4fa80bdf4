//! The families of custom resources that ship with kubemodel, from the files under `models/`.

mod loader;

use std::sync::{Arc, OnceLock};

use crate::{Kind, SchemaSet, split_api_version};

/// The names of the families, which are also sources on the command line.
pub const NAMES: [&str; 3] = ["argo-rollouts", "autoscaler", "gke"];

macro_rules! models {
    ($($file:literal),* $(,)?) => {
        &[$((concat!("models/", $file), include_str!(concat!("../../models/", $file)))),*]
    };
}

/// The name and the text of each file.
type Files = &'static [(&'static str, &'static str)];

/// In the order of [`NAMES`].
static FAMILIES: [Family; 3] = [
    Family::new(
        models![
            "argo-rollouts/family.yaml",
            "argo-rollouts/analysis.yaml",
            "argo-rollouts/experiment.yaml",
            "argo-rollouts/providers.yaml",
            "argo-rollouts/rollout.yaml",
            "argo-rollouts/routing.yaml",
            "argo-rollouts/status.yaml",
            "argo-rollouts/steps.yaml",
        ],
        "argoproj.io/v1alpha1",
        &[
            "AnalysisRun",
            "AnalysisTemplate",
            "ClusterAnalysisTemplate",
            "Experiment",
            "Rollout",
        ],
    ),
    Family::new(
        models!["autoscaler.yaml"],
        "autoscaling.k8s.io/v1",
        &["VerticalPodAutoscaler", "VerticalPodAutoscalerCheckpoint"],
    ),
    Family::new(
        models!["gke.yaml"],
        "autoscaling.gke.io/v1beta1",
        &["MultidimPodAutoscaler"],
    ),
];

/// A family's files, with enough of their contents to know when they need not be parsed.
struct Family {
    files: Files,
    api_version: &'static str,
    kinds: &'static [&'static str],
    set: OnceLock<SchemaSet>,
}

impl Family {
    const fn new(files: Files, api_version: &'static str, kinds: &'static [&'static str]) -> Self {
        Self {
            files,
            api_version,
            kinds,
            set: OnceLock::new(),
        }
    }
}

fn parsed(index: usize) -> &'static SchemaSet {
    let family = &FAMILIES[index];
    family
        .set
        .get_or_init(|| loader::load(family.files).unwrap_or_else(|error| panic!("{error}")))
}

/// The kinds and definitions of the family called `name`.
pub fn family(name: &str) -> Option<SchemaSet> {
    let index = NAMES.iter().position(|known| *known == name)?;
    Some(parsed(index).clone())
}

/// The kind with this `apiVersion` and `kind`, if a family has it.
pub fn kind(api_version: &str, name: &str) -> Option<Arc<Kind>> {
    let (group, version) = split_api_version(api_version);
    versions(group, name)
        .into_iter()
        .find(|kind| kind.version == version)
}

/// Every version of a kind.
pub(crate) fn versions(group: &str, name: &str) -> Vec<Arc<Kind>> {
    let has =
        |it: &Family| split_api_version(it.api_version).0 == group && it.kinds.contains(&name);
    let kinds = FAMILIES
        .iter()
        .position(has)
        .into_iter()
        .flat_map(|index| &parsed(index).kinds);
    kinds.filter(|kind| kind.name == name).cloned().collect()
}

/// The preferred `apiVersion` and the `kind` of every bundled kind.
pub(crate) fn identities() -> impl Iterator<Item = (&'static str, &'static str)> {
    FAMILIES
        .iter()
        .flat_map(|family| family.kinds.iter().map(|&kind| (family.api_version, kind)))
}
