//! Which types get a file, where it is, and what it exports.

use std::collections::{HashMap, HashSet};

use kubemodel_schema::{Kind, Provenance, builtin};

use super::built_ins;
use super::folders::{FolderNames, api_folder};
use super::go_types::{distinct_types, home, long_name};
use super::nested::Nested;
use super::text::{is_identifier, pascal_case};
use crate::plan::{Hints, NamedType, PlaceId, Plan, Role, Shape, Ty, Use};

/// Google publishes no ids for these types, so no program has their long aliases.
const MADE_UP_IDS: &str = "io.gke.autoscaling.";

/// One type with its own `.d.ts` and `.js` files.
pub(super) struct Module<'p> {
    /// The name of its class. Its interface has an `I` in front.
    pub name: String,
    /// The path of its files within the package, without the extension.
    pub path: String,
    pub content: Content<'p>,
    /// Whether it has a class, rather than types alone.
    pub has_class: bool,
    /// What its objects are, if it is a kind or the list of one.
    pub type_meta: Option<TypeMeta>,
    /// The names that kubernetes-models makes from the type's whole id.
    pub long_names: Vec<String>,
}

pub(super) enum Content<'p> {
    /// A kind or a named definition.
    Root(PlaceId),
    /// A root that is the built-in type of the same name, and what to import for that.
    Reexport(String),
    /// The list of this kind, where the source declares none.
    List(PlaceId),
    Nested(Nested<'p>),
}

/// The `apiVersion` and `kind` of a class that knows them.
pub(super) struct TypeMeta {
    pub api_version: String,
    pub kind: String,
}

/// Every module. Where two want one name or one file, the earlier one has it.
#[derive(Default)]
pub(super) struct Modules<'p> {
    all: Vec<Module<'p>>,
    by_root: HashMap<PlaceId, usize>,
    /// By `folder/Name`.
    by_name: HashMap<String, usize>,
    /// The paths in lower case: on macOS and Windows, case does not tell files apart.
    paths: HashSet<String>,
    folder_names: FolderNames,
}

impl<'p> Modules<'p> {
    pub fn new(plan: &'p Plan, hints: &Hints, is_kubernetes: bool) -> Self {
        let mut modules = Self::default();
        let roots = || plan.packages.iter().flat_map(|package| &package.roots);
        for &root in roots() {
            modules.add_root(plan, root, is_kubernetes);
        }
        for named in &plan.named_types {
            modules.add_long_names_of_kinds(named);
        }
        let renames: HashSet<&String> = hints.renames.iter().map(|(_, name)| name).collect();
        let exports = plan.packages.iter().flat_map(|package| &package.exports);
        for &id in exports.filter(|&&id| renames.contains(&plan[id].name)) {
            let folder = modules.of_root(plan[id].root).folder().to_owned();
            modules.add_nested(&folder, &plan[id].name, Nested::renamed(plan, id));
        }
        for &root in roots() {
            modules.add_list(plan, root);
        }
        for same in distinct_types(&plan.named_types) {
            modules.add_named_type(plan, &same);
        }
        modules
    }

