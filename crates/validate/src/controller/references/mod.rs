//! Rules that need the objects which an object refers to. One that is not found is no error.
//!
//! The other objects are only read: every issue is reported at the reference, in the first object.
//!
//! Matches `ValidateRolloutReferencedResources` in Argo Rollouts' `pkg/apis/rollouts/validation`.

mod analysis;
mod istio;
mod key;
mod neighbour;
mod routers;
mod templates;
mod workload;

use std::sync::Arc;

use kubemodel_document::Node;

pub use self::key::ObjectKey;
pub(crate) use self::key::type_of;
pub use self::neighbour::Neighbour;
use super::{ARGO, GKE, multidim};
use crate::Issue;
use crate::field::ReadOnly;

const ROLLOUT: (&str, &str) = (ARGO, "Rollout");
const MULTIDIM: (&str, &str) = (GKE, "MultidimPodAutoscaler");

/// Whether [`check_against_neighbours`] has rules for objects of this one's kind.
pub fn has_references(object: &Node) -> bool {
    matches!(type_of(object), ROLLOUT | MULTIDIM)
}

/// What the controller would say of `object` once it had looked up the objects that it names.
///
/// `find` gives the object with a key, or `None` if the input has none or more than one.
pub fn check_against_neighbours(
    object: &Node,
    mut find: impl FnMut(&ObjectKey) -> Option<Arc<Neighbour>>,
) -> Vec<Issue> {
    let mut lookup = Lookup {
        namespace: object
            .str_at(&["metadata", "namespace"])
            .unwrap_or_default(),
        find: &mut find,
    };
    super::run(object, |root| match type_of(object) {
        ROLLOUT => check_rollout(root, &mut lookup),
        MULTIDIM => check_multidim(root.get("spec"), &mut lookup),
        _ => {}
    })
}

/// Finds other objects, by default in one namespace.
struct Lookup<'a> {
    namespace: &'a str,
    find: &'a mut dyn FnMut(&ObjectKey) -> Option<Arc<Neighbour>>,
}

impl Lookup<'_> {
    fn get(&mut self, ty: (&str, &str), name: ReadOnly<'_>) -> Option<Arc<Neighbour>> {
        self.get_in(self.namespace, ty, name.str())
    }

    fn get_in(&mut self, namespace: &str, ty: (&str, &str), name: &str) -> Option<Arc<Neighbour>> {
        (self.find)(&ObjectKey::new(ty, namespace, name)?)
    }

    /// The object that a reference with `apiVersion`, `kind` and `name` stands for.
    fn follow(&mut self, reference: ReadOnly<'_>) -> Option<Arc<Neighbour>> {
        self.get(type_of(reference.node()?), reference.get("name"))
    }
}

fn check_rollout(rollout: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
    workload::check(rollout, lookup);
    let strategy = rollout.at("spec.strategy");
    analysis::check(strategy, lookup);
    routers::check(strategy.get("canary"), lookup);
    istio::check(strategy.get("canary"), lookup);
}

fn check_multidim(spec: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
    if let Some(workload) = lookup.follow(spec.get("scaleTargetRef")) {
        let pod = workload.root(spec).at("spec.template.spec");
        if pod.get("containers").is_set() {
            multidim::check_against_pod(spec, pod);
        }
    }
}
