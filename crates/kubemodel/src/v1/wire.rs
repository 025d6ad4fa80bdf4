//! How the value of a field is read: as serde does, but taking all that the server takes.

use std::collections::BTreeMap;
use std::fmt;

use k8s_openapi::ByteString;
use k8s_openapi::apimachinery::pkg::runtime::RawExtension;
use k8s_openapi::apimachinery::pkg::util::intstr;
use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::k8s::Quantity;
use crate::k8s::apiextensions::v1 as crd;
use crate::k8s::meta::v1::{FieldsV1, MicroTime, Time};
use crate::{DateTime, IntOrString, Value};

/// The type of a field, or of an item.
pub trait Wire: Sized {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;

    /// What null is read as where a value is wanted, if it is no error.
    fn null() -> Option<Self> {
        None
    }
}

/// Lets serde's own containers hold a [`Wire`].
pub(super) struct Read<T>(pub T);

impl<'de, T: Wire> Deserialize<'de> for Read<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Read)
    }
}

/// Implements [`Wire`] through `Deserialize`.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_wire {
    ($($name:ty),*) => {$(
        impl $crate::__v1::Wire for $name {
            fn read<'de, __D>(deserializer: __D) -> ::core::result::Result<Self, __D::Error>
            where
                __D: $crate::__v1::serde::Deserializer<'de>,
            {
                $crate::__v1::serde::Deserialize::deserialize(deserializer)
            }
        }
    )*};
}

__v1_wire!(bool, f64, String, DateTime, IntOrString, Quantity);
__v1_wire!(
    Time,
    MicroTime,
    FieldsV1,
    ByteString,
    RawExtension,
    intstr::IntOrString
);
__v1_wire!(
    crd::JSON,
    crd::CustomResourceSubresourceStatus,
    crd::JSONSchemaPropsOrArray
);
__v1_wire!(
    crd::JSONSchemaPropsOrBool,
    crd::JSONSchemaPropsOrStringArray
);

impl Wire for Value {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    fn null() -> Option<Self> {
        Some(Self::Null)
    }
}

impl Wire for i64 {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Integer)
    }
}

impl Wire for i32 {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = i64::read(deserializer)?;
        let too_large = |_| {
            de::Error::custom(format_args!(
                "{number} does not fit the int32 that the schema declares"
            ))
        };
        number.try_into().map_err(too_large)
    }
}

impl<T: Wire> Wire for Box<T> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Box::new)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::<Read<T>>::deserialize(deserializer)?.map(|read| read.0))
    }

    fn null() -> Option<Self> {
        Some(None)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::<Read<T>>::deserialize(deserializer)?;
        let mut list = Vec::with_capacity(items.len());
        for Read(item) in items {
            list.push(item);
        }
        Ok(list)
    }
}

/// The server drops a key whose value is null, unless null is a value there.
impl<T: Wire> Wire for BTreeMap<String, T> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut map = Self::new();
        for (key, value) in BTreeMap::<String, Option<Read<T>>>::deserialize(deserializer)? {
            if let Some(value) = value.map(|read| read.0).or_else(T::null) {
                map.insert(key, value);
            }
        }
        Ok(map)
    }
}

/// To the server, `80.0` is an integer.
struct Integer;

impl Visitor<'_> for Integer {
    type Value = i64;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an integer of at most 64 bits")
    }

    fn visit_i64<E>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<i64, E> {
        i64::try_from(number).map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<i64, E> {
        match kubemodel_document::Value::from(number) {
            kubemodel_document::Value::Int(whole) => Ok(whole),
            _ => Err(E::invalid_value(Unexpected::Float(number), &self)),
        }
    }
}
