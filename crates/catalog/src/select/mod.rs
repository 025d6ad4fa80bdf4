//! Picking a package's CRD files out of a repository, at any release.

mod search;

use std::collections::BTreeMap;
use std::slice;

use globset::{GlobBuilder, GlobMatcher};
use kubemodel_schema::{KindNames, SchemaSet};

use crate::{Digest, Error, Package, Pin, RepoPath, Repository, repository_file};

/// The files that are wanted of a release, which its reader [offers](Self::offer) one by one.
#[derive(Debug)]
pub struct Selection {
    wanted: Wanted,
    files: BTreeMap<RepoPath, Vec<u8>>,
}

#[derive(Debug)]
enum Wanted {
    Paths(Vec<GlobMatcher>),
    /// Any file that may have a CRD in one of these API groups.
    Groups(Vec<String>),
}

/// The files of one release that declare kinds.
#[derive(Debug, Default)]
pub struct Found(BTreeMap<RepoPath, FoundFile>);

#[derive(Debug)]
struct FoundFile {
    content: Vec<u8>,
    schemas: SchemaSet,
}

impl Repository {
    /// Finds the CRDs of the release called `place`: at the present paths, else at the first of the
    /// earlier paths that has any, else wherever its API groups have CRDs.
    ///
    /// `scan` offers the release's files to a selection. Only the search calls it a second time.
    pub fn find<E: From<Error>>(
        &self,
        place: &str,
        mut scan: impl FnMut(&mut Selection) -> Result<(), E>,
    ) -> Result<Found, E> {
        let mut selection = Selection::new(&[&self.paths[..], &self.earlier_paths].concat())?;
        scan(&mut selection)?;
        let failure = match selection.settle(place, &self.paths) {
            Ok(found) => return Ok(found),
            Err(failure) => failure,
        };
        for glob in &self.earlier_paths {
            if let Ok(found) = selection.settle(place, slice::from_ref(glob)) {
                return Ok(found);
            }
        }
        // With a file that cannot be read, a search would leave its kinds out and say nothing.
        if !matches!(failure, Error::NoMatch { .. }) {
            return Err(failure.into());
        }
        let groups = self.groups();
        let mut selection = Selection {
            wanted: Wanted::Groups(groups.clone()),
            files: BTreeMap::new(),
        };
        scan(&mut selection)?;
        let found = search::choose(selection.files, &groups);
        if found.0.is_empty() {
            let groups = groups.join(", ");
            let message = format!("{failure}, and no other file has a CRD of {groups}");
            return Err(Error::Invalid(message).into());
        }
        Ok(found)
    }

    /// Those of `files` that neither its present nor its earlier paths match, so that only a search
    /// can have found them.
    pub fn outside_paths<'a>(
        &self,
        files: impl IntoIterator<Item = &'a RepoPath>,
    ) -> Result<Vec<&'a RepoPath>, Error> {
        let known = Selection::new(&[&self.paths[..], &self.earlier_paths].concat())?;
        let files = files.into_iter();
        Ok(files.filter(|path| !known.wants(path.as_str())).collect())
    }
}

impl Package {
    /// A note for each of `pins`, one for each repository, whose files only a search has found.
    pub fn search_notes(&self, pins: &[Pin]) -> Result<Vec<String>, Error> {
        let mut notes = Vec::new();
        for (repository, pin) in self.repositories.iter().zip(pins) {
            if let Some(first) = repository.outside_paths(pin.files.keys())?.first() {
                notes.push(format!(
                    "{}@{} has no CRDs where the catalog expects them, so they were searched for. \
                     The lock lists what was found, such as {first}.",
                    pin.name,
                    pin.version()
                ));
            }
        }
        Ok(notes)
    }
}

impl Selection {
    /// An empty selection. In `globs`, `*` stays within a folder and `**` does not.
    pub fn new(globs: &[String]) -> Result<Self, Error> {
        Ok(Self {
            wanted: Wanted::Paths(compile(globs)?),
            files: BTreeMap::new(),
        })
    }

    /// Whether the file at `path` is worth reading.
    pub fn wants(&self, path: &str) -> bool {
        match &self.wanted {
            Wanted::Paths(globs) => globs.iter().any(|glob| glob.is_match(path)),
            Wanted::Groups(_) => search::looks_at(path),
        }
    }

    /// Offers a file that it wants, and tells whether that was kept.
    pub fn offer(&mut self, path: RepoPath, content: Vec<u8>) -> bool {
        let is_kept = match &self.wanted {
            Wanted::Paths(_) => true,
            Wanted::Groups(groups) => search::may_declare(&content, groups),
        };
        if is_kept {
            self.files.insert(path, content);
        }
        is_kept
    }

    /// Reads the files that match `globs`, and leaves out those without CRDs, such as
    /// kustomizations. A glob that is left with no file is an error, which names `place`.
    pub fn settle(&self, place: &str, globs: &[String]) -> Result<Found, Error> {
        let globs = compile(globs)?;
        let mut found = BTreeMap::new();
        for (path, content) in &self.files {
            if globs.iter().any(|glob| glob.is_match(path.as_str())) {
                let schemas = repository_file::read(&format!("{place}/{path}"), content)?;
                if !schemas.kinds.is_empty() {
                    let content = content.clone();
                    found.insert(path.clone(), FoundFile { content, schemas });
                }
            }
        }
        let is_unmatched = |glob: &&GlobMatcher| !found.keys().any(|it| glob.is_match(it.as_str()));
        match globs.iter().find(is_unmatched) {
            Some(unmatched) => Err(Error::NoMatch {
                place: place.to_owned(),
                glob: unmatched.glob().to_string(),
            }),
            None => Ok(Found(found)),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.files.clear();
    }
}

impl Found {
    /// The hash of each file.
    pub fn digests(&self) -> BTreeMap<RepoPath, Digest> {
        self.each(|file| Digest::of(&file.content))
    }

    /// The kinds that each file declares, in its order.
    pub fn kinds(&self) -> BTreeMap<RepoPath, Vec<KindNames>> {
        self.each(|file| Vec::from_iter(file.schemas.kinds.iter().map(|it| KindNames::of(it))))
    }

    /// What the files declare together.
    pub fn schemas(&self) -> SchemaSet {
        self.0.values().map(|file| file.schemas.clone()).collect()
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = &[u8]> {
        self.0.values().map(|file| file.content.as_slice())
    }

    fn each<T>(&self, value: impl Fn(&FoundFile) -> T) -> BTreeMap<RepoPath, T> {
        let files = self.0.iter();
        files.map(|(path, it)| (path.clone(), value(it))).collect()
    }
}

fn compile(globs: &[String]) -> Result<Vec<GlobMatcher>, Error> {
    let compile = |glob: &String| match GlobBuilder::new(glob).literal_separator(true).build() {
        Ok(glob) => Ok(glob.compile_matcher()),
        Err(error) => Err(Error::Invalid(error.to_string())),
    };
    globs.iter().map(compile).collect()
}

#[cfg(test)]
mod tests;
