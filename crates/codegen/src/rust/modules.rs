//! A tree of modules in one file: the types inside a kind, or those with names from Go.

use std::collections::BTreeMap;

use super::code::Code;
use super::declarations::ItemWriter;
use super::form::Form;
use super::go_names::GoNames;
use super::idents;
use super::item::{Item, ItemPath};
use super::scope::{Scope, full_module};
use crate::plan::{PlaceId, Plan};

/// Deeper than this, too few columns are left to tell what rustfmt would do.
const DEEPEST_FORMATTED: usize = 11;

#[derive(Default)]
struct Module<'a> {
    items: Vec<Item<'a>>,
    children: BTreeMap<&'a str, Module<'a>>,
}

/// Writes the modules of one package.
pub(super) struct ModuleWriter<'a> {
    pub plan: &'a Plan,
    pub go_names: &'a GoNames<'a>,
    pub package: usize,
    pub form: Form<'a>,
}

impl<'a> Module<'a> {
    /// The module at `path`, whose first step is the file's own module.
    fn at(&mut self, path: &'a [String]) -> &mut Self {
        let steps = path.iter().skip(1);
        steps.fold(self, |module, step| {
            module.children.entry(step).or_default()
        })
    }
}

impl<'a> ModuleWriter<'a> {
    /// The file for the places `nested` in `root`.
    pub fn nested_types(&self, root: PlaceId, nested: &[PlaceId]) -> String {
        let mut top = Module::default();
        for &id in nested {
            top.at(&self.plan[id].module).items.push(self.item_at(id));
        }
        let mut path = full_module(self.plan, self.package, &self.plan[root].inner_module);
        let mut code = Code::new();
        self.write(&mut code, &top, &mut path, |name, _| {
            format!("The types inside `{name}`.")
        });
        // No module of the plan has an empty name, so nothing is taken to be inside this one.
        path.push(String::new());
        self.prelude(&mut code, root, nested, &path);
        if self.form.is_edition_2() {
            let name = if top.children.contains_key("prefixed") {
                "prefixed_"
            } else {
                "prefixed"
            };
            self.prefixed(&mut code, name, root, nested, &path);
        }
        code.finish()
    }

    /// The name and the file of the module that has a module for each Go package, if any.
    pub fn go_types(&self) -> Option<(&'a str, String)> {
        let (mut top, mut name) = (Module::default(), None);
        let modules = self.go_names.modules(self.package);
        for (path, items) in modules.filter(|(path, _)| !path.is_empty()) {
            name = Some(&path[0]);
            top.at(path).items = items.to_vec();
        }
        let mut path = full_module(self.plan, self.package, std::slice::from_ref(name?));
        let mut code = Code::new();
        self.write(&mut code, &top, &mut path, |name, depth| match depth {
            0 => format!("The types of upstream's Go package `{name}`."),
            _ => "A Go type at a place where its schema differs from the usual one.".to_owned(),
        });
        Some((name?, code.finish()))
    }

    /// The item that has the scheme's name for a place.
    pub fn item_at(&self, id: PlaceId) -> Item<'a> {
        Item::at(self.plan, id, self.go_names.declaration(self.plan, id))
    }

    pub fn scope<'s>(&'s self, path: &'s [String], items: &'s [Item]) -> Scope<'s> {
        Scope::new(self.plan, self.form, self.go_names, path, items)
    }

    /// Writes `items` into the module that `scope` is.
    pub fn declare(&self, code: &mut Code, scope: &Scope, items: &[Item]) {
        if items.iter().any(|item| item.has_map(self.plan)) && !scope.is_declared("BTreeMap") {
            code.gap();
            code.line("use std::collections::BTreeMap;");
        }
        let writer = ItemWriter { scope };
        items.iter().for_each(|item| writer.write(code, item));
    }

    /// `doc` describes a module, given its name and how deep in the file it is.
    fn write(
        &self,
        code: &mut Code,
        module: &Module,
        path: &mut Vec<String>,
        doc: fn(&str, usize) -> String,
    ) {
        self.declare(code, &self.scope(path, &module.items), &module.items);
        for (&name, child) in &module.children {
            code.gap();
            code.line(format_args!("/// {}", doc(name, code.depth())));
            let head = format!("pub mod {}", idents::module(name));
            if code.depth() == DEEPEST_FORMATTED {
                code.line("#[rustfmt::skip]");
            } else {
                code.skip_unless_fit(1, [&(head.clone(), String::new())]);
            }
            path.push(name.to_owned());
            code.block(head, |code| self.write(code, child, path, doc));
            path.pop();
        }
    }

    fn prelude(&self, code: &mut Code, root: PlaceId, nested: &[PlaceId], path: &[String]) {
        let scope = self.scope(path, &[]);
        code.gap();
        code.line(
            "/// These types side by side. Of several with one name, this has the least nested.",
        );
        // Editions disagree on the order of imports.
        code.line("#[rustfmt::skip]");
        code.block("pub mod prelude", |code| {
            let shortcuts = self.plan.shortcuts(nested).into_values();
            for id in [root].into_iter().chain(shortcuts) {
                let path = scope.relative(&ItemPath::of(&self.plan[id]));
                code.line(format_args!("pub use {path};"));
            }
        });
    }

    /// The prelude with names that begin with the kind's, so that two kinds' do not collide.
    fn prefixed(
        &self,
        code: &mut Code,
        module: &str,
        root: PlaceId,
        nested: &[PlaceId],
        path: &[String],
    ) {
        let (scope, kind) = (self.scope(path, &[]), &self.plan[root].name);
        let shortcuts = self.plan.shortcuts(nested);
        let (own, others): (Vec<_>, Vec<_>) = shortcuts
            .into_iter()
            .partition(|(name, _)| name.starts_with(kind));
        let mut names: BTreeMap<_, _> = own
            .into_iter()
            .map(|(name, id)| (name.to_owned(), id))
            .collect();
        names.insert(kind.clone(), root);
        for (name, id) in others {
            let mut name = format!("{kind}{name}");
            while names.contains_key(&name) {
                name.push('_');
            }
            names.insert(name, id);
        }
        code.gap();
        code.line("/// The `prelude`, with the kind's name before each name, to import beside another kind's.");
        code.line("#[rustfmt::skip]");
        code.block(format_args!("pub mod {module}"), |code| {
            for (name, id) in names {
                let path = scope.relative(&ItemPath::of(&self.plan[id]));
                match name == self.plan[id].name {
                    true => code.line(format_args!("pub use {path};")),
                    false => code.line(format_args!("pub use {path} as {name};")),
                }
            }
        });
    }
}
