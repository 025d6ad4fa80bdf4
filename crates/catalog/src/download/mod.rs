//! Downloads, and the cache that they go through.

mod archive;
mod cache;
mod http;
mod lazy;
mod load;
mod location;
mod release;
mod resolve;
mod settings;
#[cfg(test)]
mod tests;
mod transport;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

pub use self::lazy::Detail;
pub use self::location::Mirror;
pub use self::resolve::Freshness;
#[cfg(feature = "cluster")]
pub(crate) use self::settings::timeout_from_env;
pub use self::settings::{GitHubToken, Settings};
use self::{cache::Cache, location::Host, location::Location, transport::Transport};
use crate::{Error, Url};

const PARALLEL_DOWNLOADS: usize = 8;

/// Resolves remote sources and loads their schemas.
pub struct Store {
    settings: Settings,
    cache: Cache,
    transport: OnceLock<Transport>,
    report: Box<dyn Fn(Progress) + Send + Sync>,
}

/// A step in a batch of downloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A batch of this many files begins.
    Began(usize),
    /// This many more bytes have come.
    Received(usize),
    /// One more file is whole.
    Completed,
    /// The batch has finished or failed.
    Ended,
}

impl Store {
    /// A store that has touched neither disk nor network yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            cache: Cache::new(&settings.cache),
            settings,
            transport: OnceLock::new(),
            report: Box::new(|_| {}),
        }
    }

    /// Tells `report` how downloads are going, from any thread.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.report = Box::new(report);
        self
    }

    /// What `url` serves now, bypassing the cache; nothing if there is no such file.
    pub fn get(&self, url: &Url) -> Result<Option<Vec<u8>>, Error> {
        match self.download_url(url) {
            Err(error) if error.is_not_found() => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Whether it has only what someone put in a mirror or in the cache.
    pub fn may_lack_packages(&self) -> bool {
        self.settings.offline || self.settings.mirror.is_some()
    }

    /// The folder of the cache.
    pub fn cache_folder(&self) -> &Path {
        &self.settings.cache
    }

    /// Keeps other processes from editing the project in `folder` while the result lives.
    pub(crate) fn lock_in_cache(&self, folder: &Path) -> Result<File, Error> {
        let folder = folder.canonicalize().map_err(Error::io("read", folder))?;
        self.cache.lock(&folder.to_string_lossy())
    }

    fn require_network(&self, name: &str) -> Result<(), Error> {
        match self.settings.offline {
            true => Err(Error::Offline(name.to_owned())),
            false => Ok(()),
        }
    }

    fn with_progress<T>(
        &self,
        files: usize,
        batch: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        (self.report)(Progress::Began(files));
        let outcome = batch();
        (self.report)(Progress::Ended);
        outcome
    }

    /// What an address that the user gave serves.
    pub fn download_url(&self, url: &Url) -> Result<Vec<u8>, Error> {
        let location = Location::of_url(self.settings.mirror.as_ref(), url)?;
        let may_be_private = matches!(location, Location::Web(_, Host::GitHub))
            && self.settings.github_token.is_some();
        match self.download(&url.redacted(), &location) {
            Err(error) if error.is_not_found() && may_be_private => {
                self.private_asset(release::API, url)?.ok_or(error)
            }
            outcome => outcome,
        }
    }

    fn download(&self, name: &str, location: &Location) -> Result<Vec<u8>, Error> {
        self.read(name, location, self.settings.file_limit, |body| {
            let mut content = Vec::new();
            body.read_to_end(&mut content).map(|_| content)
        })
    }

    /// The one way to the network.
    fn read<T>(
        &self,
        name: &str,
        location: &Location,
        limit: u64,
        consume: impl FnMut(&mut dyn Read) -> io::Result<T>,
    ) -> Result<T, Error> {
        self.require_network(name)?;
        let transport = self
            .transport
            .get_or_init(|| Transport::new(&self.settings));
        let value = transport.read(location, limit, &self.report, consume)?;
        (self.report)(Progress::Completed);
        Ok(value)
    }
}
