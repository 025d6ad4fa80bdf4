//! Where downloads come from and go to, and their time limits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fmt};

use super::Mirror;
use crate::{Error, Netrc, Proxies, net};

/// How a [`Store`](super::Store) downloads.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The folder that keeps downloaded files.
    pub cache: PathBuf,
    /// What to use instead of GitHub.
    pub mirror: Option<Mirror>,
    /// Whether to use only the cache.
    pub offline: bool,
    /// The proxies to go through.
    pub proxies: Proxies,
    /// What to show GitHub, and no one else.
    pub github_token: Option<GitHubToken>,
    /// What to show the hosts that it names.
    pub netrc: Netrc,
    /// How long a server may stay silent.
    pub timeout: Duration,
    /// The wait before the second attempt. It doubles before the third.
    pub backoff: Duration,
    /// The most bytes in one schema file.
    pub file_limit: u64,
    /// The most bytes in a source archive.
    pub archive_limit: u64,
}

/// A token for GitHub, which `Debug` does not show.
#[derive(Clone)]
pub struct GitHubToken(pub String);

impl fmt::Debug for GitHubToken {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("GitHubToken")
            .finish_non_exhaustive()
    }
}

impl Settings {
    /// The defaults, ignoring the environment.
    pub fn new(cache: PathBuf) -> Self {
        Self {
            cache,
            mirror: None,
            offline: false,
            proxies: Proxies::default(),
            github_token: None,
            netrc: Netrc::default(),
            timeout: Duration::from_secs(15),
            backoff: Duration::from_millis(400),
            file_limit: 64 << 20,
            archive_limit: 2 << 30,
        }
    }

    /// What the `KUBEMODEL_` variables, the proxy variables, `GITHUB_TOKEN` and `.netrc` say.
    pub fn from_env() -> Result<Self, Error> {
        let mirror = variable("KUBEMODEL_MIRROR").map(Mirror::new);
        Ok(Self {
            mirror: mirror.transpose()?,
            proxies: Proxies::read(net::variable),
            github_token: net::variable("GITHUB_TOKEN").map(GitHubToken),
            netrc: Netrc::from_env(),
            timeout: timeout_from_env()?,
            ..Self::new(cache_from_env()?)
        })
    }
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn cache_from_env() -> Result<PathBuf, Error> {
    let caches = || {
        let named = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
        let home = || env::home_dir().map(|home| home.join(".cache"));
        named.map(PathBuf::from).or_else(home)
    };
    let chosen = variable("KUBEMODEL_CACHE").map(PathBuf::from);
    let cache = chosen.or_else(|| Some(caches()?.join("kubemodel")));
    let message = "there is no home folder to keep downloads in: set KUBEMODEL_CACHE";
    cache.ok_or_else(|| Error::Invalid(message.to_owned()))
}

pub(crate) fn timeout_from_env() -> Result<Duration, Error> {
    let Some(text) = variable("KUBEMODEL_TIMEOUT") else {
        return Ok(Settings::new(PathBuf::new()).timeout);
    };
    let seconds = text.to_str().and_then(|text| text.parse::<f64>().ok());
    match seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds)) {
        Some(seconds) => Ok(Duration::from_secs_f64(seconds)),
        None => Err(Error::Invalid(format!(
            "KUBEMODEL_TIMEOUT is {text:?}: expected a number of seconds, up to a day's"
        ))),
    }
}
