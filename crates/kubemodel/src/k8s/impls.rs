//! What the table of k8s-openapi's types expands to.

/// Lets each type be a field of generated structs.
macro_rules! types {
    ($($(#[$cfg:meta])? $name:ty,)*) => {
        $($(#[$cfg])? crate::__v1_wire!($name);)*
    };
}

/// Makes each kind a `Model`.
macro_rules! kinds {
    ($($(#[$cfg:meta])? $name:ty,)*) => {$(
        $(#[$cfg])?
        impl crate::Model for $name {
            #[inline]
            fn __subject(&self) -> crate::__v1::Subject<'_> {
                use k8s_openapi::Resource;
                crate::__v1::Subject::Known(Self::API_VERSION, Self::KIND)
            }
        }
    )*};
}

/// An extension trait for each type. Only the `_` imports are public, so the traits are sealed.
#[cfg(feature = "setters")]
macro_rules! setters {
    ($(
        $(#[$cfg:meta])? $extension:ident for $name:ty {
            $($(#[$field_cfg:meta])? $field:ident: $presence:ident $form:ident($input:ty),)*
        }
    )*) => {
        mod traits {
            use super::super::*;
            $(
                $(#[$cfg])?
                #[doc = concat!("Chainable setters for `", stringify!($name), "`.")]
                #[allow(clippy::wrong_self_convention)]
                pub trait $extension: Sized {
                    $($(#[$field_cfg])? signature! { $field $form($input) })*
                }

                $(#[$cfg])?
                impl $extension for $name {
                    $($(#[$field_cfg])? crate::__v1::setter! { $field $presence $form($input) })*
                }
            )*
        }
        $($(#[$cfg])? pub use traits::$extension as _;)*
    };
}

#[cfg(feature = "setters")]
macro_rules! signature {
    ($field:ident one($input:ty)) => {
        signature!($field, impl Into<$input>);
    };
    ($field:ident list($input:ty)) => {
        signature!($field, impl IntoIterator<Item = impl Into<$input>>);
    };
    ($field:ident map($input:ty)) => {
        signature!($field, impl IntoIterator<Item = (impl Into<String>, impl Into<$input>)>);
    };
    ($field:ident, $($argument:tt)*) => {
        /// Sets the field of this name.
        #[must_use]
        fn $field(self, value: $($argument)*) -> Self;
    };
}
