//! Where upstream's Go names go in Rust, without disturbing any name of the scheme.
//!
//! Each Go name is in a module for its Go package, and beside the kinds unless it would clash
//! there. The type is declared under that name, and the scheme's names re-export it.

use std::collections::{BTreeMap, HashMap, HashSet};

use kubemodel_schema::SchemaSet;

use super::item::{Definition, Item, ItemPath};
use crate::Error;
use crate::go::is_api_version;
use crate::plan::words::snake;
use crate::plan::{Choices, Filter, NamedType, PlaceId, Plan, Role, Shape, Ty, Use};

/// What generated code and programs use without a path. A glob import of a version's module would
/// hide these, or make them ambiguous.
const IN_SCOPE_EVERYWHERE: &str = "AnyObject BTreeMap Model Object \
    AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default DoubleEndedIterator Drop Eq Err \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator \
    Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned \
    ToString TryFrom TryInto Unpin Vec";

/// The Go names of a plan.
#[derive(Default)]
pub(super) struct GoNames<'p> {
    /// Where the types that have a Go name are declared, by the place that owns each.
    declarations: HashMap<PlaceId, ItemPath>,
    /// What each module gains, by the index of its package and its path below that.
    items: BTreeMap<(usize, Vec<String>), Vec<Item<'p>>>,
    beside_kinds: HashSet<Export>,
    /// The name of the module that holds a module for each Go package.
    go_module: &'static str,
}

/// A Go type in one API version: the group, the version, the Go package and the name.
type Export = [String; 4];

/// What a name stands for. Two names are the same item to the compiler if these are equal.
#[derive(Clone, Copy, PartialEq)]
enum Target<'p> {
    /// The struct, enum or alias that this place owns.
    Place(PlaceId),
    /// A scalar, a list or a map, for which the Go name is a new alias.
    Unnamed(&'p Ty),
}

/// A named type, and its uses in one package of the plan.
struct Used<'p> {
    named: &'p NamedType,
    uses: Vec<&'p Use>,
}

/// Places the Go names of one package.
struct Placer<'p, 'a> {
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

impl<'p> GoNames<'p> {
    /// The Go names of `plan`, which was made from `set` and `choices`.
    pub fn new(plan: &'p Plan, set: &SchemaSet, choices: &Choices) -> Result<Self, Error> {
        // A program may glob-import several versions' modules, and mean a kind of any of them.
        let kinds = set.kinds.iter().map(|kind| kind.name.as_str());
        let reserved: HashSet<_> = IN_SCOPE_EVERYWHERE.split(' ').chain(kinds).collect();
        let is_go = |name: &str| snake(name) == "go";
        let definitions = set
            .definitions
            .keys()
            .filter_map(|id| id.rsplit('.').next());
        let go_is_taken = set
            .kinds
            .iter()
            .map(|it| it.name.as_str())
            .chain(definitions)
            .any(is_go);
        let go_module = if go_is_taken { "go_" } else { "go" };
        let is_free = |export: &Export| !reserved.contains(export[3].as_str());
        if choices.filter.kinds.is_empty() || plan.named_types.is_empty() {
            return Ok(Self::place(plan, go_module, &is_free));
        }
        // `--kind` changes no name, so a clash with a kind that is left out counts too.
        let groups = plan.packages.iter().map(|package| package.group.as_str());
        let unfiltered = Choices {
            filter: Filter::of_groups(groups, set),
            ..choices.clone()
        };
        let whole = Plan::new(set, &unfiltered)?;
        let allowed = GoNames::place(&whole, go_module, &is_free).beside_kinds;
        Ok(Self::place(plan, go_module, &|export| {
            allowed.contains(export)
        }))
    }

    fn place(
        plan: &'p Plan,
        go_module: &'static str,
        may_be_beside_kinds: &dyn Fn(&Export) -> bool,
    ) -> Self {
        let mut result = Self {
            go_module,
            ..Self::default()
        };
        let mut places = vec![Vec::new(); plan.packages.len()];
        plan.iter().for_each(|(id, it)| places[it.package].push(id));
        for (package, used) in used_by_package(plan) {
            let mut placer = Placer::new(plan, package, &places[package], &used, &mut result);
            used.iter()
                .for_each(|it| placer.export(it, may_be_beside_kinds));
            used.iter().for_each(|it| placer.declare_variants(it));
        }
        result
            .items
            .values_mut()
            .for_each(|it| it.sort_by_key(|item| item.name));
        result
    }

    /// Where the type at a place is declared, if it has a Go name.
    pub fn declaration(&self, plan: &Plan, id: PlaceId) -> Option<&ItemPath> {
        self.declarations.get(&owner(plan, id))
    }

    /// The modules of a package that gain items, each with its path below the package.
    pub fn modules(&self, package: usize) -> impl Iterator<Item = (&[String], &[Item<'p>])> {
        let range = (package, Vec::new())..(package + 1, Vec::new());
        (self.items.range(range)).map(|((_, module), items)| (&module[..], &items[..]))
    }
}

/// The named types of each package. Those of its own Go package come first, then the least nested.
fn used_by_package(plan: &Plan) -> BTreeMap<usize, Vec<Used<'_>>> {
    let mut packages = BTreeMap::<_, Vec<Used>>::new();
    for named in &plan.named_types {
        // A kind has its name already, and an embedded struct is only some fields of a type.
        let is_type = |at: &&Use| !at.keys.is_empty() && !matches!(at.role, Role::Embedded(_));
        let mut uses = BTreeMap::<_, Vec<_>>::new();
        for at in named.uses.iter().filter(is_type) {
            uses.entry(plan[at.root].package).or_default().push(at);
        }
        for (package, uses) in uses {
            (packages.entry(package).or_default()).push(Used { named, uses });
        }
    }
    for (&index, used) in &mut packages {
        let package = &plan.packages[index];
        let own = Some(format!("{}/{}", package.group, package.version));
        used.sort_by_key(|it| (it.named.api_version != own, it.uses[0].rank()));
    }
    packages
}

impl<'p, 'a> Placer<'p, 'a> {
    fn new(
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
    fn export(&mut self, used: &Used<'p>, may_be_beside_kinds: &dyn Fn(&Export) -> bool) {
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
    fn declare_variants(&mut self, used: &Used<'p>) {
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
        let holder = self.taken.get(&(module.to_vec(), name));
        holder.is_none_or(|holder| *holder == target)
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

/// The place whose type the place `id` shares, or else `id` itself.
fn owner(plan: &Plan, id: PlaceId) -> PlaceId {
    match plan[id].shape {
        Shape::Alias(Ty::Place(owner)) if plan[id].root != id => owner,
        _ => id,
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
