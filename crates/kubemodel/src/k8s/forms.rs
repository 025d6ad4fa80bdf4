//! Structs of our own for the built-in types, in two forms: `newest` and `partial`.
//!
//! `form_table.rs` lists the stable types of the newest release. Each row says under which version
//! features k8s-openapi's type lacks a field of it, and under which that type exists at all.

#![allow(
    unused_macros,
    dead_code,
    reason = "the newest release without `partial` needs neither form"
)]

use serde::Serialize;
use serde::de::DeserializeOwned;

/// One of k8s-openapi's types as ours of the same name. A field that ours lacks stays as an unknown one.
pub(super) fn convert<T: DeserializeOwned>(value: &impl Serialize) -> T {
    let converted = serde_json::to_value(value).and_then(serde_json::from_value);
    converted.expect("our form requires only what every release requires")
}

/// A module for each group and version. Our structs hide k8s-openapi's of the same name.
macro_rules! modules {
    ($form:ident; $($area:ident { $($version:ident $exists:tt { $($structs:tt)* })* })*) => {$(
        #[doc = concat!("The API group `", stringify!($area), "`.")]
        pub mod $area {$(
            #[doc = concat!("The version `", stringify!($version), "`.")]
            #[allow(unused_imports)]
            pub mod $version {
                #[cfg $exists]
                pub use crate::k8s::$area::$version::*;

                use crate::k8s::$form as k8s;

                $form! { $area $version; $($structs)* }
            }
        )*}
    )*};
}

/// Our struct wherever k8s-openapi's lacks a field.
macro_rules! newest {
    ($area:ident $version:ident; $($name:ident lacks $lacks:tt exists $exists:tt $subject:tt { $($fields:tt)* })*) => {
        $(#[cfg $lacks] structure! { $area $version $name $exists $subject { $($fields)* } })*
    };
}

/// Our struct for every type, with no required field.
macro_rules! partial {
    ($area:ident $version:ident; $($name:ident lacks $lacks:tt exists $exists:tt $subject:tt {
        $($key:literal => $field:ident: $presence:ident $form:ident($input:ty) $extra:tt $partial:ident $partial_extra:tt as $ty:ty,)*
    })*) => {
        $(structure! { $area $version $name $exists $subject {
            $($key => $field: $partial $form($input) $partial_extra $partial $partial_extra as $ty,)*
        } })*
    };
}

macro_rules! structure {
    ($area:ident $version:ident $name:ident $exists:tt [$(kind $scope:ident $identity:tt)? $(part $id:literal)?] {
        $($key:literal => $field:ident: $presence:ident $form:ident($input:ty) $extra:tt $_partial:ident $_partial_extra:tt as $ty:ty,)*
    }) => {
        #[doc = concat!("Kubernetes' `", stringify!($name), "`. k8s-openapi's type of that name converts into it.")]
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $(#[doc = concat!("The field `", $key, "`.")] pub $field: field_type!($presence $ty),)*
            /// Fields that the newest release does not have.
            pub unknown_fields: crate::UnknownFields,
        }

        crate::__v1::object! {
            $name $(: $scope $identity)?;
            $($key => $field: $presence $form($input),)*
        }

        impl $name {
            $(extra_setters! { inherent $extra ($field: $presence $form($input)) })*
        }

        #[cfg $exists]
        impl From<crate::k8s::$area::$version::$name> for $name {
            #[inline]
            fn from(value: crate::k8s::$area::$version::$name) -> Self {
                crate::k8s::forms::convert(&value)
            }
        }

        model! { $name $(kind $scope)? $(part $id)? }
    };
}

macro_rules! model {
    ($name:ident) => {};
    ($name:ident kind $scope:ident) => {
        kinds! { $name, }
    };
    ($name:ident part $id:literal) => {
        parts! { $name => $id, }
    };
}

macro_rules! field_type {
    (optional $ty:ty) => { Option<$ty> };
    ($plain:ident $ty:ty) => { $ty };
}
