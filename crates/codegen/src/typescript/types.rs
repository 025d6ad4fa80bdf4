//! Types as TypeScript spells them.

use kubemodel_document::{Node, Text, Value};
use kubemodel_schema::{Schema, Type};

use super::text::string;
use crate::plan::{PlaceId, Ty};

/// The type of anything. Not `unknown`, which would break code written for kubernetes-models.
pub(super) const ANY: &str = "any";

/// Spells the types that are declared elsewhere.
pub(super) trait References {
    fn place(&mut self, id: PlaceId) -> String;

    fn built_in(&mut self, id: &str) -> String;

    /// `ty`, made more exact by what only its `schema` tells.
    fn spell(&mut self, ty: &Ty, schema: Option<&Schema>) -> String {
        let literals_or = |wider: &str| literals(schema).unwrap_or_else(|| wider.to_owned());
        match ty {
            Ty::Any if schema.is_some_and(|s| s.ty == Type::Object) => map_of(ANY),
            Ty::Any => ANY.to_owned(),
            Ty::Bool => literals_or("boolean"),
            Ty::Int32 | Ty::Int64 | Ty::Number => literals_or("number"),
            Ty::String | Ty::DateTime => "string".to_owned(),
            Ty::IntOrString | Ty::Quantity => literals_or("number | string"),
            Ty::List(item) => match self.spell(item, schema.and_then(|s| s.items.as_deref())) {
                item if item.contains(['|', '&']) => format!("({item})[]"),
                item => item + "[]",
            },
            Ty::Map(value) => map_of(&self.spell(value, schema.and_then(Schema::values))),
            Ty::Nullable(inner) => self.spell(inner, schema) + " | null",
            Ty::Place(id) => self.place(*id),
            Ty::BuiltIn(built_in) => self.built_in(&built_in.id),
        }
    }
}

pub(super) fn union(values: &[Text]) -> String {
    let literals: Vec<String> = values.iter().map(|value| string(value)).collect();
    literals.join(" | ")
}

fn map_of(value: &str) -> String {
    format!("{{ [key: string]: {value} }}")
}

/// An enum of something other than strings alone, for which the plan has no place.
fn literals(schema: Option<&Schema>) -> Option<String> {
    let literal = |node: &Node| match &node.value {
        Value::String(text) => Some(string(text)),
        Value::List(_) | Value::Map(_) => None,
        _ => Some(node.to_string()),
    };
    let values: Option<Vec<String>> = schema?.enum_values().iter().map(literal).collect();
    values
        .filter(|values| !values.is_empty())
        .map(|values| values.join(" | "))
}
