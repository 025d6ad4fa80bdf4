//! The `.d.ts` file of one module.

use std::fmt::Write;

use super::built_ins::LIST_META;
use super::layout::{Declaration, Layout};
use super::members::{self, Member};
use super::modules::{Content, Module, listed_kind};
use super::nested::Nested;
use super::scope::Scope;
use super::text::{HEADER, doc, string};
use super::types::{References, union};
use super::{RUNTIME, built_ins};
use crate::plan::{Place, PlaceId, Shape, Ty};

/// Names that a class cannot give a field. Such a field is still kept, and is in the interface.
const CLASS_MEMBERS: [&str; 4] = ["constructor", "setDefinedProps", "toJSON", "validate"];

pub(super) fn of(layout: &Layout<'_>, module: &Module<'_>) -> String {
    let mut file = File {
        layout,
        module,
        scope: Scope::new(layout, module),
        body: String::new(),
    };
    match &module.content {
        Content::Reexport(from) => return format!("{HEADER}export * from {};\n", string(from)),
        Content::Root(root) => file.root(*root),
        Content::List(kind) => file.list(*kind),
        Content::Nested(nested) => file.nested(nested),
    }
    file.other_names();
    [HEADER, &file.scope.imports(), &file.body].concat()
}

struct File<'m> {
    layout: &'m Layout<'m>,
    module: &'m Module<'m>,
    scope: Scope<'m>,
    /// All that follows the imports.
    body: String,
}

impl<'m> File<'m> {
    fn root(&mut self, root: PlaceId) {
        let place = &self.layout.plan[root];
        let prose = place_doc(place, "");
        self.scope.has_whole_objects = listed_kind(self.layout.plan, root).is_some()
            || matches!(place.shape, Shape::Alias(Ty::Place(_) | Ty::BuiltIn(_)));
        match &place.shape {
            Shape::Struct(fields) => {
                let meta = self.module.type_meta.as_ref();
                let members = members::of_struct(place, fields, meta, &mut self.scope);
                self.interface_and_class(&prose, &members);
            }
            Shape::Enum(values) => self.types_only(&prose, &union(values)),
            Shape::Alias(ty) => {
                let ty = self.scope.spell(ty, Some(&place.schema));
                self.types_only(&prose, &ty);
            }
        }
        self.namespace(root);
    }

    fn list(&mut self, kind: PlaceId) {
        self.scope.has_whole_objects = true;
        let meta = self.module.type_meta.iter();
        let mut members: Vec<_> = meta
            .flat_map(|it| members::of_type_meta(it, true))
            .collect();
        members.extend([
            Member::new("items", true, &(self.scope.place(kind) + "[]")),
            Member::new("metadata", false, &self.scope.built_in(LIST_META)),
        ]);
        let prose = format!("A list of {} objects.", self.layout.plan[kind].name);
        self.interface_and_class(&doc(Some(&prose), &[], ""), &members);
    }

    fn nested(&mut self, nested: &Nested<'_>) {
        let prose = doc(nested.doc, &[], "");
        let plan = self.layout.plan;
        let id = match nested.ty {
            // A named definition has a module already, so this is another name for that one.
            Ty::Place(id) if plan[id].root != id || nested.own_fields.is_some() => id,
            _ => {
                let ty = self.scope.spell(&nested.ty, Some(nested.schema));
                return match self.module.has_class {
                    true => self.alias_and_class(&prose, &ty, &[Member::index_signature()]),
                    false => self.types_only(&prose, &ty),
                };
            }
        };
        let place = &plan[id];
        match &place.shape {
            Shape::Struct(fields) => {
                let members = match nested.own_fields {
                    Some(keys) => members::of_inline_struct(place, fields, keys, &mut self.scope),
                    None => members::of_struct(place, fields, None, &mut self.scope),
                };
                self.interface_and_class(&prose, &members);
            }
            Shape::Enum(values) => self.types_only(&prose, &union(values)),
            Shape::Alias(_) => self.copy_of_built_in(&prose, id),
        }
    }

    /// The class takes its fields from the built-in type, by way of an interface with its name.
    fn copy_of_built_in(&mut self, prose: &str, id: PlaceId) {
        let ty = self.scope.original(id);
        if built_ins::originals(&self.layout.plan[id]).len() > 1 {
            // An interface cannot extend a union.
            return self.alias_and_class(prose, &ty, &[Member::index_signature()]);
        }
        self.alias_and_class(prose, &ty, &[]);
        let name = &self.module.name;
        let _ = writeln!(self.body, "export interface {name} extends I{name} {{}}");
    }

    fn types_only(&mut self, prose: &str, ty: &str) {
        let name = &self.module.name;
        let _ = writeln!(self.body, "\n{prose}export type I{name} = {ty};");
        let _ = writeln!(self.body, "\n{prose}export type {name} = I{name};");
    }

