//! From checkpoints to recommendations, as the recommender of VPA 1.7 works them out.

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
    cpu: ResourceSettings,
    memory: ResourceSettings,
    margin: f64,
    whole_cores: bool,
}

/// The settings that are separate for CPU and memory.
#[derive(Clone, Copy, Debug, PartialEq)]
struct ResourceSettings {
    target_percentile: f64,
    lower_bound_percentile: f64,
    upper_bound_percentile: f64,
    confidence_interval: Duration,
    pod_minimum: u64,
    maximum: u64,
    round_up_to: u64,
}

/// One container, and all that its recommendation depends on.
struct ContainerInput<'a> {
    name: &'a str,
    status: &'a VerticalPodAutoscalerCheckpointStatus,
    policy: &'a ContainerResourcePolicy,
    whole_cores: bool,
}

impl Default for Recommender {
    fn default() -> Self {
        let cpu = ResourceSettings {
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
            memory: ResourceSettings {
                pod_minimum: 250 << 20,
                ..cpu
            },
            margin: 0.15,
            whole_cores: false,
        }
    }
}

macro_rules! resource_setters {
    ($($(#[$doc:meta])* $name:ident($value:ident: $ty:ty), as in $example:expr;)*) => {$(
        $(#[$doc])*
        ///
        /// ```
        /// # use std::time::Duration;
        /// # use kubemodel::autoscaler::{Recommender, Resource};
        #[doc = concat!("let recommender = Recommender::default().", stringify!($name), "(Resource::Cpu, ", stringify!($example), ");")]
        /// ```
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
    resource_setters! {
        /// The percentile that the target is based on; 0.9 by default.
        target_percentile(fraction: f64), as in 0.99;
        /// The percentile that the lower bound is based on; 0.5 by default.
        lower_bound_percentile(fraction: f64), as in 0.25;
        /// The percentile that the upper bound is based on; 0.95 by default.
        upper_bound_percentile(fraction: f64), as in 0.99;
        /// The history that counts as one unit of confidence; a day by default.
        confidence_interval(interval: Duration), as in Duration::from_secs(3600);
        /// The least for a pod, which its containers share equally; 25m and 250Mi by default.
        pod_minimum(amount: u64), as in 10;
        /// The most for a container whose policy sets no `maxAllowed`; by default 0, which is no limit.
        maximum(amount: u64), as in 4000;
        /// What figures are rounded up to a multiple of; 1 by default.
        round_up_to(multiple: u64), as in 50;
    }

    /// The safety margin that is added to each percentile; 0.15 by default.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// # let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
    /// #     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
    /// # )?;
    /// # let checkpoint = VerticalPodAutoscalerCheckpoint::default().status(status);
    /// let exact = Recommender::default().margin(0.0);
    /// assert_eq!(exact.recommend([&checkpoint], None)?[0].cpu.unwrap().target, 1016);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn margin(self, fraction: f64) -> Self {
        Self {
            margin: fraction,
            ..self
        }
    }

    /// Whether CPU is rounded up to whole cores where a VPA's annotation asks; not by default.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// # let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
    /// #     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
    /// # )?;
    /// # let checkpoint = VerticalPodAutoscalerCheckpoint::default().status(status);
    /// # let mut checkpoint = checkpoint;
    /// # checkpoint.spec = Some(VerticalPodAutoscalerCheckpointSpec::default().container_name("web"));
    /// let mut autoscaler = VerticalPodAutoscaler::default();
    /// let key = "vpa-post-processor.kubernetes.io/web_integerCPU";
    /// autoscaler.metadata.annotations = Some([(key.into(), "true".into())].into());
    /// let recommender = Recommender::default().whole_cores(true);
    /// assert_eq!(recommender.recommend([&checkpoint], Some(&autoscaler))?[0].cpu.unwrap().target, 2000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
    ///     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
    /// )?;
    /// let checkpoint = VerticalPodAutoscalerCheckpoint::default().status(status);
    /// let recommendations = Recommender::default().recommend([&checkpoint], None)?;
    /// assert_eq!(recommendations[0].cpu.unwrap().target, 1168);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recommend<'a>(
        &self,
        checkpoints: impl IntoIterator<Item = &'a VerticalPodAutoscalerCheckpoint>,
        autoscaler: Option<&VerticalPodAutoscaler>,
    ) -> Result<Vec<Recommendation>, FieldError> {
        let (no_policy, no_status) = Default::default();
        let (mut containers, mut names) = (Vec::new(), BTreeSet::new());
        for checkpoint in checkpoints {
            let name = checkpoint
                .spec
                .as_ref()
                .and_then(|spec| spec.container_name.as_deref())
                .unwrap_or_default();
            if !names.insert(name) {
                return Err(FieldError::new(name, "has more than one checkpoint"));
            }
            containers.push(ContainerInput {
                name,
                status: checkpoint.status.as_ref().unwrap_or(&no_status),
                policy: autoscaler
                    .and_then(|vpa| vpa.container_policy(name))
                    .unwrap_or(&no_policy),
                whole_cores: self.whole_cores
                    && autoscaler.is_some_and(|vpa| vpa.wants_whole_cores(name)),
            });
        }
        containers.retain(|input| !input.policy.is_off());
        let recommend = |input| {
            self.decide(input, containers.len())
                .map_err(|error| within(input.name, &error))
        };
        containers.iter().map(recommend).collect()
    }

    pub(super) fn recommend_alone(
        &self,
        status: &VerticalPodAutoscalerCheckpointStatus,
    ) -> Result<Recommendation, FieldError> {
        let policy = &ContainerResourcePolicy::default();
        self.decide(
            &ContainerInput {
                name: "",
                status,
                policy,
                whole_cores: false,
            },
            1,
        )
    }

    fn decide(
        &self,
        input: &ContainerInput<'_>,
        containers: usize,
    ) -> Result<Recommendation, FieldError> {
        Ok(Recommendation {
            container: input.name.to_owned(),
            cpu: self.estimate(input, containers, Resource::Cpu, &self.cpu)?,
            memory: self.estimate(input, containers, Resource::Memory, &self.memory)?,
        })
    }

    fn estimate(
        &self,
        input: &ContainerInput<'_>,
        containers: usize,
        resource: Resource,
        settings: &ResourceSettings,
    ) -> Result<Option<Estimate>, FieldError> {
        let histogram = input.status.histogram(resource)?;
        if !input.policy.controls(resource) {
            return Ok(None);
        }
        let confidence = input.status.confidence(settings.confidence_interval)?;
        let base = |fraction| with_margin(histogram.percentile(fraction), self.margin);
        let floor = share_of_minimum(settings.pod_minimum, containers);
        let unit = if input.whole_cores && resource == Resource::Cpu {
            1000
        } else {
            1
        };
        let finish =
            |figure: u64| round_up(round_up(figure.max(floor), settings.round_up_to), unit);
        let target = finish(base(settings.target_percentile));
        let uncapped = Estimate {
            target,
            lower_bound: finish(widen(
                base(settings.lower_bound_percentile),
                confidence,
                0.001,
                -2,
            )),
            upper_bound: finish(widen(
                base(settings.upper_bound_percentile),
                confidence,
                1.0,
                1,
            )),
            uncapped_target: target,
        };
        let (least, most) = input.policy.bounds(resource)?;
        Ok(Some(uncapped.capped(
            least.unwrap_or_default(),
            most.unwrap_or(settings.maximum),
        )))
    }
}