    pub fn iter(&self) -> impl Iterator<Item = &Module<'p>> {
        self.all.iter()
    }

    pub fn of_root(&self, root: PlaceId) -> &Module<'p> {
        &self.all[self.by_root[&root]]
    }

    fn add_root(&mut self, plan: &Plan, root: PlaceId, is_kubernetes: bool) {
        let place = &plan[root];
        let id = place.definition.as_deref();
        let folder = id
            .filter(|id| is_kubernetes && builtin::definition(id).is_some())
            .and_then(built_ins::folder)
            .unwrap_or_else(|| api_folder(&plan.packages[place.package]));
        let folder = self.folder_names.spell(&folder);
        let reexport = match &place.shape {
            Shape::Alias(Ty::BuiltIn(built_in)) => Some(built_ins::specifier(&built_in.id)),
            _ => None,
        };
        let content = match reexport {
            Some((specifier, name)) if name == place.name => Content::Reexport(specifier),
            _ => Content::Root(root),
        };
        self.by_root.insert(root, self.all.len());
        let module = self.add(&folder, &place.name, content);
        module.has_class |= matches!(place.shape, Shape::Struct(_));
        module.type_meta = match &place.kind {
            Some(kind) => Some(TypeMeta::of(kind)),
            None => listed_kind(plan, root).map(|(_, kind)| TypeMeta::of_list(kind)),
        };
        if let Some(id) = id.filter(|id| !id.starts_with(MADE_UP_IDS)) {
            module.add_long_name(pascal_case(id));
        }
    }

    fn add_long_names_of_kinds(&mut self, named: &NamedType) {
        let is_kind = |at: &&Use| at.keys.is_empty() && at.role == Role::Declared;
        for at in named.uses.iter().filter(is_kind) {
            self.all[self.by_root[&at.root]].add_long_name(long_name(named));
        }
    }

    fn add_list(&mut self, plan: &Plan, root: PlaceId) {
        let item = self.of_root(root);
        let Some(kind) = &plan[root].kind else { return };
        // Kubernetes declares its own lists, and has none for a kind that is not stored.
        if kind.provenance == Provenance::BuiltIn || !matches!(plan[root].shape, Shape::Struct(_)) {
            return;
        }
        let (folder, name) = (item.folder().to_owned(), format!("{}List", item.name));
        let long_names = item.long_names.iter().map(|long| format!("{long}List"));
        let long_names = long_names.collect();
        if self.find(&folder, &name).is_none() {
            let list = self.add(&folder, &name, Content::List(root));
            (list.type_meta, list.long_names) = (Some(TypeMeta::of_list(kind)), long_names);
        }
    }

    /// `same` are the names of one type, the current one first.
    fn add_named_type(&mut self, plan: &'p Plan, same: &[&'p NamedType]) {
        let Some(nested) = Nested::named(plan, same[0]) else {
            return;
        };
        let folder = self.folder_names.spell(home(same[0]));
        let long_names: Vec<String> = same.iter().map(|named| long_name(named)).collect();
        let (mut name, mut number) = (same[0].name.clone(), 0);
        while let Some(other) = self.find(&folder, &name) {
            // A bundled family may have this type already.
            if (other.long_names.iter()).any(|long| long_names.contains(long)) {
                return;
            }
            number += 1;
            name = format!("{}_{number}", same[0].name);
        }
        let module = self.add_nested(&folder, &name, nested);
        for long in long_names {
            module.add_long_name(long);
        }
    }

    fn add_nested(&mut self, folder: &str, name: &str, nested: Nested<'p>) -> &mut Module<'p> {
        // Only a root may make the index take another name: nested types come and go.
        self.paths.insert(format!("{folder}/index").to_lowercase());
        self.add(folder, name, Content::Nested(nested))
    }

    fn find(&self, folder: &str, name: &str) -> Option<&Module<'p>> {
        let index = self.by_name.get(&format!("{folder}/{name}"))?;
        Some(&self.all[*index])
    }

    fn add(&mut self, folder: &str, name: &str, content: Content<'p>) -> &mut Module<'p> {
        let wanted = format!("{folder}/{name}");
        let (mut path, mut number) = (wanted.clone(), 0);
        while !self.paths.insert(path.to_lowercase()) {
            number += 1;
            path = format!("{wanted}_{number}");
        }
        let index = self.all.len();
        self.by_name.insert(wanted, index);
        self.all.push(Module {
            name: name.to_owned(),
            path,
            has_class: match &content {
                Content::Root(_) => false,
                Content::Reexport(_) | Content::List(_) => true,
                Content::Nested(nested) => nested.is_object(),
            },
            content,
            type_meta: None,
            long_names: Vec::new(),
        });
        &mut self.all[index]
    }
}

impl Module<'_> {
    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// The last step of its path, which is its name unless that file was taken.
    pub fn file(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn interface(&self) -> String {
        format!("I{}", self.name)
    }

    /// A kind in lower case, such as `postgresql`, which kubernetes-models exports as it is spelt.
    pub fn lower_case_name(&self) -> Option<&str> {
        let kind = &*self.type_meta.as_ref()?.kind;
        let is_lower = kind.starts_with(|c: char| c.is_ascii_lowercase());
        (is_lower && is_identifier(kind) && self.has_class).then_some(kind)
    }

    /// The other names that kubernetes-models has for its class: the kind in lower case, or the
    /// file's name where that has a number.
    pub fn other_names(&self) -> impl Iterator<Item = &str> {
        let numbered = Some(self.file()).filter(|&file| file != self.name);
        self.lower_case_name().into_iter().chain(numbered)
    }

    fn add_long_name(&mut self, long: String) {
        let clashes =
            long == self.name || long == self.interface() || format!("I{long}") == self.name;
        if !clashes && !self.long_names.contains(&long) {
            self.long_names.push(long);
        }
    }
}

impl TypeMeta {
    pub fn of(kind: &Kind) -> Self {
        Self {
            api_version: kind.api_version(),
            kind: kind.name.to_string(),
        }
    }

    fn of_list(kind: &Kind) -> Self {
        Self {
            api_version: kind.api_version(),
            kind: format!("{}List", kind.name),
        }
    }
}

/// The kind that the definition `root` is the list of.
pub(super) fn listed_kind(plan: &Plan, root: PlaceId) -> Option<(PlaceId, &Kind)> {
    let (Shape::Struct(fields), None) = (&plan[root].shape, &plan[root].kind) else {
        return None;
    };
    let items = fields.iter().find(|field| field.property.name == "items")?;
    let &Ty::Place(item) = items.ty.innermost() else {
        return None;
    };
    let kind = plan[item].kind.as_deref()?;
    (plan[root].name.strip_suffix("List") == Some(&plan[item].name)).then_some((item, kind))
}
