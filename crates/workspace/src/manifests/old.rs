//! The objects as they were, against which the input is an update.

use std::io;

use kubemodel_check::{Identity, Judge, ObjectSet, Old, Settings, fingerprint};
use kubemodel_document::{Node, Text};

use super::{Input, InputError, InputFile, Item, Selection};

/// The objects as they were before the change, set aside to be found by identity.
pub struct OldObjects {
    pub(crate) input: Input,
    unreadable: Vec<InputError>,
}

impl OldObjects {
    /// Reads everything that `selection` names. A named file that cannot be read is an error, since
    /// its updates would otherwise be checked as creates.
    pub fn read(selection: &Selection) -> Result<Self, InputError> {
        let mut input = Input::read_with_index(selection, keys)?;
        input.reports_empty_files = false;
        let (settings, neighbours) = (Settings::default(), ObjectSet::default());
        let judge = Judge::new(&settings, &neighbours);
        let (mut unreadable, mut fatal) = (Vec::new(), Vec::new());
        for batch in &input.batches {
            let visited = input.for_each_item(batch, judge, |file, item| {
                if let Item::Other(resource) = item
                    && resource.is_failure()
                {
                    let errors = if file.is_optional {
                        &mut unreadable
                    } else {
                        &mut fatal
                    };
                    errors.push(InputError::unreadable(&resource));
                }
                Ok(())
            });
            visited.map_err(InputError::Spool)?;
        }
        fatal
            .into_iter()
            .next()
            .map_or(Ok(Self { input, unreadable }), Err)
    }

    /// What could not be read in folders. The change may well be the one that fixes it.
    pub fn unreadable(&self) -> &[InputError] {
        &self.unreadable
    }

    /// Finds the old form of `object`, which is in `file` of the `new` input.
    pub(crate) fn find(&self, new: &Input, file: &InputFile, object: &Node) -> io::Result<Old> {
        let [in_same_file, anywhere] = keys(file, object)[..] else {
            return Ok(Old::Absent);
        };
        let old = &self.input;
        if let Some(location) = old.index.only(in_same_file)
            && let Some(manifest) = old.load(location)?
        {
            return Ok(Old::Found(manifest));
        }
        // Where kustomizations give the namespace, the same name need not be the same object.
        let ours = new.namespaces(file);
        let may_be_same = |theirs: Vec<&Text>| {
            ours.is_empty() || theirs.is_empty() || ours.iter().any(|it| theirs.contains(it))
        };
        Ok(match old.index.only(anywhere) {
            Some(location) if may_be_same(old.namespaces(&location.file)) => {
                old.load(location)?.map_or(Old::Absent, Old::Found)
            }
            None if old.index.is_shared(anywhere)
                && may_be_same(old.kustomizations.all_namespaces()) =>
            {
                Old::Ambiguous
            }
            _ => Old::Absent,
        })
    }
}

/// A repository may hold the same object for several clusters, so the same file comes first.
fn keys(file: &InputFile, object: &Node) -> Vec<u64> {
    let Some(identity) = Identity::of(object).map(Identity::in_default_namespace) else {
        return Vec::new();
    };
    vec![
        fingerprint((identity, file.found.relative_path())),
        fingerprint(identity),
    ]
}
