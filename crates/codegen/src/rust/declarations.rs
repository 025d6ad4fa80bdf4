//! The code of one item: a struct, an enum, an alias or a re-export.
//!
//! The declarations are plain Rust. Their impls come from the runtime's macros, which cost a
//! fraction of serde's derives to compile.

use kubemodel_document::{Node, Text, Value};
use kubemodel_schema::{Kind, Scope as KindScope};

use super::code::{BreakableLine, Code};
use super::idents::{self, UNLISTED};
use super::item::{Definition, Item};
use super::scope::{Scope, has_default, is_recursive};
use crate::plan::{BuiltIn, Field, NamedType, OBJECT_META, PlaceId, Shape, Ty};

pub(super) struct ItemWriter<'a> {
    pub scope: &'a Scope<'a>,
    pub non_exhaustive: bool,
}

/// A field as Rust has it.
struct Member<'a> {
    field: &'a Field,
    ident: String,
    presence: &'static str,
    /// What its setter takes.
    input: String,
    declaration: BreakableLine,
}

impl ItemWriter<'_> {
    pub fn write(
        &self,
        code: &mut Code,
        &Item {
            name,
            ref definition,
        }: &Item,
    ) {
        code.gap();
        match *definition {
            Definition::Place(id) => {
                code.doc(&self.doc(id));
                self.declaration(code, name, id);
            }
            Definition::GoType(named, id) => {
                code.doc(&paragraphs([
                    Some(&self.doc(id)),
                    Some(&origin(named)),
                    None,
                ]));
                self.declaration(code, name, id);
            }
            Definition::Alias(named, ty) => {
                code.doc(&paragraphs([
                    named.doc.as_deref(),
                    Some(&origin(named)),
                    None,
                ]));
                alias(code, name, &self.scope.ty(ty));
            }
            Definition::ReexportOf(id) => reexport(code, name, &self.scope.path(id)),
            Definition::Reexport(ref path) => reexport(code, name, &self.scope.relative(path)),
        }
    }

    fn declaration(&self, code: &mut Code, name: &str, id: PlaceId) {
        match &self.scope.plan[id].shape {
            Shape::Struct(fields) => self.structure(code, name, id, fields),
            Shape::Enum(values) => self.enumeration(code, name, values),
            Shape::Alias(Ty::Place(owner)) => alias(code, name, &self.scope.path(*owner)),
            Shape::Alias(ty) => alias(code, name, &self.scope.ty(ty)),
        }
    }

    fn doc(&self, id: PlaceId) -> String {
        let plan = self.scope.plan;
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

    fn attributes(&self, code: &mut Code, derives: &str) {
        code.line(format_args!("#[derive({derives})]"));
        if self.non_exhaustive {
            code.line("#[non_exhaustive]");
        }
    }

    fn structure(&self, code: &mut Code, name: &str, id: PlaceId, fields: &[Field]) {
        let place = &self.scope.plan[id];
        let members: Vec<Member> = fields.iter().map(|field| self.member(id, field)).collect();
        let head = format!("pub struct {name}");
        let unknown = (
            "pub unknown_fields:".to_owned(),
            "kubemodel::UnknownFields,".to_owned(),
        );
        self.attributes(code, "Clone, Debug, Default, PartialEq");
        let opening = (head.clone(), String::new());
        code.skip_unless_fit(1, members.iter().map(|m| &m.declaration).chain([&opening]));
        code.block(head, |code| {
            for member in &members {
                code.doc(&field_doc(member.field));
                code.breakable(&member.declaration);
            }
            code.line("/// Fields that the schema does not declare.");
            code.breakable(&unknown);
        });
        code.gap();
        code.block("kubemodel::__v1::object!", |code| {
            match &place.kind {
                Some(kind) => code.line(format_args!("{name}: {};", identity(kind))),
                None => code.line(format_args!("{name};")),
            }
            for Member {
                field,
                ident,
                presence,
                input,
                ..
            } in &members
            {
                let key = field.property.name.as_str();
                code.line(format_args!("{key:?} => {ident}: {presence} {input},"));
            }
        });
    }

    fn member<'f>(&self, parent: PlaceId, field: &'f Field) -> Member<'f> {
        let (plan, schema) = (self.scope.plan, &field.property.schema);
        let is_metadata = plan[parent].kind.is_some() && field.property.name == "metadata";
        // kube needs k8s-openapi's type there, even if the source defines its own.
        let object_meta = Ty::BuiltIn(BuiltIn {
            id: OBJECT_META.into(),
            since: None,
        });
        let value = if is_metadata { &object_meta } else { &field.ty };
        let is_boxed = is_recursive(plan, parent, value);
        let presence = match (field.required, schema.nullable) {
            _ if is_metadata => "implied",
            (true, true) => "nullable",
            (true, false) if !is_boxed && has_default(plan, value) => "required",
            (false, true) if schema.default.is_some() => "defaulted",
            _ => "optional",
        };
        let mut ty = self.scope.ty(value);
        if is_boxed {
            ty = format!("{}<{ty}>", self.scope.standard("boxed", "Box"));
        }
        if !matches!(presence, "implied" | "required") {
            ty = self.scope.optional(&ty);
        }
        let ident = idents::field(&field.name);
        let declaration = (format!("pub {ident}:"), format!("{ty},"));
        Member {
            field,
            ident,
            presence,
            input: self.scope.input(value),
            declaration,
        }
    }

    fn enumeration(&self, code: &mut Code, name: &str, values: &[Text]) {
        let variants = idents::variants(values);
        let head = format!("pub enum {name}");
        self.attributes(code, "Clone, Debug, PartialEq, Eq, Hash");
        code.skip_unless_fit(1, [&(head.clone(), String::new())]);
        code.block(head, |code| {
            for (value, variant) in values.iter().zip(&variants) {
                code.doc(&quoted(value));
                code.line(format_args!("{variant},"));
            }
            code.line("/// A value that the schema does not list.");
            code.line(format_args!("{UNLISTED}({}),", self.scope.ty(&Ty::String)));
        });
        code.gap();
        code.block("kubemodel::__v1::values!", |code| {
            code.line(format_args!("{name};"));
            for (value, variant) in values.iter().zip(&variants) {
                code.line(format_args!("{:?} => {variant},", value.as_str()));
            }
        });
    }
}

