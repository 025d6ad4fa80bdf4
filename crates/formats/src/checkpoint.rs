//! What the Vertical Pod Autoscaler's recommender is able to load from a checkpoint.

use crate::Fault;

/// How many buckets a histogram has, for CPU and for memory alike.
pub const BUCKETS: usize = 176;

/// The `version` of a checkpoint's status.
pub fn version(text: &str) -> Result<(), Fault> {
    match text {
        "v3" => Ok(()),
        _ => Err(Fault::new(
            "is not a version that the recommender loads: it must be `v3`",
        )),
    }
}

/// A key of `bucketWeights`.
pub fn bucket(key: &str) -> Result<usize, Fault> {
    let index = key.parse().ok().filter(|&index| index < BUCKETS);
    index.ok_or_else(|| {
        Fault::new(format!(
            "is not a bucket: they go from 0 to {}",
            BUCKETS - 1
        ))
    })
}

/// A value of `bucketWeights`, given as `None` if it is not a number.
pub fn weight(number: Option<f64>) -> Result<u32, Fault> {
    match number {
        Some(number) if number < 0.0 => Err(Fault::new("must not be negative")),
        Some(number) if number.fract() == 0.0 && number <= f64::from(u32::MAX) => Ok(number as u32),
        _ => Err(Fault::new(format!(
            "must be a whole number from 0 to {}",
            u32::MAX
        ))),
    }
}

/// A histogram's `totalWeight`.
pub fn total_weight(number: f64) -> Result<f64, Fault> {
    match number {
        _ if number < 0.0 => Err(Fault::new("must not be negative")),
        _ if number.is_finite() => Ok(number),
        _ => Err(Fault::new("must be a finite number")),
    }
}