    fn alias_and_class(&mut self, prose: &str, ty: &str, members: &[Member<'_>]) {
        let name = &self.module.name;
        let _ = writeln!(self.body, "\n{prose}export type I{name} = {ty};");
        self.class(prose, members, false);
    }

    fn interface_and_class(&mut self, prose: &str, members: &[Member<'_>]) {
        let name = &self.module.name;
        let _ = writeln!(self.body, "\n{prose}export interface I{name} {{");
        self.members(members, "  ");
        self.body += "}\n";
        let is_complete = !(members.iter()).any(|member| CLASS_MEMBERS.contains(&member.name));
        self.class(prose, members, is_complete);
    }

    fn class(&mut self, prose: &str, members: &[Member<'_>], implements: bool) {
        let (name, interface) = (&self.module.name, self.module.interface());
        let model = self.scope.import(RUNTIME, "Model");
        let heading = format!("export declare class {name} extends {model}<{interface}>");
        let fields = (members.iter()).filter(|member| !CLASS_MEMBERS.contains(&member.name));
        if implements {
            // Editors show a field's doc comment from the interface that the class implements.
            let _ = writeln!(self.body, "\n{prose}{heading} implements {interface} {{");
            for field in fields {
                self.body.extend(["  ", &field.signature, ";\n"]);
            }
        } else {
            let _ = writeln!(self.body, "\n{prose}{heading} {{");
            self.members(fields, "  ");
        }
        if self.module.type_meta.is_some() {
            let guard = self.scope.import(RUNTIME, "TypeMetaGuard");
            self.body += &format!("  static apiVersion: {interface}[\"apiVersion\"];\n");
            self.body += &format!("  static kind: {interface}[\"kind\"];\n");
            self.body += &format!("  static is: {guard}<{interface}>;\n");
        }
        // A reference to an object has `apiVersion` and `kind` too, but must be told them.
        // A copy of a built-in type lists no members here, and may be such a reference.
        let has = |name| members.iter().any(|member| member.name == name);
        let is_reference = self.module.type_meta.is_none() && has("apiVersion") && has("kind");
        let data = match is_reference || members.is_empty() {
            true => interface,
            false => format!("{}<{interface}>", self.scope.import(RUNTIME, "ModelData")),
        };
        let _ = writeln!(self.body, "  constructor(data?: {data});\n}}");
    }

    fn members<'a>(&mut self, members: impl IntoIterator<Item = &'a Member<'a>>, indent: &str) {
        for member in members {
            let prose = member_doc(member, indent);
            self.body.extend([&prose, indent, &member.signature, ";\n"]);
        }
    }

    fn namespace(&mut self, root: PlaceId) {
        let layout = self.layout;
        let places = layout.nested(root);
        if places.is_empty() {
            return;
        }
        self.scope.has_whole_objects = false;
        (self.scope).enter_namespace(places.iter().map(|&id| layout.name(id)));
        let name = &self.module.name;
        let _ = writeln!(self.body, "\nexport declare namespace {name} {{");
        for &id in places {
            self.namespace_member(id);
        }
        self.body += "}\n";
    }

    fn namespace_member(&mut self, id: PlaceId) {
        let (place, name) = (&self.layout.plan[id], self.layout.name(id));
        let declaration = self.layout.declaration(id);
        let is_declared_here = matches!(declaration, Declaration::Namespace(at) if at == id);
        if is_declared_here {
            self.body += &place_doc(place, "  ");
        }
        let ty = match (&place.shape, declaration) {
            (Shape::Struct(fields), _) if is_declared_here => {
                let members = members::of_struct(place, fields, None, &mut self.scope);
                let _ = writeln!(self.body, "  export interface {name} {{");
                self.members(&members, "    ");
                return self.body += "  }\n";
            }
            (Shape::Enum(values), _) if is_declared_here => union(values),
            (_, Declaration::Module(module)) => self.scope.inline_interface(module),
            _ => self.scope.declared_type(id),
        };
        let _ = writeln!(self.body, "  export type {name} = {ty};");
    }

    /// The names under which kubernetes-models exports the interface and the class too.
    fn other_names(&mut self) {
        let name = &self.module.name;
        for other in self.module.other_names() {
            let names = format!("type I{name} as I{other}, {name} as {other}");
            let _ = writeln!(self.body, "\nexport {{ {names} }};");
        }
        for long in &self.module.long_names {
            let names = format!("I{name} as I{long}, {name} as {long}");
            let _ = writeln!(self.body, "\nexport type {{ {names} }};");
        }
    }
}

fn place_doc(place: &Place, indent: &str) -> String {
    let warning = (place.kind.as_ref()).and_then(|kind| kind.deprecation.as_deref());
    let tag = warning.map(|text| format!("@deprecated {text}"));
    doc(place.doc.as_deref(), tag.as_slice(), indent)
}

fn member_doc(member: &Member<'_>, indent: &str) -> String {
    let Some(field) = member.field else {
        return String::new();
    };
    let default = (field.property.schema.default.as_ref()).map(|it| format!("@default {it}"));
    let since = (field.property.versions.since).map(|it| format!("@since Kubernetes {it}"));
    let tags: Vec<String> = default.into_iter().chain(since).collect();
    doc(field.doc.as_deref(), &tags, indent)
}
