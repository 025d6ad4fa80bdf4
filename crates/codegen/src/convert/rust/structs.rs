//! Structs: a chain of setters, which gets a variable once it is long.

use kubemodel_document::{Entry, Node};
use kubemodel_schema::{KubernetesVersion, SchemaRef};

use super::Function;
use super::literals::string;
use super::values::has_null_element;
use crate::__convert::expression::{Expression, Item};
use crate::__convert::types::{Type, is_kind, name_of};
use crate::plan::BuiltIn;
use crate::plan::words::{snake, split};
use crate::rust::{built_in_path, idents, needs_time};

/// A struct with more setters than this, those of its parts included, gets a variable.
const MOST_INLINE_CALLS: usize = 6;

/// The keys of `metadata` that `Object` has methods for, and those methods.
const METADATA: [(&str, &str); 4] = [
    ("name", "named"),
    ("namespace", "in_namespace"),
    ("labels", "with_labels"),
    ("annotations", "with_annotation"),
];

/// A struct that is being built.
#[derive(Default)]
struct Builder {
    /// The argument of `named`.
    name: Option<Item>,
    calls: Vec<Item>,
    /// What no setter can do, as statements that follow the variable's name.
    assignments: Vec<(String, Expression)>,
}

impl Function<'_> {
    /// The name of a struct's type, and an expression for it.
    pub(super) fn structure(
        &mut self,
        node: &Node,
        ty: &Type,
        is_root: bool,
    ) -> (String, Expression) {
        let (name, is_object) = match ty {
            Type::Struct(named, _) => (
                self.imports.name(&named.generated.paths[&named.id]),
                named.is_kind(),
            ),
            Type::BuiltIn(schema, since) => {
                let is_newer = newest_field(node, schema) > Some(self.release);
                let name = self.built_in_name(schema, since.filter(|_| is_newer));
                if schema.properties.is_empty() || needs_time(schema) {
                    let value = self.without_setters(&name, node, schema);
                    return (name, value);
                }
                (name, is_kind(schema))
            }
            _ => return (String::new(), self.exact(node, ty)),
        };
        let outer_calls = std::mem::take(&mut self.calls);
        let mut builder = Builder::default();
        for entry in node.entries() {
            match entry.key.as_str() {
                "apiVersion" | "kind" if is_object => {}
                "metadata" if is_object && has_methods_for(&entry.value, ty) => {
                    self.metadata(&mut builder, &entry.value)
                }
                _ => self.field(&mut builder, entry, ty),
            }
        }
        self.calls += builder.calls.len();
        let head = match builder.name {
            Some(item) => Expression::Group(format!("{name}::named("), vec![item], ")"),
            // A setter of that name would make the short form ambiguous.
            None if matches!(ty, Type::BuiltIn(it, _) if it.property("default").is_some()) => {
                format!("<{name} as Default>::default()").into()
            }
            None => format!("{name}::default()").into(),
        };
        let mut value = Expression::Chain(head.into(), builder.calls);
        if !builder.assignments.is_empty() || self.calls > MOST_INLINE_CALLS && !is_root {
            let variable = self.variables.take(&variable_name(node, &name), "_");
            let mutable = if builder.assignments.is_empty() {
                ""
            } else {
                "mut "
            };
            self.statements
                .push((format!("let {mutable}{variable} = "), value));
            let assignments = builder.assignments.into_iter();
            (self.statements)
                .extend(assignments.map(|(start, it)| (format!("{variable}{start}"), it)));
            (value, self.calls) = (variable.into(), 0);
        }
        self.calls += outer_calls;
        (name, value)
    }

    fn field(
        &mut self,
        builder: &mut Builder,
        Entry {
            key,
            key_span,
            value,
        }: &Entry,
        parent: &Type,
    ) {
        let (setter, ty, is_required) = match parent {
            Type::BuiltIn(schema, since) => {
                let Some(field) = schema.property(key) else {
                    return;
                };
                self.imports.has_prelude = true;
                (
                    k8s_openapi_field(key),
                    Type::built_in(&field.schema, *since),
                    false,
                )
            }
            Type::Struct(named, fields) => {
                match fields.iter().find(|it| it.property.name == *key) {
                    Some(field) if !value.is_null() => {
                        let is_required = field.required && !field.property.schema.nullable;
                        (
                            idents::field(&field.name),
                            named.type_of(field),
                            is_required,
                        )
                    }
                    _ => {
                        let key = format!("{}.to_owned()", string(key));
                        let insert = Expression::call(
                            ".unknown_fields.insert",
                            [key.into(), self.json(value)],
                        );
                        return builder.assignments.push((String::new(), insert));
                    }
                }
            }
            _ => return,
        };
        if has_null_element(value, &ty) {
            let exact = self.exact(value, &ty);
            let value = if is_required {
                exact
            } else {
                Expression::call("Some", [exact])
            };
            return builder.assignments.push((format!(".{setter} = "), value));
        }
        let call = self.item(*key_span, |it| {
            Expression::call(&format!(".{setter}"), [it.argument(value, &ty)])
        });
        builder.calls.push(call);
    }

    fn metadata(&mut self, builder: &mut Builder, metadata: &Node) {
        self.imports.has_prelude = true;
        let strings = Type::Map(Type::String.into());
        let text = |node: &Node| Expression::Word(string(node.as_str().unwrap_or_default()));
        for Entry {
            key,
            key_span,
            value,
        } in metadata.entries()
        {
            match key.as_str() {
                "name" => builder.name = Some(self.item(*key_span, |_| text(value))),
                "namespace" => builder.calls.push(self.item(*key_span, |_| {
                    Expression::call(".in_namespace", [text(value)])
                })),
                "labels" => builder.calls.push(self.item(*key_span, |it| {
                    Expression::call(".with_labels", [it.argument(value, &strings)])
                })),
                _ => builder.calls.extend(value.entries().iter().map(|it| {
                    let arguments = [string(&it.key).into(), text(&it.value)];
                    self.item(it.key_span, |_| {
                        Expression::call(".with_annotation", arguments)
                    })
                })),
            }
        }
    }

    /// A built-in type that wraps a value, or that has no `Default`.
    fn without_setters(&mut self, name: &str, node: &Node, schema: &SchemaRef) -> Expression {
        if let Some((variant, ty)) = Type::variant(schema, node) {
            let mut value = self.exact(node, &ty);
            if variant == "Schema" {
                value = Expression::call("Box::new", [value]);
            }
            return Expression::call(&format!("{name}::{variant}"), [value]);
        }
        if schema.scalar().is_some() {
            let time = string(node.as_str().unwrap_or_default());
            return Expression::call(name, [format!("{time}.parse().expect(\"a time\")").into()]);
        }
        if schema.properties.is_empty() {
            return Expression::call(name, [self.json(node)]);
        }
        let (release, is_object) = (self.release, is_kind(schema));
        let declared = schema
            .properties
            .iter()
            .filter(|it| it.versions.contains(release));
        let mut fields: Vec<_> = declared
            .filter(|it| !is_object || it.name != "apiVersion" && it.name != "kind")
            .collect();
        let key_span = |key: &str| {
            node.as_map()
                .and_then(|it| it.entry(key))
                .map(|it| it.key_span)
        };
        fields.sort_by_key(|field| (key_span(&field.name).is_none(), key_span(&field.name)));
        let mut items = Vec::new();
        for field in fields {
            let is_plain = schema.requires(&field.name) || is_object && field.name == "metadata";
            let ty = Type::built_in(&field.schema, None);
            let item = self.item(key_span(&field.name).unwrap_or_default(), |it| {
                match node.get(&field.name) {
                    Some(value) if is_plain => it.exact(value, &ty),
                    Some(value) => Expression::call("Some", [it.exact(value, &ty)]),
                    None => String::from(if is_plain {
                        "Default::default()"
                    } else {
                        "None"
                    })
                    .into(),
                }
            });
            items.push(Item {
                prefix: k8s_openapi_field(&field.name) + ": ",
                ..item
            });
        }
        Expression::Group(format!("{name} {{ "), items, " }")
    }

    pub(super) fn built_in_name(
        &mut self,
        schema: &SchemaRef,
        since: Option<KubernetesVersion>,
    ) -> String {
        let id = schema.definition.clone().unwrap_or_default();
        self.imports.name(&match name_of(schema) {
            "RawExtension" => {
                "kubemodel::k8s_openapi::apimachinery::pkg::runtime::RawExtension".to_owned()
            }
            _ => built_in_path(&BuiltIn { id, since }),
        })
    }
}

