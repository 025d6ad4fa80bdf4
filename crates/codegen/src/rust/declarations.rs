//! The code of one item: a struct, an enum, an alias or a re-export.
//!
//! The declarations are plain Rust. Their impls come from the runtime's macros, which cost a
//! fraction of serde's derives to compile.

use kubemodel_document::Text;
use kubemodel_schema::{Kind, Scope as KindScope};

use super::code::{BreakableLine, Code};
use super::docs::{self, origin, paragraphs, quoted};
use super::edition_2;
use super::idents::{self, UNLISTED};
use super::item::{Definition, Item};
use super::member::Member;
use super::scope::Scope;
use crate::plan::{Field, PlaceId, Shape, Ty};

pub(super) struct ItemWriter<'a> {
    pub scope: &'a Scope<'a>,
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
            Definition::Place(id) | Definition::GoType(_, id) if !self.scope.form.declares(id) => {
                reexport(code, name, &self.scope.in_whole_form(name));
            }
            Definition::Place(id) => {
                code.doc(&docs::of_place(self.scope.plan, id));
                self.declaration(code, name, id);
            }
            Definition::GoType(named, id) => {
                code.doc(&paragraphs([
                    Some(&docs::of_place(self.scope.plan, id)),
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
            Shape::Enum(values) => self.enumeration(code, name, id, values),
            Shape::Alias(Ty::Place(owner)) => alias(code, name, &self.scope.path(*owner)),
            Shape::Alias(ty) => alias(code, name, &self.scope.ty(ty)),
        }
    }

    fn attributes(&self, code: &mut Code, derives: &str) {
        let line = format!("#[derive({derives})]");
        code.skip_unless_fit(1, [&(line.clone(), String::new())]);
        code.line(line);
        if self.scope.form.family.is_some() {
            code.line("#[non_exhaustive]");
        }
    }

    fn structure(&self, code: &mut Code, name: &str, id: PlaceId, fields: &[Field]) {
        let (place, form) = (&self.scope.plan[id], self.scope.form);
        let members: Vec<Member> = fields
            .iter()
            .map(|it| Member::new(self.scope, id, it))
            .collect();
        let declarations: Vec<BreakableLine> = members.iter().map(Member::declaration).collect();
        let head = format!("pub struct {name}");
        let unknown = (
            "pub unknown_fields:".to_owned(),
            "kubemodel::UnknownFields,".to_owned(),
        );
        let own = ["Clone", "Debug", "Default", "PartialEq"];
        self.attributes(
            code,
            &form.derive_list(&own, &["Eq", "Hash", "Serialize", "Deserialize"]),
        );
        let deprecation = place
            .kind
            .as_ref()
            .and_then(|kind| kind.deprecation.as_ref());
        if let Some(warning) = deprecation.filter(|_| form.is_edition_2()) {
            code.line(format_args!("#[deprecated = {warning:?}]"));
        }
        let opening = (head.clone(), String::new());
        code.skip_unless_fit(1, declarations.iter().chain([&opening]));
        code.block(head, |code| {
            for (member, declaration) in members.iter().zip(&declarations) {
                code.doc(&docs::of_field(member.field));
                code.breakable(declaration);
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
            for member in &members {
                let key = member.field.property.name.as_str();
                code.line(format_args!("{key:?} => {},", member.signature()));
            }
        });
        self.equality(code, name);
        if form.is_edition_2() {
            edition_2::methods(code, name, &place.schema, &members);
        }
        // The schema is that of the whole form.
        if form.is_edition_2() && form.partial.is_none() {
            code.gap();
            code.line(format_args!("kubemodel::__v2::json_schema! {{ {name} }}"));
            if let Some(kind) = &place.kind {
                edition_2::custom_resource(code, name, kind, &members);
            }
        }
    }

    /// `Eq` and `Hash` cannot be derived, since floats and k8s-openapi's types lack them.
    fn equality(&self, code: &mut Code, name: &str) {
        if self.scope.form.derives("Eq") {
            let line = format!("impl {} for {name} {{}}", self.scope.standard("cmp", "Eq"));
            code.gap();
            code.skip_unless_fit(0, [&(line.clone(), String::new())]);
            code.line(line);
        }
        if self.scope.form.derives("Hash") {
            code.gap();
            code.line(format_args!("kubemodel::__v2::hash! {{ {name} }}"));
        }
    }

    fn enumeration(&self, code: &mut Code, name: &str, id: PlaceId, values: &[Text]) {
        let variants = idents::variants(values);
        let head = format!("pub enum {name}");
        let form = self.scope.form;
        let own: &[&str] = match form.is_edition_2() {
            true => &[
                "Clone",
                "Debug",
                "PartialEq",
                "Eq",
                "PartialOrd",
                "Ord",
                "Hash",
            ],
            false => &["Clone", "Debug", "PartialEq", "Eq", "Hash"],
        };
        self.attributes(
            code,
            &form.derive_list(own, &["Default", "Serialize", "Deserialize"]),
        );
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
        if form.is_edition_2() {
            let is_enforced = !self.scope.plan[id].schema.enum_values().is_empty();
            code.gap();
            code.block("kubemodel::__v2::values!", |code| {
                code.line(format_args!("{name}; enforced: {is_enforced};"));
                (values.iter()).for_each(|value| code.line(format_args!("{:?},", value.as_str())));
            });
        }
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
