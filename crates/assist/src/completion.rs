//! What may be typed at a place.

use std::collections::HashSet;
use std::ops::Range;

use kubemodel_document::{Node, Step, to_yaml};
use kubemodel_schema::{Registry, Schema, Type};
use kubemodel_workspace::Check;

use crate::cursor::Cursor;
use crate::names;
use crate::outline::Role;

/// Stands at the cursor, so that there is a word even where nothing is typed yet.
const MARK: &str = "\u{1}";

/// One thing that may be typed.
#[derive(Clone, Debug)]
pub struct Completion {
    /// What it is called.
    pub label: String,
    /// The text to put in the place of the word at the cursor.
    pub text: String,
    /// What sort of thing it is.
    pub kind: CompletionKind,
    /// A few words beside it.
    pub detail: Option<String>,
    /// Its description.
    pub documentation: Option<String>,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// The key of a field.
    Field,
    /// A value that the schema knows.
    Value,
    /// The name of something that is declared elsewhere.
    Reference,
}

/// The word at `offset`, and what may take its place, the most likely first.
pub fn complete(
    check: &Check,
    text: &str,
    offset: usize,
) -> Option<(Range<usize>, Vec<Completion>)> {
    let marked = [&text[..offset], MARK, &text[offset..]].concat();
    let (cursor, registry) = (Cursor::at(&marked, offset + MARK.len())?, check.registry()?);
    let Range { start, end } = cursor.token.range;
    let schema = cursor.describe(registry, cursor.path()).map(|it| it.1);
    let mut found = match (cursor.token.role, cursor.path()) {
        (Role::Block, _) => return None,
        (Role::Value, [Step::Field(name)]) if name == "apiVersion" || name == "kind" => {
            types(&cursor, registry, name)
        }
        (Role::Key | Role::Word, []) if schema.is_none() => first_fields(&cursor),
        (Role::Key | Role::Word, _) if schema.as_ref()?.ty != Type::String => {
            fields(&cursor, registry)?
        }
        _ => {
            let names = names::candidates(check, text, &cursor).into_iter();
            let names =
                names.map(|it| value(&cursor, &it.as_str().into(), CompletionKind::Reference));
            names
                .chain(schema.iter().flat_map(|it| values(&cursor, it)))
                .collect()
        }
    };
    let mut seen = HashSet::new();
    found.retain(|it| seen.insert(it.label.clone()));
    (start <= offset).then(|| (start..end - MARK.len(), found))
}

fn is_quoted(cursor: &Cursor<'_>) -> bool {
    cursor.outline.text[..cursor.token.range.start].ends_with(['"', '\''])
}

fn value(cursor: &Cursor<'_>, value: &Node, kind: CompletionKind) -> Completion {
    let label = value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned);
    let written = to_yaml(value).ok().filter(|_| !is_quoted(cursor));
    Completion {
        text: written.map_or(label.clone(), |it| it.trim_end().to_owned()),
        label,
        kind,
        detail: None,
        documentation: None,
    }
}

fn values(cursor: &Cursor<'_>, schema: &Schema) -> Vec<Completion> {
    let known = schema.known_values.iter().map(|it| Node::from(it.as_str()));
    let booleans = [true, false]
        .map(Node::from)
        .into_iter()
        .filter(|_| schema.ty == Type::Boolean);
    let all = known
        .chain(schema.enum_values().iter().cloned())
        .chain(booleans);
    let all = all.filter(|it| !it.is_null() && it.as_str() != Some(""));
    all.map(|it| value(cursor, &it, CompletionKind::Value))
        .collect()
}

/// The values of `apiVersion` that have the object's kind, or the reverse.
fn types(cursor: &Cursor<'_>, registry: &Registry, field: &str) -> Vec<Completion> {
    let mut pairs = registry.identities();
    let other = match field {
        "kind" => {
            pairs
                .iter_mut()
                .for_each(|it| std::mem::swap(&mut it.0, &mut it.1));
            cursor.of_object("apiVersion")
        }
        _ => cursor.of_object("kind"),
    };
    let fitting = pairs
        .iter()
        .filter(|it| other.is_none_or(|other| it.1 == other));
    fitting
        .map(|it| value(cursor, &it.0.as_str().into(), CompletionKind::Value))
        .collect()
}

fn field(cursor: &Cursor<'_>, name: &str, is_scalar: bool) -> Completion {
    let colon = match cursor.token.role {
        Role::Word if !is_quoted(cursor) => {
            if is_scalar || cursor.token.is_in_flow {
                ": "
            } else {
                ":"
            }
        }
        _ => "",
    };
    Completion {
        label: name.into(),
        text: format!("{name}{colon}"),
        kind: CompletionKind::Field,
        detail: None,
        documentation: None,
    }
}

fn written_keys<'a>(cursor: &Cursor<'a>) -> HashSet<&'a str> {
    cursor
        .outline
        .keys(&cursor.token.path)
        .map(|it| cursor.outline.str(it))
        .collect()
}

/// Only a document that has nothing else may be meant to become a manifest.
fn first_fields(cursor: &Cursor<'_>) -> Vec<Completion> {
    const TYPE: [&str; 2] = ["apiVersion", "kind"];
    let written = written_keys(cursor);
    let is_manifest =
        written.iter().all(|it| it.contains(MARK)) || TYPE.iter().any(|it| written.contains(it));
    let lacking = TYPE
        .into_iter()
        .filter(|it| is_manifest && !written.contains(it));
    lacking.map(|it| field(cursor, it, true)).collect()
}

fn fields(cursor: &Cursor<'_>, registry: &Registry) -> Option<Vec<Completion>> {
    let (topic, schema) = cursor.describe(registry, cursor.path())?;
    // The first item of a list has no dash yet.
    let lacks_dash =
        schema.ty == Type::Array && cursor.token.role == Role::Word && !cursor.token.is_in_flow;
    let holder = schema
        .items
        .as_ref()
        .filter(|_| lacks_dash)
        .unwrap_or(&schema);
    if holder.properties.is_empty() {
        return Some(values(cursor, &schema));
    }
    let (written, mut fields) = (written_keys(cursor), topic.explain().fields);
    fields.retain(|it| {
        !written.contains(it.name()) && (it.name() != "status" || !cursor.path().is_empty())
    });
    fields.sort_by_key(|it| !it.is_required());
    let completion = |it: &kubemodel_workspace::explain::Field<'_>| {
        let plain = field(
            cursor,
            it.name(),
            !matches!(it.schema().ty, Type::Object | Type::Array),
        );
        Completion {
            text: format!("{}{}", if lacks_dash { "- " } else { "" }, plain.text),
            detail: Some(it.signature()),
            documentation: it.description().map(str::to_owned),
            ..plain
        }
    };
    Some(fields.iter().map(completion).collect())
}
