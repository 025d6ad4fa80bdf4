//! Finding out which files a package's version or an address stands for.

use std::io;

use super::location::Location;
use super::{Store, archive};
use crate::{
    Commit, Digest, Error, Found, GitRef, Package, PackageRequest, Pin, Remote, RepoName,
    Repository, Resolved, Selection, Url,
};

/// Whether an earlier resolution may be reused. Offline, it always is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    /// Reuse it for a release or a commit.
    Usual,
    /// Ask again, in case a tag has moved.
    Latest,
}

impl Store {
    /// Finds the exact files of `remote`. The catalog's own version of a package takes no download.
    pub fn resolve(&self, remote: &Remote, freshness: Freshness) -> Result<Resolved, Error> {
        Ok(match remote {
            Remote::Url(url) => Resolved::Url(url.clone(), self.resolve_url(url)?),
            Remote::Package(request) => {
                Resolved::Package(request.clone(), self.resolve_package(request, freshness)?)
            }
        })
    }

    fn resolve_url(&self, url: &Url) -> Result<Digest, Error> {
        if self.settings.offline {
            let known = self.cache.resolution(url.as_str());
            return known.ok_or_else(|| Error::Offline(url.redacted()));
        }
        let content = self.with_progress(1, || self.download_url(url))?;
        let set = kubemodel_files::read_schema_file(&url.redacted(), &content)?;
        if set.kinds.is_empty() && set.definitions.is_empty() {
            let message = format!("{} holds no CRD and no OpenAPI schema", url.redacted());
            return Err(Error::Invalid(message));
        }
        let digest = self.cache.put(&content)?;
        self.cache.put_resolution(url.as_str(), &digest)?;
        Ok(digest)
    }

    fn resolve_package(
        &self,
        request: &PackageRequest,
        freshness: Freshness,
    ) -> Result<Vec<Pin>, Error> {
        let repositories = Package::named(&request.name)?.repositories;
        let resolve = |(index, repository): (usize, Repository)| match request
            .version_of(index, &repository.pin.name)
        {
            Some(git_ref) if !repository.pin.is_at(git_ref) => {
                self.resolve_ref(&repository, git_ref, freshness)
            }
            _ => Ok(repository.pin),
        };
        repositories.into_iter().enumerate().map(resolve).collect()
    }

    fn resolve_ref(
        &self,
        repository: &Repository,
        git_ref: &GitRef,
        freshness: Freshness,
    ) -> Result<Pin, Error> {
        let (name, globs) = (&repository.pin.name, &repository.paths);
        let request = format!("{name}@{git_ref} {globs:?}");
        let may_reuse = freshness == Freshness::Usual && git_ref.is_fixed();
        if (may_reuse || self.settings.offline)
            && let Some(pin) = self.cache.resolution(&request)
        {
            return Ok(pin);
        }
        let mut commit = repository.pin.commit.clone();
        let found = repository.find(&format!("{name}@{git_ref}"), |selection| {
            commit = self.with_progress(1, || self.scan_archive(name, git_ref, selection))?;
            Ok::<_, Error>(())
        })?;
        self.keep(&found)?;
        let pin = Pin {
            name: name.clone(),
            git_ref: Some(git_ref.clone()),
            commit,
            files: found.digests(),
        };
        self.cache.put_resolution(&request, &pin)?;
        Ok(pin)
    }

    /// Puts the CRD files that `globs` find in a source archive into the cache.
    pub(super) fn download_archive(
        &self,
        name: &RepoName,
        git_ref: &GitRef,
        globs: &[String],
    ) -> Result<(), Error> {
        let mut selection = Selection::new(globs)?;
        self.scan_archive(name, git_ref, &mut selection)?;
        self.keep(&selection.settle(&format!("{name}@{git_ref}"), globs)?)
    }

    fn keep(&self, found: &Found) -> Result<(), Error> {
        let mut contents = found.contents();
        contents.try_for_each(|content| self.cache.put(content).map(drop))
    }

    /// Offers `selection` the files of a source archive, and gives the commit that it is of.
    fn scan_archive(
        &self,
        name: &RepoName,
        git_ref: &GitRef,
        selection: &mut Selection,
    ) -> Result<Commit, Error> {
        let place = format!("{name}@{git_ref}");
        let location = Location::archive(self.settings.mirror.as_ref(), name, git_ref)?;
        let commit = self.read(&place, &location, self.settings.archive_limit, |body| {
            selection.clear();
            let commit = archive::scan(body, selection, &self.settings)
                .map_err(|error| io::Error::other(format!("it is not a valid .tar.gz: {error}")))?;
            let commit = commit.or_else(|| git_ref.as_str().parse().ok());
            let unnamed = "the archive does not name its commit, as those of `git archive` do";
            commit.ok_or_else(|| io::Error::other(unnamed))
        });
        commit.map_err(|error| match error.is_not_found() {
            true => Error::Invalid(format!(
                "{name} seems to have no tag, branch or commit `{git_ref}`: {error}"
            )),
            false => error,
        })
    }
}
