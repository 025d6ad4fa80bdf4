//! Picking a package's CRD files out of a repository.

use std::collections::BTreeMap;

use globset::{GlobBuilder, GlobMatcher};
use kubemodel_schema::SchemaSet;

use crate::{Digest, Error, RepoPath};

/// The files of a repository that match a package's globs and hold CRDs.
#[derive(Debug)]
pub struct Selection {
    globs: Vec<GlobMatcher>,
    files: BTreeMap<RepoPath, Vec<u8>>,
}

impl Selection {
    /// An empty selection. In `globs`, `*` stays within a folder and `**` does not.
    pub fn new(globs: &[String]) -> Result<Self, Error> {
        let compile = |glob: &String| match GlobBuilder::new(glob).literal_separator(true).build() {
            Ok(glob) => Ok(glob.compile_matcher()),
            Err(error) => Err(Error::Invalid(error.to_string())),
        };
        Ok(Self {
            globs: globs.iter().map(compile).collect::<Result<_, _>>()?,
            files: BTreeMap::new(),
        })
    }

    /// Whether a glob matches `path`.
    pub fn wants(&self, path: &str) -> bool {
        self.globs.iter().any(|glob| glob.is_match(path))
    }

    /// Offers a file that it wants.
    pub fn offer(&mut self, path: RepoPath, content: Vec<u8>) {
        self.files.insert(path, content);
    }

    /// Drops the files without CRDs, such as kustomizations, and gives the kinds in the others.
    /// A glob that is left with no file is an error, which names `place`.
    pub fn settle(&mut self, place: &str) -> Result<SchemaSet, Error> {
        let mut sets = Vec::new();
        for (path, content) in std::mem::take(&mut self.files) {
            let set = SchemaSet::read(&format!("{place}/{path}"), &content)?;
            if !set.kinds.is_empty() {
                sets.push(set);
                self.files.insert(path, content);
            }
        }
        let is_unmatched =
            |glob: &&GlobMatcher| !self.files.keys().any(|p| glob.is_match(p.as_str()));
        match self.globs.iter().find(is_unmatched) {
            Some(unmatched) => Err(Error::NoMatch {
                place: place.to_owned(),
                glob: unmatched.glob().to_string(),
            }),
            None => Ok(sets.into_iter().collect()),
        }
    }

    /// The hash of each file.
    pub fn digests(&self) -> BTreeMap<RepoPath, Digest> {
        let digest = |(path, content): (&RepoPath, &Vec<u8>)| (path.clone(), Digest::of(content));
        self.files.iter().map(digest).collect()
    }

    pub(crate) fn clear(&mut self) {
        self.files.clear();
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = &[u8]> {
        self.files.values().map(Vec::as_slice)
    }
}
