//! The Vertical Pod Autoscaler and its checkpoints.

/// The version `v1` of `autoscaling.k8s.io`.
pub mod v1;
