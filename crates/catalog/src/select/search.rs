//! Finding the CRDs of some API groups in a release whose layout the catalog does not know.
//!
//! A repository usually has each CRD several times: generated, in a chart, and in manifests that
//! install everything. One copy of each is taken, from as few folders as possible.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use kubemodel_document::Text;

use super::{Found, FoundFile};
use crate::{RepoPath, repository_file};

/// Folders with other projects' CRDs, or with CRDs that were made up for a test.
const SKIPPED: [&str; 6] = ["vendor", "third_party", "test", "tests", "testdata", "e2e"];

/// The group and the kind of a CRD.
type Crd = (Text, Text);

/// The files of one folder, the largest first: a bundle has what the files beside it have.
type Folder = Vec<(RepoPath, FoundFile)>;

pub(super) fn looks_at(path: &str) -> bool {
    // A name with a version, such as `install/v1.2.0`, keeps another release's copy.
    let has_version = |name: &str| {
        let mut numbers = name.split(|c: char| !c.is_ascii_digit() && c != '.');
        numbers.any(|it| it.split('.').filter(|number| !number.is_empty()).count() >= 3)
    };
    let is_skipped = |name: &str| SKIPPED.contains(&name) || has_version(name);
    (path.ends_with(".yaml") || path.ends_with(".yml"))
        && !path.split('/').any(is_skipped)
        && path.parse::<RepoPath>().is_ok()
}

/// A quick test that spares parsing most files.
pub(super) fn may_declare(content: &[u8], groups: &[String]) -> bool {
    let text = String::from_utf8_lossy(content);
    text.contains("CustomResourceDefinition") && groups.iter().any(|it| text.contains(it.as_str()))
}

/// Files among `files` that have each CRD of `groups` once.
pub(super) fn choose(files: BTreeMap<RepoPath, Vec<u8>>, groups: &[String]) -> Found {
    let is_ours = |(group, _): &Crd| groups.iter().any(|it| it == group.as_str());
    let mut folders = BTreeMap::<String, Folder>::new();
    for (path, content) in files {
        // Patches and templates have the words of a CRD too.
        let Ok(schemas) = repository_file::read(path.as_str(), &content) else {
            continue;
        };
        let file = FoundFile { content, schemas };
        if crds(&file).any(|crd| is_ours(&crd)) {
            let folder = path.as_str().rsplit_once('/').unwrap_or_default().0;
            let folder = folders.entry(folder.to_owned()).or_default();
            folder.push((path, file));
        }
    }
    let mut folders = Vec::from_iter(folders.into_values());
    for folder in &mut folders {
        folder.sort_by_key(|(_, file)| Reverse(file.content.len()));
        let mut seen = BTreeSet::new();
        folder.retain(|(_, file)| add_if_all_new(&mut seen, file));
    }
    // The larger of two copies is the one whose schemas have not been cut down.
    folders.sort_by_cached_key(|folder| {
        let all = folder.iter().flat_map(|(_, file)| crds(file));
        let (ours, others): (BTreeSet<_>, BTreeSet<_>) = all.partition(is_ours);
        let bytes: usize = folder.iter().map(|(_, file)| file.content.len()).sum();
        (Reverse(ours.len()), others.len(), Reverse(bytes))
    });
    let mut seen = BTreeSet::new();
    let files = folders.into_iter().flatten();
    Found(BTreeMap::from_iter(
        files.filter(|(_, file)| add_if_all_new(&mut seen, file)),
    ))
}

fn add_if_all_new(seen: &mut BTreeSet<Crd>, file: &FoundFile) -> bool {
    let is_new = !crds(file).any(|crd| seen.contains(&crd));
    if is_new {
        seen.extend(crds(file));
    }
    is_new
}

fn crds(file: &FoundFile) -> impl Iterator<Item = Crd> {
    let kinds = file.schemas.kinds.iter();
    kinds.map(|kind| (kind.group.clone(), kind.name.clone()))
}
