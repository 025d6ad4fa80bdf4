//! The types of fields that Rust and k8s-openapi have no exact type for.

/// The impls that follow from `Add`, `Neg`, `Default` and `Display`.
macro_rules! arithmetic_from_add_and_neg {
    ($name:ident) => {
        impl Sub for $name {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                self + -other
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                terms.fold(Self::default(), Add::add)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    };
}

mod date_time;
mod duration;
mod int_or_string;
mod quantity;

pub use date_time::DateTime;
pub use duration::GoDuration;
pub use int_or_string::IntOrString;
pub use quantity::ParsedQuantity;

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
