//! The `.d.ts` file of one kind or named definition.

use kubemodel_schema::{Additional, Schema};

use super::RUNTIME;
use super::layout::{Layout, TypeMeta};
use super::script::reexport;
use super::text::{HEADER, doc, key, pascal_case, string};
use super::types::{ANY, Scope, union};
use crate::plan::{Field, PlaceId, Shape};

/// Names that a class cannot give a field. Such a field is still kept, and is in the interface.
const CLASS_MEMBERS: [&str; 3] = ["constructor", "toJSON", "validate"];

/// Google publishes no ids for these types, so no program has their long aliases.
const MADE_UP_IDS: &str = "io.gke.autoscaling.";

pub(super) fn of(layout: &Layout<'_>, root: PlaceId) -> String {
    if let Some(statement) = reexport(layout, root) {
        return statement;
    }
    let mut file = File {
        layout,
        root,
        scope: Scope::new(layout, root, &[]),
        model: String::new(),
    };
    let mut blocks = file.root_blocks();
    blocks.extend(file.namespace());
    blocks.extend(file.long_aliases());
    let imports = file.scope.imports(&[&file.model]);
    format!("{HEADER}{imports}\n{}", blocks.join("\n"))
}

struct File<'l> {
    layout: &'l Layout<'l>,
    root: PlaceId,
    scope: Scope<'l>,
    /// The name of the base class here, once it is imported.
    model: String,
}

/// A field, ready to be written.
struct Member {
    name: String,
    /// Its doc comment, key and type, as whole lines.
    text: String,
}

