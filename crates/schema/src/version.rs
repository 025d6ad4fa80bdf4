//! Kubernetes releases.

use std::fmt;
use std::str::FromStr;

/// A minor release of Kubernetes 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KubernetesVersion(u16);

impl KubernetesVersion {
    /// The oldest release that the built-in table describes.
    pub const OLDEST: Self = Self(31);
    /// The newest release whose verdicts are checked against a real server.
    pub const DEFAULT: Self = Self(34);
    /// The newest release that the built-in table describes.
    pub const NEWEST: Self = Self(37);

    /// The release `1.minor`.
    pub const fn v1(minor: u16) -> Self {
        Self(minor)
    }

    /// The number after `1.`.
    pub const fn minor(self) -> u16 {
        self.0
    }
}

impl Default for KubernetesVersion {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Display for KubernetesVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}

/// Text that names no release in the built-in table.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{0:?} is not a supported Kubernetes version: choose one from {oldest} to {newest}",
    oldest = KubernetesVersion::OLDEST,
    newest = KubernetesVersion::NEWEST
)]
pub struct VersionError(String);

impl FromStr for KubernetesVersion {
    type Err = VersionError;

    /// Reads `1.34`, `v1.34` or `1.34.3`; patch releases share their API.
    fn from_str(text: &str) -> Result<Self, VersionError> {
        let rest = text.strip_prefix('v').unwrap_or(text).strip_prefix("1.");
        rest.map(|rest| rest.split_once('.').unwrap_or((rest, "0")))
            .filter(|(_, patch)| patch.starts_with(|c: char| c.is_ascii_digit()))
            .and_then(|(minor, _)| minor.parse().map(Self).ok())
            .filter(|version| (Self::OLDEST..=Self::NEWEST).contains(version))
            .ok_or_else(|| VersionError(text.to_owned()))
    }
}

/// The releases that have a built-in kind or field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct VersionRange {
    /// The first release that has it; none if it is as old as the table.
    pub since: Option<KubernetesVersion>,
    /// The first release that no longer has it.
    pub removed: Option<KubernetesVersion>,
}

impl VersionRange {
    /// Every release.
    pub const ALL: Self = Self {
        since: None,
        removed: None,
    };

    /// Whether `version` is among them.
    pub fn contains(self, version: KubernetesVersion) -> bool {
        self.since.is_none_or(|since| since <= version)
            && self.removed.is_none_or(|removed| version < removed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_usual_spellings_within_the_table() {
        for text in ["1.33", "v1.33", "1.33.4", "v1.33.4-gke.100"] {
            assert_eq!(text.parse().ok(), Some(KubernetesVersion::v1(33)), "{text}");
        }
        for text in ["", "1", "1.30", "1.99", "2.33", "1.33.x", "latest"] {
            assert!(text.parse::<KubernetesVersion>().is_err(), "{text}");
        }
    }
}
