//! The way from checkpoints to recommendations, as the recommender of VPA 1.7 goes it.

use std::collections::BTreeSet;
use std::time::Duration;

use super::arithmetic::{round_up, share_of_minimum, widen, with_margin};
use super::checkpoint::within;
use super::v1::{
    ContainerResourcePolicy, VerticalPodAutoscaler, VerticalPodAutoscalerCheckpoint,
    VerticalPodAutoscalerCheckpointStatus,
};
use super::{Estimate, Recommendation, Resource};
use crate::FieldError;

/// The settings of a recommender, which begin as its defaults. Amounts are millicores or bytes.
///
/// ```
/// use kubemodel::autoscaler::{Recommender, Resource};
///
/// let cautious = Recommender::default().target_percentile(Resource::Memory, 0.99).margin(0.25);
/// assert!(cautious.recommend([], None)?.is_empty());
/// # Ok::<(), kubemodel::FieldError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Recommender {
    cpu: Tuning,
    memory: Tuning,
    margin: f64,
    whole_cores: bool,
}

/// The settings that each resource has its own of.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Tuning {
    target_percentile: f64,
    lower_bound_percentile: f64,
    upper_bound_percentile: f64,
    confidence_interval: Duration,
    pod_minimum: u64,
    maximum: u64,
    round_up_to: u64,
}

/// One container, and all that bears on its recommendation.
struct Case<'a> {
    name: &'a str,
    status: &'a VerticalPodAutoscalerCheckpointStatus,
    policy: &'a ContainerResourcePolicy,
    whole_cores: bool,
}

impl Default for Recommender {
    fn default() -> Self {
        let cpu = Tuning {
            target_percentile: 0.9,
            lower_bound_percentile: 0.5,
            upper_bound_percentile: 0.95,
            confidence_interval: Duration::from_secs(24 * 60 * 60),
            pod_minimum: 25,
            maximum: 0,
            round_up_to: 1,
        };
        Self {
            cpu,
            memory: Tuning {
                pod_minimum: 250 << 20,
                ..cpu
            },
            margin: 0.15,
            whole_cores: false,
        }
    }
}

macro_rules! tuning_setters {
    ($($(#[$doc:meta])* $name:ident($value:ident: $ty:ty);)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, resource: Resource, $value: $ty) -> Self {
            match resource {
                Resource::Cpu => self.cpu.$name = $value,
                Resource::Memory => self.memory.$name = $value,
            }
            self
        }
    )*};
}

impl Recommender {
    tuning_setters! {
        /// The percentile that the target is based on; 0.9 by default.
        target_percentile(fraction: f64);
        /// The percentile that the lower bound is based on; 0.5 by default.
        lower_bound_percentile(fraction: f64);
        /// The percentile that the upper bound is based on; 0.95 by default.
        upper_bound_percentile(fraction: f64);
        /// The history that counts as one unit of confidence; a day by default.
        confidence_interval(interval: Duration);
        /// The least for a pod, which its containers share equally; 25m and 250Mi by default.
        pod_minimum(amount: u64);
        /// The most for a container whose policy sets no `maxAllowed`; by default 0, which is no limit.
        maximum(amount: u64);
        /// What figures are rounded up to a multiple of; 1 by default.
        round_up_to(multiple: u64);
    }

    /// The safety margin that is added to each percentile; 0.15 by default.
    pub fn margin(self, fraction: f64) -> Self {
        Self {
            margin: fraction,
            ..self
        }
    }

    /// Whether CPU is rounded up to whole cores where a VPA's annotation asks; not by default.
    pub fn whole_cores(self, enabled: bool) -> Self {
        Self {
            whole_cores: enabled,
            ..self
        }
    }

    /// The recommendations for the containers of one pod, in the order of their `checkpoints`,
    /// under the policies of its `autoscaler`. A container whose mode is `Off` gets none.
    ///
    /// # Errors
    /// If the recommender would not load a checkpoint, if two are for the same container, or if a
    /// bound in a policy is no amount. The path begins with the container's name.
    pub fn recommend<'a>(
        &self,
        checkpoints: impl IntoIterator<Item = &'a VerticalPodAutoscalerCheckpoint>,
        autoscaler: Option<&VerticalPodAutoscaler>,
    ) -> Result<Vec<Recommendation>, FieldError> {
        let (no_policy, no_status) = Default::default();
        let (mut cases, mut names) = (Vec::new(), BTreeSet::new());
        for checkpoint in checkpoints {
            let name = checkpoint
                .spec
                .as_ref()
                .and_then(|spec| spec.container_name.as_deref())
                .unwrap_or_default();
            if !names.insert(name) {
                return Err(FieldError::new(name, "has more than one checkpoint"));
            }
            cases.push(Case {
                name,
                status: checkpoint.status.as_ref().unwrap_or(&no_status),
                policy: autoscaler
                    .and_then(|vpa| vpa.container_policy(name))
                    .unwrap_or(&no_policy),
                whole_cores: self.whole_cores
                    && autoscaler.is_some_and(|vpa| vpa.wants_whole_cores(name)),
            });
        }
        cases.retain(|case| !case.policy.is_off());
        let recommend = |case| {
            self.decide(case, cases.len())
                .map_err(|error| within(case.name, &error))
        };
        cases.iter().map(recommend).collect()
    }

    pub(super) fn recommend_alone(
        &self,
        status: &VerticalPodAutoscalerCheckpointStatus,
    ) -> Result<Recommendation, FieldError> {
        let policy = &ContainerResourcePolicy::default();
        self.decide(
            &Case {
                name: "",
                status,
                policy,
                whole_cores: false,
            },
            1,
        )
    }

    fn decide(&self, case: &Case<'_>, containers: usize) -> Result<Recommendation, FieldError> {
        Ok(Recommendation {
            container: case.name.to_owned(),
            cpu: self.estimate(case, containers, Resource::Cpu, &self.cpu)?,
            memory: self.estimate(case, containers, Resource::Memory, &self.memory)?,
        })
    }

    fn estimate(
        &self,
        case: &Case<'_>,
        containers: usize,
        resource: Resource,
        tuning: &Tuning,
    ) -> Result<Option<Estimate>, FieldError> {
        let histogram = case.status.histogram(resource)?;
        if !case.policy.controls(resource) {
            return Ok(None);
        }
        let confidence = case.status.confidence(tuning.confidence_interval)?;
        let base = |fraction| with_margin(histogram.percentile(fraction), self.margin);
        let floor = share_of_minimum(tuning.pod_minimum, containers);
        let unit = if case.whole_cores && resource == Resource::Cpu {
            1000
        } else {
            1
        };
        let finish = |figure: u64| round_up(round_up(figure.max(floor), tuning.round_up_to), unit);
        let target = finish(base(tuning.target_percentile));
        let uncapped = Estimate {
            target,
            lower_bound: finish(widen(
                base(tuning.lower_bound_percentile),
                confidence,
                0.001,
                -2,
            )),
            upper_bound: finish(widen(
                base(tuning.upper_bound_percentile),
                confidence,
                1.0,
                1,
            )),
            uncapped_target: target,
        };
        let (least, most) = case.policy.bounds(resource)?;
        Ok(Some(uncapped.capped(
            least.unwrap_or_default(),
            most.unwrap_or(tuning.maximum),
        )))
    }
}
