//! What a checkpoint's status holds.

use std::time::Duration;

use kubemodel_formats::checkpoint;

use super::v1::{HistogramCheckpoint, VerticalPodAutoscalerCheckpointStatus};
use super::{Histogram, Recommendation, Recommender, Resource, arithmetic};
use crate::{DateTime, FieldError};

/// Go's zero time, the start of the year 1, which is what a null timestamp is read as.
const YEAR_ONE_NANOSECONDS: i128 = -62_135_596_800 * 1_000_000_000;

impl VerticalPodAutoscalerCheckpointStatus {
    /// What a recommender with default settings makes of this, for a pod with one container and
    /// no policy. [`Recommender`] does the rest.
    ///
    /// # Errors
    /// If the recommender would not load the checkpoint.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
    ///     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
    /// )?;
    /// assert_eq!(status.recommend()?.cpu.unwrap().target, 1168);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recommend(&self) -> Result<Recommendation, FieldError> {
        Recommender::default().recommend_alone(self)
    }

    /// The usage of `resource`.
    ///
    /// # Errors
    /// If the version is not `v3`, or as for [`HistogramCheckpoint::load`].
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
    ///     "{version: v3, cpuHistogram: {totalWeight: 50, bucketWeights: {'36': 10000}}}",
    /// )?;
    /// assert!(status.histogram(Resource::Memory)?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, resource: Resource) -> Result<Histogram, FieldError> {
        let version = self.version.as_deref().unwrap_or_default();
        checkpoint::version(version)
            .map_err(|fault| FieldError::new("version", format_args!("{version:?} {fault}")))?;
        let (key, saved) = match resource {
            Resource::Cpu => ("cpuHistogram", &self.cpu_histogram),
            Resource::Memory => ("memoryHistogram", &self.memory_histogram),
        };
        let loaded = saved
            .as_ref()
            .unwrap_or(&HistogramCheckpoint::default())
            .load(resource);
        loaded.map_err(|error| within(key, &error))
    }

    /// How many `interval`s of history the recommender credits the checkpoint with: the time from
    /// its first sample to its last, or a minute for each sample if that is less.
    ///
    /// # Errors
    /// If one of those two times is not a time.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let status = VerticalPodAutoscalerCheckpointStatus::from_yaml(
    ///     "{firstSampleStart: 2030-01-01T00:00:00Z, lastSampleStart: 2030-01-08T00:00:00Z,
    ///       totalSamplesCount: 2880}",
    /// )?;
    /// assert_eq!(status.confidence(Duration::from_secs(24 * 60 * 60))?, 2.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn confidence(&self, interval: Duration) -> Result<f64, FieldError> {
        let first = nanoseconds("firstSampleStart", self.first_sample_start.as_ref())?;
        let last = nanoseconds("lastSampleStart", self.last_sample_start.as_ref())?;
        let span = (last - first).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Ok(arithmetic::confidence(
            span,
            self.total_samples_count.unwrap_or_default(),
            interval,
        ))
    }
}

/// The same error, seen from the struct that holds the field `parent`.
pub(super) fn within(parent: &str, error: &FieldError) -> FieldError {
    FieldError::new(format_args!("{parent}.{}", error.path()), error.message())
}

fn nanoseconds(key: &str, time: Option<&DateTime>) -> Result<i128, FieldError> {
    let Some(time) = time else {
        return Ok(YEAR_ONE_NANOSECONDS);
    };
    let instant = time.timestamp().map(|instant| instant.as_nanosecond());
    instant.ok_or_else(|| FieldError::new(key, format_args!("{:?} is not a time", time.as_str())))
}
