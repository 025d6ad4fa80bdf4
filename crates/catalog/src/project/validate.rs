//! The `[validate]` table of `kubemodel.toml`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use kubemodel_document::Position;
use kubemodel_schema::{FeatureGates, RuntimeConfig};
use serde::{Deserialize, Deserializer};
use toml_edit::{Item, TableLike};

use crate::toml_text::TomlText;
use crate::{Error, Url};

/// The options of `kubemodel validate` that a project sets. The keys are that command's flags, and
/// paths start at the project's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a [validate] table"
)]
pub struct ValidateTable {
    /// What to check if the command names nothing.
    pub paths: Vec<PathBuf>,
    /// Patterns of what to leave out of folders.
    pub exclude: Vec<String>,
    /// Whether `.gitignore` files apply.
    pub gitignore: Option<bool>,
    /// Files and folders of schemas.
    pub crd: Vec<PathBuf>,
    /// The kinds to skip.
    pub skip: Vec<String>,
    /// Whether to skip the kinds that no schema describes.
    pub ignore_missing_schemas: Option<bool>,
    /// Whether placeholders are plain text.
    pub literal: Option<bool>,
    /// Whether to add the rules of controllers and webhooks.
    pub controller_rules: Option<bool>,
    /// Whether to run admission.
    pub admission: Option<bool>,
    /// The Pod Security level of namespaces that are not in the input.
    pub pod_security: Option<PodSecurity>,
    /// Whether to check references between objects.
    pub references: Option<bool>,
    /// How the objects are applied.
    pub apply: Option<Apply>,
    /// Who applies them on the server's side.
    pub field_manager: Option<String>,
    /// The server's `--feature-gates`.
    #[serde(deserialize_with = "server_flag")]
    pub feature_gates: FeatureGates,
    /// The server's `--runtime-config`.
    #[serde(deserialize_with = "server_flag")]
    pub runtime_config: RuntimeConfig,
    /// Whether to build what is deployed, and judge that.
    pub render: Option<bool>,
    /// Addresses of repositories, each with the folder that stands for it.
    pub repositories: BTreeMap<String, PathBuf>,
    /// Whether a warning fails the check.
    pub deny_warnings: Option<bool>,
    /// The findings to ignore.
    pub ignore: Vec<IgnoreTable>,
}

/// The values of `apply`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "these are the values of `--apply`")]
pub enum Apply {
    Client,
    Server,
    Replace,
}

/// Reads a flag of the server from one string, or from a list of its settings.
fn server_flag<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    value: D,
) -> Result<T, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a string such as \"NAME=true,OTHER=false\", or a list of such"
    )]
    enum Written {
        One(String),
        Several(Vec<String>),
    }
    let text = match Written::deserialize(value)? {
        Written::One(text) => text,
        Written::Several(settings) => settings.join(","),
    };
    text.parse().map_err(serde::de::Error::custom)
}

/// One `[[validate.ignore]]`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { rules = [\"deprecated-api\"] }"
)]
pub struct IgnoreTable {
    /// The rules whose findings are ignored.
    pub rules: Vec<RuleId>,
    /// Patterns of the files that they are ignored in; none means all.
    #[serde(default)]
    pub files: Vec<String>,
    /// The fields that they are ignored at; none means all.
    #[serde(default)]
    pub fields: Vec<String>,
}

/// The id of a rule, and where the project file has it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct RuleId {
    /// The id as it is written.
    pub id: String,
    /// Its opening quote.
    pub start: Position,
    /// The position past its closing quote.
    pub end: Position,
}

impl From<String> for RuleId {
    fn from(id: String) -> Self {
        Self {
            id,
            start: Position::START,
            end: Position::START,
        }
    }
}

/// Refuses the flags that a project cannot set, each with its reason.
pub(super) fn check_keys(toml: &TomlText) -> Result<(), Error> {
    let Some(table) = table(toml) else {
        return Ok(());
    };
    for (key, _) in table.iter() {
        let message = match key {
            "cluster" | "context" | "fetch" | "fetch-remote" => {
                format!("a project cannot turn on a connection: pass --{key}")
            }
            "package" | "packages" => "run `kubemodel add NAME`, which pins the package".into(),
            "kubernetes-version" => "`kubernetes-version` belongs at the top of the file".into(),
            "no-gitignore" | "no-controller-rules" => format!("write `{} = false`", &key[3..]),
            "jobs" | "locked" | "new-only" | "render-timeout" | "since" | "offline" | "old"
            | "output" | "quiet" | "stdin-name" | "verbose" => {
                format!("`{key}` is a choice for one run: pass --{key}")
            }
            _ => continue,
        };
        return Err(toml.mistake(table.key(key).and_then(|key| key.span()), &message));
    }
    Ok(())
}

impl ValidateTable {
    /// Checks what serde cannot, and notes where each rule's id is.
    pub(super) fn complete(&mut self, toml: &TomlText) -> Result<(), Error> {
        let Some(table) = toml.document.get("validate") else {
            return Ok(());
        };
        for (key, paths) in [("paths", &self.paths), ("crd", &self.crd)] {
            for (index, path) in paths.iter().enumerate() {
                let message = match &*path.to_string_lossy() {
                    "-" | "" => "this must name a file or a folder",
                    text if Url::has_scheme(text) => {
                        "a project cannot turn on a connection here: run `kubemodel add ADDRESS`"
                    }
                    _ => continue,
                };
                return Err(toml.mistake(table[key][index].span(), message));
            }
        }
        for (index, ignore) in self.ignore.iter_mut().enumerate() {
            let rules = &table["ignore"][index]["rules"];
            if ignore.rules.is_empty() {
                return Err(toml.mistake(rules.span(), "name at least one rule"));
            }
            for (index, rule) in ignore.rules.iter_mut().enumerate() {
                let span = rules[index].span().unwrap_or_default();
                (rule.start, rule.end) = (toml.position(span.start), toml.position(span.end));
            }
        }
        Ok(())
    }
}

fn table<'a>(toml: &'a TomlText) -> Option<&'a dyn TableLike> {
    toml.document.get("validate").and_then(Item::as_table_like)
}

/// A level of the Pod Security Standards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PodSecurity {
    /// Anything is allowed.
    Privileged,
    /// The known ways to gain privileges are refused.
    Baseline,
    /// A pod must also give up what it does not need.
    Restricted,
}
