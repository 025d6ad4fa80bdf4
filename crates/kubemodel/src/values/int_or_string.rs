//! `x-kubernetes-int-or-string`.

use std::fmt;

use k8s_openapi::apimachinery::pkg::util::intstr;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::k8s::Quantity;

/// An integer or a string, such as `3` or `"25%"`.
///
/// Unlike k8s-openapi's, it has the 64 bits that a custom resource may use, and it converts from
/// numbers and text. Setters of quantities take it too.
///
/// ```
/// use kubemodel::IntOrString;
///
/// assert_eq!(IntOrString::from(3), IntOrString::Int(3));
/// assert_eq!(IntOrString::from("25%").to_string(), "25%");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum IntOrString {
    /// An integer.
    Int(i64),
    /// A string.
    String(String),
}

impl Default for IntOrString {
    fn default() -> Self {
        Self::Int(0)
    }
}

impl fmt::Display for IntOrString {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(formatter),
            Self::String(text) => text.fmt(formatter),
        }
    }
}

macro_rules! from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for IntOrString {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

from!(i32 => Int, i64 => Int, u16 => Int, u32 => Int, &str => String, &String => String, String => String);

impl From<Quantity> for IntOrString {
    fn from(quantity: Quantity) -> Self {
        Self::String(quantity.0)
    }
}

impl From<intstr::IntOrString> for IntOrString {
    fn from(value: intstr::IntOrString) -> Self {
        match value {
            intstr::IntOrString::Int(number) => number.into(),
            intstr::IntOrString::String(text) => text.into(),
        }
    }
}

/// Go's struct, which Argo's REST API shows instead of the value.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct GoStruct {
    r#type: u8,
    #[serde(default)]
    int_val: i64,
    #[serde(default)]
    str_val: String,
}

struct IntOrStringVisitor;

impl<'de> Visitor<'de> for IntOrStringVisitor {
    type Value = IntOrString;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an integer or a string")
    }

    fn visit_i64<E>(self, number: i64) -> Result<IntOrString, E> {
        Ok(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<IntOrString, E> {
        let signed = i64::try_from(number);
        signed
            .map(IntOrString::Int)
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &"a 64-bit integer"))
    }

    fn visit_str<E>(self, text: &str) -> Result<IntOrString, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<IntOrString, A::Error> {
        match GoStruct::deserialize(MapAccessDeserializer::new(map)) {
            Ok(GoStruct {
                r#type: 0, int_val, ..
            }) => Ok(int_val.into()),
            Ok(GoStruct {
                r#type: 1, str_val, ..
            }) => Ok(str_val.into()),
            _ => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

impl<'de> Deserialize<'de> for IntOrString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IntOrStringVisitor)
    }
}
