//! The replicas that a CPU goal implies.

use kubemodel_formats::quantity::Quantity;

use super::v1beta1::{MetricTarget, MetricTargetType, MultidimPodAutoscaler};
use crate::IntOrString;

/// How far the load may be from its goal, as a fraction of it, before anything changes.
const TOLERANCE: f64 = 0.1;

/// How busy a workload's pods are, or are meant to be.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::gke::{*, v1beta1::*};
/// # let mut autoscaler = MultidimPodAutoscaler::default();
/// # autoscaler.spec.goals = Goals::from_yaml(
/// #     "metrics: [{type: Resource, resource: {name: cpu, target: {averageUtilization: 60}}}]",
/// # )?;
/// // A goal of 60% says nothing about a load in millicores.
/// assert_eq!(autoscaler.replicas_for(4, CpuLoad::Utilization(30)), Some(2));
/// assert_eq!(autoscaler.replicas_for(4, CpuLoad::AverageMillicores(300)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CpuLoad {
    /// What the pods use, as a whole percentage of what they request.
    Utilization(u64),
    /// What the average pod uses, in millicores.
    AverageMillicores(u64),
}

impl MultidimPodAutoscaler {
    /// The goals that a replica count can follow from: those above 0, and not of type `Value`.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::gke::{*, v1beta1::*};
    /// let mut autoscaler = MultidimPodAutoscaler::default();
    /// autoscaler.spec.goals = Goals::from_yaml(
    ///     "metrics: [{type: Resource, resource: {name: cpu, target: {averageUtilization: 60}}}]",
    /// )?;
    /// assert!(autoscaler.cpu_goals().eq([CpuLoad::Utilization(60)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cpu_goals(&self) -> impl Iterator<Item = CpuLoad> {
        self.spec
            .goals
            .metrics
            .iter()
            .filter_map(|metric| goal(&metric.resource.target))
    }

    /// The replicas that the autoscaler heads for when `replicas` ready pods are under `load`,
    /// within `minReplicas` and `maxReplicas`; `None` if it has no goal in the terms of that load.
    ///
    /// This is the HorizontalPodAutoscaler's formula and tolerance. Google does not document its own.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::gke::{*, v1beta1::*};
    /// let mut autoscaler = MultidimPodAutoscaler::default();
    /// autoscaler.spec.goals = Goals::from_yaml(
    ///     "metrics: [{type: Resource, resource: {name: cpu, target: {averageUtilization: 60}}}]",
    /// )?;
    /// assert_eq!(autoscaler.replicas_for(4, CpuLoad::Utilization(90)), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replicas_for(&self, replicas: u64, load: CpuLoad) -> Option<u64> {
        let wanted = self
            .cpu_goals()
            .filter_map(|goal| scaled(replicas, load, goal))
            .max()?;
        let global = self.spec.constraints.global.as_ref();
        let count = |written: i64| u64::try_from(written).unwrap_or_default();
        let least = global
            .and_then(|global| global.min_replicas)
            .map_or(1, count);
        let most = global
            .and_then(|global| global.max_replicas)
            .map_or(u64::MAX, count);
        Some(wanted.max(least).min(most))
    }
}

fn goal(target: &MetricTarget) -> Option<CpuLoad> {
    let positive = |amount: i64| u64::try_from(amount).ok().filter(|&amount| amount > 0);
    let utilization = target
        .average_utilization
        .and_then(positive)
        .map(CpuLoad::Utilization);
    let average = target.average_value.as_ref().and_then(|value| match value {
        IntOrString::Int(cores) => Some(Quantity::from(*cores)),
        IntOrString::String(text) => text.parse().ok(),
    });
    let average = average
        .and_then(|cpu| positive(cpu.milli_value()))
        .map(CpuLoad::AverageMillicores);
    match target.type_ {
        Some(MetricTargetType::Utilization) => utilization,
        Some(MetricTargetType::AverageValue) => average,
        Some(_) => None,
        None => average.or(utilization),
    }
}

/// In doubles, like the HorizontalPodAutoscaler: 25 pods at 28% against 50% give 15, not 14.
fn scaled(replicas: u64, load: CpuLoad, goal: CpuLoad) -> Option<u64> {
    let ratio = match (load, goal) {
        (CpuLoad::Utilization(load), CpuLoad::Utilization(goal))
        | (CpuLoad::AverageMillicores(load), CpuLoad::AverageMillicores(goal)) => {
            load as f64 / goal as f64
        }
        _ => return None,
    };
    let is_within_tolerance = (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio);
    Some(if is_within_tolerance {
        replicas
    } else {
        (ratio * replicas as f64).ceil() as u64
    })
}
