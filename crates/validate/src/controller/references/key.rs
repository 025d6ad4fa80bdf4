//! How one object names another, and an index for looking them up.

use kubemodel_document::{Node, Text};
use kubemodel_schema::split_api_version;

use crate::controller::ARGO;

/// A group and a kind.
pub(super) type ObjectType = (&'static str, &'static str);

pub(super) const SERVICE: ObjectType = ("", "Service");
pub(super) const INGRESS: ObjectType = ("networking.k8s.io", "Ingress");
pub(super) const ISTIO_SERVICE: ObjectType = ("networking.istio.io", "VirtualService");
pub(super) const MAPPING: ObjectType = ("getambassador.io", "Mapping");
pub(super) const MESH_SERVICE: ObjectType = ("appmesh.k8s.aws", "VirtualService");
pub(super) const MESH_ROUTER: ObjectType = ("appmesh.k8s.aws", "VirtualRouter");
pub(super) const TEMPLATE: ObjectType = (ARGO, "AnalysisTemplate");
pub(super) const CLUSTER_TEMPLATE: ObjectType = (ARGO, "ClusterAnalysisTemplate");

/// Everything that a rule can ask for.
const WANTED: [ObjectType; 14] = [
    SERVICE,
    INGRESS,
    ISTIO_SERVICE,
    MAPPING,
    MESH_SERVICE,
    MESH_ROUTER,
    TEMPLATE,
    CLUSTER_TEMPLATE,
    ("apps", "Deployment"),
    ("apps", "ReplicaSet"),
    ("apps", "StatefulSet"),
    ("", "PodTemplate"),
    ("", "ReplicationController"),
    (ARGO, "Rollout"),
];

/// What tells apart the objects that rules can refer to.
///
/// An object without a namespace can refer only to others that have none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectKey {
    ty: ObjectType,
    namespace: Text,
    name: Text,
}

impl ObjectKey {
    /// The key of `object`, if it is of a kind that a rule can ask for.
    pub fn of(object: &Node) -> Option<Self> {
        let metadata = |name| object.str_at(&["metadata", name]).unwrap_or_default();
        Self::new(type_of(object), metadata("namespace"), metadata("name"))
    }

    /// The key of the object that `reference`, with its `apiVersion`, `kind` and `name`, names in
    /// the namespace of `from`.
    pub fn named_by(reference: &Node, from: &Node) -> Option<Self> {
        let namespace = from.str_at(&["metadata", "namespace"]).unwrap_or_default();
        Self::new(type_of(reference), namespace, reference.str_at(&["name"])?)
    }

    pub(super) fn new(ty: (&str, &str), namespace: &str, name: &str) -> Option<Self> {
        // The server presents an Ingress of the old group as one of the new.
        let ty = if ty == ("extensions", "Ingress") {
            INGRESS
        } else {
            ty
        };
        let ty = WANTED.into_iter().find(|wanted| *wanted == ty)?;
        let namespace = if ty == CLUSTER_TEMPLATE {
            ""
        } else {
            namespace
        };
        (!name.is_empty()).then(|| Self {
            ty,
            namespace: namespace.into(),
            name: name.into(),
        })
    }
}

/// The group and kind of an object, or of a reference to one.
pub(crate) fn type_of(object: &Node) -> (&str, &str) {
    let text = |name| object.str_at(&[name]).unwrap_or_default();
    (split_api_version(text("apiVersion")).0, text("kind"))
}
