//! The second-hand packages: other projects' CRDs, as one repository collects them.
//!
//! `cargo xtask second-hand` writes `second-hand.txt`, and the build packs it. The statics here hold
//! no pointers, so they cost nothing until they are read.

use std::collections::{BTreeMap, BTreeSet};

use kubemodel_schema::{KindNames, split_api_version};

use crate::{Digest, Error, Package, PackagedKind, Pin, RepoPath, Repository};

/// The repository that collects the CRDs.
pub const COLLECTION: &str = "CustomResourceDefinition/catalog";

static COMMIT: &str = include_str!(concat!(env!("OUT_DIR"), "/second_hand_commit.txt"));

/// A section for each API group of each package, by group. Its first line is
/// `PACKAGE API_VERSION...`, and each other is a CRD: `KIND VERSIONS [PLURAL [SHORT_NAME]...]`.
static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/second_hand.txt"));

/// The SHA-256 of each CRD's file, in the order of [`TEXT`].
static HASHES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/second_hand_hashes"));

/// Where each section starts in [`TEXT`], and how many CRDs come before it.
static SECTIONS: &[(u32, u16)] = include!(concat!(env!("OUT_DIR"), "/second_hand_sections.rs"));

/// Where a package's CRDs come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// The repository of the project that makes them.
    #[default]
    FirstHand,
    /// Copies in [`COLLECTION`], of whatever release that had when it was indexed.
    SecondHand,
}

/// The CRDs that one package has in one API group.
#[derive(Clone, Copy)]
struct Section {
    package: &'static str,
    api_versions: &'static str,
    rows: &'static str,
    first_file: usize,
}

/// One CRD, which has a file of its own.
#[derive(Clone, Copy)]
struct Crd {
    section: Section,
    kind: &'static str,
    /// Separated by commas. One that is not served starts with `!`.
    versions: &'static str,
    /// Its plural and short names; empty if it has only the regular plural.
    other_names: &'static str,
    file: usize,
}

impl Section {
    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SECTIONS.len()).map(Self::number)
    }

    fn in_group(group: &str) -> impl Iterator<Item = Self> + use<> {
        let group_at = |&(start, _): &(u32, u16)| {
            let api_version = TEXT[start as usize..].split(' ').nth(1);
            split_api_version(api_version.unwrap_or_default()).0
        };
        let first = SECTIONS.partition_point(|it| group_at(it) < group);
        let end = SECTIONS.partition_point(|it| group_at(it) <= group);
        (first..end).map(Self::number)
    }

    fn number(number: usize) -> Self {
        let (start, first_file) = SECTIONS[number];
        let end = (SECTIONS.get(number + 1)).map_or(TEXT.len(), |next| next.0 as usize);
        let (header, rows) = (TEXT[start as usize..end].split_once('\n')).unwrap_or_default();
        let (package, api_versions) = header.split_once(' ').unwrap_or_default();
        Self {
            package,
            api_versions,
            rows,
            first_file: first_file.into(),
        }
    }

    fn group(self) -> &'static str {
        split_api_version(self.api_versions).0
    }

    fn crds(self) -> impl Iterator<Item = Crd> {
        let crd = move |(row, file): (&'static str, usize)| {
            let mut words = row.splitn(3, ' ');
            let [kind, versions, other_names] = [(); 3].map(|()| words.next().unwrap_or_default());
            Crd {
                section: self,
                kind,
                versions,
                other_names,
                file,
            }
        };
        self.rows.lines().zip(self.first_file..).map(crd)
    }
}

impl Crd {
    fn path(self) -> String {
        let (group, kind) = (self.section.group(), self.kind.to_lowercase());
        format!("definitions/{group}/{kind}.yaml")
    }

    fn digest(self) -> Digest {
        Digest::from_bytes(&HASHES[self.file * 32..][..32])
    }

    fn names(self) -> impl Iterator<Item = KindNames> {
        self.versions.split(',').map(move |version| {
            let mut others = self.other_names.split_whitespace();
            let regular = || format!("{}s", self.kind.to_lowercase()).into();
            KindNames {
                group: self.section.group().into(),
                version: version.trim_start_matches('!').into(),
                name: self.kind.into(),
                plural: others.next().map_or_else(regular, Into::into),
                short_names: others.map(Into::into).collect(),
                served: !version.starts_with('!'),
            }
        })
    }

    fn packaged(self) -> impl Iterator<Item = PackagedKind> {
        let has_version = move |api_version: &&str| {
            let mut versions = self.versions.split(',');
            versions.any(|it| it.trim_start_matches('!') == split_api_version(api_version).1)
        };
        let api_versions = self.section.api_versions.split(' ').filter(has_version);
        api_versions.map(move |api_version| PackagedKind {
            api_version,
            kind: self.kind,
            package: self.section.package,
            tier: Tier::SecondHand,
            served: (self.versions.split(',')).any(|it| it == split_api_version(api_version).1),
        })
    }
}

impl PackagedKind {
    /// The second-hand kinds in one API group, whether or not a first-hand package has that group.
    pub fn second_hand(group: &str) -> impl Iterator<Item = Self> + use<> {
        let crds = Section::in_group(group).flat_map(Section::crds);
        crds.flat_map(Crd::packaged)
    }

    /// The second-hand kinds that have `name` as their kind, plural or short name, in any case.
    pub fn second_hand_called(name: &str) -> impl Iterator<Item = Self> {
        let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
        let is_called = move |crd: &Crd| {
            let mut names = crd.other_names.split_whitespace().chain([crd.kind]);
            names.any(|it| it.eq_ignore_ascii_case(name))
                || (crd.other_names.is_empty() && crd.kind.eq_ignore_ascii_case(singular))
        };
        let crds = Section::all().flat_map(Section::crds).filter(is_called);
        crds.flat_map(Crd::packaged)
    }
}

