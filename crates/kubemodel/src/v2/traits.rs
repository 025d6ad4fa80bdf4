//! `FromStr`, `Hash` and schemars' `JsonSchema` for generated types.

use std::hash::{Hash, Hasher};

use serde::Serialize;

use crate::model::tree;
use crate::{Error, ErrorKind};

/// Hashes the serialized value, since k8s-openapi's types and floats have no `Hash`.
pub fn hash_of(value: &impl Serialize, state: &mut impl Hasher) {
    tree(value).ok().hash(state);
}

pub fn unlisted(text: &str, values: &[&str]) -> Error {
    let message = format!("{text:?} is none of {values:?}");
    Error::new(ErrorKind::InvalidValue, message)
}

#[cfg(feature = "schemars")]
pub fn schema_of(model: &impl crate::Model) -> schemars::Schema {
    let mut keywords = super::structural::schema_of(model);
    // These are about the field that held the type in its own CRD.
    keywords.retain(|key, _| key != "default" && key != "nullable");
    keywords.into()
}

#[cfg(feature = "schemars")]
pub fn schema_of_values(is_enforced: bool, values: &[&str]) -> schemars::Schema {
    match is_enforced {
        true => schemars::json_schema!({"type": "string", "enum": values}),
        false => schemars::json_schema!({"type": "string"}),
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __v2_hash {
    ($name:ident) => {
        impl ::core::hash::Hash for $name {
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                $crate::__v2::hash_of(self, state);
            }
        }
    };
}

/// For an enum of strings, which says whether its schema refuses other values.
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_values {
    ($name:ident; enforced: $is_enforced:literal; $($text:literal,)*) => {
        /// Unlike `From`, it refuses a value that the schema does not list.
        impl ::core::str::FromStr for $name {
            type Err = $crate::Error;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::Error> {
                match Self::from(text) {
                    Self::Unlisted(_) => ::core::result::Result::Err($crate::__v2::unlisted(text, &[$($text),*])),
                    listed => ::core::result::Result::Ok(listed),
                }
            }
        }

        $crate::__v2::json_schema! { $name, $crate::__v2::schema_of_values($is_enforced, &[$($text),*]) }
    };
}

#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_json_schema {
    ($name:ident) => {
        $crate::__v2::json_schema! { $name, $crate::__v2::schema_of(&<$name as ::core::default::Default>::default()) }
    };
    ($name:ident, $schema:expr) => {
        impl $crate::__v2::schemars::JsonSchema for $name {
            #[inline]
            fn inline_schema() -> bool {
                true
            }

            #[inline]
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(::core::stringify!($name))
            }

            #[inline]
            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(::core::any::type_name::<Self>())
            }

            #[inline]
            fn json_schema(_: &mut $crate::__v2::schemars::SchemaGenerator) -> $crate::__v2::schemars::Schema {
                $schema
            }
        }
    };
}

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_json_schema {
    ($($unused:tt)*) => {};
}
