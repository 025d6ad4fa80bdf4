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

/// Makes each nested type that has rules a `Model`.
macro_rules! parts {
    ($($(#[$cfg:meta])? $name:ty => $id:literal,)*) => {$(
        $(#[$cfg])?
        impl crate::Model for $name {
            #[inline]
            fn __subject(&self) -> crate::__v1::Subject<'_> {
                crate::__v1::Subject::BuiltInPart($id)
            }
        }
    )*};
}

/// An extension trait for each type. Only the `_` imports are public, so the traits are sealed.
#[cfg(feature = "setters")]
macro_rules! setters {
    ($(
        $(#[$cfg:meta])? $extension:ident for $name:ty {
            $($(#[$field_cfg:meta])? $field:ident: $presence:ident $form:ident($input:ty) $extra:tt,)*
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
                    $($(#[$field_cfg])? extra_setters! { declare $extra ($field: $presence $form($input)) })*
                }

                $(#[$cfg])?
                impl $extension for $name {
                    $($(#[$field_cfg])? crate::__v1::setter! { $field $presence $form($input) })*
                    $($(#[$field_cfg])? extra_setters! { define $extra ($field: $presence $form($input)) })*
                }
            )*
        }
        $($(#[$cfg])? pub use traits::$extension as _;)*
    };
}

#[cfg(feature = "setters")]
macro_rules! signature {
    ($field:ident $form:ident($input:ty)) => {
        /// Sets the field of this name.
        #[must_use]
        fn $field(self, value: crate::__v2::argument!($form($input))) -> Self;
    };
}

/// The `maybe_` and `add_` methods of one field: in a trait, in its impl, or on a struct of ours.
#[cfg(feature = "extra-setters")]
macro_rules! extra_setters {
    (declare [$(maybe $maybe:ident)? $(, add $add:ident)?] ($field:ident: $presence:ident $form:ident($input:ty))) => {
        $(
            /// Sets the field, or with `None` unsets it.
            #[must_use]
            fn $maybe(self, value: Option<crate::__v2::argument!($form($input))>) -> Self;
        )?
        $(
            /// Adds to the list or the map, and keeps what it has.
            #[must_use]
            fn $add(self, more: crate::__v2::argument!($form($input))) -> Self;
        )?
    };
    (define [$(maybe $maybe:ident)? $(, add $add:ident)?] $field:tt) => {
        $(crate::__v2::method! { maybe $maybe $field })?
        $(crate::__v2::method! { add $add $field })?
    };
    (inherent [$(maybe $maybe:ident)? $(, add $add:ident)?] $field:tt) => {
        $(crate::__v2::method! { maybe #[must_use] pub $maybe $field })?
        $(crate::__v2::method! { add #[must_use] pub $add $field })?
    };
}

#[cfg(not(feature = "extra-setters"))]
#[allow(unused_macros, reason = "some sets of features have no setters")]
macro_rules! extra_setters {
    ($($unused:tt)*) => {};
}
