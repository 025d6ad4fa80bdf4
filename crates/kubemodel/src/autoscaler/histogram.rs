//! The recommender's histograms.

use kubemodel_formats::checkpoint::{self, BUCKETS};

use super::arithmetic::{amount, power};
use super::v1::HistogramCheckpoint;
use crate::{FieldError, Value};

/// How much wider each bucket is than the one before.
const RATIO: f64 = 1.05;
/// A bucket lighter than this counts as empty.
const LEAST_WEIGHT: f64 = 1e-4;

/// What the recommender measures. Amounts of it are millicores or bytes.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::autoscaler::{*, v1::*};
/// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
/// assert_eq!(saved.percentile(Resource::Cpu, 0.5)?, 1016); // millicores
/// assert_eq!(saved.percentile(Resource::Memory, 0.5)? / 1_000_000, 1016); // megabytes
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// CPU, in millicores.
    Cpu,
    /// Memory, in bytes.
    Memory,
}

impl Resource {
    /// Its key in a list of resources: `cpu` or `memory`.
    ///
    /// ```
    /// assert_eq!(kubemodel::autoscaler::Resource::Cpu.name(), "cpu");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::Memory => "memory",
        }
    }

    /// Where a bucket starts, in cores or bytes.
    pub(super) fn bucket_start(self, index: usize) -> f64 {
        let first_width = match self {
            Self::Cpu => 0.01,
            Self::Memory => 1e7,
        };
        // The last bucket has no end.
        let index = index.min(BUCKETS - 1) as i32;
        first_width * (power(RATIO, index) - 1.0) / (RATIO - 1.0)
    }

    /// Cores or bytes as an amount.
    pub(super) fn amount(self, measured: f64) -> u64 {
        match self {
            Self::Cpu => amount(measured * 1000.0),
            Self::Memory => amount(measured),
        }
    }
}

/// The usage of one resource, as the recommender holds it after loading a checkpoint.
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::autoscaler::{*, v1::*};
/// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
/// let histogram = saved.load(Resource::Cpu)?;
/// assert_eq!(histogram.buckets().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    pub(super) resource: Resource,
    pub(super) weights: Vec<f64>,
    pub(super) total: f64,
}

/// One bucket of a [`Histogram`].
///
/// ```
/// # use kubemodel::Model;
/// # use kubemodel::autoscaler::{*, v1::*};
/// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
/// let histogram = saved.load(Resource::Cpu)?;
/// let bucket: Bucket = histogram.bucket_of(1000);
/// assert_eq!(bucket.index, 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bucket {
    /// Its key in `bucketWeights`.
    pub index: usize,
    /// The least usage that falls in it, in millicores or bytes.
    pub start: u64,
    /// Where the next bucket starts. The last one has no end, and gives its start.
    pub end: u64,
    /// The weight of its samples, of which the recent ones weigh more.
    pub weight: f64,
}

impl HistogramCheckpoint {
    /// The histogram of `resource` that this stands for.
    ///
    /// # Errors
    /// If a bucket does not exist, or a weight is negative or not a number.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
    /// assert_eq!(saved.load(Resource::Cpu)?.total_weight(), 50.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(&self, resource: Resource) -> Result<Histogram, FieldError> {
        let total = checkpoint::total_weight(self.total_weight.unwrap_or_default());
        let total = total.map_err(|fault| FieldError::new("totalWeight", fault))?;
        let mut weights = vec![0.0; BUCKETS];
        let buckets = match &self.bucket_weights {
            None | Some(Value::Null) => None,
            Some(Value::Object(buckets)) => Some(buckets),
            Some(_) => return Err(FieldError::new("bucketWeights", "must be a map")),
        };
        for (key, stored) in buckets.into_iter().flatten() {
            let error = |message| FieldError::new(format_args!("bucketWeights[{key}]"), message);
            let index =
                checkpoint::bucket(key).map_err(|fault| error(format!("{key:?} {fault}")))?;
            let number = if stored.is_null() {
                Some(0.0)
            } else {
                stored.as_f64()
            };
            weights[index] = checkpoint::weight(number)
                .map_err(|fault| error(fault.to_string()))?
                .into();
        }
        let sum: f64 = weights.iter().sum();
        if sum == 0.0 {
            return Ok(Histogram {
                resource,
                weights,
                total: 0.0,
            });
        }
        weights.iter_mut().for_each(|weight| *weight *= total / sum);
        Ok(Histogram {
            resource,
            weights,
            total,
        })
    }

    /// [`Histogram::percentile`] of the histogram that this stands for.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
    /// assert_eq!(saved.percentile(Resource::Cpu, 0.9)?, 1016);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn percentile(&self, resource: Resource, fraction: f64) -> Result<u64, FieldError> {
        Ok(self.load(resource)?.percentile(fraction))
    }
}

impl Histogram {
    /// Whether no bucket weighs enough to count.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// assert!(HistogramCheckpoint::default().load(Resource::Memory)?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        self.buckets().next().is_none()
    }

    /// The weight of all the samples.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
    /// let histogram = saved.load(Resource::Cpu)?;
    /// assert_eq!(histogram.total_weight(), 50.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn total_weight(&self) -> f64 {
        self.total
    }

    /// The buckets, from the first that weighs enough to count to the last that does.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
    /// let histogram = saved.load(Resource::Cpu)?;
    /// assert!(histogram.buckets().map(|bucket| bucket.index).eq([36]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn buckets(&self) -> impl Iterator<Item = Bucket> {
        let counts = |&weight: &f64| weight >= LEAST_WEIGHT;
        let first = self.weights.iter().position(counts).unwrap_or_default();
        let end = self
            .weights
            .iter()
            .rposition(counts)
            .map_or(0, |last| last + 1);
        (first..end).map(|index| self.bucket(index))
    }

    /// The bucket that a usage of so many millicores or bytes falls in.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
    /// let histogram = saved.load(Resource::Cpu)?;
    /// assert_eq!(histogram.bucket_of(5).index, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bucket_of(&self, amount: u64) -> Bucket {
        let mut all = (0..BUCKETS).map(|index| self.bucket(index));
        all.find(|bucket| amount < bucket.end)
            .unwrap_or_else(|| self.bucket(BUCKETS - 1))
    }

    /// The usage that `fraction` of the weight stays below, in millicores or bytes; 0 if the
    /// histogram is empty. It is always the end of a bucket.
    ///
    /// ```
    /// # use kubemodel::Model;
    /// # use kubemodel::autoscaler::{*, v1::*};
    /// let saved = HistogramCheckpoint::from_yaml("{totalWeight: 50, bucketWeights: {'36': 10000}}")?;
    /// let histogram = saved.load(Resource::Cpu)?;
    /// assert_eq!(histogram.percentile(0.9), 1016);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn percentile(&self, fraction: f64) -> u64 {
        let (mut sum, mut end) = (0.0, 0);
        for bucket in self.buckets() {
            (sum, end) = (sum + bucket.weight, bucket.end);
            if sum >= fraction * self.total {
                break;
            }
        }
        end
    }

    fn bucket(&self, index: usize) -> Bucket {
        let start = |index| self.resource.amount(self.resource.bucket_start(index));
        Bucket {
            index,
            start: start(index),
            end: start(index + 1),
            weight: self.weights[index],
        }
    }
}
