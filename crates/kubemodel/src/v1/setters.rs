//! From what a setter is given to what its field holds.

use std::collections::BTreeMap;

use k8s_openapi::ByteString;
use k8s_openapi::apimachinery::pkg::util::intstr;

use crate::IntOrString;
use crate::k8s::Quantity;

/// The step after `Into`, for types that are not ours to give a `From`.
pub trait FromInput<I> {
    fn from_input(input: I) -> Self;
}

impl<T> FromInput<T> for T {
    fn from_input(input: T) -> T {
        input
    }
}

impl<T> FromInput<T> for Box<T> {
    fn from_input(input: T) -> Self {
        Self::new(input)
    }
}

impl<T> FromInput<T> for Option<T> {
    fn from_input(input: T) -> Self {
        Some(input)
    }
}

impl FromInput<IntOrString> for Quantity {
    fn from_input(input: IntOrString) -> Self {
        Self(input.to_string())
    }
}

impl FromInput<IntOrString> for Option<Quantity> {
    fn from_input(input: IntOrString) -> Self {
        Some(Quantity::from_input(input))
    }
}

impl FromInput<IntOrString> for intstr::IntOrString {
    /// A number past 32 bits becomes its digits, which validation then refuses.
    fn from_input(input: IntOrString) -> Self {
        match input {
            IntOrString::Int(number) => {
                i32::try_from(number).map_or_else(|_| Self::String(number.to_string()), Self::Int)
            }
            IntOrString::String(text) => Self::String(text),
        }
    }
}

impl FromInput<Vec<u8>> for ByteString {
    fn from_input(input: Vec<u8>) -> Self {
        Self(input)
    }
}

pub fn list<I, T: FromInput<I>>(items: impl IntoIterator<Item = impl Into<I>>) -> Vec<T> {
    items
        .into_iter()
        .map(|item| T::from_input(item.into()))
        .collect()
}

pub fn map<I, T: FromInput<I>>(
    entries: impl IntoIterator<Item = (impl Into<String>, impl Into<I>)>,
) -> BTreeMap<String, T> {
    let entry = |(key, value): (_, _)| (Into::into(key), T::from_input(Into::into(value)));
    entries.into_iter().map(entry).collect()
}

/// One setter.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_setter {
    ($(#[$attribute:meta])* $vis:vis $field:ident $presence:ident one($input:ty)) => {
        #[doc = ::core::concat!("Sets `", ::core::stringify!($field), "`.")]
        $(#[$attribute])*
        $vis fn $field(mut self, value: impl ::core::convert::Into<$input>) -> Self {
            self.$field = $crate::__v1::presence::$presence::given(
                $crate::__v1::FromInput::<$input>::from_input(value.into()),
            );
            self
        }
    };
    ($(#[$attribute:meta])* $vis:vis $field:ident $presence:ident list($input:ty)) => {
        #[doc = ::core::concat!("Sets `", ::core::stringify!($field), "` to these items.")]
        $(#[$attribute])*
        $vis fn $field(
            mut self,
            items: impl ::core::iter::IntoIterator<Item = impl ::core::convert::Into<$input>>,
        ) -> Self {
            self.$field = $crate::__v1::presence::$presence::given($crate::__v1::list::<$input, _>(items));
            self
        }
    };
    ($(#[$attribute:meta])* $vis:vis $field:ident $presence:ident map($input:ty)) => {
        #[doc = ::core::concat!("Sets `", ::core::stringify!($field), "` to these entries.")]
        $(#[$attribute])*
        $vis fn $field(
            mut self,
            entries: impl ::core::iter::IntoIterator<
                Item = (impl ::core::convert::Into<::std::string::String>, impl ::core::convert::Into<$input>),
            >,
        ) -> Self {
            self.$field = $crate::__v1::presence::$presence::given($crate::__v1::map::<$input, _>(entries));
            self
        }
    };
}
