//! The objects of a set that go to one cluster, for admission and references.

use std::sync::Arc;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, builtin};
use kubemodel_validate::{self as validate, Membership, ObjectId};

use crate::{Manifest, Settings, Treatment, TypeMeta};

type Load<'a> = Arc<dyn Fn(usize) -> Option<Manifest> + Send + Sync + 'a>;

/// The objects of a set that go to one cluster. Each has a number, by which it is read when it is needed.
pub struct Cluster<'a> {
    pub(crate) objects: validate::Cluster<'a>,
    pub(crate) load: Load<'a>,
    settings: &'a Settings,
}

impl<'a> Cluster<'a> {
    /// An empty cluster. `load` gives the manifest with a number, unless that is no whole object.
    pub fn new(
        settings: &'a Settings,
        load: impl Fn(usize) -> Option<Manifest> + Send + Sync + 'a,
    ) -> Self {
        let load: Load<'a> = Arc::new(load);
        let manifest = Arc::clone(&load);
        let member = move |number| {
            let object = manifest(number)?.root;
            let kind = kind_of(settings, TypeMeta::of(&object)?);
            Some((object, kind))
        };
        Self {
            objects: validate::Cluster::new(settings.options.clone(), member),
            load,
            settings,
        }
    }

    /// The cluster of values that have no text, each with its kind.
    pub(crate) fn of_values(
        settings: &'a Settings,
        values: Vec<(Node, Option<Arc<Kind>>)>,
    ) -> Self {
        let values = Arc::new(values);
        let members = Arc::clone(&values);
        let mut objects =
            validate::Cluster::new(settings.options.clone(), move |at| members.get(at).cloned());
        for (number, (object, kind)) in values.iter().enumerate() {
            if let Some(id) = ObjectId::of(object) {
                let scope = kind.as_ref().map(|it| it.scope);
                objects.add((number, number as u64), &id, scope, Membership::Deployed);
            }
        }
        Self {
            objects,
            load: Arc::new(|_| None),
            settings,
        }
    }

    /// Makes room for so many more objects.
    pub fn reserve(&mut self, count: usize) {
        self.objects.reserve(count);
    }

    /// Adds an object. Copies with the same `text`, a fingerprint, count as one.
    pub fn add(&mut self, number: usize, text: u64, id: &ObjectId, membership: Membership) {
        let meta = TypeMeta {
            api_version: id.api_version.clone(),
            kind: id.kind.clone(),
        };
        let scope = kind_of(self.settings, meta).map(|it| it.scope);
        self.objects.add((number, text), id, scope, membership);
    }

    /// Says that all of the server's objects of this kind have been added.
    pub fn set_listed(&mut self, group: &str, kind: &str) {
        self.objects.set_listed(group, kind);
    }
}

/// A server's own objects are of types that the input may not have.
fn kind_of(settings: &Settings, meta: TypeMeta) -> Option<Arc<Kind>> {
    let known = settings
        .treatments
        .get(&meta)
        .and_then(Treatment::kind)
        .cloned();
    known.or_else(|| builtin::kind(&meta.api_version, &meta.kind))
}