fn alias(code: &mut Code, name: &str, target: &str) {
    let halves = (format!("pub type {name} ="), format!("{target};"));
    code.skip_unless_fit(0, [&halves]);
    code.breakable(&halves);
}

fn reexport(code: &mut Code, name: &str, path: &str) {
    let start = if path.starts_with("super::") {
        ""
    } else {
        "self::"
    };
    let line = match path.rsplit("::").next() {
        Some(last) if last == name => format!("pub use {start}{path};"),
        _ => format!("pub use {start}{path} as {name};"),
    };
    code.skip_unless_fit(0, [&(line.clone(), String::new())]);
    code.line(line);
}

fn origin(named: &NamedType) -> String {
    format!("Its name is from the Go package `{}`.", named.go_package)
}

fn identity(kind: &Kind) -> String {
    let scope = match kind.scope {
        KindScope::Namespaced => "Namespaced",
        KindScope::Cluster => "Cluster",
    };
    let words = [&kind.group, &kind.version, &kind.name, &kind.plural].map(Text::as_str);
    format!(
        "{scope}({:?}, {:?}, {:?}, {:?}, {:?})",
        kind.api_version(),
        words[0],
        words[1],
        words[2],
        words[3]
    )
}

fn field_doc(field: &Field) -> String {
    let key =
        (!has_words(field.doc.as_deref())).then(|| format!("The field `{}`.", field.property.name));
    let default = field.property.schema.default.as_ref().and_then(scalar_text);
    let default = default.map(|value| format!("The server's default is {value}."));
    paragraphs([field.doc.as_deref(), key.as_deref(), default.as_deref()])
}

fn scalar_text(node: &Node) -> Option<String> {
    match &node.value {
        Value::Bool(value) => Some(format!("`{value}`")),
        Value::Int(value) => Some(format!("`{value}`")),
        Value::Float(value) => Some(format!("`{value}`")),
        Value::String(value) => Some(quoted(value)),
        _ => None,
    }
}

fn quoted(value: &str) -> String {
    format!("`{value:?}`")
}

fn has_words(doc: Option<&str>) -> bool {
    doc.is_some_and(|doc| doc.contains(char::is_alphanumeric))
}

fn paragraphs(texts: [Option<&str>; 3]) -> String {
    texts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
