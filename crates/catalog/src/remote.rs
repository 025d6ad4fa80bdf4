//! Sources that need a download: as the user asks for them, and as they are pinned.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::toml_text::quoted;
use crate::{Commit, Digest, Error, GitRef, Package, RepoName, RepoPath, Url};

/// A source that is not on this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remote {
    /// A package of the catalog.
    Package(PackageRequest),
    /// One file.
    Url(Url),
}

/// A package, and the versions of it that the user wants.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackageRequest {
    /// The package's name.
    pub name: String,
    /// The version of its first repository, if not the catalog's.
    pub git_ref: Option<GitRef>,
    /// The versions of its other repositories, where not the catalog's.
    pub refs: BTreeMap<RepoName, GitRef>,
}

/// A [`Remote`] with the exact files that it stood for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resolved {
    /// A package, with a pin for each of its repositories.
    Package(PackageRequest, Vec<Pin>),
    /// A file, with its hash.
    Url(Url, Digest),
}

/// The CRD files of one repository at one commit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    /// The repository.
    pub name: RepoName,
    /// The tag or branch that led to the commit.
    #[serde(rename = "ref")]
    pub git_ref: Option<GitRef>,
    /// The commit.
    pub commit: Commit,
    /// The hash of each file.
    pub files: BTreeMap<RepoPath, Digest>,
}

impl FromStr for PackageRequest {
    type Err = Error;

    /// Reads `NAME` or `NAME@REF`, where the catalog has that name.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, git_ref) = match text.split_once('@') {
            Some((name, git_ref)) => (name, Some(git_ref)),
            None => (text, None),
        };
        let request = Self {
            name: Package::named(name)?.name,
            git_ref: git_ref.map(str::parse).transpose()?,
            refs: BTreeMap::new(),
        };
        request.check_version().map(|()| request)
    }
}

impl PackageRequest {
    /// Refuses a version of a second-hand package.
    pub fn check_version(&self) -> Result<(), Error> {
        match self.git_ref.is_some() && Package::is_second_hand(&self.name) {
            true => Err(Error::SecondHandVersion(self.name.clone())),
            false => Ok(()),
        }
    }

    /// The version asked of `repository`, which is at `index` in the package.
    pub(crate) fn version_of(&self, index: usize, repository: &RepoName) -> Option<&GitRef> {
        match index {
            0 => self.git_ref.as_ref(),
            _ => self.refs.get(repository),
        }
    }
}

impl Remote {
    /// The name of the package, if it is one.
    pub fn package_name(&self) -> Option<&str> {
        match self {
            Self::Package(request) => Some(&request.name),
            Self::Url(_) => None,
        }
    }
}

impl fmt::Display for Remote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Package(PackageRequest { name, git_ref, .. }) => match git_ref {
                Some(git_ref) => write!(formatter, "{name}@{git_ref}"),
                None => formatter.write_str(name),
            },
            Self::Url(url) => formatter.write_str(&url.redacted()),
        }
    }
}

impl Resolved {
    /// What was asked for.
    pub fn remote(&self) -> Remote {
        match self {
            Self::Package(request, _) => Remote::Package(request.clone()),
            Self::Url(url, _) => Remote::Url(url.clone()),
        }
    }

    /// A few words that tell it from another resolution, such as `v1.2.0 (1a2b3c4)`.
    pub fn version(&self) -> String {
        match self {
            Self::Package(_, pins) => match pins.first() {
                Some(pin) if !pin.commit.as_str().starts_with(pin.version()) => {
                    format!("{} ({})", pin.version(), pin.commit.short())
                }
                first => first.map_or("", |pin| pin.commit.short()).to_owned(),
            },
            Self::Url(_, digest) => format!("sha256:{}", &digest.hex()[..12]),
        }
    }
}

impl Pin {
    /// The tag or branch, or else the commit in short.
    pub fn version(&self) -> &str {
        let git_ref = self.git_ref.as_ref();
        git_ref.map_or(self.commit.short(), GitRef::as_str)
    }

    /// Whether `git_ref` is this pin's tag, or its commit in full or abbreviated.
    pub(crate) fn is_at(&self, git_ref: &GitRef) -> bool {
        let text = git_ref.as_str();
        self.git_ref.as_ref() == Some(git_ref)
            || (text.len() >= 7 && self.commit.as_str().starts_with(text))
    }

    /// The lines below the header of `table`, which holds this pin.
    pub(crate) fn to_toml(&self, table: &str) -> String {
        let mut text = format!("name = {}\n", quoted(&self.name));
        if let Some(git_ref) = &self.git_ref {
            text += &format!("ref = {}\n", quoted(git_ref));
        }
        text += &format!("commit = {}\n\n[{table}.files]\n", quoted(&self.commit));
        for (path, digest) in &self.files {
            text += &format!("{} = {}\n", quoted(path), quoted(digest));
        }
        text
    }
}
