//! The types that the checker reasons with.

use std::fmt;
use std::rc::Rc;

use kubemodel_schema::Schema;

use crate::escape::{RESERVED, escape, unescape};
use crate::value::{Shape, field_schema};

/// The type of an expression or a variable.
#[derive(Clone, Debug, PartialEq)]
pub enum Type<'s> {
    /// Known only at run time.
    Dyn,
    /// Still open, like the type of the items of `[]`.
    Open,
    /// A type without parts, by its name: `bool`, `string`, `Quantity`, `Semver`, `Authorizer`.
    Named(&'static str),
    /// `list`, `map` or `optional`, with the types of its parts.
    Of(&'static str, Rc<[Type<'s>]>),
    /// An object, which has the same type as no object in another place.
    Object(Rc<Object<'s>>),
}

/// The fields of a [`Type::Object`].
#[derive(Debug)]
pub struct Object<'s> {
    place: String,
    fields: Fields<'s>,
}

#[derive(Debug)]
enum Fields<'s> {
    Declared { schema: &'s Schema, is_root: bool },
    Listed(Vec<(String, Type<'s>)>),
}

impl PartialEq for Object<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl<'s> Type<'s> {
    /// `bool`.
    pub const BOOL: Self = Self::Named("bool");
    /// `int`.
    pub const INT: Self = Self::Named("int");
    /// `string`.
    pub const STRING: Self = Self::Named("string");
    pub(crate) const NULL: Self = Self::Named("null");

    /// A list of these.
    pub fn list(item: Self) -> Self {
        Self::Of("list", [item].into())
    }

    /// A map.
    pub fn map(key: Self, value: Self) -> Self {
        Self::Of("map", [key, value].into())
    }

    /// An optional one of these.
    pub fn optional(inner: Self) -> Self {
        Self::Of("optional", [inner].into())
    }

    /// An object with these fields, called `name` in messages.
    pub fn object(name: &str, fields: impl IntoIterator<Item = (impl Into<String>, Self)>) -> Self {
        let fields = fields
            .into_iter()
            .map(|(name, ty)| (name.into(), ty))
            .collect();
        Self::Object(
            Object {
                place: name.into(),
                fields: Fields::Listed(fields),
            }
            .into(),
        )
    }

    /// The type of the value called `place` under `schema`; none if that leaves a type unstated.
    pub fn of_schema(place: &str, schema: &'s Schema, is_root: bool) -> Option<Self> {
        let part = |schema| Self::of_schema(&format!("{place}[]"), schema, false);
        Some(match Shape::of(schema) {
            Shape::Untyped => return None,
            Shape::IntOrString => Self::Dyn,
            Shape::Bool => Self::BOOL,
            Shape::Int => Self::INT,
            Shape::Double => Self::Named("double"),
            Shape::String => Self::STRING,
            Shape::Bytes => Self::Named("bytes"),
            Shape::Duration => Self::Named("duration"),
            Shape::Date | Shape::DateTime => Self::Named("timestamp"),
            Shape::List(items) => Self::list(part(items)?),
            Shape::Map(values) => Self::map(Self::STRING, part(values)?),
            Shape::Object => Self::Object(
                Object {
                    place: place.into(),
                    fields: Fields::Declared { schema, is_root },
                }
                .into(),
            ),
        })
    }

    /// Whether this is the type called `name`, or may turn out to be at run time.
    pub(crate) fn may_be(&self, name: &str) -> bool {
        match self {
            Self::Dyn | Self::Open => true,
            Self::Named(own) | Self::Of(own, _) => *own == name,
            Self::Object(_) => false,
        }
    }

    /// The types of the parts, if this is a `list`, `map` or `optional` as `name` says.
    pub(crate) fn parts(&self, name: &str) -> Option<&[Self]> {
        match self {
            Self::Of(own, parts) if *own == name => Some(parts),
            _ => None,
        }
    }

    /// The type that covers both, if one may stand for the other.
    pub(crate) fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Open, known) | (known, Self::Open) => Some(known.clone()),
            (Self::Dyn, _) | (_, Self::Dyn) => Some(Self::Dyn),
            (Self::Of(name, ours), Self::Of(other_name, theirs)) if name == other_name => {
                let parts = ours
                    .iter()
                    .zip(theirs.iter())
                    .map(|(ours, theirs)| ours.join(theirs));
                Some(Self::Of(name, parts.collect::<Option<_>>()?))
            }
            _ if self == other => Some(self.clone()),
            (Self::Named("null"), nullable) | (nullable, Self::Named("null")) => {
                nullable.is_nullable().then(|| self.clone())
            }
            _ => None,
        }
    }

    fn is_nullable(&self) -> bool {
        let plain = [
            "bool", "bytes", "double", "int", "list", "map", "string", "type", "uint",
        ];
        !plain.iter().any(|name| self.may_be(name))
    }

    /// Whether the two are the same, but for what is still open.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Open, _) | (_, Self::Open) => true,
            (Self::Of(name, ours), Self::Of(other_name, theirs)) => {
                name == other_name
                    && ours
                        .iter()
                        .zip(theirs.iter())
                        .all(|(ours, theirs)| ours.is_like(theirs))
            }
            _ => self == other,
        }
    }

    /// How many types it is made of.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Of(_, parts) => 1 + parts.iter().map(Self::size).sum::<usize>(),
            _ => 1,
        }
    }
}

impl<'s> Object<'s> {
    /// The schema of the field that a rule calls `identifier`.
    fn schema_of(&self, identifier: &str) -> Option<&'s Schema> {
        let Fields::Declared { schema, is_root } = self.fields else {
            return None;
        };
        let name = unescape(identifier);
        let is_canonical = RESERVED.contains(&identifier) || escape(&name)? == identifier;
        field_schema(schema, is_root, &name).filter(|_| is_canonical)
    }

    /// Whether `identifier` names a schema's field by a reserved word.
    pub(crate) fn is_unescaped_keyword(&self, identifier: &str) -> bool {
        matches!(self.fields, Fields::Declared { .. }) && RESERVED.contains(&identifier)
    }

    pub(crate) fn field(&self, identifier: &str) -> Result<Type<'s>, String> {
        let place = &self.place;
        let missing = || format!("{place} has no field {identifier}");
        if let Fields::Listed(fields) = &self.fields {
            let found = fields.iter().find(|(name, _)| name == identifier);
            return found.map(|(_, ty)| ty.clone()).ok_or_else(missing);
        }
        let schema = self.schema_of(identifier).ok_or_else(missing)?;
        let place = format!("{place}.{}", unescape(identifier));
        let ty = Type::of_schema(&place, schema, false);
        ty.ok_or_else(|| format!("rules cannot read {place}, since its schema states no type"))
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dyn | Self::Open => formatter.write_str("dyn"),
            Self::Named(name) => formatter.write_str(name),
            Self::Of(name, parts) => write!(formatter, "{name}<{}>", listed(parts)),
            Self::Object(object) => write!(formatter, "object {}", object.place),
        }
    }
}

pub(super) fn listed(types: &[Type<'_>]) -> String {
    types
        .iter()
        .map(Type::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}
