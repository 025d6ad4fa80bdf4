//! Choosing a module for each Go name of one API version, and the name that declares each type.

use std::collections::HashMap;

use super::{Export, GoNames, Used, owner};
use crate::go::is_api_version;
use crate::plan::words::snake;
use crate::plan::{NamedType, PlaceId, Plan, Shape, Ty, Use};
use crate::rust::item::{Definition, Item, ItemPath};

/// What a name stands for. Two names are the same item to the compiler if these are equal.
#[derive(Clone, Copy, PartialEq)]
enum Target<'p> {
    /// The struct, enum or alias that this place owns.
    Place(PlaceId),
    /// A scalar, a list or a map, for which the Go name is a new alias.
    Unnamed(&'p Ty),
}

/// Places the Go names of one package.
pub(super) struct Placer<'p, 'a> {
    plan: &'p Plan,
    package: usize,
    result: &'a mut GoNames<'p>,
    /// What each name of the scheme stands for, at any depth.
    scheme: HashMap<&'p str, Vec<Target<'p>>>,
    /// The names that are in the version's module and in the modules of the Go packages.
    taken: HashMap<(Vec<String>, &'p str), Target<'p>>,
    /// For each type that may take a Go name, the least nested one, and where it is used.
    declarers: HashMap<PlaceId, (&'p NamedType, &'p Use)>,
}

impl<'p, 'a> Placer<'p, 'a> {
    pub fn new(
        plan: &'p Plan,
        package: usize,
        places: &[PlaceId],
        used: &[Used<'p>],
        result: &'a mut GoNames<'p>,
    ) -> Self {
        let (mut scheme, mut taken) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for &id in places {
            let targets = scheme.entry(plan[id].name.as_str()).or_default();
            targets.push(Target::Place(owner(plan, id)));
        }
        let (roots, exports) = (
            &plan.packages[package].roots,
            &plan.packages[package].exports,
        );
        for &id in roots.iter().chain(exports) {
            let name = (Vec::new(), plan[id].name.as_str());
            taken.insert(name, Target::Place(owner(plan, id)));
        }
        let mut declarers = HashMap::<_, (_, &Use)>::new();
        for &Used { named, ref uses } in used {
            for &at in uses {
                if let Target::Place(id) = target(plan, at)
                    && !matches!(plan[id].shape, Shape::Alias(_))
                    && !plan.renamed.contains(&id)
                    && declarers
                        .get(&id)
                        .is_none_or(|(_, best)| at.rank() < best.rank())
                {
                    declarers.insert(id, (named, at));
                }
            }
        }
        Self {
            plan,
            package,
            result,
            scheme,
            taken,
            declarers,
        }
    }

    /// Gives a Go name to the type at its least nested use.
    pub fn export(&mut self, used: &Used<'p>, may_be_beside_kinds: &dyn Fn(&Export) -> bool) {
        let (plan, named, name) = (self.plan, used.named, used.named.name.as_str());
        let mut targets = used.uses.iter().map(|at| target(plan, at));
        // Where the scheme has this name for one of its types, the name keeps that meaning.
        let in_scheme = self.scheme.get(name).map_or(&[][..], Vec::as_slice);
        let agreed = targets.find(|target| in_scheme.iter().all(|it| it == target));
        let target = agreed.unwrap_or(target(plan, used.uses[0]));
        let package = &plan.packages[self.package];
        let export = [
            &package.group,
            &package.version,
            &named.go_package,
            &named.name,
        ];
        let export = export.map(String::clone);
        let mut modules = Vec::new();
        if agreed.is_some() && may_be_beside_kinds(&export) && self.is_free(&[], name, target) {
            self.result.beside_kinds.insert(export);
            modules.push(Vec::new());
        }
        let own_modules = [short_module(&named.go_package), snake(&named.go_package)];
        let own_modules = own_modules.map(|module| vec![self.result.go_module.to_owned(), module]);
        modules.extend(
            own_modules
                .into_iter()
                .find(|it| self.is_free(it, name, target)),
        );
        let mut first = None;
        for module in modules {
            if self.taken.insert((module.clone(), name), target).is_none() {
                let definition = match (&first, target) {
                    (Some(path), _) => Definition::Reexport(ItemPath::clone(path)),
                    (None, Target::Unnamed(ty)) => Definition::Alias(named, ty),
                    (None, Target::Place(id)) => self.define(named, id, &module),
                };
                first.get_or_insert(self.path(&module, name));
                self.add(module, Item { name, definition });
            }
        }
    }

    /// Declares the type of the place `id` in `module`, or re-exports it if another name declares it.
    fn define(&mut self, named: &'p NamedType, id: PlaceId, module: &[String]) -> Definition<'p> {
        let declarer = self.declarers.get(&id).map(|(declarer, _)| &declarer.name);
        if declarer == Some(&named.name) {
            self.declarers.remove(&id);
            (self.result.declarations).insert(id, self.path(module, &named.name));
            return Definition::GoType(named, id);
        }
        if declarer.is_none() {
            // Its other places become re-exports too, so that glob imports of them agree.
            let in_place = ItemPath::of(&self.plan[id]);
            self.result.declarations.entry(id).or_insert(in_place);
        }
        Definition::ReexportOf(id)
    }

    /// One Go type is several Rust types where its places have different schemas. Each of the
    /// others is declared in a module named after its place.
    pub fn declare_variants(&mut self, used: &Used<'p>) {
        let (named, name) = (used.named, used.named.name.as_str());
        for &at in &used.uses {
            let target = target(self.plan, at);
            let (Target::Place(id), Ty::Place(place)) = (target, &at.ty) else {
                continue;
            };
            if !(self.declarers.get(&id)).is_some_and(|(_, best)| std::ptr::eq(*best, at)) {
                continue;
            }
            let mut module = vec![
                self.result.go_module.to_owned(),
                short_module(&named.go_package),
                snake(&self.plan.address(*place)),
            ];
            while !self.is_free(&module, name, target) {
                module[2].push_str("_other");
            }
            self.taken.insert((module.clone(), name), target);
            let definition = self.define(named, id, &module);
            self.add(module, Item { name, definition });
        }
    }

    /// Whether `module` lacks `name`, or has it for this very type.
    fn is_free(&self, module: &[String], name: &'p str, target: Target) -> bool {
        let existing = self.taken.get(&(module.to_vec(), name));
        existing.is_none_or(|existing| *existing == target)
    }

    fn path(&self, module: &[String], name: &str) -> ItemPath {
        ItemPath {
            package: self.package,
            module: module.to_vec(),
            name: name.to_owned(),
        }
    }

    fn add(&mut self, module: Vec<String>, item: Item<'p>) {
        let items = self.result.items.entry((self.package, module));
        items.or_default().push(item);
    }
}

fn target<'p>(plan: &Plan, at: &'p Use) -> Target<'p> {
    match &at.ty {
        Ty::Place(id) => Target::Place(owner(plan, *id)),
        other => Target::Unnamed(other),
    }
}

/// `gateway_api_v1` for `sigs.k8s.io/gateway-api/apis/v1`: the last step that says what the
/// package is about, and its version.
fn short_module(import_path: &str) -> String {
    let steps = || import_path.rsplit('/');
    let is_generic = |step: &&str| ["api", "apis", "pkg"].contains(step) || is_api_version(step);
    let subject = steps().find(|step| !is_generic(step)).unwrap_or("api");
    let version = steps().next().filter(|step| is_api_version(step));
    snake(&format!("{subject}_{}", version.unwrap_or_default()))
}
