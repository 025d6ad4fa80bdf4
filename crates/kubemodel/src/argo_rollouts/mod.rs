//! Argo Rollouts: its types, what a step does, and what a release will do.
//!
//! ```
//! use std::time::Duration;
//!
//! use kubemodel::argo_rollouts::v1alpha1::*;
//!
//! let canary = CanaryStrategy::default().steps([
//!     CanaryStep::default().set_weight(20),
//!     CanaryStep::default().pause(Duration::from_secs(600)),
//! ]);
//! let strategy = RolloutStrategy::default().canary(canary);
//! let rollout = Rollout::default().spec(RolloutSpec::default().replicas(5).strategy(strategy));
//!
//! let plan = rollout.plan();
//! assert_eq!((plan.steps[0].canary_replicas, plan.steps[0].stable_replicas), (1, 4));
//! assert_eq!(plan.least_time, Duration::from_secs(600));
//! ```

mod action;
mod durations;
mod plan;
/// The version `v1alpha1` of `argoproj.io`.
pub mod v1alpha1;

pub use self::action::Action;
pub use self::plan::{Plan, PlannedStep, Requests, Strategy, Surprise, SurpriseKind, Wait};
