//! The types inside one kind or definition, as a tree of modules in one file.

use std::collections::BTreeMap;

use super::code::Code;
use super::idents;
use super::items::Items;
use super::scope::{Scope, full_module};
use crate::plan::{PlaceId, Plan, Shape, Ty};

/// Deeper than this, too few columns are left to tell what rustfmt would do.
const DEEPEST_FORMATTED: usize = 11;

#[derive(Default)]
struct Module<'a> {
    places: Vec<PlaceId>,
    children: BTreeMap<&'a str, Module<'a>>,
}

pub(super) struct Modules<'a> {
    pub plan: &'a Plan,
    pub non_exhaustive: bool,
}

impl Modules<'_> {
    /// The file for the places `nested` in `root`.
    pub fn file(&self, root: PlaceId, nested: &[PlaceId]) -> String {
        let mut top = Module::default();
        for &id in nested {
            let steps = self.plan[id].module.iter().skip(1);
            let module = steps.fold(&mut top, |module, step| {
                module.children.entry(step).or_default()
            });
            module.places.push(id);
        }
        let place = &self.plan[root];
        let mut path = full_module(self.plan, place.package, &place.inner_module);
        let mut code = Code::new();
        self.write(&mut code, &top, &mut path);
        // No module of the plan has an empty name, so nothing is taken to be inside this one.
        path.push(String::new());
        self.prelude(&mut code, root, nested, &path);
        code.finish()
    }

    /// Declares `places` in the module that `scope` is.
    pub fn declare(&self, code: &mut Code, scope: &Scope, places: &[PlaceId]) {
        let has_map = places.iter().any(|&id| match &self.plan[id].shape {
            Shape::Struct(fields) => fields.iter().any(|field| has_map(&field.ty)),
            Shape::Alias(ty) => has_map(ty),
            Shape::Enum(_) => false,
        });
        if has_map && !scope.is_declared("BTreeMap") {
            code.gap();
            code.line("use std::collections::BTreeMap;");
        }
        let items = Items {
            scope,
            non_exhaustive: self.non_exhaustive,
        };
        places.iter().for_each(|&id| items.write(code, id));
    }

    fn write(&self, code: &mut Code, module: &Module, path: &mut Vec<String>) {
        self.declare(
            code,
            &Scope::new(self.plan, path, &module.places),
            &module.places,
        );
        for (&name, child) in &module.children {
            code.gap();
            code.line(format_args!("/// The types inside `{name}`."));
            let head = format!("pub mod {}", idents::module(name));
            if code.depth() == DEEPEST_FORMATTED {
                code.line("#[rustfmt::skip]");
            } else {
                code.skip_unless_fit(1, [&(head.clone(), String::new())]);
            }
            path.push(name.to_owned());
            code.block(head, |code| self.write(code, child, path));
            path.pop();
        }
    }

    fn prelude(&self, code: &mut Code, root: PlaceId, nested: &[PlaceId], path: &[String]) {
        let scope = Scope::new(self.plan, path, &[]);
        code.gap();
        code.line(
            "/// These types side by side. Of several with one name, this has the least nested.",
        );
        // Editions disagree on the order of imports.
        code.line("#[rustfmt::skip]");
        code.block("pub mod prelude", |code| {
            for id in [root]
                .into_iter()
                .chain(self.plan.shortcuts(nested).into_values())
            {
                code.line(format_args!("pub use {};", scope.path(id)));
            }
        });
    }
}

fn has_map(ty: &Ty) -> bool {
    match ty {
        Ty::Map(_) => true,
        Ty::List(inner) | Ty::Nullable(inner) => has_map(inner),
        _ => false,
    }
}
