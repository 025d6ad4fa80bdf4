//! The options of one output, from flags or from an `[[output]]` of the project.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kubemodel_catalog::{Output, Project};
use kubemodel_codegen::{__TypeNames as TypeNames, Generator, Language};
use kubemodel_schema::SchemaSet;

use super::job::Job;

#[derive(clap::Args)]
pub(super) struct Options {
    /// What to generate [default: rust]. Without --out, picks among the project's outputs
    #[arg(long, value_parser = language())]
    pub lang: Option<Language>,
    /// Generate only these kinds
    #[arg(
        long = "kind",
        value_name = "KINDS",
        value_delimiter = ',',
        requires = "out"
    )]
    kinds: Vec<String>,
    /// Generate only the kinds of these API groups
    #[arg(
        long = "group",
        value_name = "GROUPS",
        value_delimiter = ',',
        requires = "out"
    )]
    groups: Vec<String>,
    /// Generate only these versions: `v1`, `example.com/v1`, `served` or `preferred`
    #[arg(
        long = "api-version",
        value_name = "VERSIONS",
        value_delimiter = ',',
        requires = "out"
    )]
    api_versions: Vec<String>,
    /// Name the type at a place, as in `Rollout.spec.strategy.canary=Canary`
    #[arg(long = "rename", value_name = "PLACE=NAME", value_parser = at_place, requires = "out")]
    renames: Vec<(String, String)>,
    /// Give copies of Kubernetes' own types, such as pod templates, types of their own
    #[arg(long, requires = "out")]
    no_reuse: bool,
    /// Recognise such copies under any field name, as new projects do
    #[arg(long, requires = "out", conflicts_with = "no_reuse")]
    reuse_by_shape: bool,
    /// Take the names and docs of nested types from the Go API types in this folder
    #[arg(long, value_name = "DIR", requires = "out")]
    go_src: Vec<PathBuf>,
    /// The name of the npm package, for TypeScript
    #[arg(long, requires = "out")]
    name: Option<String>,
    /// The edition of the code; 2 adds setters, constructors and traits [default: 1]
    #[arg(long, value_name = "N", requires = "out", help_heading = "Rust")]
    edition: Option<u16>,
    /// Add the module `partial`, in which every field is optional, for patches
    #[arg(long, requires = "out", help_heading = "Rust")]
    partial: bool,
    /// Derive these traits too, such as `Eq,Hash`
    #[arg(
        long = "derive",
        value_name = "TRAITS",
        value_delimiter = ',',
        requires = "out",
        help_heading = "Rust"
    )]
    derives: Vec<String>,
    /// Give a field a type of yours, as in `Backup.spec.schedule=crate::Schedule`
    #[arg(long = "type", value_name = "PLACE=TYPE", value_parser = at_place, requires = "out", help_heading = "Rust")]
    types: Vec<(String, String)>,
}

impl Options {
    pub(super) fn of(output: &Output, project: &Project) -> anyhow::Result<Self> {
        let name = output.lang.name();
        Ok(Self {
            lang: Some(language_named(name).with_context(|| format!("cannot generate {name}"))?),
            kinds: output.kinds.clone(),
            groups: output.groups.clone(),
            renames: output.rename.clone().into_iter().collect(),
            name: output.name.clone(),
            api_versions: output.api_versions.clone(),
            reuse_by_shape: output.reuse_by_shape,
            edition: output.edition,
            partial: output.partial,
            derives: output.derive.clone(),
            types: output.types.clone().into_iter().collect(),
            no_reuse: output.reuse == Some(false),
            go_src: output
                .go_src
                .iter()
                .map(|path| project.locate(path))
                .collect(),
        })
    }

    /// The job of writing `schemas` into `folder`, with the type names of the catalog's `packages`.
    pub(super) fn job(
        self,
        schemas: SchemaSet,
        packages: &[String],
        folder: PathBuf,
    ) -> anyhow::Result<Job> {
        let language = self.lang.unwrap_or(Language::Rust);
        let has_rust_options = self.edition.is_some()
            || self.partial
            || !self.derives.is_empty()
            || !self.types.is_empty();
        anyhow::ensure!(
            language == Language::Rust || !has_rust_options,
            "`edition`, `partial`, `derive` and `type` are for Rust, and not for {}",
            language.name()
        );
        let mut generator = Generator::new(language)
            .__schemas(schemas)
            .reuse(!self.no_reuse)
            .reuse_by_shape(self.reuse_by_shape)
            .partial(self.partial);
        generator = self.edition.into_iter().fold(generator, Generator::edition);
        generator = self.derives.into_iter().fold(generator, Generator::derive);
        generator = self
            .api_versions
            .into_iter()
            .fold(generator, Generator::api_version);
        for (place, path) in self.types {
            generator = generator.rust_type(place, path);
        }
        generator = self.kinds.into_iter().fold(generator, Generator::kind);
        generator = self.groups.into_iter().fold(generator, Generator::group);
        generator = self.go_src.into_iter().fold(generator, Generator::go_src);
        generator = self.name.into_iter().fold(generator, Generator::name);
        for (place, name) in self.renames {
            generator = generator.rename(place, name);
        }
        for package in packages {
            if let Some(text) = kubemodel_catalog::type_names(package)? {
                generator = generator.__type_names(TypeNames::from_yaml(&text)?);
            }
        }
        Ok(Job {
            generator,
            language,
            folder,
        })
    }
}

fn language() -> impl TypedValueParser<Value = Language> {
    let names = Language::ALL.iter().map(|language| language.name());
    PossibleValuesParser::new(names).try_map(|name| language_named(&name).ok_or("no such language"))
}

fn language_named(name: &str) -> Option<Language> {
    Language::ALL
        .iter()
        .copied()
        .find(|language| language.name() == name)
}

fn at_place(text: &str) -> Result<(String, String), &'static str> {
    let (place, name) = text.rsplit_once('=').ok_or("write it as PLACE=NAME")?;
    Ok((place.to_owned(), name.to_owned()))
}