impl Package {
    /// Whether `name` is that of a second-hand package.
    pub fn is_second_hand(name: &str) -> bool {
        Self::names().all(|known| known != name) && names().any(|known| known == name)
    }
}

/// The names of the packages, each once for every API group that it has.
pub(crate) fn names() -> impl Iterator<Item = &'static str> + Clone {
    Section::all().map(|section| section.package)
}

/// The package called `name`, if there is one.
pub(crate) fn named(name: &str) -> Option<Result<Package, Error>> {
    let sections: Vec<_> = Section::all().filter(|it| it.package == name).collect();
    (!sections.is_empty()).then(|| package(name, &sections))
}

/// Every package, by name.
pub(crate) fn all() -> impl Iterator<Item = Result<Package, Error>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for section in Section::all() {
        by_name.entry(section.package).or_default().push(section);
    }
    (by_name.into_iter()).map(|(name, sections)| package(name, &sections))
}

/// The kinds that the collection's file at `path` declares, if the index has it with this hash.
pub(crate) fn kinds_in(path: &RepoPath, digest: &Digest) -> Option<Vec<KindNames>> {
    let mut crds = Section::in_group(path.as_str().split('/').nth(1)?).flat_map(Section::crds);
    Some(crds.find(|crd| crd.digest() == *digest)?.names().collect())
}

fn package(name: &str, sections: &[Section]) -> Result<Package, Error> {
    let crds = || sections.iter().flat_map(|section| section.crds());
    let files = crds().map(|crd| Ok((crd.path().parse()?, crd.digest())));
    let pin = Pin {
        name: COLLECTION.parse()?,
        git_ref: None,
        commit: COMMIT.parse()?,
        files: files.collect::<Result<_, Error>>()?,
    };
    let kinds = crds().flat_map(Crd::packaged);
    let kinds = kinds.map(|it| format!("{}/{}", it.api_version, it.kind));
    let glob = |section: &Section| format!("definitions/{}/*.yaml", section.group());
    Ok(Package {
        name: name.to_owned(),
        tier: Tier::SecondHand,
        title: title(sections),
        license: "Apache-2.0".to_owned(),
        note: Some(format!(
            "These CRDs are second-hand copies from {COLLECTION}. Their version cannot be chosen, \
             and may differ from your cluster's."
        )),
        kinds: Vec::from_iter(kinds.collect::<BTreeSet<_>>()),
        outdated_kinds: Vec::new(),
        repositories: vec![Repository::new(sections.iter().map(glob).collect(), pin)],
    })
}

/// The collection has no titles, so the largest API group stands for one.
fn title(sections: &[Section]) -> String {
    let largest = sections.iter().max_by_key(|it| it.rows.lines().count());
    let group = largest.map_or("", |section| section.group());
    match sections.len() - 1 {
        0 => group.to_owned(),
        1 => format!("{group} and 1 more group"),
        others => format!("{group} and {others} more groups"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_is_sorted_and_small() {
        let keys: Vec<_> = Section::all().map(Section::group).collect();
        assert!(keys.is_sorted());
        let paths = Section::all().flat_map(Section::crds).map(Crd::path);
        assert_eq!(paths.collect::<BTreeSet<_>>().len(), HASHES.len() / 32);
        assert!(TEXT.len() + HASHES.len() + size_of_val(SECTIONS) < 1_000_000);
    }

    #[test]
    fn every_package_is_whole_and_has_a_name_of_its_own() {
        for package in all().map(Result::unwrap) {
            let name = &package.name;
            assert!(Package::names().all(|other| other != name), "{name}");
            let is_plain = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-';
            assert!(name.bytes().all(is_plain), "{name}");
            assert!(package.kinds.len() >= package.repositories[0].pin.files.len());
        }
    }

    #[test]
    fn a_kind_is_found_by_its_group_its_names_and_its_file() {
        let policy = PackagedKind {
            api_version: "cilium.io/v2",
            kind: "CiliumNetworkPolicy",
            package: "cilium",
            tier: Tier::SecondHand,
            served: true,
        };
        assert!(PackagedKind::in_group("cilium.io").any(|it| it == policy));
        for name in ["ciliumnetworkpolicy", "ciliumnetworkpolicies", "CNP"] {
            assert!(PackagedKind::second_hand_called(name).any(|it| it == policy));
        }
        for group in ["", "cilium", "cilium.i", "zzz"] {
            assert_eq!(PackagedKind::second_hand(group).count(), 0, "{group}");
        }
        let files = &Package::named("cilium").unwrap().repositories[0].pin.files;
        let path = "definitions/cilium.io/ciliumnode.yaml".parse().unwrap();
        assert_eq!(
            kinds_in(&path, &files[&path]).unwrap()[0].name,
            "CiliumNode"
        );
        assert_eq!(kinds_in(&path, &Digest::of(b"another")), None);
    }

    #[test]
    fn a_group_that_a_first_hand_package_has_is_first_hand_only() {
        assert!(PackagedKind::second_hand("keda.sh").count() > 0);
        assert!(PackagedKind::in_group("keda.sh").all(|it| it.tier == Tier::FirstHand));
        let copy = Package::named("keda-second-hand").unwrap();
        assert_eq!(copy.tier, Tier::SecondHand);
    }
}
