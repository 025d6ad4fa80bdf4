//! What the recommender concludes for one container.

use kubemodel_formats::quantity::{Notation, Quantity};

use super::Resource;
use super::v1::RecommendedContainerResources;
use crate::k8s;

/// The recommendation for one container. It converts into what a status holds.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::autoscaler::{*, v1::*};
/// let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
///     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
/// )?;
/// let resources = RecommendedContainerResources::from(status.recommend()?);
/// assert_eq!(resources.target["cpu"].0, "1168m");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recommendation {
    /// The container's name; empty if it was not given.
    pub container: String,
    /// The CPU in millicores, unless the policy leaves it out.
    pub cpu: Option<Estimate>,
    /// The memory in bytes, unless the policy leaves it out.
    pub memory: Option<Estimate>,
}

/// The recommendation for one resource, in millicores or bytes.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::autoscaler::{*, v1::*};
/// let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
///     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
/// )?;
/// let cpu: Estimate = status.recommend()?.cpu.unwrap();
/// assert!(cpu.lower_bound <= cpu.target && cpu.target <= cpu.upper_bound);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The request to set.
    pub target: u64,
    /// A request below this is worth raising.
    pub lower_bound: u64,
    /// A request above this is worth lowering.
    pub upper_bound: u64,
    /// The target before `minAllowed` and `maxAllowed` are applied.
    pub uncapped_target: u64,
}

impl Recommendation {
    /// The recommendation for `resource`, unless the policy leaves it out.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
    ///     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
    /// )?;
    /// let memory = status.recommend()?.estimate(Resource::Memory).unwrap();
    /// assert_eq!(memory.target, 250 << 20); // With no samples, it is the minimum.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, resource: Resource) -> Option<Estimate> {
        match resource {
            Resource::Cpu => self.cpu,
            Resource::Memory => self.memory,
        }
    }
}

impl Estimate {
    /// Raises the three figures to `least`, then lowers them to `most`. A bound of 0 is none.
    pub(super) fn capped(self, least: u64, most: u64) -> Self {
        let cap = |figure: u64| {
            figure
                .max(least)
                .min(if most == 0 { u64::MAX } else { most })
        };
        Self {
            target: cap(self.target),
            lower_bound: cap(self.lower_bound),
            upper_bound: cap(self.upper_bound),
            ..self
        }
    }
}

impl From<Recommendation> for RecommendedContainerResources {
    fn from(recommendation: Recommendation) -> Self {
        let list = |figure: fn(Estimate) -> u64| {
            let entry = |resource: Resource| {
                let amount = figure(recommendation.estimate(resource)?);
                Some((resource.name().to_owned(), quantity(resource, amount)))
            };
            [Resource::Cpu, Resource::Memory]
                .into_iter()
                .filter_map(entry)
                .collect()
        };
        Self {
            target: list(|estimate| estimate.target),
            lower_bound: Some(list(|estimate| estimate.lower_bound)),
            upper_bound: Some(list(|estimate| estimate.upper_bound)),
            uncapped_target: Some(list(|estimate| estimate.uncapped_target)),
            container_name: Some(recommendation.container),
            ..Self::default()
        }
    }
}

fn quantity(resource: Resource, amount: u64) -> k8s::Quantity {
    let amount = i64::try_from(amount).unwrap_or(i64::MAX);
    let quantity = match resource {
        Resource::Cpu => Quantity::from_milli(amount),
        Resource::Memory => Quantity::from(amount).with_notation(Notation::Binary),
    };
    k8s::Quantity(quantity.to_string())
}
