//! How one `.d.ts` file refers to the types of other files.

use std::collections::{BTreeMap, HashSet};

use super::folders::relative;
use super::layout::{Declaration, Layout};
use super::modules::{Content, Module, TypeMeta};
use super::text::string;
use super::types::{References, union};
use super::{RUNTIME, built_ins, members};
use crate::plan::{PlaceId, Shape};

pub(super) struct Scope<'m> {
    layout: &'m Layout<'m>,
    module: &'m Module<'m>,
    /// The names at the top of the file.
    taken: HashSet<String>,
    /// The local name of each export of each module.
    imports: BTreeMap<String, BTreeMap<String, String>>,
    /// The names in the namespace that is being written, which hide those at the top of the file.
    hiding: HashSet<&'m str>,
    /// Whether a kind stands here as a whole object, as in a list, rather than inside another.
    pub has_whole_objects: bool,
}

impl<'m> Scope<'m> {
    pub fn new(layout: &'m Layout<'m>, module: &'m Module<'m>) -> Self {
        Self {
            layout,
            module,
            taken: HashSet::from([module.name.clone(), module.interface()]),
            imports: BTreeMap::new(),
            hiding: HashSet::new(),
            has_whole_objects: false,
        }
    }

    /// Says that what follows is inside a namespace that declares `names`.
    pub fn enter_namespace(&mut self, names: impl Iterator<Item = &'m str>) {
        self.hiding = names.collect();
    }

    /// Imports `export` from `specifier`, and gives its name here.
    pub fn import(&mut self, specifier: &str, export: &str) -> String {
        let known = self.imports.get(specifier).and_then(|it| it.get(export));
        let mut local = known.cloned().unwrap_or_else(|| export.to_owned());
        while known.is_none() && self.taken.contains(&local) {
            local.push('_');
        }
        if self.hiding.contains(local.as_str()) {
            return inline_import(specifier, export);
        }
        if self.taken.insert(local.clone()) {
            let exports = self.imports.entry(specifier.to_owned()).or_default();
            exports.insert(export.to_owned(), local.clone());
        }
        local
    }

    /// The import statements. Only the runtime's `Model` is needed as more than a type.
    pub fn imports(&self) -> String {
        let statement = |(specifier, exports): (&String, &BTreeMap<String, String>)| {
            let has_value = specifier == RUNTIME && exports.contains_key("Model");
            let names = exports.iter().map(|(export, local)| {
                let is_marked = has_value && export != "Model";
                let mark = if is_marked { "type " } else { "" };
                match export == local {
                    true => format!("{mark}{export}"),
                    false => format!("{mark}{export} as {local}"),
                }
            });
            let names = names.collect::<Vec<_>>().join(", ");
            let mark = if has_value { "" } else { "type " };
            format!("import {mark}{{ {names} }} from {};\n", string(specifier))
        };
        self.imports.iter().map(statement).collect()
    }

    /// The interface of `module`, for a line that needs it only once.
    pub fn inline_interface(&self, module: &Module<'_>) -> String {
        inline_import(&self.specifier(module), &module.interface())
    }

    /// The type of the place `id`, by the name that its declaration has.
    pub fn declared_type(&mut self, id: PlaceId) -> String {
        let layout = self.layout;
        match layout.declaration(id) {
            Declaration::BuiltIn => self.original(id),
            Declaration::Module(module) => {
                let interface = match self.is_here(module) {
                    true => module.interface(),
                    false => self.import(&self.specifier(module), &module.interface()),
                };
                self.embedded(interface, module.type_meta.as_ref())
            }
            Declaration::Namespace(id) => {
                let root = layout.modules.of_root(layout.plan[id].root);
                match (&layout.plan[id].shape, &self.module.content) {
                    // A few values read better than an import of the kind.
                    (Shape::Enum(values), Content::Nested(_)) => union(values),
                    _ if self.is_here(root) => format!("{}.{}", root.name, layout.name(id)),
                    _ => {
                        let namespace = self.import(&self.specifier(root), &root.name);
                        format!("{namespace}.{}", layout.name(id))
                    }
                }
            }
        }
    }

    /// The built-in type that the nested place `id` is a copy of.
    pub fn original(&mut self, id: PlaceId) -> String {
        let ids = built_ins::originals(&self.layout.plan[id]);
        let types: Vec<String> = ids.into_iter().map(|id| self.built_in(id)).collect();
        types.join(" | ")
    }

    fn specifier(&self, module: &Module<'_>) -> String {
        relative(&self.module.path, &module.path) + ".js"
    }

    fn is_here(&self, module: &Module<'_>) -> bool {
        module.path == self.module.path
    }

    /// A kind inside another object, such as a claim template, need not say what it is.
    fn embedded(&mut self, interface: String, meta: Option<&TypeMeta>) -> String {
        let Some(meta) = meta.filter(|_| !self.has_whole_objects) else {
            return interface;
        };
        let optional = members::of_type_meta(meta, false).into_iter();
        let optional: Vec<String> = optional.map(|member| member.signature).collect();
        let data = self.import(RUNTIME, "ModelData");
        format!("{data}<{interface}> & {{ {} }}", optional.join("; "))
    }
}

impl References for Scope<'_> {
    /// In its root's file, a place without a module goes by its own name, even if that is an alias.
    fn place(&mut self, id: PlaceId) -> String {
        let root = self.layout.modules.of_root(self.layout.plan[id].root);
        match self.layout.declaration(id) {
            Declaration::BuiltIn | Declaration::Namespace(_) if self.is_here(root) => {
                format!("{}.{}", root.name, self.layout.name(id))
            }
            _ => self.declared_type(id),
        }
    }

    fn built_in(&mut self, id: &str) -> String {
        let (specifier, name) = built_ins::specifier(id);
        let interface = self.import(&specifier, &format!("I{name}"));
        self.embedded(interface, built_ins::type_meta(id))
    }
}

fn inline_import(specifier: &str, export: &str) -> String {
    format!("import({}).{export}", string(specifier))
}
