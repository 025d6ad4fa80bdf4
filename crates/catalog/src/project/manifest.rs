//! Reading `kubemodel.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Component, Path};

use kubemodel_schema::KubernetesVersion;
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml_edit::Item;

use super::{Output, Source, ValidateTable, validate};
use crate::toml_text::TomlText;
use crate::{Error, Package, PackageRequest, Remote};

pub(super) const FORMAT: i64 = 1;

/// What `kubemodel.toml` says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    /// The release whose built-in kinds and rules apply.
    pub kubernetes_version: Option<KubernetesVersion>,
    /// The sources with their names, in the file's order. For a kind in two, the later wins.
    pub sources: Vec<(String, Source)>,
    /// What a bare `generate` writes.
    pub outputs: Vec<Output>,
    /// The options of `validate`.
    pub validate: ValidateTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    kubernetes_version: Option<IgnoredAny>,
    #[serde(default)]
    sources: BTreeMap<String, Source>,
    #[serde(default)]
    output: Vec<Output>,
    #[serde(default)]
    validate: ValidateTable,
}

impl Manifest {
    /// Reads `text`. A mistake is reported at its line in `file`.
    pub fn parse(file: &Path, text: &str) -> Result<Self, Error> {
        let toml = TomlText::parse(file, text)?;
        toml.expect_format(FORMAT)?;
        check_shapes(&toml)?;
        validate::check_keys(&toml)?;
        let mut keys: Keys = toml.decode()?;
        keys.validate.complete(&toml)?;
        let table = toml.document.get("sources").and_then(Item::as_table_like);
        let names = table.iter().flat_map(|table| table.iter());
        let sources = names.filter_map(|(name, _)| keys.sources.remove_entry(name));
        let manifest = Self {
            sources: sources.collect(),
            kubernetes_version: keys
                .kubernetes_version
                .map(|_| version(&toml))
                .transpose()?,
            outputs: keys.output,
            validate: keys.validate,
        };
        manifest.check_packages(&toml)?;
        for index in 0..manifest.outputs.len() {
            manifest.check_output(index, &toml)?;
        }
        Ok(manifest)
    }

    /// The source called `name`.
    pub fn source(&self, name: &str) -> Option<&Source> {
        let found = self.sources.iter().find(|(known, _)| known == name);
        found.map(|(_, source)| source)
    }

    /// The source called `name`, or a sentence that says which there are.
    pub fn require_source(&self, name: &str) -> Result<&Source, String> {
        self.source(name).ok_or_else(|| {
            let names: Vec<_> = self.sources.iter().map(|(name, _)| name.as_str()).collect();
            let known = if names.is_empty() {
                "none".to_owned()
            } else {
                names.join(", ")
            };
            format!("the project has no source {name:?} (it has {known})")
        })
    }

    fn check_packages(&self, toml: &TomlText) -> Result<(), Error> {
        for (name, source) in &self.sources {
            if let Source::Remote(Remote::Package(request)) = source
                && let Err((key, message)) = check_request(request)
            {
                return Err(toml.mistake(span(&toml.document["sources"][name], key), &message));
            }
        }
        Ok(())
    }

    fn check_output(&self, index: usize, toml: &TomlText) -> Result<(), Error> {
        let output = &self.outputs[index];
        let mistake =
            |key, message: &str| toml.mistake(span(&toml.document["output"][index], key), message);
        for name in output.sources.iter().flatten() {
            self.require_source(name)
                .map_err(|message| mistake("sources", &message))?;
        }
        if output.out.as_os_str().is_empty() {
            return Err(mistake("out", "`out` must name a folder"));
        }
        let shares_folder = |other: &Output| steps(&other.out).eq(steps(&output.out));
        if self.outputs[..index].iter().any(shares_folder) {
            return Err(mistake(
                "out",
                "an earlier output has this folder: give each its own",
            ));
        }
        Ok(())
    }
}

fn steps(path: &Path) -> impl Iterator<Item = Component<'_>> {
    path.components().filter(|step| *step != Component::CurDir)
}

fn span(table: &Item, key: &str) -> Option<Range<usize>> {
    table.get(key).and_then(Item::span)
}

/// serde would say "expected a sequence" of the first, and read a list as a source.
fn check_shapes(toml: &TomlText) -> Result<(), Error> {
    let validate = toml.document.get("validate");
    if let Some(validate) = validate.filter(|it| !it.is_table_like()) {
        return Err(toml.mistake(validate.span(), "write [validate], with one bracket"));
    }
    if let Some(ignore) = validate.and_then(|it| it.get("ignore").filter(|it| it.is_table_like())) {
        return Err(toml.mistake(
            ignore.span(),
            "write [[validate.ignore]], with two brackets",
        ));
    }
    if let Some(output) = toml.document.get("output").filter(|it| it.is_table_like()) {
        return Err(toml.mistake(output.span(), "write [[output]], with two brackets"));
    }
    match toml
        .document
        .get("sources")
        .filter(|it| !it.is_table_like())
    {
        Some(sources) => {
            let message =
                "write [sources], and below it lines such as NAME = { package = \"NAME\" }";
            Err(toml.mistake(sources.span(), message))
        }
        None => Ok(()),
    }
}

fn version(toml: &TomlText) -> Result<KubernetesVersion, Error> {
    let item = &toml.document["kubernetes-version"];
    // As numbers, 1.4 and 1.40 would be the same.
    let unquoted = || toml.mistake(item.span(), "put the version in quotes, as in \"1.34\"");
    let parsed = item
        .as_str()
        .ok_or_else(unquoted)?
        .parse::<KubernetesVersion>();
    parsed.map_err(|error| toml.mistake(item.span(), &error.to_string()))
}

/// The key that is wrong, if one is, and why.
fn check_request(request: &PackageRequest) -> Result<(), (&'static str, String)> {
    request
        .check_version()
        .map_err(|error| ("ref", error.to_string()))?;
    if request.refs.is_empty() && Package::exists(&request.name) {
        return Ok(());
    }
    let package = Package::named(&request.name).map_err(|error| ("package", error.to_string()))?;
    let others = package.repositories.iter().skip(1);
    let others: Vec<_> = others.map(|other| other.pin.name.as_str()).collect();
    match request
        .refs
        .keys()
        .find(|name| !others.contains(&name.as_str()))
    {
        Some(stranger) => Err((
            "refs",
            format!(
                "`ref` is for the package's first repository and `refs` for its others, \
                 and {stranger} is not among those: [{}]",
                others.join(", ")
            ),
        )),
        None => Ok(()),
    }
}
