//! Building as Argo CD does.
//!
//! Matches `GenerateManifests` in Argo CD's `reposerver/repository`.

mod helm;
mod kustomize;
mod set;
mod template;

use std::path::{Path, PathBuf};

use globset::Glob;
use kubemodel_validate::Apply;

use crate::builder::Builder;
use crate::files::Repository;
use crate::helm::CHART_FILE;
use crate::kustomize::file_in;
use crate::mistake::Outcome;
use crate::remote::Remote;
use crate::{Field, Mistake, Object};

pub(crate) const GROUP: &str = "argoproj.io";

/// One source of an Application, found.
struct Source {
    application: Field,
    /// The source itself, and then the files in its folder that override it.
    layers: Vec<Field>,
    repository: Repository,
    folder: PathBuf,
}

pub(crate) fn sources_of(application: &Field) -> Vec<Field> {
    let several = application.at("spec.sources").items();
    if several.is_empty() {
        application.at("spec.source").given().into_iter().collect()
    } else {
        several
    }
}

impl Source {
    /// The setting at this dotted chain of names.
    fn option(&self, names: &str) -> Field {
        let overridden = self.layers.iter().rev().find_map(|it| it.at(names).given());
        overridden.unwrap_or_else(|| self.layers[0].at(names))
    }

    /// The place that says where it is.
    fn reference(&self) -> Field {
        (self.layers[0].get("chart").given()).unwrap_or_else(|| self.layers[0].get("path"))
    }
}

impl Builder<'_> {
    pub fn application(&mut self, application: &Field) -> Outcome<Vec<Object>> {
        let policy = application.at("spec.syncPolicy");
        let has_option = |option| {
            policy
                .get("syncOptions")
                .items()
                .iter()
                .any(|it| it.str() == option)
        };
        let is_automated = policy.get("automated").given().is_some()
            && policy.at("automated.enabled").bool() != Some(false);
        let deployment = &mut self.record.deployment;
        deployment.apply = Some(
            match (
                has_option("Replace=true"),
                has_option("ServerSideApply=true"),
            ) {
                (true, _) => Apply::Replace,
                (_, true) => Apply::Server,
                _ => Apply::Client,
            },
        );
        deployment.recreates = has_option("Replace=true") && has_option("Force=true");
        deployment.never_prunes =
            has_option("Prune=false") || (is_automated && !policy.at("automated.prune").is_true());
        deployment.namespace = application
            .at("spec.destination.namespace")
            .given()
            .map(|it| it.str().into());
        let mut objects = Vec::new();
        for written in sources_of(application) {
            let is_only_for_values = ["path", "chart"]
                .iter()
                .all(|it| written.get(it).given().is_none());
            if !is_only_for_values || written.get("ref").given().is_none() {
                let source = self.argo_source(application, written)?;
                objects.extend(self.build_source(&source)?);
            }
        }
        Ok(objects)
    }

    fn argo_source(&mut self, application: &Field, written: Field) -> Outcome<Source> {
        let (address, revision) = (written.get("repoURL"), written.str_at("targetRevision"));
        let (repository, folder) = if let Some(chart) = written.get("chart").given() {
            let scheme = if address.str().contains("://") {
                ""
            } else {
                "oci://"
            };
            let address = format!("{scheme}{}", address.str());
            let remote = Remote::Chart {
                address,
                name: chart.str().into(),
                version: revision.into(),
                is_insecure: false,
            };
            let repository = self.download(&remote, &chart)?;
            (repository.clone(), repository.top)
        } else if address.str().starts_with("oci://")
            && self.mapped_repository(address.str()).is_none()
        {
            let remote = Remote::Chart {
                address: address.str().into(),
                name: String::new(),
                version: revision.into(),
                is_insecure: false,
            };
            let repository = self.download(&remote, &address)?;
            (repository.clone(), repository.top)
        } else {
            let repository = self.git_repository(&address, revision)?;
            let folder = self.folder(&repository, &written.get("path"))?;
            (repository, folder)
        };
        let names = [
            ".argocd-source.yaml".to_owned(),
            format!(
                ".argocd-source-{}.yaml",
                application.str_at("metadata.name")
            ),
        ];
        let mut layers = vec![written.clone()];
        for path in names
            .iter()
            .filter_map(|name| repository.resolve(&folder, name, &written).ok())
        {
            layers.extend(self.values_in(&path)?);
        }
        Ok(Source {
            application: application.clone(),
            layers,
            repository,
            folder,
        })
    }

    fn build_source(&mut self, source: &Source) -> Outcome<Vec<Object>> {
        let is_chosen = |tool| source.option(tool).given().is_some();
        if is_chosen("plugin") {
            return Err(self.leave_folder(
                source,
                &source.option("plugin"),
                "it needs a plugin, and none is run",
            ));
        }
        if is_chosen("directory") || !source.folder.is_dir() {
            self.directory(source)
        } else if is_chosen("kustomize")
            || (!is_chosen("helm") && file_in(&source.folder).is_some())
        {
            Ok(self
                .kustomize(kustomize::request(source))?
                .into_iter()
                .map(Object::from)
                .collect())
        } else if is_chosen("helm") || source.folder.join(CHART_FILE).is_file() {
            self.argo_chart(source)
        } else {
            self.directory(source)
        }
    }

    /// What only another tool can build is no root of its own either.
    fn leave_folder(
        &mut self,
        source: &Source,
        cause: &Field,
        reason: &str,
    ) -> crate::mistake::Stop {
        self.record.reached.extend(
            source
                .repository
                .list(&source.folder, |_| false)
                .into_iter()
                .map(|(_, real)| real),
        );
        Mistake::not_rendered(cause, reason).into()
    }

    fn directory(&mut self, source: &Source) -> Outcome<Vec<Object>> {
        let matches = |key: &str, name: &Path| {
            let pattern = source.option(key).given()?;
            Some(Glob::new(pattern.str()).is_ok_and(|it| it.compile_matcher().is_match(name)))
        };
        let is_recursive = source.option("directory.recurse").is_true();
        let (mut objects, mut stops) = (Vec::new(), Vec::new());
        for (name, path) in source.repository.list(&source.folder, |_| !is_recursive) {
            let extension = name
                .extension()
                .and_then(|it| it.to_str())
                .unwrap_or_default();
            let is_wanted = matches("directory.exclude", &name) != Some(true)
                && matches("directory.include", &name) != Some(false);
            if !is_wanted
                || path.is_dir()
                || !["yaml", "yml", "json", "jsonnet"].contains(&extension)
            {
                continue;
            }
            if extension == "jsonnet" {
                return Err(Mistake::not_rendered(&source.reference(), "it needs Jsonnet").into());
            }
            let whole = self.side.files.whole(&path);
            let mentions = |word| whole.text().contains(word);
            if mentions("+argocd:skip-file-rendering")
                || !(mentions("apiVersion") && mentions("kind"))
            {
                continue;
            }
            self.record.reached.push(path.clone());
            match self.side.files.documents(&path) {
                Ok(documents) => objects.extend(documents.into_iter().map(Object::from)),
                Err(mistake) => stops.push(mistake.into()),
            }
        }
        self.first_of(stops).map(|()| objects)
    }
}
