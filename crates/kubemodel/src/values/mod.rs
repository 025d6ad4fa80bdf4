//! The types of fields that Rust and k8s-openapi have no exact type for.

mod date_time;
mod int_or_string;

pub use date_time::DateTime;
pub use int_or_string::IntOrString;

/// The fields of an object that its schema does not declare. They are written back as they were
/// read, and `validate` reports them unless the schema preserves unknown fields.
///
/// ```
/// use kubemodel::{autoscaler::v1::VerticalPodAutoscalerSpec, prelude::*};
///
/// let spec = VerticalPodAutoscalerSpec::from_yaml("{targetRef: {kind: Deployment, name: web}, mode: 1}")?;
/// assert_eq!(spec.unknown_fields["mode"], 1);
/// assert_eq!(spec.validate().unwrap_err().issues()[0].rule(), "unknown-field");
/// # Ok::<(), kubemodel::Error>(())
/// ```
pub type UnknownFields = std::collections::BTreeMap<String, crate::Value>;
