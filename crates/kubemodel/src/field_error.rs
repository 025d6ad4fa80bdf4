//! A value that is of the right type and still means nothing.

use std::fmt::Display;

/// A field whose value cannot be used, such as a duration of `"soon"`.
///
/// ```
/// use kubemodel::{Model, argo_rollouts::v1alpha1::RolloutPause};
///
/// let error = RolloutPause::from_yaml("duration: soon")?.parsed_duration().unwrap_err();
/// assert_eq!(error.path(), "duration");
/// # Ok::<(), kubemodel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {message}")]
pub struct FieldError {
    path: String,
    message: String,
}

impl FieldError {
    pub(crate) fn new(path: impl Display, message: impl Display) -> Self {
        Self {
            path: path.to_string(),
            message: message.to_string(),
        }
    }

    /// The field, as a path from the value that was asked.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong with it.
    pub fn message(&self) -> &str {
        &self.message
    }
}
