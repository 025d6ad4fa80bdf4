//! One entry under `[sources]`, as both project files spell it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use kubemodel_schema::bundled;
use serde::Deserialize;
use toml_edit::{InlineTable, Value};

use crate::toml_text::quoted;
use crate::{GitRef, PackageRequest, Remote, RepoName, Url};

/// Where some of a project's schemas come from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Keys")]
pub enum Source {
    /// A package or an address, which the lock file pins.
    Remote(Remote),
    /// A file or folder, from the project's folder.
    Path(PathBuf),
    /// A family that ships with kubemodel, or `kubernetes`.
    Bundled(String),
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { package = \"NAME\", ref = \"REF\" }"
)]
struct Keys {
    package: Option<String>,
    #[serde(rename = "ref")]
    git_ref: Option<GitRef>,
    #[serde(default)]
    refs: BTreeMap<RepoName, GitRef>,
    url: Option<Url>,
    path: Option<PathBuf>,
    bundled: Option<String>,
}

impl TryFrom<Keys> for Source {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
        let Keys { git_ref, refs, .. } = keys;
        if keys.package.is_none() && (git_ref.is_some() || !refs.is_empty()) {
            return Err("`ref` and `refs` go with `package` only".to_owned());
        }
        match (keys.package, keys.url, keys.path, keys.bundled) {
            (Some(name), None, None, None) => {
                let request = PackageRequest {
                    name,
                    git_ref,
                    refs,
                };
                Ok(Self::Remote(Remote::Package(request)))
            }
            (None, Some(url), None, None) => Ok(Self::Remote(Remote::Url(url))),
            (None, None, Some(path), None) => Ok(Self::Path(path)),
            (None, None, None, Some(name)) => Self::bundled(&name),
            _ => Err("a source has exactly one of `package`, `url`, `path` and `bundled`".into()),
        }
    }
}

impl Source {
    /// The name of the source that has the built-in kinds.
    pub const BUILT_IN: &str = "kubernetes";

    /// The bundled source called `name`.
    pub fn bundled(name: &str) -> Result<Self, String> {
        if name == Self::BUILT_IN || bundled::NAMES.contains(&name) {
            return Ok(Self::Bundled(name.to_owned()));
        }
        let (families, built_in) = (bundled::NAMES.join(", "), Self::BUILT_IN);
        Err(format!(
            "{name:?} is not bundled: choose from {families} and {built_in}"
        ))
    }

    /// What needs a download, if it does.
    pub fn remote(&self) -> Option<&Remote> {
        match self {
            Self::Remote(remote) => Some(remote),
            _ => None,
        }
    }

    /// Whether it is `other`, or the same package at any version.
    pub fn is_version_of(&self, other: &Self) -> bool {
        match (self.remote(), other.remote()) {
            (Some(Remote::Package(ours)), Some(Remote::Package(theirs))) => {
                ours.name == theirs.name
            }
            _ => self == other,
        }
    }

    /// A name for its entry, when the user gives none.
    pub(super) fn natural_name(&self) -> String {
        let file = match self {
            Self::Remote(Remote::Package(PackageRequest { name, .. })) | Self::Bundled(name) => {
                return name.clone();
            }
            Self::Remote(Remote::Url(url)) => url.without_query().into(),
            Self::Path(path) => path.to_string_lossy(),
        };
        let last = file
            .trim_end_matches('/')
            .rsplit(['/', '@'])
            .next()
            .unwrap_or_default();
        let extensions = [".yaml", ".yml", ".json", ".tgz", ".tar.gz"];
        let stem = extensions.iter().find_map(|end| last.strip_suffix(end));
        let words = stem
            .unwrap_or(last)
            .split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            "schemas".to_owned()
        } else {
            words.join("-")
        }
    }

    /// Its keys and their values, in the order that they are written.
    pub(super) fn entries(&self) -> Vec<(&'static str, Value)> {
        match self {
            Self::Remote(Remote::Package(PackageRequest {
                name,
                git_ref,
                refs,
            })) => {
                let mut entries = vec![("package", quoted(name))];
                entries.extend(git_ref.iter().map(|git_ref| ("ref", quoted(git_ref))));
                let refs = refs
                    .iter()
                    .map(|(name, git_ref)| (name.as_str(), quoted(git_ref)));
                let refs = InlineTable::from_iter(refs);
                entries.extend((!refs.is_empty()).then(|| ("refs", refs.into())));
                entries
            }
            Self::Remote(Remote::Url(url)) => vec![("url", quoted(url))],
            Self::Path(path) => vec![("path", quoted(path.display()))],
            Self::Bundled(name) => vec![("bundled", quoted(name))],
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remote(remote) => remote.fmt(formatter),
            Self::Path(path) => path.display().fmt(formatter),
            Self::Bundled(name) => formatter.write_str(name),
        }
    }
}
