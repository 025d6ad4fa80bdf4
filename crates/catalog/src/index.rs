//! Finding the packages that kubemodel knows, by name or by kind.

use std::collections::BTreeSet;
use std::path::Path;

use kubemodel_schema::{nearest, split_api_version};

use crate::{Error, Package, Tier, embedded, full_name, second_hand};

/// A line `GROUP/VERSION/KIND PACKAGE [unserved]` for every first-hand kind, in order. As one string
/// it costs nothing at start-up, whereas the loader would have to relocate a table of strings.
static KINDS: &str = include_str!(concat!(env!("OUT_DIR"), "/kinds.txt"));

/// Where each line of [`KINDS`] starts.
static LINE_STARTS: &[u32] = include!(concat!(env!("OUT_DIR"), "/line_starts.rs"));

/// A line `GROUP/VERSION/KIND PACKAGE RELEASE [REPOSITORY]` for every [`EarlierKind`].
static EARLIER_KINDS: &str = include_str!(concat!(env!("OUT_DIR"), "/earlier_kinds.txt"));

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
    /// Whether its CRD serves this version, rather than only listing it.
    pub served: bool,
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
        let mut words = line.split(' ');
        let (api_version, kind) = words.next()?.rsplit_once('/')?;
        Some(Self {
            api_version,
            kind,
            package: words.next()?,
            tier: Tier::FirstHand,
            served: words.next().is_none(),
        })
    }
}

/// Where to find a version of a kind that a package served before the catalog's version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EarlierKind {
    /// The name of the package.
    pub package: &'static str,
    /// The last release that served it.
    pub release: &'static str,
    /// The repository of that release, unless it is the package's first.
    pub repository: Option<&'static str>,
}

impl EarlierKind {
    /// The first package by name that served this version of a kind and no longer does.
    pub fn find(api_version: &str, kind: &str) -> Option<Self> {
        let prefix = format!("{api_version}/{kind} ");
        let mut lines = EARLIER_KINDS.lines();
        let mut words = lines.find_map(|it| it.strip_prefix(&prefix))?.split(' ');
        Some(Self {
            package: words.next()?,
            release: words.next()?,
            repository: words.next(),
        })
    }
}

impl Package {
    /// The names of the first-hand packages, in order.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        embedded::NAMES.lines()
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
        match embedded::package_text(name) {
            Some(text) => Self::parse(name, &text.map_err(Error::io("read", Path::new(name)))?),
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

    /// The first-hand packages that have a kind called `name`, or else one with that plural or short
    /// name, in any case. They are in order.
    pub fn with_kind_called(name: &str) -> Vec<&'static str> {
        let listed = KINDS.lines().filter_map(PackagedKind::parse);
        let same = listed.filter(|it| it.kind.eq_ignore_ascii_case(name));
        let packages = Vec::from_iter(same.map(|it| it.package).collect::<BTreeSet<_>>());
        if !packages.is_empty() {
            return packages;
        }
        // The index has no other names, so this reads every package.
        let has_it = |package: Self| {
            let files = package.repositories.iter().flat_map(|it| it.kinds.values());
            let mut kinds = files.flatten().filter(|kind| kind.is_called(name));
            kinds.any(|kind| !package.outdated_kinds.contains(&full_name(kind)))
        };
        Vec::from_iter(Self::names().filter(|it| Self::named(it).is_ok_and(has_it)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_packages_of_a_kind() {
        let gateways = Package::with_kind("gateway.networking.k8s.io/v1", "Gateway");
        assert_eq!(gateways, ["gateway-api", "gateway-api-experimental"]);
        assert!(Package::with_kind("networking.k8s.io/v1", "Gateway").is_empty());
        for name in ["scaledobject", "scaledobjects", "SO"] {
            assert_eq!(Package::with_kind_called(name), ["keda"]);
        }
    }

    #[test]
    fn a_group_is_matched_whole() {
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
