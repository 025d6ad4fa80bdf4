//! Values that are filled in on the way to the cluster: Flux's `${VAR}` and SOPS's ciphertext.
//!
//! The object is judged twice, with small stand-ins and with large ones. Only an issue that both
//! give, and that is not about a stand-in, holds whatever the real values are.

use std::collections::HashSet;

use kubemodel_document::{Document, Entry, Map, Node, Span, Value};
use kubemodel_schema::{Kind, Scalar, Schema, Type};
use kubemodel_validate::{Issue, Options, Path, Reason, has_references, validate};

use crate::TypeMeta;
use crate::identity::fingerprint;

const CIPHERTEXT: &str = "ENC[";
const FLUX_SWITCH: &str = "kustomize.toolkit.fluxcd.io/substitute";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placeholders {
    Variables,
    Ciphertext,
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Small,
    Large,
}

/// Whether the type itself is not known yet.
pub(super) fn hide_the_type(meta: &TypeMeta) -> bool {
    let is_hidden = |text: &str| text.starts_with(CIPHERTEXT) || has_variable(text);
    is_hidden(&meta.api_version) || is_hidden(&meta.kind)
}

/// Whether any string in `node` is a placeholder.
pub(super) fn are_in(node: &Node) -> bool {
    node.as_str()
        .is_some_and(|text| Placeholders::Ciphertext.is_in(text))
        || node.items().iter().any(are_in)
        || node.entries().iter().any(|entry| are_in(&entry.value))
}

/// `$${VAR}` is Flux's way to write a literal `${VAR}`.
fn has_variable(text: &str) -> bool {
    let text = &text[..text.rfind('}').unwrap_or_default()];
    text.match_indices("${").any(|(at, _)| {
        let starts_a_name = |c: char| c.is_ascii_alphabetic() || c == '_';
        !text[..at].ends_with('$') && text[at + 2..].starts_with(starts_a_name)
    })
}

impl Placeholders {
    /// The sort of placeholder that `document` may hold.
    pub fn of(document: &Document) -> Option<Self> {
        let root = &document.root;
        if root.at(&["sops", "mac"]).is_some() {
            return Some(Self::Ciphertext);
        }
        let text = document.source.slice(root.span);
        let is_off = |part| root.str_at(&["metadata", part, FLUX_SWITCH]) == Some("disabled");
        let has_dollar = memchr::memchr(b'$', text.as_bytes()).is_some();
        (has_dollar && has_variable(text) && !is_off("labels") && !is_off("annotations"))
            .then_some(Self::Variables)
    }

    /// The issues that are certain, or `None` if the object can be judged as it is written.
    pub fn validate(
        self,
        kind: &Kind,
        object: &Node,
        old: Option<&Node>,
        options: &Options,
    ) -> Option<Vec<Issue>> {
        // Most often `${VAR}` is in a shell script, where it is text like any other.
        let mut as_written = Vec::new();
        if self == Self::Variables {
            as_written = validate(kind, &mut object.clone(), old.cloned(), options);
            if !as_written.iter().any(Issue::is_error) && !has_references(object) {
                return None;
            }
        }
        let judge = |size| {
            let mut filler = Filler {
                placeholders: self,
                size,
                spans: Vec::new(),
            };
            let old = old.map(|old| filler.fill_object(old, kind));
            filler.spans.clear();
            let issues = validate(kind, &mut filler.fill_object(object, kind), old, options);
            (issues, filler.spans)
        };
        let ((mut issues, mut spans), (others, _)) = (judge(Size::Small), judge(Size::Large));
        spans.sort_unstable();
        let others: HashSet<_> = others
            .iter()
            .map(|i| (&i.path, i.reason, &i.message))
            .collect();
        issues.retain(|issue| {
            others.contains(&(&issue.path, issue.reason, &issue.message))
                && !is_about(issue, &spans)
        });
        as_written.retain(|issue| is_past_mending(issue, object));
        issues.extend(as_written);
        issues.sort_by_key(|issue| issue.span.start);
        Some(issues)
    }

    pub fn note(self) -> &'static str {
        match self {
            Self::Variables => "its `${VAR}` values are not checked",
            Self::Ciphertext => "its encrypted values are not checked",
        }
    }

    fn is_in(self, text: &str) -> bool {
        has_variable(text) || (self == Self::Ciphertext && text.starts_with(CIPHERTEXT))
    }
}

/// Whatever its variables hold, a text of several lines is no name and no value of an enum.
fn is_past_mending(issue: &Issue, object: &Node) -> bool {
    let wants_a_word = matches!(issue.reason, Reason::NotFound | Reason::NotSupported)
        || issue.path.to_string().starts_with("metadata.");
    let is_script = |text: &str| text.trim().contains('\n') && has_variable(text);
    let value = || Some(Path::to(issue.span, object).1).filter(|it| it.span.contains(issue.span));
    wants_a_word && value().and_then(Node::as_str).is_some_and(is_script)
}

/// Whether an issue marks one of the sorted `spans`, or judges a value that holds one.
fn is_about(issue: &Issue, spans: &[Span]) -> bool {
    let next = spans.partition_point(|span| span.start < issue.span.start);
    spans.get(next).is_some_and(|&span| {
        span == issue.span || (issue.reason == Reason::Invalid && issue.span.contains(span))
    })
}

struct Filler {
    placeholders: Placeholders,
    size: Size,
    spans: Vec<Span>,
}

impl Filler {
    fn fill_object(&mut self, object: &Node, kind: &Kind) -> Node {
        let mut object = object.clone();
        if let (Placeholders::Ciphertext, Some(map)) = (self.placeholders, object.as_map_mut()) {
            map.remove("sops");
        }
        self.fill(&mut object, Some(&kind.schema));
        object
    }

    fn fill(&mut self, node: &mut Node, schema: Option<&Schema>) {
        match &mut node.value {
            Value::String(text) if self.placeholders.is_in(text) => {
                self.spans.push(node.span);
                node.value = self.stand_in(text, schema);
            }
            Value::List(items) => {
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
        if has_variable(&entry.key) {
            self.spans.push(entry.key_span);
            entry.key = self.name_for(&entry.key).into();
        }
    }

    fn stand_in(&self, text: &str, schema: Option<&Schema>) -> Value {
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
