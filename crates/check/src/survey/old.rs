//! The objects as they were, against which the input is an update.

use std::io;

use kubemodel_document::{Node, Text};

use super::Survey;
use crate::identity::{Identity, fingerprint};
use crate::input::Input;
use crate::{Error, Selection};

/// The objects as they were before the change, set aside to be found by identity.
pub struct OldObjects {
    survey: Survey,
    unreadable: Vec<Error>,
}

pub(crate) enum Pairing<'a> {
    New,
    Update(&'a Input, Node),
    /// Several old objects have this identity, and none is in a file of the same name.
    Ambiguous,
}

impl OldObjects {
    /// Reads everything that `selection` names. A named file that cannot be read is an error, since
    /// its updates would otherwise pass for creates.
    pub fn read(selection: &Selection) -> Result<Self, Error> {
        let mut survey = Survey::with_index(selection, keys)?;
        survey.notes_empty_files = false;
        let (mut unreadable, mut failure) = (Vec::new(), None);
        survey.for_each_manifest(|input, read| match read {
            Err(error) if input.is_optional => unreadable.push(error),
            Err(error) => drop(failure.get_or_insert(error)),
            Ok(_) => {}
        })?;
        failure.map_or(Ok(Self { survey, unreadable }), Err)
    }

    /// What could not be read in folders. The change may well be the one that mends it.
    pub fn unreadable(&self) -> &[Error] {
        &self.unreadable
    }

    /// Finds the old form of `object`, which is in `input` of the `new` survey.
    pub(crate) fn pair(
        &self,
        new: &Survey,
        input: &Input,
        object: &Node,
    ) -> io::Result<Pairing<'_>> {
        let [in_same_file, anywhere] = keys(input, object)[..] else {
            return Ok(Pairing::New);
        };
        if let Some((file, old)) = self.survey.find(in_same_file)? {
            return Ok(Pairing::Update(file, old));
        }
        // Where kustomizations give the namespace, the same name need not be the same object.
        let (ours, theirs) = (new.ingredients.namespaces(input), &self.survey.ingredients);
        let may_meet = |others: Vec<&Text>| {
            ours.is_empty() || others.is_empty() || ours.iter().any(|it| others.contains(it))
        };
        let is_shared = matches!(self.survey.index.get(&anywhere), Some(None));
        Ok(match self.survey.find(anywhere)? {
            Some((file, old)) if may_meet(theirs.namespaces(file)) => Pairing::Update(file, old),
            None if is_shared && may_meet(theirs.all_namespaces()) => Pairing::Ambiguous,
            _ => Pairing::New,
        })
    }
}

/// A repository may hold the same object for several clusters, so the same file comes first.
fn keys(input: &Input, object: &Node) -> Vec<u64> {
    let Some(identity) = Identity::of(object).map(Identity::in_default_namespace) else {
        return Vec::new();
    };
    vec![
        fingerprint((identity, input.relative_path())),
        fingerprint(identity),
    ]
}
