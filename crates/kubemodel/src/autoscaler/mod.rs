//! The Vertical Pod Autoscaler: its types, and the recommendation that a checkpoint leads to.
//!
//! ```
//! use kubemodel::Model;
//! use kubemodel::autoscaler::v1::VerticalPodAutoscalerCheckpointStatus;
//!
//! let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
//!     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
//! )?;
//! let recommendation = status.recommend()?;
//! assert_eq!(recommendation.cpu.map(|cpu| cpu.target), Some(1168));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arithmetic;
mod checkpoint;
#[cfg(test)]
mod corpus;
mod histogram;
mod policy;
mod recommendation;
mod recommender;
/// The version `v1` of `autoscaling.k8s.io`.
pub mod v1;

pub use self::histogram::{Bucket, Histogram, Resource};
pub use self::recommendation::{Estimate, Recommendation};
pub use self::recommender::Recommender;
