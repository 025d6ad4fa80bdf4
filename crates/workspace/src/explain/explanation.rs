//! The facts, descriptions and rules of a topic.

use std::ptr;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, Schema, builtin};

use super::topic::innermost;
use super::{Field, Topic, fields};
use crate::descriptions;

/// The keywords that other parts of an explanation cover.
const COVERED_ELSEWHERE: [&str; 7] = [
    "type",
    "required",
    "properties",
    "items",
    "additionalProperties",
    "validations",
    "int-or-string",
];

/// What there is to say about a [`Topic`].
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    /// Its type, default, bounds and the like.
    pub facts: Vec<Fact>,
    /// The description of the field, and then that of its type.
    pub descriptions: Vec<&'a str>,
    /// Its CEL rules.
    pub rules: Vec<Rule<'a>>,
    /// Its own fields, or those of the items or values that it holds.
    pub fields: Vec<Field<'a>>,
}

/// One named property of a topic, such as its `default`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// A CRD's keyword without `x-kubernetes-`, or plain words.
    pub name: String,
    /// The value as text, which is never empty.
    pub value: String,
    /// Whether it is about each item or value that the topic holds.
    pub is_about_each: bool,
}

/// One CEL rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule<'a> {
    /// The expression.
    pub expression: &'a str,
    /// What the server says when it is false.
    pub message: Option<&'a str>,
    /// Whether it is about each item or value that the topic holds.
    pub is_about_each: bool,
}

impl Topic {
    /// What there is to say about this topic.
    pub fn explain(&self) -> Explanation<'_> {
        let (schema, inner): (&Schema, &Schema) = (self.schema(), innermost(self.schema()));
        let field = (self.field.as_ref()).map(|(holder, field)| Field::new(holder, field));
        let mut explanation = Explanation {
            facts: Vec::new(),
            descriptions: field.iter().filter_map(Field::description).collect(),
            rules: Vec::new(),
            fields: fields::of(inner, self.version),
        };
        explanation.descriptions.extend(type_description(inner));
        explanation.descriptions.dedup();
        match &field {
            Some(field) => explanation.add_fact("type", field.signature(), false),
            None => explanation.add_kind(&self.kind),
        }
        explanation.add_fact("also in", self.other_api_versions.join(", "), false);
        explanation.add_schema(schema, false);
        if !ptr::eq(schema, inner) {
            explanation.add_schema(inner, true);
        }
        explanation
    }
}

impl<'a> Explanation<'a> {
    fn add_fact(&mut self, name: &str, value: String, is_about_each: bool) {
        if !value.is_empty() {
            self.facts.push(Fact {
                name: name.to_owned(),
                value,
                is_about_each,
            });
        }
    }

    fn add_kind(&mut self, kind: &Kind) {
        let mut add = |name, value| self.add_fact(name, value, false);
        add("scope", format!("{:?}", kind.scope));
        add("plural", kind.plural.to_string());
        add("short names", kind.short_names.join(", "));
        add("warning", kind.deprecation.clone().unwrap_or_default());
        if builtin::is_off_by_default(kind) {
            add(
                "warning",
                "a server has this API version only if it is turned on".into(),
            );
        }
    }

    fn add_schema(&mut self, schema: &'a Schema, is_about_each: bool) {
        for entry in schema.to_keywords(&mut Schema::outline).entries() {
            let name = entry.key.trim_start_matches("x-kubernetes-");
            let value = match (entry.value.as_str(), entry.value.as_list()) {
                _ if COVERED_ELSEWHERE.contains(&name) => continue,
                _ if name == "default" => entry.value.to_string(),
                (Some(text), _) if text == schema.type_name() => continue,
                (Some(text), _) => text.to_owned(),
                (_, Some(items)) => {
                    let items: Vec<_> = items.iter().map(Node::to_string).collect();
                    items.join(", ")
                }
                _ => entry.value.to_string(),
            };
            self.add_fact(name, value, is_about_each);
        }
        let known_values = schema.known_values.iter();
        let known_values = known_values.map(|it| if it.is_empty() { "\"\"" } else { it });
        let known_values = known_values.collect::<Vec<_>>().join(", ");
        self.add_fact("known values", known_values, is_about_each);
        self.rules.extend(schema.rules.iter().map(|rule| Rule {
            expression: &rule.rule,
            message: rule.message.as_deref(),
            is_about_each,
        }));
    }
}

fn type_description(schema: &Schema) -> Option<&str> {
    let built_in = || descriptions::built_in(schema.definition.as_deref()?, None);
    schema.description.as_deref().or_else(built_in)
}
