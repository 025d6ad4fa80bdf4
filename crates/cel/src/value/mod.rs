//! The values of a running rule. They borrow from the document, the program or the [`Run`].
//!
//! [`Run`]: crate::budget::Run

mod compare;
mod index;
mod list;
mod map;
mod typed;

use std::net::IpAddr;

use kubemodel_formats::ip::Cidr;
use kubemodel_formats::quantity::Quantity;
use kubemodel_formats::regex::Regex;
use kubemodel_formats::time::Time;

use crate::library::{NamedFormat, Semver};
use crate::{EvalError, Variables};

pub(crate) use compare::{equal, order};
pub(crate) use index::{Indexes, PairsBuilder};
pub(crate) use list::List;
pub(crate) use map::Map;
pub(crate) use typed::{Shape, field_schema, typed, untyped};

pub(crate) type Outcome<'a> = Result<Value<'a>, EvalError>;

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(&'a str),
    Bytes(&'a [u8]),
    /// In nanoseconds.
    Duration(i64),
    Timestamp(Time),
    List(List<'a>),
    Map(Map<'a>),
    Optional(Option<&'a Value<'a>>),
    Type(&'static str),
    /// A string literal that is known to be a regular expression.
    Pattern(&'a Regex),
    /// The text of a valid URL.
    Url(&'a str),
    Ip(IpAddr),
    Cidr(Cidr),
    Quantity(&'a Quantity),
    Semver(&'a Semver<'a>),
    Format(&'static NamedFormat),
    /// An object whose fields the evaluator works out on demand.
    Lazy(&'a Variables),
    /// Only in a binding: to read it is an error.
    Unknown(&'static str),
}

/// The type that `name` stands for in an expression, as in `type(self) == string`.
pub(crate) fn type_name(name: &str) -> Option<&'static str> {
    const NAMES: &str = "bool bytes double int list map null_type optional_type string type uint \
        google.protobuf.Duration google.protobuf.Timestamp net.CIDR net.IP";
    NAMES.split(' ').find(|known| *known == name)
}

impl<'a> Value<'a> {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) | Self::Pattern(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Url(_) => "kubernetes.URL",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Format(_) => "kubernetes.NamedFormat",
            Self::Lazy(_) => "kubernetes.variables",
            Self::Unknown(_) => "unknown",
        }
    }

    /// The count of characters, bytes, items or entries.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::String(text) => Some(text.chars().count()),
            Self::Pattern(regex) => Some(regex.source().chars().count()),
            Self::Bytes(bytes) => Some(bytes.len()),
            Self::List(list) => Some(list.len()),
            Self::Map(map) => Some(map.len()),
            _ => None,
        }
    }

    /// The error for having this instead of `expected`.
    pub fn is_not(&self, expected: &str) -> EvalError {
        EvalError::new(format!(
            "expected {expected}, but found a value of type {}",
            self.type_name()
        ))
    }

    /// This value, as an expression may have it.
    pub fn known(self) -> Outcome<'a> {
        match self {
            Self::Unknown(name) => Err(EvalError::Unknown(name)),
            _ => Ok(self),
        }
    }

    pub fn as_bool(self) -> Result<bool, EvalError> {
        let Self::Bool(value) = self else {
            return Err(self.is_not("a bool"));
        };
        Ok(value)
    }

    pub fn as_str(self) -> Result<&'a str, EvalError> {
        let Self::String(text) = self else {
            return Err(self.is_not("a string"));
        };
        Ok(text)
    }

    pub fn as_optional(self) -> Result<Option<Self>, EvalError> {
        let Self::Optional(inner) = self else {
            return Err(self.is_not("an optional"));
        };
        Ok(inner.copied())
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl<'a> From<$source> for Value<'a> {
            fn from(source: $source) -> Self {
                Self::$variant(source)
            }
        }
    )*};
}

value_from!(bool => Bool, i64 => Int, u64 => Uint, f64 => Double, &'a str => String, &'a [u8] => Bytes);
