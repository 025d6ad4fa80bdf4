//! Finding out which files a package's version or an address stands for.

use std::io;

use super::location::Location;
use super::{Store, archive};
use crate::{
    Digest, Error, GitRef, Package, PackageRequest, Pin, Remote, RepoName, Repository, Resolved,
    Selection, Url,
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
        let resolve =
            |(index, Repository { paths, pin })| match request.version_of(index, &pin.name) {
                Some(git_ref) if !pin.is_at(git_ref) => {
                    self.resolve_ref(&pin.name, git_ref, &paths, freshness)
                }
                _ => Ok(pin),
            };
        repositories.into_iter().enumerate().map(resolve).collect()
    }

    fn resolve_ref(
        &self,
        name: &RepoName,
        git_ref: &GitRef,
        globs: &[String],
        freshness: Freshness,
    ) -> Result<Pin, Error> {
        let request = format!("{name}@{git_ref} {globs:?}");
        let may_reuse = freshness == Freshness::Usual && git_ref.is_fixed();
        if (may_reuse || self.settings.offline)
            && let Some(pin) = self.cache.resolution(&request)
        {
            return Ok(pin);
        }
        let pin = self.with_progress(1, || self.download_archive(name, git_ref, globs))?;
        self.cache.put_resolution(&request, &pin)?;
        Ok(pin)
    }

    /// Puts the CRD files that `globs` find in a source archive into the cache.
    pub(super) fn download_archive(
        &self,
        name: &RepoName,
        git_ref: &GitRef,
        globs: &[String],
    ) -> Result<Pin, Error> {
        let place = format!("{name}@{git_ref}");
        let location = Location::archive(self.settings.mirror.as_ref(), name, git_ref)?;
        let mut selection = Selection::new(globs)?;
        let commit = self.read(&place, &location, self.settings.archive_limit, |body| {
            selection.clear();
            let commit = archive::scan(body, &mut selection, &self.settings)
                .map_err(|error| io::Error::other(format!("it is not a valid .tar.gz: {error}")))?;
            let commit = commit.or_else(|| git_ref.as_str().parse().ok());
            let unnamed = "the archive does not name its commit, as those of `git archive` do";
            commit.ok_or_else(|| io::Error::other(unnamed))
        });
        let commit = commit.map_err(|error| match error.is_not_found() {
            true => Error::Invalid(format!(
                "{name} seems to have no tag, branch or commit `{git_ref}`: {error}"
            )),
            false => error,
        })?;
        selection.settle(&place)?;
        for content in selection.contents() {
            self.cache.put(content)?;
        }
        Ok(Pin {
            name: name.clone(),
            git_ref: Some(git_ref.clone()),
            commit,
            files: selection.digests(),
        })
    }
}
