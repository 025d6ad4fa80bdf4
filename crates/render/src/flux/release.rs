//! HelmRelease.
//!
//! Matches `ChartValuesFromReferences` in Flux's `pkg/chartutil`, and `BuildPostRenderers` in its
//! helm-controller.

use sha2::{Digest, Sha256};

use kubemodel_document::Node;
use kubemodel_validate::{Apply, Rule};

use super::patches_and_images;
use crate::builder::Builder;
use crate::helm::{Parameter, Release};
use crate::kustomize::{Request, Resources, Setting};
use crate::mistake::Outcome;
use crate::remote::Remote;
use crate::{Field, Mistake, Object};

const LONGEST_NAME: usize = 53;

impl Builder<'_> {
    pub fn helm_release(&mut self, object: &Field) -> Outcome<Vec<Object>> {
        let spec = object.get("spec");
        let namespace = spec
            .get("targetNamespace")
            .given()
            .or(object.at("metadata.namespace").given());
        let deployment = &mut self.record.deployment;
        deployment.is_helm = true;
        deployment.namespace = namespace.map(|it| it.str().into());
        deployment.apply = stated_side(&spec);
        let mut release = Release {
            name: release_name(object),
            namespace: deployment.namespace.clone(),
            includes_crds: spec.str_at("install.crds") != "Skip"
                && !spec.at("install.skipCRDs").is_true(),
            includes_tests: spec.at("test.enable").is_true(),
            checks_schema: !spec.at("install.disableSchemaValidation").is_true(),
            ..self.chart_of(object)?
        };
        for reference in spec.get("valuesFrom").items() {
            self.add_values(&mut release, object, &reference)?;
        }
        release.values.extend(spec.get("values").given());
        let is_encrypted =
            |_: &[_], node: &Node| node.as_str().is_some_and(|it| it.starts_with("ENC["));
        let is_variable = |_: &[_], node: &Node| node.as_str().is_some_and(|it| it.contains("${"));
        let has_variables =
            !self.is_literal && !spec.get("values").find_all(is_variable).is_empty();
        self.record.lacks_values |=
            has_variables || !spec.get("values").find_all(is_encrypted).is_empty();

        let mut objects = self.helm(release)?;
        let renderers = spec.get("postRenderers").items();
        let mut steps: Vec<_> = renderers
            .iter()
            .map(|it| patches_and_images(&it.get("kustomize")))
            .collect();
        steps.extend(
            Setting::labels(spec.at("commonMetadata.labels"), false, false).map(|it| vec![it]),
        );
        for settings in steps.into_iter().filter(|it| !it.is_empty()) {
            objects = self.post_render(objects, settings, spec.get("postRenderers"))?;
        }
        objects
            .iter_mut()
            .for_each(|it| it.is_literal = self.is_literal && !self.record.lacks_values);
        Ok(objects)
    }

    fn post_render(
        &mut self,
        objects: Vec<Object>,
        settings: Vec<Setting>,
        reference: Field,
    ) -> Outcome<Vec<Object>> {
        let repository = self.own_repository();
        let resources = Resources::Objects(objects.iter().map(|it| it.field.clone()).collect());
        let request = Request {
            reference,
            folder: repository.top.clone(),
            repository,
            resources,
            settings,
            is_for_flux: true,
        };
        let with_random = |field: Field| {
            let is_same = |it: &&Object| {
                ["kind", "metadata.name"]
                    .iter()
                    .all(|key| it.field.str_at(key) == field.str_at(key))
            };
            let random = objects
                .iter()
                .filter(|it| !it.random.is_empty())
                .find(is_same)
                .map(|it| it.random.clone());
            Object {
                random: random.unwrap_or_default(),
                ..field.into()
            }
        };
        Ok(self
            .kustomize(request)?
            .into_iter()
            .map(with_random)
            .collect())
    }

    /// A release of the chart that `object` names, with that chart's `valuesFiles`.
    fn chart_of(&mut self, object: &Field) -> Outcome<Release> {
        let absent = |reference: &Field| {
            Mistake::not_rendered(reference, "its chart's source is not in the repository")
        };
        let (owner, chart) = match object.at("spec.chartRef").given() {
            None => (object.clone(), object.at("spec.chart.spec")),
            Some(reference) if reference.str_at("kind") == "ExternalArtifact" => {
                let repository = self.flux_source(object, &reference)?.repository;
                return Ok(Release::of(
                    reference.get("name"),
                    repository.clone(),
                    repository.top,
                ));
            }
            Some(reference) => {
                let source = self
                    .referred(object, &reference)
                    .ok_or_else(|| absent(&reference))?;
                if reference.str_at("kind") == "OCIRepository" {
                    let version = ["spec.ref.semver", "spec.ref.tag"]
                        .map(|it| source.str_at(it))
                        .into_iter()
                        .find(|it| !it.is_empty());
                    let version = version
                        .filter(|it| *it != "latest")
                        .unwrap_or_default()
                        .replace('_', "+");
                    return self.remote_chart(
                        &source.get("spec"),
                        "",
                        &version,
                        reference.get("name"),
                    );
                }
                (source.clone(), source.get("spec"))
            }
        };
        let (name, reference) = (chart.get("chart"), chart.get("sourceRef"));
        let mut release = if reference.str_at("kind") == "HelmRepository" {
            let source = self
                .referred(&owner, &reference)
                .ok_or_else(|| absent(&reference))?;
            self.remote_chart(
                &source.get("spec"),
                name.str(),
                chart.str_at("version"),
                name.clone(),
            )?
        } else {
            let repository = self.flux_source(&owner, &reference)?.repository;
            let folder = self.folder(&repository, &name)?;
            Release::of(name, repository, folder)
        };
        for file in chart.get("valuesFiles").items() {
            match release.repository.resolve(
                &release.repository.top,
                file.str().trim_start_matches('/'),
                &file,
            ) {
                Err(_) if chart.get("ignoreMissingValuesFiles").is_true() => continue,
                path => release.values.extend(self.values_in(&path?)?),
            }
            release.has_defaults = false;
        }
        Ok(release)
    }

    fn remote_chart(
        &self,
        source: &Field,
        name: &str,
        version: &str,
        reference: Field,
    ) -> Outcome<Release> {
        let address = source.str_at("url");
        if [address, name, version].iter().any(|it| it.contains("${")) {
            return Err(Mistake::not_rendered(&reference, "its chart is filled in later").into());
        }
        let remote = Remote::Chart {
            address: address.into(),
            name: name.into(),
            version: version.into(),
            is_insecure: source.get("insecure").is_true(),
        };
        let repository = self
            .mapped_repository(address)
            .map_or_else(|| self.download(&remote, &reference), Ok)?;
        let folder = if repository.is_remote {
            repository.top.clone()
        } else {
            repository.resolve(&repository.top, name, &reference)?
        };
        Ok(Release::of(reference, repository, folder))
    }

    fn add_values(
        &mut self,
        release: &mut Release,
        object: &Field,
        reference: &Field,
    ) -> Outcome<()> {
        let key = reference
            .get("valuesKey")
            .given()
            .map_or("values.yaml".to_owned(), |it| it.str().into());
        let Some(mut entries) = self.data_of(object, reference)? else {
            self.record.lacks_values = true;
            return Ok(());
        };
        let Some(entry) = entries.remove(&key) else {
            let message = format!("the {} has no key {key:?}", reference.str_at("kind"));
            return if reference.get("optional").is_true() {
                Ok(())
            } else {
                Err(Mistake::failure(reference, message).into())
            };
        };
        let Some(text) = entry
            .text
            .filter(|text| self.is_literal || !text.contains("${"))
        else {
            self.record.lacks_values = true;
            return Ok(());
        };
        if let Some(path) = reference.get("targetPath").given() {
            let is_quoted = ['"', '\'']
                .iter()
                .any(|it| text.starts_with(*it) && text.ends_with(*it));
            let (flag, value) = match (reference.get("literal").is_true(), is_quoted) {
                (true, _) => ("--set-literal", text),
                (_, true) => ("--set-string", text.trim_matches(['"', '\'']).into()),
                _ => ("--set", text),
            };
            release.parameters.push(Parameter {
                flag,
                name: path.str().into(),
                value,
                written: entry.written,
            });
            return Ok(());
        }
        let values = entry.written.embedded(&text).map_err(|error| {
            let holder = entry
                .written
                .location()
                .secret_if(reference.str_at("kind") == "Secret");
            let location = error.place().map_or(holder.clone(), |(source, span)| {
                holder.of_embedded(source, span)
            });
            Mistake::error(Rule::SYNTAX, location, error.message())
        })?;
        release.values.extend(values.into_iter().take(1));
        Ok(())
    }
}

fn stated_side(spec: &Field) -> Option<Apply> {
    match (
        spec.str_at("upgrade.serverSideApply"),
        spec.at("install.serverSideApply").bool(),
    ) {
        ("enabled", _) | ("" | "auto", Some(true)) => Some(Apply::Server),
        ("disabled", _) | ("" | "auto", Some(false)) => Some(Apply::Client),
        _ => None,
    }
}

fn release_name(object: &Field) -> String {
    let name = match [
        object.str_at("spec.releaseName"),
        object.str_at("spec.targetNamespace"),
    ] {
        ["", ""] => object.str_at("metadata.name").to_owned(),
        ["", namespace] => format!("{namespace}-{}", object.str_at("metadata.name")),
        [name, _] => name.to_owned(),
    };
    if name.len() <= LONGEST_NAME {
        return name;
    }
    let hash: String = Sha256::digest(&name)[..6]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!(
        "{}-{hash}",
        &name[..name.floor_char_boundary(LONGEST_NAME - 13)]
    )
}
