//! Sample values, which stand in for placeholders while an object is judged.

use kubemodel_document::{Entry, Map, Node, Span, Value};
use kubemodel_schema::{Kind, Scalar, Schema, Type};

use super::Placeholders;
use crate::fingerprint;

/// Which of the two sets of sample values to use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Size {
    Small,
    Large,
}

/// Replaces placeholders with sample values of the right type.
pub(super) struct Filler {
    pub placeholders: Placeholders,
    pub size: Size,
    /// Where the placeholders were.
    pub spans: Vec<Span>,
}

impl Filler {
    pub fn fill_object(&mut self, object: &Node, kind: &Kind) -> Node {
        let mut object = object.clone();
        if let Some(map) = object.as_map_mut().filter(|_| self.placeholders.ciphertext) {
            map.remove("sops");
        }
        self.fill(&mut object, Some(&kind.schema));
        object
    }

    fn fill(&mut self, node: &mut Node, schema: Option<&Schema>) {
        match &mut node.value {
            Value::String(text) if self.placeholders.is_in(text) => {
                self.spans.push(node.span);
                node.value = self.sample(text, schema);
            }
            Value::List(items) => {
                items.retain(|item| !self.placeholders.is_comment(item));
                let schema = schema.and_then(|schema| schema.items.as_deref());
                items.iter_mut().for_each(|item| self.fill(item, schema));
            }
            Value::Map(map) => {
                let mut entries = std::mem::take(map).into_entries();
                entries
                    .iter_mut()
                    .for_each(|entry| self.fill_entry(entry, schema));
                *map = Map::from_unique(entries);
            }
            _ => {}
        }
    }

    fn fill_entry(&mut self, entry: &mut Entry, schema: Option<&Schema>) {
        self.fill(
            &mut entry.value,
            schema.and_then(|schema| schema.child(&entry.key)),
        );
        if self.placeholders.is_in_key(&entry.key) {
            self.spans.push(entry.key_span);
            entry.key = self.name_for(&entry.key).into();
        }
    }

    fn sample(&self, text: &str, schema: Option<&Schema>) -> Value {
        let Some(schema) = schema else {
            return Value::String(self.name_for(text).into());
        };
        let is_large = self.size == Size::Large;
        let choices = schema.enum_values();
        if let Some(choice) = if is_large {
            choices.last()
        } else {
            choices.first()
        } {
            return choice.value.clone();
        }
        let word = |text: &str| Value::String(text.into());
        match (schema.ty, schema.scalar(), schema.format.as_deref()) {
            (_, Some(Scalar::Quantity), _) => word(if is_large { "1Ei" } else { "1m" }),
            (_, Some(Scalar::Time | Scalar::MicroTime), _) | (_, _, Some("date-time")) => {
                word("2000-01-01T00:00:00.000000Z")
            }
            (_, _, Some("byte")) => word("e30="),
            (Type::Integer | Type::Number | Type::IntOrString, ..) => {
                Value::Int(if is_large { 30_000 } else { 1 })
            }
            (Type::Boolean, ..) => Value::Bool(is_large),
            (Type::Array, ..) => Value::List(Vec::new()),
            (Type::Object, ..) => Value::Map(Map::default()),
            (Type::String | Type::Any, ..) => word(&self.name_for(text)),
        }
    }

    /// A name that is the same for the same text, so that references and selectors still match.
    fn name_for(&self, text: &str) -> String {
        format!(
            "v{:08x}",
            fingerprint((text, self.size == Size::Large)) as u32
        )
    }
}
