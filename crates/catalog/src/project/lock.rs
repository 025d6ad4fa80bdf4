//! Reading and writing `kubemodel.lock`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml_edit::Key;

use super::Source;
use crate::toml_text::{TomlText, quoted, with_comments_of};
use crate::{Digest, Error, GitRef, PackageRequest, Pin, Remote, RepoName, Resolved, Url};

const FORMAT: i64 = 1;
const HEADER: &str =
    "# Written by kubemodel: what the sources in kubemodel.toml stand for. Commit it.";

/// What `kubemodel.lock` says: what each remote source, by name, was resolved to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lock(pub(super) BTreeMap<String, Resolved>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(default)]
    sources: BTreeMap<String, Entry>,
}

#[derive(Deserialize)]
#[serde(try_from = "EntryKeys")]
struct Entry(Resolved);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct EntryKeys {
    package: Option<String>,
    #[serde(rename = "ref")]
    git_ref: Option<GitRef>,
    #[serde(default)]
    refs: BTreeMap<RepoName, GitRef>,
    #[serde(default)]
    repositories: Vec<Pin>,
    url: Option<Url>,
    hash: Option<Digest>,
}

impl TryFrom<EntryKeys> for Entry {
    type Error = &'static str;

    fn try_from(keys: EntryKeys) -> Result<Self, &'static str> {
        let EntryKeys {
            git_ref,
            refs,
            repositories,
            ..
        } = keys;
        let has_files = |pin: &Pin| !pin.files.is_empty();
        let is_pinned = !repositories.is_empty() && repositories.iter().all(has_files);
        match (keys.package, keys.url, keys.hash) {
            (Some(name), None, None) if is_pinned => {
                let request = PackageRequest {
                    name,
                    git_ref,
                    refs,
                };
                Ok(Self(Resolved::Package(request, repositories)))
            }
            (None, Some(url), Some(hash)) if repositories.is_empty() => {
                Ok(Self(Resolved::Url(url, hash)))
            }
            _ => Err("an entry has `package` and `repositories` with files, or `url` and `hash`"),
        }
    }
}

impl Lock {
    /// Reads `text`. A mistake is reported at its line in `file`.
    pub fn parse(file: &Path, text: &str) -> Result<Self, Error> {
        let toml = TomlText::parse(file, text)?;
        toml.expect_format(FORMAT)?;
        let entries = toml.decode::<Keys>()?.sources.into_iter();
        Ok(Self(entries.map(|(name, entry)| (name, entry.0)).collect()))
    }

    /// The entry called `name`, whatever was asked of it.
    pub fn entry(&self, name: &str) -> Option<&Resolved> {
        self.0.get(name)
    }

    /// The entry called `name`, if it was resolved from `remote`.
    pub fn get(&self, name: &str, remote: &Remote) -> Option<&Resolved> {
        self.entry(name).filter(|entry| entry.remote() == *remote)
    }

    /// The file's text, with the comments of the `old` one.
    pub fn to_toml(&self, old: Option<&str>) -> String {
        let mut text = format!("{HEADER}\nformat = {FORMAT}\n");
        for (name, resolved) in &self.0 {
            let table = format!("sources.{}", Key::new(name));
            text += &format!("\n[{table}]\n");
            for (key, value) in Source::Remote(resolved.remote()).entries() {
                text += &format!("{key} = {value}\n");
            }
            match resolved {
                Resolved::Url(_, digest) => text += &format!("hash = {}\n", quoted(digest)),
                Resolved::Package(_, pins) => {
                    let table = format!("{table}.repositories");
                    let pin = |pin: &Pin| format!("\n[[{table}]]\n{}", pin.to_toml(&table));
                    text.extend(pins.iter().map(pin));
                }
            }
        }
        match old {
            Some(old) => with_comments_of(old, text),
            None => text,
        }
    }
}
