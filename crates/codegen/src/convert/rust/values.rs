//! Scalars, lists and maps: as a setter takes them, or with exactly the type of their field.

use kubemodel_document::{Entry, Node, Span, Value};
use kubemodel_formats::base64;

use super::Function;
use super::literals::{integer, string};
use crate::__convert::expression::{Expression, Item};
use crate::__convert::types::Type;
use crate::rust::idents;

const INT_OR_STRING: &str = "kubemodel::IntOrString";

impl Function<'_> {
    /// An item with the comments up to `span`.
    pub(super) fn item(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Expression) -> Item {
        Item {
            comments: self.comments.take(span),
            prefix: String::new(),
            expression: build(self),
        }
    }

    /// The argument of a field's setter.
    pub(super) fn argument(&mut self, node: &Node, ty: &Type) -> Expression {
        let (Type::List(element) | Type::Map(element)) = ty else {
            return self.convertible(node, ty);
        };
        let element = without_null(element);
        let values: Vec<&Node> = node
            .entries()
            .iter()
            .map(|it| &it.value)
            .chain(node.items())
            .collect();
        if values.is_empty() {
            let name = self.input_name(element);
            let item = if node.as_map().is_some() {
                format!("(String, {name})")
            } else {
                name
            };
            return format!("Vec::<{item}>::new()").into();
        }
        // The items of an array have one type.
        let is_mixed = values
            .iter()
            .any(|it| form(it, element) != form(values[0], element));
        let items = self.elements(
            node,
            |it, node| match element {
                Type::IntOrString(_) if is_mixed => it.exact(node, &Type::IntOrString(false)),
                _ if is_mixed => it.exact(node, element),
                _ => it.convertible(node, element),
            },
            string,
        );
        Expression::Group("[".into(), items, "]")
    }

    /// The items of a list, or the entries of a map as pairs.
    fn elements(
        &mut self,
        node: &Node,
        value: impl Fn(&mut Self, &Node) -> Expression,
        key: fn(&str) -> String,
    ) -> Vec<Item> {
        let mut items = Vec::new();
        for Entry {
            key: name,
            key_span,
            value: node,
        } in node.entries()
        {
            items.push(self.item(*key_span, |it| {
                Expression::call("", [key(name).into(), value(it, node)])
            }));
        }
        for node in node.items() {
            items.push(self.item(node.span, |it| value(it, node)));
        }
        items
    }

    /// The shortest expression that converts into `ty`.
    fn convertible(&mut self, node: &Node, ty: &Type) -> Expression {
        match (ty, &node.value) {
            (Type::Quantity, _) => string(&quantity(node)).into(),
            (Type::Bytes, _) => match String::from_utf8(bytes(node)) {
                Ok(text) => string(&text).into(),
                Err(error) => format!("b\"{}\".to_vec()", error.as_bytes().escape_ascii()).into(),
            },
            (Type::String | Type::DateTime | Type::IntOrString(_), Value::String(text)) => {
                string(text).into()
            }
            (Type::Int64 | Type::IntOrString(_), Value::Int(number)) => integer(*number).into(),
            _ => self.exact(node, ty),
        }
    }

    /// An expression of the type `ty` itself.
    pub(super) fn exact(&mut self, node: &Node, ty: &Type) -> Expression {
        let text = node.as_str().unwrap_or_default();
        let mut from = |path: &str| {
            let function = self.imports.name(path) + "::from";
            Expression::call(
                &function,
                [node.as_int().map_or_else(|| string(text), integer).into()],
            )
        };
        match ty {
            Type::Json => self.json(node),
            Type::Bool | Type::Int32 => node.to_string().into(),
            Type::Int64 => format!("{node}_i64").into(),
            Type::Number => format!("{:?}", node.as_number().unwrap_or_default()).into(),
            Type::String => owned(text).into(),
            Type::Bytes => format!("b\"{}\".to_vec()", bytes(node).escape_ascii()).into(),
            Type::DateTime => from("kubemodel::DateTime"),
            Type::IntOrString(_) => from(INT_OR_STRING),
            Type::Quantity => Expression::call(
                &self.imports.name("kubemodel::k8s::Quantity"),
                [owned(&quantity(node)).into()],
            ),
            Type::Nullable(_) if node.is_null() => "None".to_owned().into(),
            Type::Nullable(inner) => Expression::call("Some", [self.exact(node, inner)]),
            Type::List(item) => Expression::Group(
                "vec![".into(),
                self.elements(node, |it, node| it.exact(node, item), owned),
                "]",
            ),
            Type::Map(value) => {
                let map = self.imports.name("std::collections::BTreeMap");
                let entries = self.elements(node, |it, node| it.exact(node, value), owned);
                Expression::call(
                    &format!("{map}::from"),
                    [Expression::Group("[".into(), entries, "]")],
                )
            }
            Type::Enum(named, values) => {
                let name = self.imports.name(&named.generated.paths[&named.id]);
                match values.iter().position(|value| value == text) {
                    Some(index) => format!("{name}::{}", idents::variants(values)[index]).into(),
                    None => Expression::call(&format!("{name}::from"), [string(text).into()]),
                }
            }
            Type::Struct(..) | Type::BuiltIn(..) => self.structure(node, ty, false).1,
        }
    }

    /// A type that a setter takes for the items of `ty`.
    fn input_name(&mut self, ty: &Type) -> String {
        match ty {
            Type::Bytes | Type::DateTime | Type::IntOrString(_) | Type::Quantity => {
                "String".to_owned()
            }
            _ => self.type_name(ty),
        }
    }

    fn type_name(&mut self, ty: &Type) -> String {
        match ty {
            Type::Json => self.imports.name("kubemodel::Value"),
            Type::Bool => "bool".to_owned(),
            Type::Int32 => "i32".to_owned(),
            Type::Int64 => "i64".to_owned(),
            Type::Number => "f64".to_owned(),
            Type::String => "String".to_owned(),
            Type::Bytes => "Vec<u8>".to_owned(),
            Type::DateTime => self.imports.name("kubemodel::DateTime"),
            Type::IntOrString(_) => self.imports.name(INT_OR_STRING),
            Type::Quantity => self.imports.name("kubemodel::k8s::Quantity"),
            Type::List(item) => format!("Vec<{}>", self.type_name(item)),
            Type::Map(value) => format!(
                "{}<String, {}>",
                self.imports.name("std::collections::BTreeMap"),
                self.type_name(value)
            ),
            Type::Nullable(inner) => format!("Option<{}>", self.type_name(inner)),
            Type::Enum(named, _) | Type::Struct(named, _) => {
                self.imports.name(&named.generated.paths[&named.id])
            }
            Type::BuiltIn(schema, _) => self.built_in_name(schema, None),
        }
    }
}

/// Whether a list or a map holds a null, which its setter does not take.
pub(super) fn has_null_element(node: &Node, ty: &Type) -> bool {
    let is_nullable =
        matches!(ty, Type::List(it) | Type::Map(it) if matches!(**it, Type::Nullable(_)));
    is_nullable
        && node
            .entries()
            .iter()
            .map(|it| &it.value)
            .chain(node.items())
            .any(Node::is_null)
}

fn without_null<'t, 'a>(ty: &'t Type<'a>) -> &'t Type<'a> {
    if let Type::Nullable(inner) = ty {
        inner
    } else {
        ty
    }
}

/// Values with different forms get different types from `convertible`.
fn form(node: &Node, ty: &Type) -> bool {
    match ty {
        Type::Bytes => std::str::from_utf8(&bytes(node)).is_ok(),
        Type::IntOrString(_) => node.as_str().is_some(),
        _ => true,
    }
}

fn owned(text: &str) -> String {
    format!("{}.to_owned()", string(text))
}

fn quantity(node: &Node) -> String {
    node.as_str()
        .map_or_else(|| node.to_string(), str::to_owned)
}

fn bytes(node: &Node) -> Vec<u8> {
    base64::decode(node.as_str().unwrap_or_default()).unwrap_or_default()
}
