//! The Helm sources of an Application.
//!
//! Matches `helmTemplate` in Argo CD's `reposerver/repository`.

use std::path::PathBuf;

use globset::GlobBuilder;
use kubemodel_validate::Rule;

use super::{Source, sources_of};
use crate::builder::Builder;
use crate::field::scalar_text;
use crate::helm::{Parameter, Release};
use crate::mistake::{Outcome, Stop};
use crate::remote::Remote;
use crate::{Field, Mistake, Object};

impl Builder<'_> {
    pub(super) fn argo_chart(&mut self, source: &Source) -> Outcome<Vec<Object>> {
        let option = |key: &str| source.option(&format!("helm.{key}"));
        let name = option("releaseName")
            .given()
            .unwrap_or_else(|| source.application.at("metadata.name"));
        let namespace = option("namespace").given().map(|it| it.str().to_owned());
        let mut release = Release {
            name: name.str().into(),
            namespace: namespace.or(self.record.deployment.namespace.clone()),
            includes_crds: !option("skipCrds").is_true(),
            checks_schema: !option("skipSchemaValidation").is_true(),
            ..Release::of(
                source.reference(),
                source.repository.clone(),
                source.folder.clone(),
            )
        };
        for file in option("valueFiles").items() {
            match self.value_files(source, &file) {
                Err(Stop::Mistake(it))
                    if it.rule == Rule::MISSING_PATH
                        && option("ignoreMissingValueFiles").is_true() => {}
                paths => {
                    for path in paths? {
                        release.values.extend(self.values_in(&path)?);
                    }
                }
            }
        }
        let text = option("values");
        let inline = text.embedded(text.str()).map_err(|error| {
            let location = error.place().map_or(text.location(), |(it, span)| {
                text.location().of_embedded(it, span)
            });
            Mistake::error(Rule::SYNTAX, location, error.message())
        });
        match option("valuesObject").given() {
            Some(object) => release.values.push(object),
            None => release.values.extend(inline?.into_iter().take(1)),
        }
        for parameter in option("parameters").items() {
            let flag = if parameter.get("forceString").is_true() {
                "--set-string"
            } else {
                "--set"
            };
            let written = parameter.get("value");
            let value =
                self.with_environment(source, &scalar_text(&written.value()).unwrap_or_default());
            let value = if value.starts_with('{') {
                value
            } else {
                value.replace("\\,", ",").replace(',', "\\,")
            };
            release.parameters.push(Parameter {
                flag,
                name: parameter.str_at("name").into(),
                value,
                written,
            });
        }
        for parameter in option("fileParameters").items() {
            let written = parameter.get("path");
            for path in self.value_files(source, &written)? {
                let (name, value) = (
                    parameter.str_at("name").into(),
                    self.side.files.whole(&path).text().into(),
                );
                release.parameters.push(Parameter {
                    flag: "--set-literal",
                    name,
                    value,
                    written: written.clone(),
                });
            }
        }
        self.helm(release)
    }

    /// Of Argo CD's build environment, only the Application's name and namespace are known here.
    fn with_environment(&mut self, source: &Source, text: &str) -> String {
        let known = [
            ("ARGOCD_APP_NAMESPACE", "spec.destination.namespace"),
            ("ARGOCD_APP_NAME", "metadata.name"),
        ];
        let text = known.iter().fold(text.to_owned(), |text, (name, field)| {
            let value = source.application.str_at(field);
            text.replace(&format!("${{{name}}}"), value)
                .replace(&format!("${name}"), value)
        });
        self.record.lacks_values |= text.contains("ARGOCD_");
        text
    }

    /// The files that one entry names: in the chart, from the top, in another source, or by a pattern.
    fn value_files(&mut self, source: &Source, entry: &Field) -> Outcome<Vec<PathBuf>> {
        let name = self.with_environment(source, entry.str());
        if name.starts_with("http://") || name.starts_with("https://") {
            return Ok(vec![
                self.download(&Remote::File(name), entry)?.top.join("file"),
            ]);
        }
        // helm-secrets and other plugins have schemes of their own.
        if name.contains("://") || name.contains("ARGOCD_") {
            self.record.lacks_values = true;
            return Ok(Vec::new());
        }
        let (mut repository, mut folder, mut path) = (
            source.repository.clone(),
            source.folder.clone(),
            name.as_str(),
        );
        if let Some((alias, rest)) = name.strip_prefix('$').and_then(|it| it.split_once('/')) {
            let other = sources_of(&source.application)
                .into_iter()
                .find(|it| it.str_at("ref") == alias);
            let other = other
                .ok_or_else(|| Mistake::failure(entry, format!("no source has `ref: {alias}`")))?;
            repository =
                self.git_repository(&other.get("repoURL"), other.str_at("targetRevision"))?;
            (folder, path) = (repository.top.clone(), rest);
        } else if let Some(rest) = name.strip_prefix('/') {
            (folder, path) = (repository.top.clone(), rest);
        }
        let Some(wildcard) = path.find(['*', '?', '[']) else {
            return Ok(vec![repository.resolve(&folder, path, entry)?]);
        };
        let (fixed, pattern) = path.split_at(path[..wildcard].rfind('/').map_or(0, |at| at + 1));
        let pattern = GlobBuilder::new(pattern).literal_separator(true).build();
        let pattern = pattern
            .map_err(|error| Mistake::failure(entry, error.kind().to_string()))?
            .compile_matcher();
        let listed = repository.list(&repository.resolve(&folder, fixed, entry)?, |_| false);
        Ok(listed
            .into_iter()
            .filter(|(name, _)| pattern.is_match(name))
            .map(|(_, real)| real)
            .collect())
    }
}
