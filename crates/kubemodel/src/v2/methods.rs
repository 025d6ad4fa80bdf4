//! The methods beside a field's setter: `maybe_…`, `add_…`, and `new_…` for a choice of a `oneOf`.

use std::collections::BTreeMap;

use crate::__v1::{FromInput, list, map};

pub fn append<I, T: FromInput<I>>(
    field: &mut Vec<T>,
    items: impl IntoIterator<Item = impl Into<I>>,
) {
    field.append(&mut list(items));
}

pub fn insert<I, T: FromInput<I>>(
    field: &mut BTreeMap<String, T>,
    entries: impl IntoIterator<Item = (impl Into<String>, impl Into<I>)>,
) {
    field.extend(map::<I, T>(entries));
}

/// The type of a setter's argument.
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_argument {
    (one($input:ty)) => { impl ::core::convert::Into<$input> };
    (list($input:ty)) => { impl ::core::iter::IntoIterator<Item = impl ::core::convert::Into<$input>> };
    (map($input:ty)) => {
        impl ::core::iter::IntoIterator<
            Item = (impl ::core::convert::Into<::std::string::String>, impl ::core::convert::Into<$input>),
        >
    };
}

/// The methods of one struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_methods {
    ($name:ident; $($what:ident $method:ident $fields:tt,)*) => {
        #[allow(clippy::too_many_arguments)]
        impl $name {
            $($crate::__v2::method! { $what #[must_use] pub $method $fields })*
        }
    };
}

/// One of those methods.
#[doc(hidden)]
#[macro_export]
macro_rules! __v2_method {
    (maybe $(#[$attribute:meta])* $vis:vis $method:ident($field:ident: $presence:ident $form:ident($input:ty))) => {
        #[doc = ::core::concat!("Sets `", ::core::stringify!($field), "`, or with `None` unsets it.")]
        $(#[$attribute])*
        $vis fn $method(mut self, value: ::core::option::Option<$crate::__v2::argument!($form($input))>) -> Self {
            self.$field = ::core::option::Option::None;
            match value {
                ::core::option::Option::Some(value) => self.$field(value),
                ::core::option::Option::None => self,
            }
        }
    };
    (add $(#[$attribute:meta])* $vis:vis $method:ident($field:ident: $presence:ident list($input:ty))) => {
        #[doc = ::core::concat!("Appends these items to `", ::core::stringify!($field), "`.")]
        $(#[$attribute])*
        $vis fn $method(mut self, items: $crate::__v2::argument!(list($input))) -> Self {
            $crate::__v2::append::<$input, _>($crate::__v1::presence::$presence::or_default(&mut self.$field), items);
            self
        }
    };
    (add $(#[$attribute:meta])* $vis:vis $method:ident($field:ident: $presence:ident map($input:ty))) => {
        #[doc = ::core::concat!("Adds these entries to `", ::core::stringify!($field), "`.")]
        $(#[$attribute])*
        $vis fn $method(mut self, entries: $crate::__v2::argument!(map($input))) -> Self {
            $crate::__v2::insert::<$input, _>($crate::__v1::presence::$presence::or_default(&mut self.$field), entries);
            self
        }
    };
    (new $(#[$attribute:meta])* $vis:vis $method:ident($($field:ident: $presence:ident $form:ident($input:ty)),+)) => {
        #[doc = ::core::concat!("The choice that has" $(, " `", ::core::stringify!($field), "`")+, ".")]
        $(#[$attribute])*
        $vis fn $method($($field: $crate::__v2::argument!($form($input))),+) -> Self {
            <Self as ::core::default::Default>::default()$(.$field($field))+
        }
    };
}
