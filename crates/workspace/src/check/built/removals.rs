//! What a change removes, and takes more with it than itself.

use std::collections::{HashMap, HashSet};

use kubemodel_render::{Mistake, Object};
use kubemodel_validate::Rule;

use super::{Built, addresses, identity};

fn warning(object: &Object) -> Option<Mistake> {
    let loss = match object.node().str_at(&["kind"])? {
        "Namespace" => "all that it holds",
        "CustomResourceDefinition" => "every object of its kind",
        "PersistentVolumeClaim" => "the data on its volume, unless the volume is retained",
        _ => return None,
    };
    let (kind, name) = (
        object.node().str_at(&["kind"])?,
        object.node().str_at(&["metadata", "name"])?,
    );
    let message = format!("the {kind} {name:?} is removed, and pruning it deletes {loss}");
    Some(Mistake::warning(
        Rule::REMOVED_OBJECT,
        object.field.location(),
        message,
    ))
}

impl Built {
    pub(super) fn removals(&self) -> Vec<Mistake> {
        let Some(old) = &self.old else {
            return Vec::new();
        };
        let in_root = |address| {
            identity(
                self.at(address).1.node(),
                self.at(address).0.deployment.namespace.as_deref(),
            )
        };
        let loose: HashSet<_> = self
            .new
            .loose
            .iter()
            .filter_map(|it| identity(it.node(), None))
            .collect();
        let anywhere: HashSet<_> = addresses(&self.new, false)
            .filter_map(in_root)
            .chain(loose.iter().copied())
            .collect();
        let in_cluster: HashSet<_> = addresses(&self.new, false)
            .filter_map(|it| self.key(it))
            .collect();
        let roots: HashMap<_, _> = self.new.roots.iter().map(|it| (&it.key, it)).collect();
        let clusters: HashSet<_> = self.new.roots.iter().map(|it| &it.cluster).collect();
        // Nothing is known to be gone where a build that worked before has not been made.
        let is_lost = |root: &&kubemodel_render::Root| {
            root.objects.is_some() && roots.get(&root.key).is_some_and(|it| it.objects.is_none())
        };
        let unknown: HashSet<_> = old
            .roots
            .iter()
            .filter(is_lost)
            .map(|it| &it.cluster)
            .collect();

        let is_gone = |address: &super::Address| {
            let (root, object) = self.at(*address);
            let stays = match clusters.contains(&root.cluster) {
                true => self
                    .key(*address)
                    .is_none_or(|key| in_cluster.contains(&key)),
                false => in_root(*address).is_none_or(|it| anywhere.contains(&it)),
            };
            !stays
                && !unknown.contains(&root.cluster)
                && roots
                    .get(&root.key)
                    .unwrap_or(&root)
                    .deployment
                    .prunes(object)
        };
        let built = addresses(old, true)
            .filter(is_gone)
            .map(|address| self.at(address).1);
        let is_removed = |it: &&Object| {
            !it.is_never_pruned()
                && identity(it.node(), None).is_some_and(|it| !anywhere.contains(&it))
        };
        built
            .chain(old.loose.iter().filter(is_removed))
            .filter_map(warning)
            .collect()
    }
}