impl File<'_> {
    fn root_blocks(&mut self) -> Vec<String> {
        let place = &self.layout.plan[self.root];
        let (name, interface) = (&place.name, self.layout.interface(self.root));
        let prose = self.doc(self.root, "");
        let Shape::Struct(fields) = &place.shape else {
            let alias = format!("{prose}export type {name} = {interface};\n");
            return vec![self.declare(self.root, ""), alias];
        };
        let meta = self.layout.type_meta(self.root);
        let members = self.members(self.root, fields, meta.as_ref(), "  ");
        let all: String = members.iter().map(|member| &*member.text).collect();
        let class = self.class(&members, meta.is_some());
        vec![
            format!("{prose}export interface {interface} {{\n{all}}}\n"),
            format!("{prose}{class}"),
        ]
    }

    fn class(&mut self, members: &[Member], is_kind: bool) -> String {
        let name = &self.layout.plan[self.root].name;
        let interface = self.layout.interface(self.root);
        let free = members
            .iter()
            .filter(|member| !CLASS_MEMBERS.contains(&member.name.as_str()));
        let implements = if free.clone().count() == members.len() {
            format!(" implements {interface}")
        } else {
            String::new()
        };
        let mut body: String = free.map(|member| &*member.text).collect();
        if is_kind {
            let guard = self.scope.import(RUNTIME, "TypeMetaGuard");
            body += &format!("  static apiVersion: {interface}[\"apiVersion\"];\n");
            body += &format!("  static kind: {interface}[\"kind\"];\n");
            body += &format!("  static is: {guard}<{interface}>;\n");
        }
        // A reference to an object has `apiVersion` and `kind` too, but must be told them.
        let has = |name| members.iter().any(|member| member.name == name);
        let data = if !is_kind && has("apiVersion") && has("kind") {
            interface.clone()
        } else {
            format!("{}<{interface}>", self.scope.import(RUNTIME, "ModelData"))
        };
        body += &format!("  constructor(data?: {data});\n");
        self.model = self.scope.import(RUNTIME, "Model");
        let model = &self.model;
        format!(
            "export declare class {name} extends {model}<{interface}>{implements} {{\n{body}}}\n"
        )
    }

    fn namespace(&mut self) -> Option<String> {
        let nested = self.layout.nested(self.root).iter();
        let items: Vec<String> = nested.map(|&id| self.declare(id, "  ")).collect();
        let name = &self.layout.plan[self.root].name;
        (!items.is_empty()).then(|| {
            format!(
                "export declare namespace {name} {{\n{}}}\n",
                items.join("\n")
            )
        })
    }

    fn long_aliases(&self) -> Option<String> {
        let place = &self.layout.plan[self.root];
        let id = place
            .definition
            .as_deref()
            .filter(|id| !id.starts_with(MADE_UP_IDS))?;
        let (name, long) = (&place.name, pascal_case(id));
        let clashes = long == *name || long == format!("I{name}") || format!("I{long}") == *name;
        (!clashes).then(|| format!("export type {{ I{name} as I{long}, {name} as {long} }};\n"))
    }

    fn declare(&mut self, id: PlaceId, indent: &str) -> String {
        let place = &self.layout.plan[id];
        let name = self.layout.interface(id);
        let declaration = match &place.shape {
            Shape::Struct(fields) => {
                let members = self.members(id, fields, None, &format!("{indent}  "));
                let all: String = members.into_iter().map(|member| member.text).collect();
                format!("interface {name} {{\n{all}{indent}}}")
            }
            Shape::Enum(values) => format!("type {name} = {};", union(values)),
            Shape::Alias(ty) => format!(
                "type {name} = {};",
                self.scope.spell(ty, Some(&place.schema))
            ),
        };
        format!("{}{indent}export {declaration}\n", self.doc(id, indent))
    }

    fn members(
        &mut self,
        id: PlaceId,
        fields: &[Field],
        meta: Option<&TypeMeta>,
        indent: &str,
    ) -> Vec<Member> {
        let fixed = |name: &str, value: &str| Member {
            name: name.to_owned(),
            text: format!("{indent}{name}: {};\n", string(value)),
        };
        let mut members = Vec::new();
        if let Some(meta) = meta {
            members.extend([
                fixed("apiVersion", &meta.api_version),
                fixed("kind", &meta.kind),
            ]);
        }
        for field in fields {
            match (meta, field.property.name.as_str()) {
                (Some(_), "apiVersion" | "kind") => {}
                (Some(_), "metadata") => members.push(self.member(field, false, indent)),
                _ => members.push(self.member(field, field.required, indent)),
            }
        }
        if is_open(&self.layout.plan[id].schema) {
            let text = format!("{indent}[key: string]: {ANY};\n");
            members.push(Member {
                name: String::new(),
                text,
            });
        }
        members
    }

    fn member(&mut self, field: &Field, required: bool, indent: &str) -> Member {
        let (name, schema) = (field.property.name.as_str(), &*field.property.schema);
        let default = schema
            .default
            .iter()
            .map(|value| format!("@default {value}"));
        let since = field
            .property
            .versions
            .since
            .map(|version| format!("@since Kubernetes {version}"));
        let prose = doc(
            field.doc.as_deref(),
            &default.chain(since).collect::<Vec<_>>(),
            indent,
        );
        let ty = self.scope.spell(&field.ty, Some(schema));
        let null = if schema.nullable && ty != ANY {
            " | null"
        } else {
            ""
        };
        let mark = if required { "" } else { "?" };
        let text = format!("{prose}{indent}{}{mark}: {ty}{null};\n", key(name));
        Member {
            name: name.to_owned(),
            text,
        }
    }

    fn doc(&self, id: PlaceId, indent: &str) -> String {
        let place = &self.layout.plan[id];
        let warning = place
            .kind
            .as_ref()
            .and_then(|kind| kind.deprecation.as_deref());
        let tags: Vec<String> = warning
            .iter()
            .map(|text| format!("@deprecated {text}"))
            .collect();
        doc(place.doc.as_deref(), &tags, indent)
    }
}

/// Whether an object may have more keys than it declares.
fn is_open(schema: &Schema) -> bool {
    schema.preserve_unknown_fields
        || matches!(
            schema.additional,
            Additional::Allowed | Additional::Values(_)
        )
}
