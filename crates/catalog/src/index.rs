//! The packages that kubemodel knows, from the files in `packages/`.

use std::collections::BTreeSet;
use std::path::Path;

use kubemodel_schema::{nearest, split_api_version};
use serde::Deserialize;
use toml_edit::Array;

use crate::toml_text::{TomlText, quoted, with_comments_of};
use crate::{Error, Pin, Tier, second_hand};

/// Each package's name and file, by name. A file is parsed only when it is asked for.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/packages.rs"));

/// A line `GROUP/VERSION/KIND PACKAGE` for every kind of every package, in order. As one string it
/// costs nothing at start-up, whereas the loader would have to relocate a table of strings.
static KINDS: &str = include_str!(concat!(env!("OUT_DIR"), "/kinds.txt"));

/// Where each line of [`KINDS`] starts.
static LINE_STARTS: &[u32] = include!(concat!(env!("OUT_DIR"), "/line_starts.rs"));

/// One version of a kind that a package has at the catalog's version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackagedKind {
    /// The value of `apiVersion`.
    pub api_version: &'static str,
    /// The value of `kind`.
    pub kind: &'static str,
    /// The name of the package.
    pub package: &'static str,
    /// Where that package's CRDs come from.
    pub tier: Tier,
}

impl PackagedKind {
    /// The first-hand kinds in one API group, or if there are none, the second-hand ones.
    pub fn in_group(group: &str) -> impl Iterator<Item = Self> + use<> {
        let mut first_hand = Self::first_hand(group).peekable();
        let second_hand = (first_hand.peek().is_none()).then(|| Self::second_hand(group));
        first_hand.chain(second_hand.into_iter().flatten())
    }

    fn first_hand(group: &str) -> impl Iterator<Item = Self> + use<> {
        let prefix = format!("{group}/");
        let first = LINE_STARTS.partition_point(|&start| KINDS[start as usize..] < *prefix);
        let start = LINE_STARTS
            .get(first)
            .map_or(KINDS.len(), |&it| it as usize);
        let lines = KINDS[start..].lines();
        let lines = lines.take_while(move |line| line.starts_with(&prefix));
        lines.filter_map(Self::parse)
    }

    fn parse(line: &'static str) -> Option<Self> {
        let (name, package) = line.split_once(' ')?;
        let (api_version, kind) = name.rsplit_once('/')?;
        Some(Self {
            api_version,
            kind,
            package,
            tier: Tier::FirstHand,
        })
    }
}

/// Where a project's CRDs are, and what they were at one version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Package {
    /// What `kubemodel add` calls it.
    #[serde(skip)]
    pub name: String,
    /// Where its CRDs come from.
    #[serde(skip)]
    pub tier: Tier,
    /// What its makers call it.
    pub title: String,
    /// The licence of its CRDs, as an SPDX expression.
    pub license: String,
    /// What a user should know before adding it.
    pub note: Option<String>,
    /// Its kinds at the pinned version, as `GROUP/VERSION/KIND`.
    pub kinds: Vec<String>,
    /// Where its CRDs come from. The first gives the package its version.
    pub repositories: Vec<Repository>,
}

/// One of a package's repositories.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repository {
    /// Globs that find the CRDs at any version.
    pub paths: Vec<String>,
    /// What they found at the pinned version.
    pub pin: Pin,
}

