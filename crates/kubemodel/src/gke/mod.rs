//! GKE's MultidimPodAutoscaler.

/// The version `v1beta1` of `autoscaling.gke.io`.
pub mod v1beta1;
