//! One `[[output]]` of `kubemodel.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

/// A folder that `kubemodel generate` writes. The keys are that command's flags.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "an [[output]] table"
)]
pub struct Output {
    /// What to write.
    pub lang: Language,
    /// Where, from the project's folder.
    pub out: PathBuf,
    /// The names of the sources to use, if not all.
    pub sources: Option<Vec<String>>,
    /// The kinds to generate; none means all.
    #[serde(default)]
    pub kinds: Vec<String>,
    /// The API groups to generate; none means all.
    #[serde(default)]
    pub groups: Vec<String>,
    /// Type names, by the place of the type.
    #[serde(default)]
    pub rename: BTreeMap<String, String>,
    /// Whether copies of Kubernetes' own types become those types.
    pub reuse: Option<bool>,
    /// Whether such copies are recognised under any field name.
    #[serde(default)]
    pub reuse_by_shape: bool,
    /// The versions to generate; none means all.
    #[serde(default)]
    pub api_versions: Vec<String>,
    /// The edition of generated Rust.
    pub edition: Option<u16>,
    /// Whether Rust gets the partial form too.
    #[serde(default)]
    pub partial: bool,
    /// More traits for Rust's structs and enums.
    #[serde(default)]
    pub derive: Vec<String>,
    /// Rust types of the user's own, by the place of the field.
    #[serde(default)]
    pub types: BTreeMap<String, String>,
    /// Folders of Go API types to take names and docs from.
    #[serde(default)]
    pub go_src: Vec<PathBuf>,
    /// The name of the npm package.
    pub name: Option<String>,
}

/// The value of `lang`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    /// A Rust module.
    Rust,
    /// A TypeScript package.
    Typescript,
    /// JSON Schemas, for editors and kubeconform.
    JsonSchema,
}

impl Language {
    /// How the project file and `--lang` spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::Typescript => "typescript",
            Self::JsonSchema => "json-schema",
        }
    }
}
