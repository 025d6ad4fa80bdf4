//! How large a value can be: by its schema's limits, or else by the size of a request.

use kubemodel_schema::{Constraints, KubernetesVersion, Schema, Type};

use crate::escape::{escape, unescape};
use crate::value::{Shape, field_schema};

const REQUEST_BYTES: u64 = 3 << 20;
/// What is left of a request between two quotes or brackets.
const CONTENT_BYTES: u64 = REQUEST_BYTES - 2;

/// A range of counts of characters, items or entries.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub least: u64,
    pub most: u64,
}

impl Size {
    pub const UNKNOWN: Self = Self::up_to(u64::MAX);

    pub const fn exactly(count: u64) -> Self {
        Self {
            least: count,
            most: count,
        }
    }

    pub const fn up_to(most: u64) -> Self {
        Self { least: 0, most }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }
}

/// Where in a schema a value comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place<'s> {
    /// A schema, and whether it is the root of a resource.
    Declared(&'s Schema, bool),
    /// The key of a map, which the server takes to be empty.
    Key,
    Nowhere,
}

pub(super) enum Step<'a> {
    Field(&'a str),
    /// An item of a list, or a value of a map.
    Item,
    Key,
    Index,
}

impl<'s> Place<'s> {
    pub(super) fn step(self, step: Step<'_>) -> Self {
        let Self::Declared(schema, is_root) = self else {
            return Self::Nowhere;
        };
        let next = match (Shape::of(schema), step) {
            (Shape::List(item) | Shape::Map(item), Step::Item) => Some(item),
            (Shape::Map(_), Step::Key) => return Self::Key,
            (Shape::Object, Step::Field(identifier)) => {
                let name = unescape(identifier);
                field_schema(schema, is_root, &name)
                    .filter(|_| escape(&name).is_some_and(|escaped| escaped == identifier))
            }
            _ => None,
        };
        next.map_or(Self::Nowhere, |schema| Self::Declared(schema, false))
    }

    pub(super) fn size(self, version: KubernetesVersion) -> Option<Size> {
        match self {
            // Until 1.34 the server overlooks the `maxLength` of such a value.
            Self::Declared(schema, _) if schema.ty == Type::IntOrString && version.minor() < 34 => {
                Some(Size::up_to(CONTENT_BYTES))
            }
            Self::Declared(schema, _) => most_elements(schema).map(Size::up_to),
            Self::Key => Some(Size::exactly(0)),
            Self::Nowhere => None,
        }
    }
}

/// How many values of `schema` would fit in one request.
pub fn most_occurrences(schema: &Schema) -> u64 {
    REQUEST_BYTES / (fewest_bytes(schema).unwrap_or(0) + 1)
}

fn most_elements(schema: &Schema) -> Option<u64> {
    let limit =
        |read: fn(&Constraints) -> Option<u64>| schema.constraints.as_deref().and_then(read);
    let length = limit(|limits| limits.max_length);
    // A character may take four bytes.
    let text_bytes = length.map(|characters| characters.saturating_mul(4));
    let choices = schema
        .enum_values()
        .iter()
        .map(|choice| choice.as_str().map_or(0, str::len) as u64);
    Some(match Shape::of(schema) {
        Shape::Untyped => return None,
        Shape::Bool | Shape::Int | Shape::Double | Shape::Object => 0,
        Shape::Duration | Shape::DateTime => 32,
        Shape::Date => 12,
        Shape::Bytes => length.unwrap_or(CONTENT_BYTES),
        Shape::IntOrString => text_bytes.unwrap_or(CONTENT_BYTES),
        Shape::String => text_bytes.or(choices.max()).unwrap_or(CONTENT_BYTES),
        Shape::List(item) => {
            limit(|limits| limits.max_items).unwrap_or(CONTENT_BYTES / (fewest_bytes(item)? + 1))
        }
        Shape::Map(value) => limit(|limits| limits.max_properties)
            .unwrap_or(CONTENT_BYTES / (fewest_bytes(value)? + 6)),
    })
}

/// The length of the shortest JSON that has this schema; none if rules cannot see such a value.
fn fewest_bytes(schema: &Schema) -> Option<u64> {
    Some(match Shape::of(schema) {
        Shape::Untyped => return None,
        Shape::Int | Shape::Double | Shape::IntOrString => 1,
        Shape::String | Shape::Bytes => 2,
        Shape::Duration => 3,
        Shape::Bool => 4,
        Shape::Date => 12,
        Shape::DateTime => 21,
        Shape::List(part) | Shape::Map(part) => fewest_bytes(part).map(|_| 2)?,
        Shape::Object => {
            let needed = schema
                .properties
                .iter()
                .filter(|field| schema.requires(&field.name) && field.schema.default.is_none());
            2 + needed
                .filter_map(|field| {
                    Some(field.name.len() as u64 + fewest_bytes(&field.schema)? + 4)
                })
                .sum::<u64>()
        }
    })
}
