//! Internal to kubemodel: from a tree to the typed models that its commands compute with.
//!
//! The decoder of a pod template is large, and runs once for each object that a command is about.
//! Here it is compiled once, and without the optimization that would add minutes to an install.

use kubemodel::argo_rollouts::v1alpha1::Rollout;
use kubemodel::autoscaler::v1::{VerticalPodAutoscaler, VerticalPodAutoscalerCheckpoint};
use kubemodel::gke::v1beta1::MultidimPodAutoscaler;
use kubemodel::k8s::core::v1::PodTemplateSpec;
use kubemodel_document::Node;

/// A model whose decoder is in this crate.
pub trait Decode: Sized {
    /// The model, or else the path and the cause of the fault.
    fn decode(node: &Node) -> Result<Self, String>;
}

macro_rules! decoders {
    ($($model:ty),*) => {$(
        impl Decode for $model {
            fn decode(node: &Node) -> Result<Self, String> {
                serde_path_to_error::deserialize(node).map_err(|error| error.to_string())
            }
        }
    )*};
}

decoders!(
    MultidimPodAutoscaler,
    PodTemplateSpec,
    Rollout,
    VerticalPodAutoscaler,
    VerticalPodAutoscalerCheckpoint
);
