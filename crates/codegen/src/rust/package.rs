//! The folder of one group and version: its kinds and definitions, and their schemas.

use std::collections::BTreeMap;

use kubemodel_schema::{Property, Provenance, Schema, Type, compact};

use super::code::Code;
use super::form::Form;
use super::go_names::GoNames;
use super::idents;
use super::item::{Definition, Item, ItemPath};
use super::modules::ModuleWriter;
use super::scope::{Scope, full_module};
use crate::output::Files;
use crate::plan::{Package, Place, PlaceId, Plan, Shape};

const DEFINITIONS: &str = "definitions.json";

pub(super) struct Folder<'a> {
    pub plan: &'a Plan,
    pub go_names: &'a GoNames<'a>,
    pub nested: &'a BTreeMap<PlaceId, Vec<PlaceId>>,
    pub form: Form<'a>,
}

impl Folder<'_> {
    /// The files of the package with this index, by their paths within its folder.
    pub fn files(&self, index: usize) -> Files {
        let (plan, package) = (self.plan, &self.plan.packages[index]);
        let modules = ModuleWriter {
            plan,
            go_names: self.go_names,
            package: index,
            form: self.form,
        };
        let roots = package.roots.iter().map(|&root| modules.item_at(root));
        let go_types = self
            .go_names
            .modules(index)
            .filter(|(path, _)| path.is_empty());
        let exports = package.exports.iter().map(|&id| Item {
            name: &plan[id].name,
            definition: Definition::Reexport(ItemPath::of(&plan[id])),
        });
        let go_types = go_types.flat_map(|(_, items)| items.iter().cloned());
        let items: Vec<_> = roots.chain(go_types).chain(exports).collect();
        let path = full_module(plan, index, &[]);
        let scope = modules.scope(&path, &items);
        let (mut files, mut code) = (Files::new(), Code::new());
        let (declared, exports) = items.split_at(items.len() - package.exports.len());
        modules.declare(&mut code, &scope, declared);
        for &root in &package.roots {
            let Some(nested) = self.nested.get(&root) else {
                continue;
            };
            let module = idents::module(&plan[root].inner_module[0]);
            code.gap();
            code.doc(&format!("The types inside `{}`.", plan[root].name));
            code.line(format_args!("pub mod {module};"));
            files.insert(format!("{module}.rs"), modules.nested_types(root, nested));
        }
        if let Some((module, text)) = modules.go_types() {
            code.gap();
            code.doc("Upstream's types by Go package, with those whose names would clash here.");
            code.line(format_args!("pub mod {module};"));
            files.insert(format!("{module}.rs"), text);
        }
        modules.declare(&mut code, &scope, exports);
        self.models(&mut code, &scope, package, &mut files);
        files.insert("mod.rs".to_owned(), code.finish());
        files
    }

    /// Ties each struct to its schema.
    fn models(&self, code: &mut Code, scope: &Scope, package: &Package, files: &mut Files) {
        let (kinds, definitions): (Vec<PlaceId>, Vec<PlaceId>) = package
            .roots
            .iter()
            .partition(|&&root| self.plan[root].kind.is_some());
        for root in kinds {
            let place = &self.plan[root];
            let (Some(kind), Shape::Struct(_)) = (&place.kind, &place.shape) else {
                continue;
            };
            let source = if kind.provenance == Provenance::User {
                let file = format!("{}.schema.json", place.inner_module[0]);
                let source = format!("kind({})", self.include(package, &file));
                if self.form.partial.is_none() {
                    files.insert(file, compact::write_kind(kind) + "\n");
                }
                source
            } else {
                format!("known({:?}, {:?})", kind.api_version(), kind.name.as_str())
            };
            self.list_models(code, scope, &source, &[root]);
        }
        let source = match self.form.family {
            Some(family) => format!("family({family:?})"),
            None => format!("definitions({})", self.include(package, DEFINITIONS)),
        };
        if self.list_models(code, scope, &source, &definitions)
            && self.form.family.is_none()
            && self.form.partial.is_none()
        {
            files.insert(
                DEFINITIONS.to_owned(),
                compact::write(&self.as_one_schema(&definitions)) + "\n",
            );
        }
    }

    /// The text of a file of schemas. The partial form has those of the whole one.
    fn include(&self, package: &Package, file: &str) -> String {
        let [group, version] =
            [&package.group_module, &package.version_module].map(|it| idents::module(it));
        let folder = self
            .form
            .partial
            .map(|_| format!("../../../{group}/{version}/"));
        format!("include_str!({:?})", folder.unwrap_or_default() + file)
    }

    /// Returns whether there were any.
    fn list_models(&self, code: &mut Code, scope: &Scope, source: &str, roots: &[PlaceId]) -> bool {
        let inside = |root| self.nested.get(root).into_iter().flatten();
        let places = roots
            .iter()
            .flat_map(|root| [root].into_iter().chain(inside(root)));
        let structs: Vec<_> = places
            .filter(|&&id| {
                matches!(self.plan[id].shape, Shape::Struct(_)) && self.form.declares(id)
            })
            .collect();
        if structs.is_empty() {
            return false;
        }
        code.gap();
        code.block("kubemodel::__v1::models!", |code| {
            code.line(format_args!("{source};"));
            for &id in structs {
                let root = &self.plan[self.plan[id].root];
                let definition = root.definition.as_deref().filter(|_| root.kind.is_none());
                let keys = self.plan[id].keys.iter().map(|key| key.as_str());
                let steps: Vec<&str> = definition.into_iter().chain(keys).collect();
                code.line(format_args!("{} => {steps:?},", scope.path(id)));
            }
        });
        true
    }

    /// One schema with each definition as a field, so that what they share is written once.
    fn as_one_schema(&self, definitions: &[PlaceId]) -> Schema {
        let field = |place: &Place| {
            Some(Property::new(
                place.definition.as_deref()?,
                place.schema.clone(),
            ))
        };
        let mut properties: Vec<_> = definitions
            .iter()
            .filter_map(|&id| field(&self.plan[id]))
            .collect();
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        Schema {
            ty: Type::Object,
            properties,
            ..Schema::default()
        }
    }
}
