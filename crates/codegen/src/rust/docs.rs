//! The text of doc comments.

use kubemodel_document::{Node, Value};
use kubemodel_schema::{Bound, Constraints, Schema};

use crate::plan::{Field, NamedType, PlaceId, Plan};

/// A longer default is left out, since it would bury the description.
const LONGEST_DEFAULT: usize = 200;

pub(super) fn of_place(plan: &Plan, id: PlaceId) -> String {
    let place = &plan[id];
    let identity = match (&place.kind, &place.definition) {
        (Some(kind), _) => format!("The kind `{}` of `{}`.", kind.name, kind.api_version()),
        (None, Some(definition)) => format!("The definition `{definition}`."),
        (None, None) => format!("The type at `{}`.", plan.address(id)),
    };
    let deprecation = place
        .kind
        .as_ref()
        .and_then(|kind| kind.deprecation.as_deref());
    let is_described =
        place.definition.is_some() && place.kind.is_none() && has_words(place.doc.as_deref());
    let identity = Some(identity.as_str()).filter(|_| !is_described);
    paragraphs([place.doc.as_deref(), identity, deprecation])
}

pub(super) fn origin(named: &NamedType) -> String {
    format!("Its name is from the Go package `{}`.", named.go_package)
}

pub(super) fn of_field(field: &Field) -> String {
    let key =
        (!has_words(field.doc.as_deref())).then(|| format!("The field `{}`.", field.property.name));
    let facts = facts(&field.property.schema).join(" ");
    let facts = Some(facts.as_str()).filter(|it| !it.is_empty());
    paragraphs([field.doc.as_deref(), key.as_deref(), facts])
}

/// A sentence for each of its limits, and for its default.
fn facts(schema: &Schema) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(constraints) = &schema.constraints {
        facts.extend(limits("It", constraints));
    }
    if let Some(constraints) = schema.items.as_ref().and_then(|it| it.constraints.as_ref()) {
        facts.extend(limits("Each item", constraints));
    }
    let default = schema.default.as_ref().and_then(value_text);
    facts.extend(default.map(|value| format!("The server's default is {value}.")));
    facts
}

fn limits(subject: &str, it: &Constraints) -> Vec<String> {
    let bound = |bound: Option<Bound>, inclusive: &str, exclusive: &str| {
        bound.map(|it| {
            format!(
                "{} {}",
                if it.exclusive { exclusive } else { inclusive },
                it.limit
            )
        })
    };
    let count = |least: Option<u64>, most: Option<u64>, one: &str| {
        let least = least.filter(|&count| count > 0);
        let plural = if most.or(least) == Some(1) { "" } else { "s" };
        let range = both(
            least.map(|it| format!("at least {it}")),
            most.map(|it| format!("at most {it}")),
        );
        range.map(|range| format!("{subject} has {range} {one}{plural}."))
    };
    let range = both(
        bound(it.minimum, "at least", "more than"),
        bound(it.maximum, "at most", "less than"),
    );
    let sentences = [
        range.map(|range| format!("{subject} is {range}.")),
        it.multiple_of
            .map(|factor| format!("{subject} is a multiple of {factor}.")),
        count(it.min_length, it.max_length, "character"),
        count(it.min_items, it.max_items, "item"),
        count(it.min_properties, it.max_properties, "key"),
        (it.pattern.as_ref()).map(|pattern| format!("{subject} matches `{}`.", pattern.source())),
    ];
    sentences.into_iter().flatten().collect()
}

fn both(first: Option<String>, second: Option<String>) -> Option<String> {
    [first, second]
        .into_iter()
        .flatten()
        .reduce(|first, second| format!("{first} and {second}"))
}

fn value_text(node: &Node) -> Option<String> {
    match &node.value {
        Value::Null => None,
        Value::String(value) => Some(quoted(value)),
        _ => Some(format!("`{node}`")).filter(|text| text.len() <= LONGEST_DEFAULT),
    }
}

pub(super) fn quoted(value: &str) -> String {
    format!("`{value:?}`")
}

fn has_words(doc: Option<&str>) -> bool {
    doc.is_some_and(|doc| doc.contains(char::is_alphanumeric))
}

pub(super) fn paragraphs(texts: [Option<&str>; 3]) -> String {
    texts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
