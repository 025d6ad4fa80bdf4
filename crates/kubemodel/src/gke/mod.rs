//! GKE's MultidimPodAutoscaler: its types, and what its goals and constraints imply.
//!
//! Google publishes neither the controller nor its formula. The replica count here is the
//! HorizontalPodAutoscaler's, which it is assumed to share.

mod memory;
mod replicas;
/// The version `v1beta1` of `autoscaling.gke.io`.
pub mod v1beta1;

pub use self::replicas::CpuLoad;
