//! The strings that end up in addresses and file names. Each is checked where it is read, so no
//! project file, lock file or archive can lead outside the cache or the mirror.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::{Error, net};

macro_rules! checked_string {
    ($(#[$doc:meta])* $name:ident, $check:expr, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl $name {
            /// The text.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                let check: fn(&str) -> bool = $check;
                if !check(text) {
                    let shown = match text.contains("://") {
                        true => net::redacted(text),
                        false => text.to_owned(),
                    };
                    return Err(Error::Invalid(format!("{shown:?} is not {}", $expected)));
                }
                Ok(Self(text.to_owned()))
            }
        }

        impl TryFrom<String> for $name {
            type Error = Error;

            fn try_from(text: String) -> Result<Self, Error> {
                text.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    };
}

checked_string!(
    /// The hash of a file's content.
    Digest,
    |text| text.strip_prefix("sha256:").is_some_and(|hex| is_hex(hex, 64)),
    "a hash: expected `sha256:` and 64 hexadecimal digits in lower case"
);

checked_string!(
    /// The full id of a git commit.
    Commit,
    |text| is_hex(text, 40) || is_hex(text, 64),
    "a commit: expected 40 hexadecimal digits in lower case"
);

checked_string!(
    /// A GitHub repository, as `OWNER/REPO`.
    RepoName,
    |text| text.split('/').count() == 2 && is_plain_relative_path(text, "-_."),
    "a repository: expected OWNER/REPO"
);

checked_string!(
    /// A tag, a branch or a commit.
    GitRef,
    |text| is_plain_relative_path(text, "-_.+@"),
    "a tag, a branch or a commit"
);

checked_string!(
    /// The path of a file within a repository.
    RepoPath,
    |text| is_plain_relative_path(text, "-_.+@,=~() "),
    "a plain path within a repository"
);

checked_string!(
    /// The address of a file.
    Url,
    |text| {
        let has_host = |uri: ureq::http::Uri| uri.host().is_some_and(|host| !host.is_empty());
        Url::has_scheme(text) && text.parse().is_ok_and(has_host)
    },
    "an http or https address"
);

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
}

/// Whether `path` only leads down, by names made of letters, digits and `punctuation`.
fn is_plain_relative_path(path: &str, punctuation: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || punctuation.contains(c);
    let is_name = |part: &str| !part.trim_matches(['.', ' ']).is_empty();
    path.split('/')
        .all(|part| is_name(part) && part.chars().all(allowed))
}

impl Digest {
    /// The hash of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self::from_bytes(&Sha256::digest(bytes))
    }

    /// The hash that is these 32 bytes.
    pub(crate) fn from_bytes(hash: &[u8]) -> Self {
        let mut text = String::from("sha256:");
        let digits = hash.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        text.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
        Self(text)
    }

    pub(crate) fn hex(&self) -> &str {
        self.0.trim_start_matches("sha256:")
    }
}

impl Commit {
    /// The abbreviation that git shows.
    pub fn short(&self) -> &str {
        &self.0[..7]
    }
}

impl GitRef {
    /// Whether it is a commit or a release like `v1.2.3`, which are not expected to move.
    pub(crate) fn is_fixed(&self) -> bool {
        let is_release = |word: &str| word.split('.').filter(|n| !n.is_empty()).count() >= 3;
        let mut numbers = self.0.split(|c: char| !c.is_ascii_digit() && c != '.');
        self.0.parse::<Commit>().is_ok() || numbers.any(is_release)
    }
}

impl Url {
    /// Whether `text` is meant as an address, valid or not.
    pub fn has_scheme(text: &str) -> bool {
        text.starts_with("https://") || text.starts_with("http://")
    }

    /// The address without its credentials, for messages.
    pub fn redacted(&self) -> String {
        net::redacted(&self.0)
    }

    /// Whether it has a user name, a password, or a query that may be a token.
    pub fn has_credential(&self) -> bool {
        net::has_credential(&self.0)
    }

    /// Where the header `Location: target` leads from here, if that is an http or https address.
    pub(crate) fn redirected_to(&self, target: &str) -> Option<Self> {
        let base = self.without_query();
        let (scheme, rest) = base.split_once("//")?;
        let origin = &base[..base.len() - rest.trim_start_matches(|it| it != '/').len()];
        let folder = &base[..base.rfind('/')?.max(origin.len())];
        let has_scheme = target.split(['/', '?']).next()?.contains(':');
        let joined = match target.as_bytes() {
            _ if has_scheme => target.to_owned(),
            [b'/', b'/', ..] => format!("{scheme}{target}"),
            [b'/', ..] => format!("{origin}{target}"),
            [b'?', ..] => format!("{base}{target}"),
            _ => {
                let (mut folder, mut target) = (folder, target.trim_start_matches("./"));
                while let Some(below) = target.strip_prefix("../") {
                    (folder, target) = (&folder[..folder.rfind('/')?.max(origin.len())], below);
                }
                format!("{folder}/{target}")
            }
        };
        joined.replace(' ', "%20").parse().ok()
    }

    /// The address without its query and fragment.
    pub(crate) fn without_query(&self) -> &str {
        self.0.split(['?', '#']).next().unwrap_or_default()
    }

    pub(crate) fn join(&self, path: &RepoPath) -> Self {
        let base = self.0.trim_end_matches('/');
        Self(format!("{base}/{}", path.0.replace(' ', "%20")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_only_lead_down() {
        for good in ["a.yaml", "config/crd (old)/a_b-1.0.yaml", ".ci/a..b"] {
            assert!(good.parse::<RepoPath>().is_ok(), "{good}");
        }
        let bad = [
            "", "/a", "a/", "a//b", "../a", "a/../b", "a/.. /b", ".", "a\\b", "C:/a", "%2e%2e/a",
            "a?b", "a\nb",
        ];
        for text in bad {
            assert!(text.parse::<RepoPath>().is_err(), "{text}");
            assert!(text.parse::<GitRef>().is_err(), "{text}");
            assert!(text.parse::<RepoName>().is_err(), "{text}");
        }
    }

    #[test]
    fn releases_and_commits_are_fixed_but_branches_are_not() {
        let fixed = |text: &str| text.parse::<GitRef>().unwrap().is_fixed();
        assert!(fixed("v1.2.3") && fixed("knative-v1.23.0") && fixed("1.0.0-rc.1"));
        assert!(fixed(&"ab".repeat(20)));
        assert!(!fixed("main") && !fixed("release-1.2") && !fixed("v1.2.x"));
    }

    #[test]
    fn messages_leave_out_the_password() {
        let url: Url = "https://me:secret@example.com/a@b".parse().unwrap();
        assert_eq!(url.redacted(), "https://example.com/a@b");
    }

    #[test]
    fn a_redirect_may_be_relative() {
        let url: Url = "https://a.io/b/c/d?e".parse().unwrap();
        for (target, expected) in [
            ("http://x.io/y?z", "http://x.io/y?z"),
            ("//x.io/y", "https://x.io/y"),
            ("/y", "https://a.io/y"),
            ("./y", "https://a.io/b/c/y"),
            ("../../../y", "https://a.io/y"),
            ("?y", "https://a.io/b/c/d?y"),
        ] {
            assert_eq!(url.redirected_to(target).unwrap().as_str(), expected);
        }
        assert_eq!(url.redirected_to("file:///y"), None);
    }

    #[test]
    fn hashes_are_sha256() {
        assert_eq!(
            Digest::of(b"abc").as_str(),
            "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
        );
    }
}
