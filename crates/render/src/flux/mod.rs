//! Building as Flux does.

mod envsubst;
mod release;
mod source;
mod variables;

use std::path::{Path, PathBuf};

use ignore::gitignore::GitignoreBuilder;
use kubemodel_validate::Apply;

pub(crate) use self::source::artifact_sources;
pub(crate) use self::variables::{Variables, locate};
use crate::builder::Builder;
use crate::files::Repository;
use crate::kustomize::{Request, Resources, Setting, file_in};
use crate::mistake::Outcome;
use crate::{Field, Mistake, Object};

pub(crate) const KUSTOMIZE_GROUP: &str = "kustomize.toolkit.fluxcd.io";
pub(crate) const HELM_GROUP: &str = "helm.toolkit.fluxcd.io";

/// What Flux leaves out of every source, of the files that could be manifests.
const ALWAYS_IGNORED: [&str; 12] = [
    ".github/",
    ".circleci/",
    ".travis.yml",
    ".gitlab-ci.yml",
    "appveyor.yml",
    ".drone.yml",
    "cloudbuild.yaml",
    "codeship-services.yml",
    "codeship-steps.yml",
    ".goreleaser.yml",
    ".sops.yaml",
    ".flux.yaml",
];

impl Builder<'_> {
    /// Matches `KustomizationReconciler.build` in Flux's kustomize-controller.
    pub fn flux_kustomization(&mut self, object: &Field) -> Outcome<Vec<Object>> {
        let spec = object.get("spec");
        let deployment = &mut self.record.deployment;
        deployment.apply = Some(Apply::Server);
        deployment.recreates = spec.get("force").is_true();
        deployment.never_prunes = spec.get("prune").bool() == Some(false);
        let variables = self.variables(object)?;
        let source = self.flux_source(object, &spec.get("sourceRef"))?;
        let manifests = |builder: &Self, folder: &Path| {
            builder.manifests_in(&source.repository, folder, &source.ignore)
        };
        let request = self.flux_request(&spec, source.repository.clone(), manifests)?;
        let built = self.kustomize(request)?;
        Ok(built
            .into_iter()
            .map(|it| variables::substitute(it, variables.as_ref()))
            .collect())
    }

    /// Matches `Generator.WriteFile` in Flux's `pkg/kustomize`. `manifests` gives what to build in a folder
    /// that has no kustomization.
    pub fn flux_request(
        &mut self,
        spec: &Field,
        repository: Repository,
        manifests: impl FnOnce(&Self, &Path) -> Vec<PathBuf>,
    ) -> Outcome<Request> {
        let path = spec.get("path");
        let folder = self.folder(&repository, &path)?;
        if !folder.is_dir() {
            return Err(Mistake::failure(&path, "must be the path of a folder").into());
        }
        let mut settings = patches_and_images(spec);
        for (key, name) in [
            ("namespace", "targetNamespace"),
            ("namePrefix", "namePrefix"),
            ("nameSuffix", "nameSuffix"),
        ] {
            settings.extend(Setting::all(key, spec.get(name)));
        }
        let is_wanted = |it: &Setting| {
            !spec.get("ignoreMissingComponents").is_true()
                || repository
                    .resolve(&folder, it.written.str(), &it.written)
                    .is_ok()
        };
        settings.extend(
            Setting::all("components", spec.get("components"))
                .into_iter()
                .filter(is_wanted),
        );
        settings.extend(Setting::labels(
            spec.at("commonMetadata.labels"),
            false,
            false,
        ));
        let resources = match file_in(&folder) {
            Some(_) => Resources::Listed,
            None => Resources::Found(manifests(self, &folder)),
        };
        Ok(Request {
            reference: path,
            repository,
            folder,
            resources,
            settings,
            is_for_flux: true,
        })
    }

    /// Every YAML file below `folder`, and every kustomization in place of its files.
    fn manifests_in(&self, repository: &Repository, folder: &Path, ignore: &str) -> Vec<PathBuf> {
        let listed = repository.list(folder, |it| file_in(it).is_some());
        let mut patterns = GitignoreBuilder::new(&repository.top);
        let own = repository
            .top
            .join(".sourceignore")
            .canonicalize()
            .ok()
            .filter(|it| repository.holds(it));
        let own = own.map(|path| self.side.files.whole(&path));
        let lines = own
            .iter()
            .flat_map(|it| it.text().lines())
            .chain(ignore.lines());
        ALWAYS_IGNORED
            .into_iter()
            .chain(lines)
            .for_each(|line| _ = patterns.add_line(None, line));
        let patterns = patterns.build().ok();
        let is_wanted = |(name, real): &(PathBuf, PathBuf)| {
            let matched = patterns
                .as_ref()
                .map(|it| it.matched_path_or_any_parents(folder.join(name), real.is_dir()));
            (takes(name) || real.is_dir()) && !matched.is_some_and(|it| it.is_ignore())
        };
        listed
            .into_iter()
            .filter(is_wanted)
            .map(|(_, real)| real)
            .collect()
    }
}

/// Whether Flux takes a file of this name from a folder that has no kustomization.
pub(crate) fn takes(file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it == "yaml" || it == "yml")
}

/// What a Kustomization and a post-renderer share.
fn patches_and_images(spec: &Field) -> Vec<Setting> {
    ["patches", "images"]
        .into_iter()
        .flat_map(|key| Setting::all(key, spec.get(key)))
        .collect()
}

/// The namespace in which `owner` looks for what `reference` names.
fn namespace_of<'a>(reference: &'a Field, owner: &'a Field) -> &'a str {
    match reference.str_at("namespace") {
        "" => owner.str_at("metadata.namespace"),
        namespace => namespace,
    }
}
