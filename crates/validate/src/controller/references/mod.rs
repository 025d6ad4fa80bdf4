//! Rules that need the objects which an object refers to. One that cannot be found proves nothing.
//!
//! The other objects are only read: every issue is reported at the reference, in the first object.

mod analysis;
mod istio;
mod key;
mod routers;
mod workload;

use kubemodel_document::Node;

pub(super) use self::key::type_of;
pub use self::key::{Neighbours, ObjectKey};
use super::{ARGO, GKE, multidim};
use crate::Issue;
use crate::field::Field;

const ROLLOUT: (&str, &str) = (ARGO, "Rollout");
const MULTIDIM: (&str, &str) = (GKE, "MultidimPodAutoscaler");

/// Whether [`check_references`] has rules for objects of this one's kind.
pub fn has_references(object: &Node) -> bool {
    matches!(type_of(object), ROLLOUT | MULTIDIM)
}

/// What the controller would say of `object` once it had looked up the objects that it names.
///
/// `find` gives the object with a key, or `None` if the input has none or more than one.
pub fn check_references(
    object: &Node,
    mut find: impl FnMut(&ObjectKey) -> Option<Node>,
) -> Vec<Issue> {
    let mut input = Input {
        namespace: object
            .str_at(&["metadata", "namespace"])
            .unwrap_or_default(),
        find: &mut find,
    };
    super::run(object, |root| match type_of(object) {
        ROLLOUT => check_rollout(root, &mut input),
        MULTIDIM => check_multidim(root.get("spec"), &mut input),
        _ => {}
    })
}

/// The rest of the input, as seen from one namespace.
struct Input<'a> {
    namespace: &'a str,
    find: &'a mut dyn FnMut(&ObjectKey) -> Option<Node>,
}

impl Input<'_> {
    fn get(&mut self, ty: (&str, &str), name: Field<'_>) -> Option<Node> {
        self.get_in(self.namespace, ty, name.str())
    }

    fn get_in(&mut self, namespace: &str, ty: (&str, &str), name: &str) -> Option<Node> {
        (self.find)(&ObjectKey::new(ty, namespace, name)?)
    }

    /// The object that a reference with `apiVersion`, `kind` and `name` stands for.
    fn follow(&mut self, reference: Field<'_>) -> Option<Node> {
        self.get(type_of(reference.node()?), reference.get("name"))
    }
}

fn check_rollout(rollout: Field<'_>, input: &mut Input<'_>) {
    workload::check(rollout, input);
    let strategy = rollout.at("spec.strategy");
    analysis::check(strategy, input);
    routers::check(strategy.get("canary"), input);
    istio::check(strategy.get("canary"), input);
}

fn check_multidim(spec: Field<'_>, input: &mut Input<'_>) {
    if let Some(workload) = input.follow(spec.get("scaleTargetRef")) {
        let pod = spec.holding(&workload).at("spec.template.spec");
        if pod.get("containers").is_set() {
            multidim::check_against_pod(spec, pod);
        }
    }
}
