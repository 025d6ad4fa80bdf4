//! The enum of all generated kinds.

use kubemodel_document::Node;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::Input;
use crate::{Error, Model, decode};

/// Decodes one value as whichever kind it turns out to be.
#[derive(Clone, Copy)]
pub struct Decoder<'a> {
    input: Input<'a>,
    is_strict: bool,
}

/// A kind's `apiVersion` and `kind`, and the way to its variant.
type Choice<T> = (
    &'static str,
    &'static str,
    fn(Decoder<'_>) -> Result<T, Error>,
);

impl Decoder<'_> {
    pub fn decode<T: Model>(self) -> Result<Box<T>, Error> {
        let decoded = if self.is_strict {
            T::__decode(self.input)
        } else {
            decode::leniently(self.input)
        };
        decoded.map(Box::new)
    }

    fn choose<T>(self, choices: &[Choice<T>]) -> Result<T, Error> {
        let (api_version, kind) = self.input.identity()?;
        match choices
            .iter()
            .find(|choice| (choice.0, choice.1) == (api_version, kind))
        {
            Some((_, _, decode)) => decode(self),
            None => Err(self.input.error_at_kind(format_args!(
                "{kind} of {api_version} is none of the generated kinds"
            ))),
        }
    }
}

pub fn decode_any<T>(input: Input<'_>, choices: &[Choice<T>]) -> Result<T, Error> {
    Decoder {
        input,
        is_strict: true,
    }
    .choose(choices)
}

pub fn deserialize_any<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    choices: &[Choice<T>],
) -> Result<T, D::Error> {
    let root = Node::deserialize(deserializer)?;
    let decoder = Decoder {
        input: Input::bare(&root),
        is_strict: false,
    };
    decoder.choose(choices).map_err(D::Error::custom)
}

/// Declares the enum, with its conversions, serde and `Model`.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_any_object {
    ($(#[$attribute:meta])* pub enum $name:ident { $($variant:ident(Box<$kind:ty>),)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(dead_code, clippy::enum_variant_names)]
        pub enum $name {
            $(
                #[doc = ::core::concat!("A `", ::core::stringify!($kind), "`.")]
                $variant(::std::boxed::Box<$kind>),
            )*
        }

        #[allow(dead_code)]
        impl $name {
            /// The value of `apiVersion`.
            #[inline]
            pub fn api_version(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => <$kind as $crate::__v1::k8s_openapi::Resource>::API_VERSION,)*
                }
            }

            /// The value of `kind`.
            #[inline]
            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => <$kind as $crate::__v1::k8s_openapi::Resource>::KIND,)*
                }
            }

            /// The object's metadata.
            #[inline]
            pub fn metadata(&self) -> &$crate::k8s::meta::v1::ObjectMeta {
                match self {
                    $(Self::$variant(object) => &object.metadata,)*
                }
            }

            /// The object, if it is a `T`.
            pub fn downcast_ref<T: $crate::Object + 'static>(&self) -> ::core::option::Option<&T> {
                let object: &dyn ::core::any::Any = match self {
                    $(Self::$variant(object) => &**object,)*
                };
                object.downcast_ref()
            }
        }

        $(
            impl ::core::convert::From<$kind> for $name {
                #[inline]
                fn from(object: $kind) -> Self {
                    Self::$variant(::std::boxed::Box::new(object))
                }
            }
        )*

        const _: () = {
            // Not a static: only a program that decodes should pay to compile the decoders.
            macro_rules! choices {
                () => {
                    &[$((
                        <$kind as $crate::__v1::k8s_openapi::Resource>::API_VERSION,
                        <$kind as $crate::__v1::k8s_openapi::Resource>::KIND,
                        |decoder| decoder.decode().map($name::$variant),
                    )),*]
                };
            }

            $crate::__v1_serde! {
                $name,
                |any, serializer| match any {
                    $($name::$variant(object) => $crate::__v1::serde::Serialize::serialize(object, serializer),)*
                },
                |deserializer| $crate::__v1::deserialize_any(deserializer, choices!())
            }

            impl $crate::Model for $name {
                #[inline]
                fn __subject(&self) -> $crate::__v1::Subject<'_> {
                    match self {
                        $(Self::$variant(object) => $crate::Model::__subject(&**object),)*
                    }
                }

                #[inline]
                fn __decode(input: $crate::__v1::Input<'_>) -> ::core::result::Result<Self, $crate::Error> {
                    $crate::__v1::decode_any(input, choices!())
                }
            }
        };
    };
}
