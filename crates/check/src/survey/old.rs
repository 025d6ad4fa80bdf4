//! The objects as they were, against which the input is an update.

use std::io;

use kubemodel_document::Node;

use super::Survey;
use crate::identity::{Identity, fingerprint};
use crate::input::Input;
use crate::{Error, Selection};

/// The objects as they were before the change, set aside to be found by identity.
pub struct OldObjects(Survey);

pub(crate) enum Pairing {
    New,
    Update(Node),
    /// Several old objects have this identity, and none is in a file of the same name.
    Ambiguous,
}

impl OldObjects {
    /// Reads everything that `selection` names. An object that cannot be read is an error, since
    /// its update would otherwise pass for a create.
    pub fn read(selection: &Selection) -> Result<Self, Error> {
        let survey = Survey::with_index(selection, keys)?;
        survey.for_each_manifest(drop)?;
        Ok(Self(survey))
    }

    pub(crate) fn pair(&self, input: &Input, object: &Node) -> io::Result<Pairing> {
        let keys = keys(input, object);
        for &key in &keys {
            if let Some(old) = self.0.find(key)? {
                return Ok(Pairing::Update(old));
            }
        }
        let is_shared = |key| matches!(self.0.index.get(key), Some(None));
        Ok(if keys.iter().any(is_shared) {
            Pairing::Ambiguous
        } else {
            Pairing::New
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
