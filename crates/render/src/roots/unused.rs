//! What is written for kustomize, and has no effect.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use kubemodel_files::skip;
use kubemodel_validate::Rule;

use super::job::Recipe;
use crate::files::Files;
use crate::{Field, Mistake};

/// The warning for a file that no build uses, if it has a manifest and a kustomization stands above it.
pub(super) fn unlisted(
    file: &Path,
    objects: &[Field],
    kustomizations: &[&PathBuf],
    files: &Files,
) -> Option<Mistake> {
    let is_manifest = |it: &&Field| {
        it.node()
            .is_some_and(|root| skip::by_content(file, root, false).is_none())
            && kubemodel_check::TypeMeta::of(&it.value()).is_some_and(|it| !it.configures_a_tool())
    };
    // Flux and Argo CD are often started from such a file, by hand.
    let object = objects.iter().find(is_manifest).filter(|_| {
        objects
            .iter()
            .all(|it| Recipe::of(it).is_none() || it.str_at("kind") == "HelmRelease")
    })?;
    let above = kustomizations
        .iter()
        .filter(|it| it.parent().is_some_and(|folder| file.starts_with(folder)));
    let nearest = above.max_by_key(|it| it.iter().count())?;
    let location = object
        .location()
        .see("the nearest kustomization", files.start_of(nearest));
    let mistake = Mistake::warning(
        Rule::UNLISTED_MANIFEST,
        location,
        "no kustomization lists this file, so nothing deploys it",
    );
    Some(mistake.advising("add it to `resources`, or delete it"))
}

/// A warning for each target that has matched in none of its builds.
pub(super) fn unmatched(targets: &[(Field, bool)]) -> Vec<Mistake> {
    if targets.iter().all(|(_, has_matched)| *has_matched) {
        return Vec::new();
    }
    let mut places = BTreeMap::new();
    for (target, has_matched) in targets {
        let location = target.location();
        let (file, position) = location.start();
        places
            .entry((file.to_owned(), position))
            .or_insert((location.clone(), false))
            .1 |= has_matched;
    }
    let message = "this patch's target matches no object, so the patch does nothing";
    let unmatched = places.into_values().filter(|(_, has_matched)| !has_matched);
    unmatched
        .map(|(location, _)| Mistake::warning(Rule::UNMATCHED_PATCH, location, message))
        .collect()
}
