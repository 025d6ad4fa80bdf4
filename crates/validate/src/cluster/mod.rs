//! The objects that go to one cluster, which admission and the checks of references look up.
//!
//! A [`Cluster`] knows at first only what each object is called. It asks for an object by its number
//! when a check needs it, and keeps what that check needs.

mod admission;
mod id;
mod references;
mod workloads;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use hashbrown::{HashMap, HashSet};
use kubemodel_document::{Entry, Node, Text};
use kubemodel_schema::{Kind, Scope};

pub use self::admission::PodSecurityLevel;
use self::admission::Policy;
pub use self::id::ObjectId;
use self::id::{Collection, ObjectType, namespace_or_default};
use self::references::{NearNames, Selectable, Summary};
use crate::{Options, apply_defaults};

/// An object that is written in more ways than this is taken to be unknown.
const MOST_COPIES: usize = 64;

/// Why an object is counted as part of a [`Cluster`]. An earlier reason hides a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Membership {
    /// It is deployed with the objects that are judged.
    Deployed,
    /// It is in the input beside them. Only admission sees it.
    Beside,
    /// The server has it. Only admission sees it.
    Live,
}

/// An object of a [`Cluster`] as it is written, with its kind if that is known.
pub type Member = (Node, Option<Arc<Kind>>);

/// The objects that go to one cluster.
pub struct Cluster<'a> {
    options: Options,
    load: Box<dyn Fn(usize) -> Option<Member> + Send + Sync + 'a>,
    objects: HashMap<Collection<Text>, Objects>,
    scopes: HashMap<[Text; 2], Scope>,
    /// The kinds of which the server has no other objects than these.
    listed: HashSet<[Text; 2]>,
    /// Those that have pods or Services.
    namespaces: HashMap<Text, InNamespace>,
    policies: OnceLock<Vec<Policy>>,
}

/// The objects of one kind in one namespace.
#[derive(Default)]
struct Objects {
    by_name: BTreeMap<Text, Box<Copies>>,
    near_names: OnceLock<Box<NearNames>>,
}

/// What is worked out for a whole namespace.
#[derive(Default)]
struct InNamespace {
    pods: OnceLock<Box<Selectable>>,
    services: OnceLock<Box<Selectable>>,
}

/// The ways in which one object is written.
struct Copies {
    membership: Membership,
    /// The number of each, and the fingerprint of its text.
    numbers: Vec<(usize, u64)>,
    stored: OnceLock<Vec<Stored>>,
    summaries: OnceLock<Vec<Arc<Summary>>>,
}

/// An object with its defaults.
#[derive(Clone)]
struct Stored {
    number: usize,
    object: Node,
    kind: Option<Arc<Kind>>,
}

impl<'a> Cluster<'a> {
    /// An empty cluster. `load` gives the object with a number, unless its final form is unknown.
    pub fn new(
        options: Options,
        load: impl Fn(usize) -> Option<Member> + Send + Sync + 'a,
    ) -> Self {
        Self {
            options,
            load: Box::new(load),
            objects: HashMap::new(),
            scopes: HashMap::new(),
            listed: HashSet::new(),
            namespaces: HashMap::new(),
            policies: OnceLock::new(),
        }
    }

    /// Makes room for so many more objects.
    pub fn reserve(&mut self, count: usize) {
        self.objects.reserve(count);
    }

    /// Adds the object with this `number`. Copies with the same `text`, a fingerprint, count as one.
    pub fn add(
        &mut self,
        (number, text): (usize, u64),
        id: &ObjectId,
        scope: Option<Scope>,
        membership: Membership,
    ) {
        let scope = scope.unwrap_or(match id.namespace.is_empty() {
            true => Scope::Cluster,
            false => Scope::Namespaced,
        });
        let namespace = Text::from(namespace_or_default(&id.namespace, scope));
        let group = Text::from(id.group());
        self.scopes.insert([group.clone(), id.kind.clone()], scope);
        if references::is_selectable((&group, &id.kind)) {
            self.namespaces.entry(namespace.clone()).or_default();
        }
        let collection = Collection {
            group,
            kind: id.kind.clone(),
            namespace,
        };
        let objects = self.objects.entry(collection).or_default();
        let copies = objects.by_name.entry(id.name.clone()).or_insert_with(|| {
            Box::new(Copies {
                membership,
                numbers: Vec::with_capacity(1),
                stored: OnceLock::new(),
                summaries: OnceLock::new(),
            })
        });
        if membership < copies.membership {
            copies.membership = membership;
            copies.numbers.clear();
        }
        let is_new = copies.numbers.iter().all(|it| it.1 != text);
        if membership == copies.membership && is_new && copies.numbers.len() <= MOST_COPIES {
            copies.numbers.push((number, text));
        }
    }

    /// Says that all of the server's objects of this kind have been added.
    pub fn set_listed(&mut self, group: &str, kind: &str) {
        self.listed.insert([group.into(), kind.into()]);
    }

    fn objects(&self, (group, kind): ObjectType<'_>, namespace: &str) -> Option<&Objects> {
        self.objects.get(&Collection {
            group,
            kind,
            namespace,
        })
    }

    fn all(&self, ty: ObjectType<'_>, namespace: &str) -> impl Iterator<Item = &Copies> + use<'_> {
        let objects = self.objects(ty, namespace);
        objects
            .into_iter()
            .flat_map(|it| it.by_name.values().map(Box::as_ref))
    }

    fn find(&self, ty: ObjectType<'_>, namespace: &str, name: &str) -> Option<&Copies> {
        Some(self.objects(ty, namespace)?.by_name.get(name)?)
    }

    /// The forms that the server would give to `copies`, each once.
    fn stored<'c>(&self, copies: &'c Copies) -> &'c [Stored] {
        copies.stored.get_or_init(|| {
            let mut forms: Vec<Stored> = Vec::new();
            for &(number, _) in &copies.numbers {
                let Some((mut object, kind)) = (self.load)(number) else {
                    continue;
                };
                if let Some(kind) = &kind {
                    apply_defaults(kind, &mut object, &self.options);
                }
                if forms.iter().all(|it| it.object != object) {
                    forms.push(Stored {
                        number,
                        object,
                        kind,
                    });
                }
            }
            forms
        })
    }

    /// What references need of each of `copies` that is a whole object.
    fn summaries<'c>(&self, copies: &'c Copies) -> Option<&'c [Arc<Summary>]> {
        let is_known =
            copies.membership == Membership::Deployed && copies.numbers.len() <= MOST_COPIES;
        let all = || {
            let load = |&(number, _): &(usize, u64)| Some((number, (self.load)(number)?.0));
            let whole: Vec<_> = copies.numbers.iter().filter_map(load).collect();
            let is_patched = whole.len() < copies.numbers.len();
            let summarize = |(number, object): &(usize, Node)| {
                Arc::new(Summary::of(*number, object, is_patched))
            };
            whole.iter().map(summarize).collect()
        };
        is_known.then(|| &copies.summaries.get_or_init(all)[..])
    }
}

fn items_at<'a>(node: &'a Node, keys: &[&str]) -> &'a [Node] {
    node.at(keys).map_or(&[], Node::items)
}

fn entries_at<'a>(node: &'a Node, keys: &[&str]) -> &'a [Entry] {
    node.at(keys).map_or(&[], Node::entries)
}
