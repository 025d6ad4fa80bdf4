//! Go's durations.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};
use std::str::FromStr;
use std::time::Duration;

use kubemodel_formats::duration::{self, HOUR, MINUTE, SECOND};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Error, ErrorKind};

/// A length of time as [Go writes it], such as `1h30m`, which is what most CRDs mean by a duration.
///
/// It may be negative, and sums saturate at about 292 years. Setters of strings take it.
///
/// ```
/// use kubemodel::GoDuration;
///
/// let [interval, timeout]: [GoDuration; 2] = ["1.5h".parse()?, "90s".parse()?];
/// assert!(timeout < interval);
/// assert_eq!((interval + timeout).to_string(), "1h31m30s");
/// assert_eq!(std::time::Duration::try_from(timeout)?.as_secs(), 90);
/// # Ok::<(), kubemodel::Error>(())
/// ```
///
/// [Go writes it]: https://pkg.go.dev/time#ParseDuration
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GoDuration(i64);

impl GoDuration {
    /// So many nanoseconds.
    pub const fn from_nanos(nanoseconds: i64) -> Self {
        Self(nanoseconds)
    }

    /// Its nanoseconds.
    pub const fn as_nanos(self) -> i64 {
        self.0
    }
}

impl FromStr for GoDuration {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |fault| Error::new(ErrorKind::InvalidValue, format!("{text:?} {fault}"));
        duration::parse(text).map(Self).map_err(invalid)
    }
}

/// It saturates.
impl From<Duration> for GoDuration {
    fn from(duration: Duration) -> Self {
        Self(duration.as_nanos().try_into().unwrap_or(i64::MAX))
    }
}

impl TryFrom<GoDuration> for Duration {
    type Error = Error;

    fn try_from(duration: GoDuration) -> Result<Self, Error> {
        let negative = |_| Error::new(ErrorKind::InvalidValue, format!("{duration} is negative"));
        duration
            .0
            .try_into()
            .map(Self::from_nanos)
            .map_err(negative)
    }
}

impl From<GoDuration> for String {
    fn from(duration: GoDuration) -> Self {
        duration.to_string()
    }
}

impl Add for GoDuration {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Neg for GoDuration {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

arithmetic_from_add_and_neg!(GoDuration);

/// As Go's `Duration.String`.
impl fmt::Display for GoDuration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [hour, minute, second] = [HOUR, MINUTE, SECOND].map(i64::unsigned_abs);
        let nanos = self.0.unsigned_abs();
        let seconds = decimal(nanos % minute, 9);
        let text = match nanos {
            0 => "0s".to_owned(),
            1..1_000 => format!("{nanos}ns"),
            1_000..1_000_000 => decimal(nanos, 3) + "µs",
            _ if nanos < second => decimal(nanos, 6) + "ms",
            _ if nanos < minute => seconds + "s",
            _ if nanos < hour => format!("{}m{seconds}s", nanos / minute),
            _ => format!("{}h{}m{seconds}s", nanos / hour, nanos % hour / minute),
        };
        let sign = if self.0 < 0 { "-" } else { "" };
        formatter.pad(&format!("{sign}{text}"))
    }
}

/// `number` with a point before its last `places` digits, and no trailing zeros after that.
fn decimal(number: u64, places: usize) -> String {
    let unit = 10_u64.pow(places as u32);
    let text = format!("{}.{:0places$}", number / unit, number % unit);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl<'de> Deserialize<'de> for GoDuration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (String::deserialize(deserializer)?.parse()).map_err(serde::de::Error::custom)
    }
}
