//! Argo Rollouts: rollouts, experiments and analyses.

/// The version `v1alpha1` of `argoproj.io`.
pub mod v1alpha1;
