//! The classes, as ES modules and as CommonJS.
//!
//! Jest cannot load ES modules, so it gets the second form. There only a kind with the text of its
//! schema has a file, and every other class stands in its folder's index.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use super::RUNTIME;
use super::folders::relative;
use super::modules::{Content, Module, Modules, TypeMeta};
use super::schemas::{ClassSchema, Schemas, Whole};
use super::text::{HEADER, json_string, string, strings};
use crate::output::Files;
use crate::plan::{PlaceId, Plan};

/// The path of the module with the shared definitions, without the extension.
const SHARED: &str = "_definitions";

pub(super) struct Scripts<'m> {
    plan: &'m Plan,
    modules: &'m Modules<'m>,
    schemas: Schemas<'m>,
    /// By the path of the class's module.
    class_schemas: HashMap<&'m str, ClassSchema<'m>>,
}

/// The other module that a class takes its schema from.
enum Import<'m> {
    Kind(&'m Module<'m>),
    SharedDefinitions,
}

impl<'m> Scripts<'m> {
    pub fn new(plan: &'m Plan, modules: &'m Modules<'m>, is_kubernetes: bool) -> Self {
        let schemas = Schemas::new(plan, is_kubernetes);
        let class_schemas = (modules.iter().filter(|module| module.has_class))
            .filter_map(|module| Some((module.path.as_str(), schemas.of(module)?)))
            .collect();
        Self {
            plan,
            modules,
            schemas,
            class_schemas,
        }
    }

    /// Adds every script but the indexes.
    pub fn write(&self, files: &mut Files) {
        for module in self.modules.iter() {
            self.write_module(module, files);
        }
        let roots = self
            .class_schemas
            .values()
            .filter_map(ClassSchema::shared_root);
        let roots: BTreeMap<_, _> = roots.map(|root| (self.shared_key(root), root)).collect();
        if !roots.is_empty() {
            let value = format!("{{ part: {} }}", json_string(&self.schemas.shared(&roots)));
            let es_module = format!("{HEADER}export const definitions = {value};\n");
            files.insert(format!("{SHARED}.js"), es_module);
            let common_js = format!("{HEADER}exports.definitions = {value};\n");
            files.insert(format!("{SHARED}.cjs"), common_js);
        }
    }

    fn write_module(&self, module: &Module<'_>, files: &mut Files) {
        let (name, path) = (&module.name, &module.path);
        let mut script = HEADER.to_owned();
        if let Content::Reexport(from) = &module.content {
            let _ = writeln!(script, "export * from {};", string(from));
        } else if module.has_class {
            let _ = writeln!(script, "import * as kubemodel from {};", string(RUNTIME));
            let class = self.class(module, "", |import| {
                let (names, from, value) = match import {
                    Import::Kind(kind) => {
                        let names = format!("{} as kind", kind.name);
                        (names, &*kind.path, "kind.kubemodelSchema")
                    }
                    Import::SharedDefinitions => ("definitions".to_owned(), SHARED, "definitions"),
                };
                let from = string(&(relative(path, from) + ".js"));
                let _ = writeln!(script, "import {{ {names} }} from {from};");
                value.to_owned()
            });
            let _ = writeln!(script, "\nexport {class}");
            for other in module.other_names() {
                let _ = writeln!(script, "\nexport {{ {name} as {other} }};");
            }
            if self.has_common_js_file(module) {
                let require = format!("const kubemodel = require({});", string(RUNTIME));
                let text = format!("{HEADER}{require}\n\nexports.{name} = {class};\n");
                files.insert(format!("{path}.cjs"), text);
            }
        } else {
            script += "export {};\n";
        }
        files.insert(format!("{path}.js"), script);
    }

    /// The class of `module`, as an expression in the CommonJS index of its folder. That index has
    /// the runtime as `kubemodel`, and keeps the classes that it has made in `classes`.
    pub fn common_js_class(
        &self,
        module: &Module<'_>,
        index_of: impl Fn(&Module<'_>) -> String,
    ) -> String {
        let name = &module.name;
        let require = |path: &str| {
            let file = relative(&module.path, path) + ".cjs";
            format!("require({})", string(&file))
        };
        if let Content::Reexport(from) = &module.content {
            return format!("require({}).{name}", string(from));
        }
        if self.has_common_js_file(module) {
            return format!("{}.{name}", require(&module.path));
        }
        let class = self.class(module, "    ", |import| match import {
            Import::Kind(kind) => {
                format!("{}.{}.kubemodelSchema", require(&index_of(kind)), kind.name)
            }
            Import::SharedDefinitions => format!("{}.definitions", require(SHARED)),
        });
        format!("(classes.{name} ??= {class})")
    }

    fn has_common_js_file(&self, module: &Module<'_>) -> bool {
        let schema = self.class_schemas.get(module.path.as_str());
        matches!(schema, Some(ClassSchema::Kind(_)))
    }

    /// `import` gives the expression for a schema that another module has.
    fn class(
        &self,
        module: &Module<'_>,
        indent: &str,
        import: impl FnOnce(Import<'m>) -> String,
    ) -> String {
        let mut class = format!("class {} extends kubemodel.Model {{\n", module.name);
        let mut add = |name: &str, value: &str| {
            class.extend([indent, "  static ", name, " = ", value, ";\n"]);
        };
        if let Some(TypeMeta { api_version, kind }) = &module.type_meta {
            add("apiVersion", &string(api_version));
            add("kind", &string(kind));
            add("is", "/* @__PURE__ */ kubemodel.createTypeMetaGuard(this)");
        }
        if let Some(schema) = self.class_schemas.get(module.path.as_str()) {
            add("kubemodelSchema", &self.schema(schema, import));
        }
        class + indent + "}"
    }

    fn schema(
        &self,
        schema: &ClassSchema<'_>,
        import: impl FnOnce(Import<'m>) -> String,
    ) -> String {
        let kind = |root| Import::Kind(self.modules.of_root(root));
        let (whole, path, fields) = match *schema {
            ClassSchema::Kind(ref json) => return format!("{{ kind: {} }}", json_string(json)),
            ClassSchema::ListOf(root) => return format!("{{ listOf: {} }}", import(kind(root))),
            ClassSchema::SharedKind(ref json, root) => {
                let (json, path) = (json_string(json), strings([self.shared_key(root)]));
                let within = import(Import::SharedDefinitions);
                return format!("{{ kind: {json}, within: {within}, path: {path} }}");
            }
            ClassSchema::Part {
                whole,
                path,
                fields,
            } => (whole, path, fields),
        };
        let (within, key) = match whole {
            Whole::BuiltIn(id) => (format!("{{ builtIn: {} }}", string(id)), None),
            Whole::Kind(root) => (import(kind(root)), None),
            Whole::Shared(root) => (
                import(Import::SharedDefinitions),
                Some(self.shared_key(root)),
            ),
        };
        let path: Vec<&str> = key.into_iter().chain(path.iter().copied()).collect();
        match fields {
            None if path.is_empty() => within,
            None => format!("{{ within: {within}, path: {} }}", strings(path)),
            Some(fields) => {
                let (path, fields) = (strings(path), strings(fields.iter().map(|it| it.as_str())));
                format!("{{ within: {within}, path: {path}, fields: {fields} }}")
            }
        }
    }

    /// The property of the shared definitions that holds `root`.
    fn shared_key(&self, root: PlaceId) -> &'m str {
        let id = self.plan[root].definition.as_deref();
        id.unwrap_or(&self.modules.of_root(root).path)
    }
}
