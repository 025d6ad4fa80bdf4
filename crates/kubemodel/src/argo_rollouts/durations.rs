//! The fields that hold a duration, read as a `Duration`.

use std::time::Duration;

use kubemodel_formats::{Fault, argo, duration};

use super::v1alpha1::{ExperimentSpec, Metric, RolloutExperimentStep, RolloutPause};
use crate::{FieldError, IntOrString};

impl RolloutPause {
    /// How long the pause lasts, in the whole seconds that the controller counts; `None` if it
    /// waits for a promotion.
    ///
    /// # Errors
    /// If `duration` is negative or is not a duration.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use kubemodel::Model;
    /// # use kubemodel::argo_rollouts::{*, v1alpha1::*};
    /// let pause = RolloutPause::from_yaml("duration: 1.5m")?;
    /// assert_eq!(pause.parsed_duration()?, Some(Duration::from_secs(90)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parsed_duration(&self) -> Result<Option<Duration>, FieldError> {
        let seconds = match &self.duration {
            None => return Ok(None),
            Some(IntOrString::Int(seconds)) => *seconds,
            Some(IntOrString::String(text)) => read("duration", text, argo::pause_seconds)?,
        };
        Ok(Some(Duration::from_secs(non_negative(
            "duration", seconds,
        )?)))
    }
}

impl From<Duration> for RolloutPause {
    /// A pause of that many whole seconds.
    fn from(length: Duration) -> Self {
        Self {
            duration: Some(IntOrString::String(format!("{}s", length.as_secs()))),
            ..Self::default()
        }
    }
}

macro_rules! parsed {
    ($($owner:ident.$field:ident as $key:literal => $method:ident),* $(,)?) => {$(
        impl $owner {
            #[doc = concat!("`", $key, "` as a duration; `None` if it is absent or empty.")]
            ///
            /// # Errors
            /// If it is negative, or is not a duration with a unit.
            ///
            /// ```
            #[doc = concat!("# use kubemodel::argo_rollouts::v1alpha1::", stringify!($owner), ";")]
            #[doc = concat!("let value = ", stringify!($owner), "::default().", stringify!($field), "(\"5m\");")]
            #[doc = concat!("assert_eq!(value.", stringify!($method), "()?.unwrap().as_secs(), 300);")]
            /// # Ok::<(), kubemodel::FieldError>(())
            /// ```
            pub fn $method(&self) -> Result<Option<Duration>, FieldError> {
                parse($key, self.$field.as_deref())
            }
        }
    )*};
}

parsed! {
    RolloutExperimentStep.duration as "duration" => parsed_duration,
    ExperimentSpec.duration as "duration" => parsed_duration,
    Metric.interval as "interval" => parsed_interval,
    Metric.initial_delay as "initialDelay" => parsed_initial_delay,
}

fn parse(key: &str, text: Option<&str>) -> Result<Option<Duration>, FieldError> {
    let Some(text) = text.filter(|text| !text.is_empty()) else {
        return Ok(None);
    };
    let nanoseconds = non_negative(key, read(key, text, duration::parse)?)?;
    Ok(Some(Duration::from_nanos(nanoseconds)))
}

fn read(key: &str, text: &str, format: fn(&str) -> Result<i64, Fault>) -> Result<i64, FieldError> {
    format(text).map_err(|fault| FieldError::new(key, format_args!("{text:?} {fault}")))
}

fn non_negative(key: &str, amount: i64) -> Result<u64, FieldError> {
    u64::try_from(amount).map_err(|_| FieldError::new(key, "must not be negative"))
}
