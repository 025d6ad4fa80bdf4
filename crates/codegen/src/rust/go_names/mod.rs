//! Where upstream's Go names go in Rust, without disturbing any name of the scheme.
//!
//! Each Go name is in a module for its Go package, and beside the kinds unless it would clash
//! there. The type is declared under that name, and the scheme's names re-export it.

mod placer;

use std::collections::{BTreeMap, HashMap, HashSet};

use kubemodel_schema::SchemaSet;

use self::placer::Placer;
use super::item::{Definition, Item, ItemPath};
use crate::Error;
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

/// A named type, and its uses in one package of the plan.
struct Used<'p> {
    named: &'p NamedType,
    uses: Vec<&'p Use>,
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
        let has_whole_groups =
            choices.filter.kinds.is_empty() && choices.filter.versions.is_empty();
        if has_whole_groups || plan.named_types.is_empty() {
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

    /// For each place that has a Go name of its own, the shortest path to its type under that name.
    pub fn paths_at_places(&self, plan: &'p Plan) -> HashMap<PlaceId, ItemPath> {
        let mut by_name = HashMap::<_, ItemPath>::new();
        let mut reexports = Vec::new();
        for ((package, module), items) in &self.items {
            for item in items {
                let path = ItemPath {
                    package: *package,
                    module: module.clone(),
                    name: item.name.to_owned(),
                };
                match &item.definition {
                    Definition::GoType(_, id) | Definition::ReexportOf(id) => {
                        by_name.entry((owner(plan, *id), item.name)).or_insert(path);
                    }
                    Definition::Reexport(target) if module.is_empty() => {
                        reexports.push((target, path))
                    }
                    _ => {}
                }
            }
        }
        let shorter: HashMap<_, _> = reexports.into_iter().collect();
        let places: HashMap<_, _> = plan
            .iter()
            .map(|(id, it)| ((it.root, &it.keys[..]), id))
            .collect();
        let mut paths = HashMap::new();
        for named in &plan.named_types {
            let at_places = named
                .uses
                .iter()
                .filter_map(|at| places.get(&(at.root, &at.keys[..])));
            for &id in at_places {
                if let Some(path) = by_name.get(&(owner(plan, id), named.name.as_str())) {
                    let path = shorter.get(path).unwrap_or(path);
                    paths.entry(id).or_insert_with(|| path.clone());
                }
            }
        }
        paths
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

/// The place whose type the place `id` shares, or else `id` itself.
fn owner(plan: &Plan, id: PlaceId) -> PlaceId {
    match plan[id].shape {
        Shape::Alias(Ty::Place(owner)) if plan[id].root != id => owner,
        _ => id,
    }
}
