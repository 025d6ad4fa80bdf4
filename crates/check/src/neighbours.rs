//! The other objects of a set, which the rules for references look up.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use kubemodel_document::Node;
use kubemodel_validate::{self as validate, ObjectKey};

use crate::Manifest;
use crate::manifest::DocumentText;
use crate::placeholders::Placeholders;

/// Finds the objects that others refer to, wherever the set is kept.
pub trait Neighbours: Sync {
    /// The object with this key, unless there is none or there are several that differ.
    fn find(&self, key: &ObjectKey) -> Option<Arc<Neighbour>>;
}

/// An object that others may refer to. It is indexed on first use, so keep it for the next.
pub struct Neighbour {
    pub(crate) indexed: Arc<validate::Neighbour>,
    pub(crate) text: Option<Arc<DocumentText>>,
    has_placeholders: OnceLock<bool>,
}

impl Neighbour {
    /// `object` as a neighbour, if it is of a kind that a rule can ask for.
    pub fn new(object: Node) -> Option<Self> {
        Some(Self {
            indexed: Arc::new(validate::Neighbour::new(object)?),
            text: None,
            has_placeholders: OnceLock::new(),
        })
    }

    /// The same for an object with text, which findings can point into.
    pub fn with_text(manifest: Manifest) -> Option<Self> {
        Some(Self {
            text: Some(manifest.text),
            ..Self::new(manifest.root)?
        })
    }

    /// The first of `copies`, if they are all the same object: identical copies count as one.
    pub fn only(copies: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut copies = copies.into_iter();
        let first = copies.next()?;
        let is_identical = |copy: Self| copy.object() == first.object();
        copies.all(is_identical).then_some(first)
    }

    /// The object.
    pub fn object(&self) -> &Node {
        self.indexed.object()
    }

    pub(crate) fn has_placeholders(&self) -> bool {
        let object = self.object();
        *(self.has_placeholders).get_or_init(|| Placeholders::for_object(object).occur_in(object))
    }
}

/// The neighbours of a set that is held in memory.
#[derive(Default)]
pub struct ObjectSet(HashMap<ObjectKey, Arc<Neighbour>>);

impl Neighbours for ObjectSet {
    fn find(&self, key: &ObjectKey) -> Option<Arc<Neighbour>> {
        self.0.get(key).cloned()
    }
}

impl FromIterator<Neighbour> for ObjectSet {
    fn from_iter<I: IntoIterator<Item = Neighbour>>(neighbours: I) -> Self {
        let mut copies = HashMap::<ObjectKey, Vec<Neighbour>>::new();
        for neighbour in neighbours {
            let key = neighbour.indexed.key().clone();
            copies.entry(key).or_default().push(neighbour);
        }
        let only = |(key, copies)| Some((key, Arc::new(Neighbour::only(copies)?)));
        Self(copies.into_iter().filter_map(only).collect())
    }
}
