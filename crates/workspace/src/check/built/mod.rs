//! The verdict on what the roots build.

mod places;
mod removals;

use std::collections::HashMap;
use std::sync::Arc;

use kubemodel_check::{
    File, History, Identity, Ignores, Judge, Manifest, Neighbour, ObjectSet, Old, Resource,
    Settings, Treatment, TypeMeta, fingerprint,
};
use kubemodel_document::Node;
use kubemodel_render::{Mistake, Object, Rendering, Root};
use kubemodel_schema::{
    Kind, Provenance, Scope, defines_kinds, kinds_defined_by, split_api_version,
};
use kubemodel_validate::{ObjectId, ObjectKey, Options, Reason, Rule};

pub(super) use self::places::{add_mistake, resource_of};
use super::clusters::Clusters;

/// An object by its side, its root and its number there.
#[derive(Clone, Copy)]
struct Address {
    is_old: bool,
    root: usize,
    object: usize,
}

pub(super) struct Built {
    pub new: Arc<Rendering>,
    /// Those of all new objects.
    addresses: Vec<Address>,
    old: Option<Arc<Rendering>>,
    /// The kinds that each root defines itself, which win in that root.
    defined: Vec<Vec<Arc<Kind>>>,
    /// The old objects by their cluster and identity.
    old_objects: HashMap<u64, Vec<Address>>,
}

/// The neighbours in each cluster.
pub(super) type NeighboursByCluster<'a> = HashMap<&'a str, ObjectSet>;

fn objects(root: &Root) -> &[Object] {
    root.objects.as_deref().unwrap_or_default()
}

pub(super) fn types(root: &Root) -> impl Iterator<Item = TypeMeta> {
    objects(root)
        .iter()
        .filter_map(|it| TypeMeta::of(it.node()))
}

pub(super) fn definitions(root: &Root) -> Vec<Arc<Kind>> {
    let definitions = objects(root)
        .iter()
        .map(Object::node)
        .filter(|it| defines_kinds(it));
    definitions
        .flat_map(|it| kinds_defined_by(it).unwrap_or_default())
        .collect()
}

fn addresses(rendering: &Rendering, is_old: bool) -> impl Iterator<Item = Address> {
    let of_root = move |(root, it)| {
        (0..objects(it).len()).map(move |object| Address {
            is_old,
            root,
            object,
        })
    };
    rendering.roots.iter().enumerate().flat_map(of_root)
}

/// What makes two built objects the same. The namespace that their tool gives them counts.
fn identity(object: &Node, namespace: Option<&str>) -> Option<u64> {
    let is_global = matches!(
        object.str_at(&["kind"])?,
        "Namespace" | "CustomResourceDefinition"
    );
    let own = object
        .str_at(&["metadata", "namespace"])
        .or(namespace)
        .unwrap_or("default");
    Some(fingerprint(
        Identity::of(object)?.in_namespace(if is_global { "" } else { own }),
    ))
}

impl Address {
    /// The judge knows an object by its file, so each has one of its own.
    fn file(self) -> Arc<File> {
        let name = format!("{} {} {}", u8::from(self.is_old), self.root, self.object);
        Arc::new(File {
            name,
            ..File::default()
        })
    }

    fn of(file: &File) -> Option<Self> {
        let mut numbers = file.name.split(' ').map(|it| it.parse::<usize>().ok());
        Some(Self {
            is_old: numbers.next()?? == 1,
            root: numbers.next()??,
            object: numbers.next()??,
        })
    }
}

impl Built {
    pub fn new(new: Arc<Rendering>, defined: Vec<Vec<Arc<Kind>>>) -> Self {
        Self {
            addresses: addresses(&new, false).collect(),
            new,
            old: None,
            defined,
            old_objects: HashMap::new(),
        }
    }

    pub fn set_old(&mut self, old: Arc<Rendering>) {
        self.old = Some(Arc::clone(&old));
        for address in addresses(&old, true) {
            if let Some(key) = self.key(address) {
                self.old_objects.entry(key).or_default().push(address);
            }
        }
    }

