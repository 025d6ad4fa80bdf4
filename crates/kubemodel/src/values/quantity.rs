//! Arithmetic on quantities.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use std::str::FromStr;

use kubemodel_formats::quantity;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::k8s::Quantity;
use crate::{Error, ErrorKind, IntOrString};

/// The amount that a [quantity] such as `250m` or `1.5Gi` stands for.
///
/// k8s-openapi's `Quantity` is only text. This parses, compares and adds as the server does, exactly
/// and without floats. It prints in the server's canonical form, and setters of quantities take it.
///
/// ```
/// use kubemodel::ParsedQuantity;
///
/// let [limit, request]: [ParsedQuantity; 2] = ["1Gi".parse()?, "512Mi".parse()?];
/// assert_eq!(request * 2, limit);
/// assert_eq!((limit + request).to_string(), "1536Mi");
/// assert!("1G".parse::<ParsedQuantity>()? < limit);
/// # Ok::<(), kubemodel::Error>(())
/// ```
///
/// [quantity]: https://kubernetes.io/docs/reference/kubernetes-api/common-definitions/quantity/
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ParsedQuantity(quantity::Quantity);

impl ParsedQuantity {
    /// So many thousandths, as of a CPU.
    pub fn from_milli(thousandths: i64) -> Self {
        Self(quantity::Quantity::from_milli(thousandths))
    }

    /// The amount, rounded away from zero as Go's `Value` does. It saturates.
    pub fn value(self) -> i64 {
        self.0.value()
    }

    /// The amount in thousandths, rounded away from zero as Go's `MilliValue` does. It saturates.
    pub fn milli_value(self) -> i64 {
        self.0.milli_value()
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0.to_f64()
    }
}

impl FromStr for ParsedQuantity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |fault| Error::new(ErrorKind::InvalidValue, format!("{text:?} {fault}"));
        text.parse().map(Self).map_err(invalid)
    }
}

impl TryFrom<&Quantity> for ParsedQuantity {
    type Error = Error;

    fn try_from(quantity: &Quantity) -> Result<Self, Error> {
        quantity.0.parse()
    }
}

impl TryFrom<&IntOrString> for ParsedQuantity {
    type Error = Error;

    fn try_from(value: &IntOrString) -> Result<Self, Error> {
        value.to_string().parse()
    }
}

impl From<i64> for ParsedQuantity {
    fn from(whole: i64) -> Self {
        Self(whole.into())
    }
}

impl From<ParsedQuantity> for Quantity {
    fn from(amount: ParsedQuantity) -> Self {
        Self(amount.to_string())
    }
}

impl From<ParsedQuantity> for IntOrString {
    fn from(amount: ParsedQuantity) -> Self {
        Self::String(amount.to_string())
    }
}

impl Add for ParsedQuantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Neg for ParsedQuantity {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for ParsedQuantity {
    type Output = Self;

    /// Adds by doubling, which keeps the precision and the range of addition.
    fn mul(self, factor: i64) -> Self {
        let bits = (0..i64::BITS)
            .rev()
            .map(|bit| factor.unsigned_abs() >> bit & 1 == 1);
        let double = |sum: Self, is_set| if is_set { sum + sum + self } else { sum + sum };
        let product = bits.fold(Self::default(), double);
        if factor < 0 { -product } else { product }
    }
}

arithmetic_from_add_and_neg!(ParsedQuantity);

impl fmt::Display for ParsedQuantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0.to_string())
    }
}

impl<'de> Deserialize<'de> for ParsedQuantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(&Quantity::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
