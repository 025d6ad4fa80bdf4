//! Types as they are spelt in one file, and the imports that they need.

use std::collections::{BTreeMap, BTreeSet};

use kubemodel_document::{Node, Text, Value};
use kubemodel_schema::{Schema, Type};

use super::layout::{Layout, built_in_module, relative};
use super::text::string;
use crate::plan::{PlaceId, Ty};

/// The type of anything. Not `unknown`, which would break code written for kubernetes-models.
pub(super) const ANY: &str = "any";

pub(super) struct Scope<'l> {
    layout: &'l Layout<'l>,
    root: PlaceId,
    module: String,
    taken: BTreeSet<String>,
    /// The local name of each export of each module.
    imports: BTreeMap<String, BTreeMap<String, String>>,
}

impl<'l> Scope<'l> {
    /// The scope of the file of `root`, in which the names `reserved` are not free.
    pub fn new(layout: &'l Layout<'l>, root: PlaceId, reserved: &[&str]) -> Self {
        let own = layout
            .nested(root)
            .iter()
            .chain([&root])
            .map(|&id| layout.interface(id));
        let others = reserved
            .iter()
            .copied()
            .chain([layout.plan[root].name.as_str()]);
        Self {
            layout,
            root,
            module: layout.module(root),
            taken: own.chain(others.map(str::to_owned)).collect(),
            imports: BTreeMap::new(),
        }
    }

    /// Imports the type `export` from `module`, and gives its name here.
    pub fn import(&mut self, module: &str, export: &str) -> String {
        let exports = self.imports.entry(module.to_owned()).or_default();
        let local = exports.entry(export.to_owned()).or_insert_with(|| {
            let mut name = export.to_owned();
            while !self.taken.insert(name.clone()) {
                name.push('_');
            }
            name
        });
        local.clone()
    }

    /// The import statements. `values` are the names that are needed as more than types.
    pub fn imports(&self, values: &[&str]) -> String {
        let statement = |(module, exports): (&String, &BTreeMap<String, String>)| {
            let only_types = !exports
                .values()
                .any(|local| values.contains(&local.as_str()));
            let names = exports.iter().map(|(export, local)| {
                let is_type = !only_types && !values.contains(&local.as_str());
                let renamed = if export == local {
                    String::new()
                } else {
                    format!(" as {local}")
                };
                format!("{}{export}{renamed}", if is_type { "type " } else { "" })
            });
            let names = names.collect::<Vec<_>>().join(", ");
            let modifier = if only_types { "type " } else { "" };
            format!("import {modifier}{{ {names} }} from {};\n", string(module))
        };
        self.imports.iter().map(statement).collect()
    }

    /// `ty`, made more exact by what only its `schema` tells.
    pub fn spell(&mut self, ty: &Ty, schema: Option<&Schema>) -> String {
        match ty {
            Ty::Any if schema.is_some_and(|s| s.ty == Type::Object) => map_of(ANY),
            Ty::Any => ANY.to_owned(),
            Ty::Bool => literals(schema).unwrap_or_else(|| "boolean".to_owned()),
            Ty::Int32 | Ty::Int64 | Ty::Number => {
                literals(schema).unwrap_or_else(|| "number".to_owned())
            }
            Ty::String | Ty::DateTime => "string".to_owned(),
            Ty::IntOrString | Ty::Quantity => {
                literals(schema).unwrap_or_else(|| "number | string".to_owned())
            }
            Ty::List(item) => {
                let item = self.spell(item, schema.and_then(|s| s.items.as_deref()));
                if item.contains('|') {
                    format!("({item})[]")
                } else {
                    format!("{item}[]")
                }
            }
            Ty::Map(value) => map_of(&self.spell(value, schema.and_then(Schema::values))),
            Ty::Nullable(inner) => format!("{} | null", self.spell(inner, schema)),
            Ty::Place(id) => self.place(*id),
            Ty::BuiltIn(built_in) => {
                let (module, name) = built_in_module(&built_in.id);
                self.import(&module, &format!("I{name}"))
            }
        }
    }

    fn place(&mut self, id: PlaceId) -> String {
        let (root, interface) = (self.layout.plan[id].root, self.layout.interface(id));
        let class = &self.layout.plan[root].name;
        let module = relative(&self.module, &self.layout.module(root));
        match (root == id, root == self.root) {
            (true, true) => interface,
            (false, true) => format!("{class}.{interface}"),
            (true, false) => self.import(&module, &interface),
            (false, false) => format!("{}.{interface}", self.import(&module, class)),
        }
    }
}

pub(super) fn union(values: &[Text]) -> String {
    values
        .iter()
        .map(|value| string(value))
        .collect::<Vec<_>>()
        .join(" | ")
}

fn map_of(value: &str) -> String {
    format!("{{ [key: string]: {value} }}")
}

/// An enum of something other than strings alone, for which the plan has no place.
fn literals(schema: Option<&Schema>) -> Option<String> {
    let literal = |node: &Node| match &node.value {
        Value::String(text) => Some(string(text)),
        Value::List(_) | Value::Map(_) => None,
        _ => Some(node.to_string()),
    };
    let values: Option<Vec<String>> = schema?.enum_values().iter().map(literal).collect();
    values
        .filter(|values| !values.is_empty())
        .map(|values| values.join(" | "))
}