    fn at(&self, address: Address) -> (&Root, &Object) {
        let side = self
            .old
            .as_ref()
            .filter(|_| address.is_old)
            .unwrap_or(&self.new);
        let root = &side.roots[address.root];
        (root, &objects(root)[address.object])
    }

    fn key(&self, address: Address) -> Option<u64> {
        let (root, object) = self.at(address);
        Some(fingerprint((
            &root.cluster,
            identity(object.node(), root.deployment.namespace.as_deref())?,
        )))
    }

    /// The object as its tool sends it.
    fn manifest(&self, address: Address, settings: &Settings) -> Manifest {
        let (root, object) = self.at(address);
        let mut manifest = Manifest::built(&address.file(), object.field.document().clone());
        let treatment = TypeMeta::of(&manifest.root).and_then(|it| settings.treatments.get(&it));
        let is_namespaced = treatment
            .and_then(Treatment::kind)
            .is_some_and(|it| it.scope == Scope::Namespaced);
        if let Some(namespace) = root
            .deployment
            .namespace
            .as_deref()
            .filter(|_| is_namespaced)
            && manifest
                .root
                .str_at(&["metadata", "namespace"])
                .is_none_or(str::is_empty)
            && let Some(metadata) = manifest.root.get_mut("metadata").and_then(Node::as_map_mut)
        {
            metadata.insert("namespace", namespace);
        }
        manifest
    }

    /// Every new object that has a name, with its number and its cluster.
    pub fn listed(&self) -> impl Iterator<Item = (usize, &str, ObjectId)> {
        self.addresses
            .iter()
            .enumerate()
            .filter_map(|(number, &address)| {
                let (root, object) = self.at(address);
                let mut id = ObjectId::of(object.node())?;
                if let Some(namespace) = root
                    .deployment
                    .namespace
                    .as_deref()
                    .filter(|_| id.namespace.is_empty())
                {
                    id.namespace = namespace.into();
                }
                Some((number, root.cluster.as_str(), id))
            })
    }

    pub fn load_listed(&self, number: usize, settings: &Settings) -> Manifest {
        self.manifest(self.addresses[number], settings)
    }

