//! The files behind a `sourceRef`.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::namespace_of;
use crate::builder::Builder;
use crate::files::{Repository, lock};
use crate::mistake::Outcome;
use crate::{Error, Field, Mistake};

pub(super) struct Source {
    pub repository: Repository,
    /// The patterns of what is left out of it.
    pub ignore: String,
}

/// The paths that an ArtifactGenerator copies from its sources.
pub(crate) fn artifact_sources(generator: &Field) -> Vec<String> {
    let copies = generator
        .at("spec.artifacts")
        .items()
        .into_iter()
        .flat_map(|it| it.get("copy").items());
    copies
        .filter_map(|it| {
            Some(
                it.str_at("from")
                    .split_once('/')?
                    .1
                    .trim_end_matches("**")
                    .to_owned(),
            )
        })
        .collect()
}

impl Builder<'_> {
    /// The object that `reference` in `owner` names.
    pub(super) fn referred(&self, owner: &Field, reference: &Field) -> Option<Field> {
        let namespace = namespace_of(reference, owner);
        self.deployed.find(
            self.cluster,
            reference.str_at("kind"),
            namespace,
            reference.str_at("name"),
        )
    }

    pub(super) fn flux_source(&mut self, owner: &Field, reference: &Field) -> Outcome<Source> {
        let spec = self.referred(owner, reference).map(|it| it.get("spec"));
        let repository = match (reference.str_at("kind"), &spec) {
            ("GitRepository", Some(spec)) => {
                let revisions = ["ref.commit", "ref.name", "ref.tag", "ref.branch"].map(|it| spec.str_at(it));
                self.git_repository(&spec.get("url"), revisions.into_iter().find(|it| !it.is_empty()).unwrap_or_default())?
            }
            ("GitRepository", None) => {
                self.record.assumption = Some((format!("the GitRepository {}", reference.str_at("name")), None));
                self.own_repository()
            }
            ("ExternalArtifact", _) => self.artifact(reference)?,
            _ => spec.as_ref().and_then(|it| self.mapped_repository(it.str_at("url"))).ok_or_else(|| {
                let advice = "if it is made from a folder, map its address to that under [validate.repositories]";
                Mistake::not_rendered(reference, "its source is no git repository").advising(advice)
            })?,
        };
        Ok(Source {
            repository,
            ignore: spec
                .map(|it| it.str_at("ignore").to_owned())
                .unwrap_or_default(),
        })
    }

    /// What an ArtifactGenerator puts together, in a temporary folder.
    fn artifact(&mut self, reference: &Field) -> Outcome<Repository> {
        let not_rendered = |reason| Mistake::not_rendered(reference, reason);
        let is_it = |it: &Field| it.str_at("name") == reference.str_at("name");
        let generators = self.deployed.all_of_kind(self.cluster, "ArtifactGenerator");
        let artifact = generators
            .iter()
            .find_map(|it| it.at("spec.artifacts").items().into_iter().find(is_it));
        let artifact =
            artifact.ok_or_else(|| not_rendered("no ArtifactGenerator here makes its source"))?;
        let failed = |error| Error::Run("an ArtifactGenerator", error);
        let folder = TempDir::with_prefix("kubemodel-").map_err(failed)?;
        let top = folder.path().canonicalize().map_err(failed)?;
        for copy in artifact.get("copy").items() {
            let (from, generator) = (copy.get("from"), artifact.root());
            let (alias, path) = from
                .str()
                .trim_start_matches('@')
                .split_once('/')
                .unwrap_or_default();
            let (path, is_contents) = path
                .strip_suffix("**")
                .map_or((path, false), |it| (it, true));
            let to = Path::new(
                copy.str_at("to")
                    .trim_start_matches("@artifact")
                    .trim_start_matches('/'),
            );
            let source = generator
                .at("spec.sources")
                .items()
                .into_iter()
                .find(|it| it.str_at("alias") == alias);
            let is_plain = !path.contains(['*', '?', '[', '{'])
                && to
                    .components()
                    .all(|it| matches!(it, std::path::Component::Normal(_)))
                && copy.get("exclude").given().is_none()
                && ["", "Overwrite"].contains(&copy.str_at("strategy"));
            let source = source.filter(|it| is_plain && it.str_at("kind") != "ExternalArtifact");
            let source = source.ok_or_else(|| {
                not_rendered("its ArtifactGenerator does more than copy files and folders")
            })?;
            let repository = self.flux_source(&generator, &source)?.repository;
            let real = repository.resolve(&repository.top, path, &from)?;
            let keeps_name = !is_contents && (real.is_dir() || copy.str_at("to").ends_with('/'));
            let target = top
                .join(to)
                .join(real.file_name().filter(|_| keeps_name).unwrap_or_default());
            self.copy_files(&repository, real, target.components().collect())?;
        }
        self.side.files.call(&top, reference.str_at("name"));
        lock(&self.renderer()?.artifacts).push(folder);
        Ok(Repository {
            top,
            is_remote: false,
        })
    }

    fn copy_files(&self, repository: &Repository, from: PathBuf, to: PathBuf) -> Outcome<()> {
        let files = &self.side.files;
        let pairs = match from.is_dir() {
            true => repository
                .list(&from, |_| false)
                .into_iter()
                .map(|(name, real)| (to.join(name), real))
                .collect(),
            false => vec![(to, from)],
        };
        for (copy, real) in pairs {
            let bytes = files.bytes(&real)?;
            let written = fs::create_dir_all(copy.parent().unwrap_or(&copy))
                .and_then(|()| fs::write(&copy, bytes));
            written.map_err(|error| Error::Run("an ArtifactGenerator", error))?;
            files.add_copy(copy, real);
        }
        Ok(())
    }
}