/// Whether `Object`'s methods can say all of `metadata`, and no setter of the kind hides one.
fn has_methods_for(metadata: &Node, kind: &Type) -> bool {
    let is_hidden = |method: &str| matches!(kind, Type::Struct(_, fields) if fields.iter().any(|it| idents::field(&it.name) == method));
    let has_method = |Entry { key, value, .. }: &Entry| {
        let is_empty = value.as_map().is_some_and(|it| it.entries().is_empty());
        !is_empty
            && METADATA
                .iter()
                .any(|(known, method)| known == key && !is_hidden(method))
    };
    metadata.get("name").is_some() && metadata.entries().iter().all(has_method)
}

/// The latest release that added a field of `node`, at any depth.
fn newest_field(node: &Node, schema: &SchemaRef) -> Option<KubernetesVersion> {
    let in_fields = node.entries().iter().filter_map(|entry| {
        let field = schema.property(&entry.key)?;
        field
            .versions
            .since
            .max(newest_field(&entry.value, &field.schema))
    });
    let in_items = node
        .items()
        .iter()
        .filter_map(|it| newest_field(it, schema.items.as_ref()?));
    in_fields.chain(in_items).max()
}

/// `web_container` for a `Container` named `web`, and `pod_spec` for a `PodSpec`.
fn variable_name(node: &Node, type_name: &str) -> String {
    let words = match (
        node.str_at(&["name"]).filter(|it| it.len() <= 40),
        split(type_name).pop(),
    ) {
        (Some(name), Some(noun)) => format!("{name} {noun}"),
        _ => type_name.to_owned(),
    };
    idents::field(&snake(&words))
}

/// The name that k8s-openapi gives the field with this key.
pub fn k8s_openapi_field(key: &str) -> String {
    let letters: Vec<char> = key.trim_start_matches('$').chars().collect();
    let mut name = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let follows_capital = index > 0 && letters[index - 1].is_uppercase();
        // In `hostIPs`, the `s` starts no word.
        let starts_word = !follows_capital
            || !matches!(letters[index + 1..], [] | ['s']) && !letters[index + 1].is_uppercase();
        if index > 0 && letter.is_uppercase() && starts_word {
            name.push('_');
        }
        name.push(if letter == '-' {
            '_'
        } else {
            letter.to_ascii_lowercase()
        });
    }
    match name.as_str() {
        "ref" => "ref_path".to_owned(),
        "continue" | "enum" | "type" => name + "_",
        _ => name,
    }
}
