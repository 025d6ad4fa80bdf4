//! `format: date-time`.

use std::fmt;

use k8s_openapi::jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::k8s::meta::v1::{MicroTime, Time};

/// A moment in RFC 3339, kept as it was written: with its offset and its fraction of a second.
///
/// ```
/// use kubemodel::DateTime;
///
/// let noon = DateTime::from("2026-03-01T12:00:00+02:00");
/// assert_eq!(noon.as_str(), "2026-03-01T12:00:00+02:00");
/// assert_eq!(noon.timestamp().unwrap().to_string(), "2026-03-01T10:00:00Z");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DateTime(String);

impl DateTime {
    /// The present, in whole seconds as Kubernetes writes it.
    pub fn now() -> Self {
        Time(Timestamp::now()).into()
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The moment, unless the text names none.
    pub fn timestamp(&self) -> Option<Timestamp> {
        self.0.parse().ok()
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl From<Timestamp> for DateTime {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.to_string())
    }
}

impl From<Time> for DateTime {
    fn from(time: Time) -> Self {
        Self(format!("{:.0}", time.0))
    }
}

impl From<MicroTime> for DateTime {
    fn from(time: MicroTime) -> Self {
        Self(format!("{:.6}", time.0))
    }
}

impl From<String> for DateTime {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for DateTime {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}
