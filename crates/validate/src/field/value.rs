//! Reading the value of a field. Absent, null and mistyped values all read as Go's zero value.

use kubemodel_document::{Node, Value};
use kubemodel_formats::quantity::Quantity;

use super::Field;

impl<'a, const CAN_REPORT: bool> Field<'a, CAN_REPORT> {
    /// The value, null included.
    pub fn node(self) -> Option<&'a Node> {
        self.node
    }

    /// Whether there is a value other than null: a pointer that is not nil.
    pub fn is_present(self) -> bool {
        self.node.is_some_and(|node| !node.is_null())
    }

    /// Whether there is a value other than `""`, `0`, `false`, `[]` or `{}`.
    pub fn is_set(self) -> bool {
        self.node.is_some_and(|node| match &node.value {
            Value::Null => false,
            Value::Bool(value) => *value,
            Value::Int(value) => *value != 0,
            Value::Float(_) => true,
            Value::String(_) | Value::List(_) | Value::Map(_) => self.len() > 0,
        })
    }

    /// Whether this object has the field `name`, other than as null.
    pub fn has(self, name: &str) -> bool {
        self.entry(name).is_some_and(|entry| !entry.value.is_null())
    }

    /// Whether this list has the string `item`.
    pub fn lists(self, item: &str) -> bool {
        let items = self.node.map_or(&[][..], Node::items);
        items.iter().any(|listed| listed.as_str() == Some(item))
    }

    pub fn str(self) -> &'a str {
        self.node.and_then(Node::as_str).unwrap_or_default()
    }

    pub fn int(self) -> i64 {
        self.node.and_then(Node::as_int).unwrap_or_default()
    }

    pub fn is_true(self) -> bool {
        self.node.and_then(Node::as_bool).unwrap_or_default()
    }

    /// The quantity, if this is one.
    pub fn quantity(self) -> Option<Quantity> {
        match &self.node?.value {
            Value::String(text) => text.trim().parse().ok(),
            Value::Int(_) | Value::Float(_) => self.node?.to_string().parse().ok(),
            _ => None,
        }
    }

    /// The bytes of a string, the items of a list or the entries of a map.
    pub fn len(self) -> usize {
        match self.node.map(|node| &node.value) {
            Some(Value::String(text)) => text.len(),
            Some(Value::List(items)) => items.len(),
            Some(Value::Map(map)) => map.entries().len(),
            _ => 0,
        }
    }
}