impl Package {
    /// The names of the first-hand packages, in order.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        FILES.iter().map(|(name, _)| *name)
    }

    /// Whether a package of either tier is called `name`.
    pub fn exists(name: &str) -> bool {
        (Self::names().chain(second_hand::names())).any(|known| known == name)
    }

    /// The first-hand packages by name, and then the second-hand ones.
    pub fn all() -> impl Iterator<Item = Result<Self, Error>> {
        Self::names().map(Self::named).chain(second_hand::all())
    }

    /// The package whose name `name` may be a misspelling or a part of.
    pub fn nearest_name(name: &str) -> Option<&'static str> {
        let has_word = |known: &&str| known.split('-').any(|word| word == name);
        nearest(name, Self::names())
            .or_else(|| Self::names().find(has_word))
            .or_else(|| nearest(name, second_hand::names()))
    }

    /// The package called `name`.
    pub fn named(name: &str) -> Result<Self, Error> {
        match FILES.iter().find(|(known, _)| *known == name) {
            Some((name, text)) => Self::parse(name, text),
            None => second_hand::named(name).unwrap_or_else(|| {
                Err(Error::UnknownPackage {
                    name: name.to_owned(),
                    nearest: Self::nearest_name(name).map(str::to_owned),
                })
            }),
        }
    }

    /// The names of the packages that have this version of a kind, in order.
    pub fn with_kind(api_version: &str, kind: &str) -> Vec<&'static str> {
        let listed = PackagedKind::in_group(split_api_version(api_version).0);
        let same = listed.filter(|it| it.api_version == api_version && it.kind == kind);
        same.map(|it| it.package).collect()
    }

    /// The names of the packages that have a kind called `name`, in any case, in order.
    pub fn with_kind_called(name: &str) -> Vec<&'static str> {
        let listed = KINDS.lines().filter_map(PackagedKind::parse);
        let same = listed.filter(|it| it.kind.eq_ignore_ascii_case(name));
        Vec::from_iter(same.map(|it| it.package).collect::<BTreeSet<_>>())
    }

    /// Reads the text of a package's file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let file = format!("{name}.toml");
        let package = TomlText::parse(Path::new(&file), text)?.decode()?;
        let name = name.to_owned();
        Ok(Self { name, ..package })
    }

    /// The tag or commit that its first repository is pinned at.
    pub fn version(&self) -> &str {
        let first = self.repositories.first();
        first.map_or("", |repository| repository.pin.version())
    }

    /// The text of its file, with the comments of the `old` one.
    pub fn to_toml(&self, old: &str) -> String {
        let mut text = "# The kinds and pins are generated by `cargo xtask package`.\n".to_owned();
        text += &format!("title = {}\n", quoted(&self.title));
        text += &format!("license = {}\n", quoted(&self.license));
        if let Some(note) = &self.note {
            text += &format!("note = {}\n", quoted(note));
        }
        text += "kinds = [\n";
        text.extend(
            self.kinds
                .iter()
                .map(|kind| format!("    {},\n", quoted(kind))),
        );
        text += "]\n";
        for Repository { paths, pin } in &self.repositories {
            let paths = Array::from_iter(paths);
            text += &format!("\n[[repositories]]\npaths = {paths}\n\n[repositories.pin]\n");
            text += &pin.to_toml("repositories.pin");
        }
        if old.is_empty() {
            return text;
        }
        with_comments_of(old, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Selection;

    #[test]
    fn every_file_is_as_the_xtask_writes_it() {
        for (name, text) in FILES {
            let text = text.replace("\r\n", "\n");
            assert_eq!(Package::named(name).unwrap().to_toml(&text), text, "{name}");
        }
    }

    #[test]
    fn the_globs_find_every_pinned_file() {
        for name in Package::names() {
            for Repository { paths, pin } in Package::named(name).unwrap().repositories {
                let selection = Selection::new(&paths).unwrap();
                assert!(!pin.files.is_empty(), "{name}");
                for path in pin.files.keys() {
                    assert!(selection.wants(path.as_str()), "{name}: {path}");
                }
            }
        }
    }

    #[test]
    fn finds_the_packages_of_a_kind() {
        let gateways = Package::with_kind("gateway.networking.k8s.io/v1", "Gateway");
        assert_eq!(gateways, ["gateway-api", "gateway-api-experimental"]);
        assert!(Package::with_kind("networking.k8s.io/v1", "Gateway").is_empty());
        assert_eq!(Package::with_kind_called("scaledobject"), ["keda"]);
    }

    #[test]
    fn the_index_has_every_kind_of_every_file() {
        let mut count = 0;
        for name in Package::names() {
            for listed in Package::named(name).unwrap().kinds {
                let (api_version, kind) = listed.rsplit_once('/').unwrap();
                assert!(
                    Package::with_kind(api_version, kind).contains(&name),
                    "{listed}"
                );
                count += 1;
            }
        }
        assert_eq!(count, LINE_STARTS.len());
        for group in ["", "cert-manager", "zzz"] {
            assert_eq!(PackagedKind::in_group(group).count(), 0);
        }
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        let error = Package::named("certmanager").unwrap_err().to_string();
        assert!(error.ends_with("did you mean `cert-manager`?"), "{error}");
    }
}
