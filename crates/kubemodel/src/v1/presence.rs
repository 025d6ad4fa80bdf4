//! The ways in which a field may be absent or null: a module for each word that `object!` takes.
//!
//! Each has `IS_REQUIRED`, `read`, `write`, and `given`, which makes the field from a value. Those
//! that can hold a list or a map have `or_default`, to append to it.

use serde::de::MapAccess;
use serde::ser::{Serialize, SerializeMap};

use super::wire::Read;
use super::{Found, Wire, Writer};

/// An `Option`, left out when it is `None`. Null is as good as absent.
pub mod optional {
    use super::*;

    pub const IS_REQUIRED: bool = false;

    pub fn read<'de, T: Wire, A: MapAccess<'de>>(
        field: &mut Option<T>,
        map: &mut A,
    ) -> Result<Found, A::Error> {
        *field = map.next_value::<Read<Option<T>>>()?.0;
        Ok(Found::Declared)
    }

    pub fn write<T: Serialize, M: SerializeMap>(
        key: &'static str,
        field: &Option<T>,
        writer: &mut Writer<'_, M>,
    ) -> Result<(), M::Error> {
        match field {
            Some(value) => writer.field(key, value),
            None => Ok(()),
        }
    }

    pub fn given<T>(value: T) -> Option<T> {
        Some(value)
    }

    pub fn or_default<T: Default>(field: &mut Option<T>) -> &mut T {
        field.get_or_insert_default()
    }
}

/// A plain value, which must be there.
pub mod required {
    use super::*;

    pub const IS_REQUIRED: bool = true;

    pub fn read<'de, T: Wire, A: MapAccess<'de>>(
        field: &mut T,
        map: &mut A,
    ) -> Result<Found, A::Error> {
        Ok(match map.next_value::<Read<Option<T>>>()?.0 {
            Some(value) => {
                *field = value;
                Found::Declared
            }
            None => Found::Nothing,
        })
    }

    pub fn write<T: Serialize, M: SerializeMap>(
        key: &'static str,
        field: &T,
        writer: &mut Writer<'_, M>,
    ) -> Result<(), M::Error> {
        writer.field(key, field)
    }

    pub fn given<T>(value: T) -> T {
        value
    }

    pub fn or_default<T>(field: &mut T) -> &mut T {
        field
    }
}

/// A plain value that is its default when absent: `metadata`.
pub mod implied {
    pub use super::optional::IS_REQUIRED;
    pub use super::required::{given, write};
    use super::*;
    use crate::__v1::metadata::Metadata;
    use crate::k8s::meta::v1::ObjectMeta;

    pub fn read<'de, A: MapAccess<'de>>(
        field: &mut ObjectMeta,
        map: &mut A,
    ) -> Result<Found, A::Error> {
        let found = map.next_value::<Read<Option<Metadata>>>()?.0;
        *field = found.map(|metadata| metadata.0).unwrap_or_default();
        Ok(Found::Declared)
    }
}

/// An `Option` that must be there, and is null when it is `None`.
pub mod nullable {
    pub use super::optional::{given, or_default, read};
    pub use super::required::{IS_REQUIRED, write};
}

/// An `Option` for which null and absent differ: the server defaults only what is absent.
pub mod defaulted {
    pub use super::optional::{IS_REQUIRED, given, or_default, write};
    use super::*;

    pub fn read<'de, T: Wire, A: MapAccess<'de>>(
        field: &mut Option<T>,
        map: &mut A,
    ) -> Result<Found, A::Error> {
        optional::read(field, map)?;
        Ok(if field.is_some() {
            Found::Declared
        } else {
            Found::Null
        })
    }
}

/// An `Option` of a type of the user's, which is read by its own `Deserialize`.
pub mod custom {
    pub use super::optional::{IS_REQUIRED, given, or_default, write};
    use super::*;

    pub fn read<'de, T: serde::de::DeserializeOwned, A: MapAccess<'de>>(
        field: &mut Option<T>,
        map: &mut A,
    ) -> Result<Found, A::Error> {
        *field = map.next_value()?;
        Ok(Found::Declared)
    }
}
