//! The assets of a private repository's releases, which GitHub gives only through its API.

use serde::Deserialize;

use super::Store;
use super::location::{Host, Location};
use crate::{Error, Url};

pub(super) const API: &str = "https://api.github.com";

#[derive(Deserialize)]
struct Release {
    assets: Vec<Asset>,
}

#[derive(Deserialize)]
struct Asset {
    id: u64,
    name: String,
}

impl Store {
    /// The asset that `url` links to, through the API at `api`; nothing if there is no such asset.
    pub(super) fn private_asset(&self, api: &str, url: &Url) -> Result<Option<Vec<u8>>, Error> {
        let steps: Vec<_> = url.without_query().split('/').skip(3).collect();
        let (owner, repo, release, name) = match &steps[..] {
            [owner, repo, "releases", "latest", "download", name] => {
                (owner, repo, "latest".into(), name)
            }
            [owner, repo, "releases", "download", tag @ .., name] => {
                (owner, repo, format!("tags/{}", tag.join("%2F")), name)
            }
            _ => return Ok(None),
        };
        let get = |path: &str, host| {
            let address = format!("{api}/repos/{owner}/{repo}/releases/{path}").parse()?;
            match self.download(&url.redacted(), &Location::Web(address, host)) {
                Err(error) if error.is_not_found() => Ok(None),
                outcome => outcome.map(Some),
            }
        };
        let release = get(&release, Host::GitHub)?;
        let release = release.and_then(|json| serde_json::from_slice::<Release>(&json).ok());
        match release
            .iter()
            .flat_map(|it| &it.assets)
            .find(|it| it.name == *name)
        {
            Some(Asset { id, .. }) => get(&format!("assets/{id}"), Host::GitHubAsset),
            None => Ok(None),
        }
    }
}
