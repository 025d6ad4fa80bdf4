//! The macros that give generated structs and enums their impls.
//!
//! They expand among types with any names, `Option` and `Result` included, so every path is whole.

/// Serde and setters for a struct, and k8s-openapi's traits for a kind.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_object {
    (
        $name:ident $(: $scope:ident($api_version:literal, $group:literal, $version:literal, $kind:literal, $plural:literal))?;
        $($key:literal => $field:ident: $presence:ident $form:ident($input:ty),)*
    ) => {
        #[allow(clippy::should_implement_trait, clippy::wrong_self_convention, clippy::self_named_constructors)]
        impl $name {
            $($crate::__v1::setter! { #[must_use] pub $field $presence $form($input) })*
        }

        impl $crate::__v1::Fields for $name {
            const KEYS: &'static [(&'static str, bool)] =
                &[$(($key, $crate::__v1::presence::$presence::IS_REQUIRED)),*];
            $(
                const IDENTITY: &'static [(&'static str, &'static str)] =
                    &[("apiVersion", $api_version), ("kind", $kind)];
            )?

            fn __read<'de, __A: $crate::__v1::serde::de::MapAccess<'de>>(
                &mut self,
                key: &str,
                _map: &mut __A,
            ) -> ::core::result::Result<$crate::__v1::Found, __A::Error> {
                match key {
                    $($key => $crate::__v1::presence::$presence::read(&mut self.$field, _map),)*
                    _ => ::core::result::Result::Ok($crate::__v1::Found::Unknown),
                }
            }

            fn __write<__M: $crate::__v1::serde::ser::SerializeMap>(
                &self,
                _writer: &mut $crate::__v1::Writer<'_, __M>,
            ) -> ::core::result::Result<(), __M::Error> {
                $($crate::__v1::presence::$presence::write($key, &self.$field, _writer)?;)*
                ::core::result::Result::Ok(())
            }

            #[inline]
            fn __unknown(&self) -> &$crate::UnknownFields {
                &self.unknown_fields
            }

            #[inline]
            fn __unknown_mut(&mut self) -> &mut $crate::UnknownFields {
                &mut self.unknown_fields
            }
        }

        $crate::__v1_serde! {
            $name,
            |object, serializer| $crate::__v1::serialize(object, serializer),
            |deserializer| $crate::__v1::deserialize(deserializer)
        }

        $(
            impl $crate::__v1::k8s_openapi::Resource for $name {
                const API_VERSION: &'static str = $api_version;
                const GROUP: &'static str = $group;
                const KIND: &'static str = $kind;
                const VERSION: &'static str = $version;
                const URL_PATH_SEGMENT: &'static str = $plural;
                type Scope = $crate::__v1::$scope;
            }

            impl $crate::__v1::k8s_openapi::ListableResource for $name {
                const LIST_KIND: &'static str = ::core::concat!($kind, "List");
            }

            impl $crate::__v1::k8s_openapi::Metadata for $name {
                type Ty = $crate::k8s::meta::v1::ObjectMeta;

                fn metadata(&self) -> &Self::Ty {
                    &self.metadata
                }

                fn metadata_mut(&mut self) -> &mut Self::Ty {
                    &mut self.metadata
                }
            }
        )?
    };
}

/// Conversions and serde for an enum of strings.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_values {
    ($name:ident; $($text:literal => $variant:ident,)*) => {
        impl $name {
            /// The value as it is written.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Unlisted(text) => text,
                }
            }
        }

        /// The empty string, so that `validate` notices a required value that was never set.
        impl ::core::default::Default for $name {
            #[inline]
            fn default() -> Self {
                Self::from("")
            }
        }

        impl ::core::convert::From<&str> for $name {
            #[inline]
            fn from(text: &str) -> Self {
                match text {
                    $($text => Self::$variant,)*
                    _ => Self::Unlisted(text.into()),
                }
            }
        }

        impl ::core::convert::From<::std::string::String> for $name {
            #[inline]
            fn from(text: ::std::string::String) -> Self {
                Self::from(text.as_str())
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        $crate::__v1_serde! {
            $name,
            |value, serializer| serializer.serialize_str(value.as_str()),
            |deserializer| <::std::string::String as $crate::__v1::Wire>::read(deserializer).map(Self::from)
        }
    };
}

/// `Serialize`, `Deserialize` and `Wire`, from an expression each way.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_serde {
    ($name:ident, |$value:ident, $serializer:ident| $write:expr, |$deserializer:ident| $read:expr) => {
        impl $crate::__v1::serde::Serialize for $name {
            fn serialize<__S>(
                &self,
                $serializer: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error>
            where
                __S: $crate::__v1::serde::Serializer,
            {
                let $value = self;
                $write
            }
        }

        impl<'de> $crate::__v1::serde::Deserialize<'de> for $name {
            fn deserialize<__D>($deserializer: __D) -> ::core::result::Result<Self, __D::Error>
            where
                __D: $crate::__v1::serde::Deserializer<'de>,
            {
                $read
            }
        }

        $crate::__v1_wire!($name);
    };
}

/// `Model` for each struct, given its keys within one source of schemas.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_models {
    ($source:ident($($argument:expr),*); $($name:ty => $keys:expr,)*) => {
        const _: () = {
            static __SCHEMAS: $crate::__v1::Schemas = $crate::__v1::Schemas::$source($($argument),*);
            $(
                impl $crate::Model for $name {
                    #[inline]
                    fn __subject(&self) -> $crate::__v1::Subject<'_> {
                        $crate::__v1::Subject::Within(&__SCHEMAS, &$keys)
                    }
                }
            )*
        };
    };
}

/// Stops the build if k8s-openapi was built for an older Kubernetes.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_needs_kubernetes {
    ($minor:literal, $place:literal) => {
        const _: () = ::core::assert!(
            $crate::__v1::MINOR >= $minor,
            "{}",
            ::core::concat!(
                $place,
                " declares fields that k8s-openapi has only since Kubernetes 1.",
                $minor,
                ": choose kubemodel's feature `v1_",
                $minor,
                "` or a later one, or generate with `--no-reuse`",
            ),
        );
    };
}
