//! Where a file is fetched from: GitHub, or the mirror that stands in for it.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;

use crate::{Error, GitRef, Pin, RepoName, RepoPath, Url};

const FILE_HOST: &str = "https://raw.githubusercontent.com/";
const SITE: &str = "https://github.com/";

/// A copy of GitHub, with files at `OWNER/REPO/COMMIT/PATH` and archives at
/// `OWNER/REPO/archive/REF.tar.gz`.
#[derive(Clone, Debug)]
pub struct Mirror(Location);

/// Somewhere to read from.
#[derive(Clone, Debug)]
pub(super) enum Location {
    Web(Url, Host),
    Disk(PathBuf),
}

/// Whose an address is, which decides whether it gets `GITHUB_TOKEN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Host {
    GitHub,
    /// GitHub's API, which gives an asset's content only if that is asked for.
    GitHubAsset,
    /// Anyone else's, or a mirror's, wherever that is.
    Other,
}

impl Mirror {
    /// The mirror at an http or https address, or in a folder.
    pub fn new(place: impl Into<OsString>) -> Result<Self, Error> {
        let place = place.into();
        let text = place.to_str().unwrap_or_default();
        if Url::has_scheme(text) {
            return Ok(Self(Location::Web(text.parse()?, Host::Other)));
        }
        let folder = text.strip_prefix("file://").map(PathBuf::from);
        Ok(Self(Location::Disk(folder.unwrap_or_else(|| place.into()))))
    }
}

impl Location {
    pub(super) fn file(mirror: Option<&Mirror>, pin: &Pin, path: &RepoPath) -> Result<Self, Error> {
        let path = format!("{}/{}/{path}", pin.name, pin.commit);
        Self::on_github(mirror, FILE_HOST, &path)
    }

    pub(super) fn archive(
        mirror: Option<&Mirror>,
        name: &RepoName,
        git_ref: &GitRef,
    ) -> Result<Self, Error> {
        Self::on_github(mirror, SITE, &format!("{name}/archive/{git_ref}.tar.gz"))
    }

    /// Where a user's address leads. The page that shows a file on GitHub leads to the file.
    pub(super) fn of_url(mirror: Option<&Mirror>, url: &Url) -> Result<Self, Error> {
        let plain = url.without_query();
        let Some((host, path)) = [FILE_HOST, SITE]
            .into_iter()
            .find_map(|host| Some((host, plain.strip_prefix(host)?)))
        else {
            return Ok(Self::Web(url.clone(), Host::Other));
        };
        match (host, &path.splitn(4, '/').collect::<Vec<_>>()[..]) {
            (SITE, [owner, repo, "blob" | "raw", rest]) => {
                let raw = format!("{FILE_HOST}{owner}/{repo}/{rest}");
                Self::of_url(mirror, &raw.parse()?)
            }
            _ if mirror.is_some() => Self::on_github(mirror, host, path),
            _ => Ok(Self::Web(url.clone(), Host::GitHub)),
        }
    }

    fn on_github(mirror: Option<&Mirror>, host: &str, path: &str) -> Result<Self, Error> {
        let path: RepoPath = path.parse()?;
        Ok(match mirror {
            Some(Mirror(Self::Disk(folder))) => Self::Disk(folder.join(path.as_str())),
            Some(Mirror(Self::Web(base, _))) => Self::Web(base.join(&path), Host::Other),
            None => Self::Web(host.parse::<Url>()?.join(&path), Host::GitHub),
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Web(url, _) => formatter.write_str(&url.redacted()),
            Self::Disk(path) => path.display().fmt(formatter),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn locate(mirror: Option<&str>, url: &str) -> Result<String, Error> {
        let mirror = mirror.map(|place| Mirror::new(place).unwrap());
        Ok(Location::of_url(mirror.as_ref(), &url.parse()?)?.to_string())
    }

    #[test]
    fn a_page_on_github_leads_to_its_file() {
        assert_eq!(
            locate(None, "https://github.com/o/r/blob/v1/a/crd.yaml#L3").unwrap(),
            "https://raw.githubusercontent.com/o/r/v1/a/crd.yaml"
        );
    }

    #[test]
    fn the_mirror_stands_in_for_github_only() {
        let mirrored = |url| locate(Some("http://127.0.0.1:1/m/"), url).unwrap();
        assert_eq!(
            mirrored("https://raw.githubusercontent.com/o/r/v1/crd.yaml"),
            "http://127.0.0.1:1/m/o/r/v1/crd.yaml"
        );
        assert_eq!(
            mirrored("https://github.com/o/r/releases/download/v1/crd.yaml"),
            "http://127.0.0.1:1/m/o/r/releases/download/v1/crd.yaml"
        );
        assert_eq!(mirrored("https://example.com/a"), "https://example.com/a");
    }

    #[test]
    fn only_github_s_own_hosts_are_github() {
        let is_github = |mirror: Option<&str>, url: &str| {
            let mirror = mirror.map(|place| Mirror::new(place).unwrap());
            let location = Location::of_url(mirror.as_ref(), &url.parse().unwrap());
            matches!(location.unwrap(), Location::Web(_, Host::GitHub))
        };
        let file = "https://raw.githubusercontent.com/o/r/v1/a";
        assert!(is_github(None, file) && is_github(None, "https://github.com/o/r/a"));
        assert!(!is_github(
            Some("https://raw.githubusercontent.com/o/mirror/main"),
            file
        ));
        for other in [
            "http://github.com/a",
            "https://github.com.a.io/a",
            "https://github.com@a.io/a",
        ] {
            assert!(!is_github(None, other), "{other}");
        }
    }

    #[test]
    fn an_address_cannot_lead_out_of_a_mirror() {
        assert!(locate(Some("mirror"), "https://github.com/o/../../crd.yaml").is_err());
    }
}