    pub fn neighbours(&self, settings: &Settings) -> NeighboursByCluster<'_> {
        let mut neighbours = HashMap::<_, Vec<_>>::new();
        for address in addresses(&self.new, false) {
            let (root, object) = self.at(address);
            let manifest = ObjectKey::of(object.node()).map(|_| self.manifest(address, settings));
            neighbours
                .entry(root.cluster.as_str())
                .or_default()
                .extend(manifest.and_then(Neighbour::with_text));
        }
        neighbours
            .into_iter()
            .map(|(cluster, all)| (cluster, all.into_iter().collect()))
            .collect()
    }

    /// The old form of an object: in the same root, or else the only one in its cluster.
    fn old(&self, address: Address, settings: &Settings) -> Option<Manifest> {
        let (root, object) = self.at(address);
        let all = self
            .old_objects
            .get(&self.key(address)?)
            .filter(|_| root.deployment.updates(object))?;
        let found = *all
            .iter()
            .find(|it| self.at(**it).0.key == root.key)
            .or(all.first().filter(|_| all.len() == 1))?;
        let mut old = self.manifest(found, settings);
        for path in &self.at(found).1.random {
            if let Some((before, now)) = path.find_mut(&mut old.root).zip(path.find(object.node()))
            {
                before.value = now.value.clone();
            }
        }
        Some(old)
    }

    /// The settings of the check, with what the object's root knows better.
    fn settings(&self, address: Address, common: &Settings) -> Settings {
        let (root, object) = self.at(address);
        let treatment = |meta: TypeMeta| {
            let (group, version) = split_api_version(&meta.api_version);
            let is_it = |it: &&Arc<Kind>| {
                it.name == meta.kind && it.group == group && it.version == version && it.served
            };
            let own = self
                .defined
                .get(address.root)
                .and_then(|all| all.iter().find(is_it));
            Some(match (common.treatments.get(&meta)?, own) {
                (Treatment::Check(kind), Some(own)) if kind.provenance != Provenance::BuiltIn => {
                    (meta, Treatment::Check(Arc::clone(own)))
                }
                (treatment, _) => (meta, treatment.clone()),
            })
        };
        Settings {
            options: Options {
                apply: root
                    .deployment
                    .apply_of(object)
                    .unwrap_or(common.options.apply),
                records_manifest: !root.deployment.is_helm,
                ..common.options.clone()
            },
            treatments: TypeMeta::of(object.node())
                .and_then(treatment)
                .into_iter()
                .collect(),
            literal: common.literal || (object.is_literal && object.node().get("sops").is_none()),
            ..Settings::default()
        }
    }

    /// The verdicts on the root with this number: on its build, and then on each object.
    pub fn judge_root(
        &self,
        number: usize,
        common: &Settings,
        neighbours: &NeighboursByCluster<'_>,
        clusters: &Clusters<'_>,
    ) -> Vec<Resource> {
        let (root, none) = (&self.new.roots[number], Ignores::default());
        let ignores = common.ignores.as_ref().unwrap_or(&none);
        let judge = |object| {
            let address = Address {
                is_old: false,
                root: number,
                object,
            };
            let settings = self.settings(address, common);
            let history = History {
                old: self.old(address, common).map_or(Old::Absent, Old::Found),
                earlier_line: None,
            };
            let judge = Judge::new(&settings, &neighbours[root.cluster.as_str()])
                .in_cluster(clusters.built.get(root.cluster.as_str()));
            let mut resource = judge.manifest(self.manifest(address, common), history);
            if root.lacks_values {
                resource.findings.retain(|it| {
                    (!it.is_error() && !it.rule.is_about_cluster())
                        || !matches!(it.reason, Reason::Required | Reason::NotFound)
                        || it.origin == kubemodel_validate::Origin::Input
                });
                resource
                    .note
                    .get_or_insert_with(|| "some of its chart's values are filled in later".into());
            }
            resource.note = resource.note.or(root.note.map(String::from));
            self.placed(resource, address, ignores)
        };
        verdict_on_build(root, ignores)
            .into_iter()
            .chain((0..objects(root).len()).map(judge))
            .collect()
    }

    /// What concerns no one root: patches that match nothing, and objects that are gone.
    pub fn judge_rest(&self, ignores: &Ignores) -> Vec<Resource> {
        let unmatched = self.new.unmatched.iter().map(|it| (it.clone(), "a patch"));
        let removed = self.removals().into_iter().map(|it| (it, "it is removed"));
        let resource = |(mistake, note): (Mistake, _)| {
            add_mistake(
                resource_of(&mistake.location).skipped(note),
                &mistake,
                ignores,
            )
        };
        unmatched
            .chain(removed)
            .map(resource)
            .filter(|it| it.ignored + it.findings.len() > 0)
            .collect()
    }
}

/// The mistakes of a root's build, if it has any.
pub(super) fn verdict_on_build(root: &Root, ignores: &Ignores) -> Option<Resource> {
    let findings: Vec<_> = root.mistakes.iter().map(Mistake::finding).collect();
    let mut resource = Resource {
        root: Some(root.name.clone()),
        ..resource_of(&root.location)
    };
    resource.is_unrendered_root = findings.first()?.rule == Rule::NOT_RENDERED;
    resource = match findings.iter().any(|it| it.is_error()) {
        true => resource.failed(),
        false => resource.skipped(&findings[0].message),
    };
    resource.findings = findings;
    resource
        .findings
        .iter_mut()
        .for_each(|it| root.secrets.hide_in(it));
    let is_commented = |finding: &kubemodel_check::Finding| {
        root.mistakes.iter().any(|it| {
            it.location.start().1 == finding.place.start && it.location.ignores(finding.rule)
        })
    };
    Some(ignores.apply(resource, is_commented))
}
