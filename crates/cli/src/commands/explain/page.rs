//! The text that explains a topic.

use std::ptr;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, KubernetesVersion, Property, Schema, SchemaRef, builtin};

use super::topic::{Topic, innermost};
use crate::descriptions;

const WIDTH: usize = 100;

pub fn render(topic: &Topic, version: KubernetesVersion, recursive: bool) -> String {
    let mut page = Page {
        text: String::new(),
        version,
    };
    page.line(0, &format!("{} ({})", topic.path, topic.kind.api_version()));
    let schema = match &topic.field {
        Some((holder, field)) => {
            page.fact("type", &signature(holder, field));
            &field.schema
        }
        None => {
            page.kind_facts(&topic.kind);
            &topic.kind.schema
        }
    };
    page.fact("also in", &topic.others.join(", "));
    let inner = innermost(schema);
    page.keywords(schema, "");
    if !ptr::eq(&*inner, &**schema) {
        page.keywords(&inner, "each: ");
    }
    let mut prose = Vec::from_iter(
        topic
            .field
            .as_ref()
            .and_then(|(holder, field)| about_field(holder, field)),
    );
    prose.extend(about_type(&inner));
    prose.dedup();
    for paragraph in prose {
        page.line(0, "");
        page.prose(2, paragraph);
    }
    page.rules(schema, &inner);
    if !inner.properties.is_empty() {
        page.line(0, "\nFields:");
        if recursive {
            page.tree(&inner, &mut Vec::new())
        } else {
            page.fields(&inner)
        }
    }
    page.text
}

struct Page {
    text: String,
    version: KubernetesVersion,
}

impl Page {
    fn line(&mut self, indent: usize, text: &str) {
        self.text += format!("{:indent$}{text}", "").trim_end_matches(' ');
        self.text.push('\n');
    }

    fn fact(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            self.line(2, &format!("{name}: {value}"));
        }
    }

    fn prose(&mut self, indent: usize, text: &str) {
        for written in text.trim().lines() {
            let mut line = String::new();
            for word in written.replace('\t', "  ").split_inclusive(' ') {
                if !line.is_empty() && indent + line.len() + word.len() > WIDTH {
                    self.line(indent, &std::mem::take(&mut line));
                }
                line += word;
            }
            self.line(indent, &line);
        }
    }

    fn kind_facts(&mut self, kind: &Kind) {
        self.fact("scope", &format!("{:?}", kind.scope));
        self.fact("plural", &kind.plural);
        self.fact("short names", &kind.short_names.join(", "));
        self.fact("warning", kind.deprecation.as_deref().unwrap_or_default());
        if builtin::is_off_by_default(kind) {
            self.fact(
                "warning",
                "a server has this API version only if it is turned on",
            );
        }
    }

    /// The default, enum, bounds and the like, under the names that a CRD gives them.
    fn keywords(&mut self, schema: &Schema, prefix: &str) {
        for entry in schema.to_keywords(&mut brief).entries() {
            let name = entry.key.trim_start_matches("x-kubernetes-");
            let shown_elsewhere = [
                "type",
                "required",
                "properties",
                "items",
                "additionalProperties",
                "validations",
                "int-or-string",
            ];
            let value = match (entry.value.as_str(), entry.value.as_list()) {
                _ if shown_elsewhere.contains(&name) => continue,
                _ if name == "default" => entry.value.to_string(),
                (Some(text), _) if text == schema.type_name() => continue,
                (Some(text), _) => text.to_owned(),
                (_, Some(items)) => items
                    .iter()
                    .map(Node::to_string)
                    .collect::<Vec<_>>()
                    .join(", "),
                _ => entry.value.to_string(),
            };
            self.fact(&format!("{prefix}{name}"), &value);
        }
        self.fact(
            &format!("{prefix}known values"),
            &schema.known_values.join(", "),
        );
    }

    fn rules(&mut self, schema: &Schema, inner: &Schema) {
        let of_inner = inner.rules.iter().filter(|_| !ptr::eq(schema, inner));
        let rules = schema
            .rules
            .iter()
            .map(|rule| ("", rule))
            .chain(of_inner.map(|rule| ("each: ", rule)));
        for (index, (prefix, rule)) in rules.enumerate() {
            if index == 0 {
                self.line(0, "\nRules:");
            }
            self.prose(2, &format!("{prefix}{}", rule.rule));
            self.prose(6, rule.message.as_deref().unwrap_or_default());
        }
    }

    fn fields(&mut self, holder: &Schema) {
        for field in present(holder, self.version) {
            self.line(2, &format!("{}: {}", field.name, signature(holder, field)));
            let prose = about_field(holder, field).unwrap_or_default();
            self.prose(6, prose.trim().split("\n\n").next().unwrap_or_default());
        }
    }

    fn tree(&mut self, holder: &SchemaRef, inside: &mut Vec<*const Schema>) {
        if inside.contains(&ptr::from_ref(holder)) {
            return;
        }
        inside.push(&**holder);
        for field in present(holder, self.version) {
            self.line(
                2 * inside.len(),
                &format!("{}: {}", field.name, signature(holder, field)),
            );
            self.tree(&innermost(&field.schema), inside);
        }
        inside.pop();
    }
}

fn present(holder: &Schema, version: KubernetesVersion) -> impl Iterator<Item = &Property> {
    holder
        .properties
        .iter()
        .filter(move |field| field.versions.contains(version))
}

/// A branch of `oneOf` and its kin, down to any named type.
fn brief(schema: &Schema) -> Node {
    match schema.definition {
        Some(_) => type_name(schema).into(),
        None => schema.to_keywords(&mut brief).into(),
    }
}

/// The type, without the package of a named one: `list<Container>`.
fn type_name(schema: &Schema) -> String {
    let name = schema.type_name();
    let (wrappers, inner) = name.split_at(name.rfind('<').map_or(0, |at| at + 1));
    format!("{wrappers}{}", inner.rsplit('.').next().unwrap_or(inner))
}

fn signature(holder: &Schema, field: &Property) -> String {
    let mut words = vec![type_name(&field.schema)];
    words.extend(holder.requires(&field.name).then(|| "required".into()));
    words.extend(field.versions.since.map(|since| format!("since {since}")));
    words.join(", ")
}

fn about_field<'a>(holder: &Schema, field: &'a Property) -> Option<&'a str> {
    let built_in = || descriptions::built_in(holder.definition.as_deref()?, Some(&field.name));
    field.description().or_else(built_in)
}

fn about_type(schema: &Schema) -> Option<&str> {
    let built_in = || descriptions::built_in(schema.definition.as_deref()?, None);
    schema.description.as_deref().or_else(built_in)
}
