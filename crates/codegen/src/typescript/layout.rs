//! Which file each type is in, and what it is called there.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use kubemodel_schema::{Kind, builtin};

use super::BUILT_INS;
use crate::plan::{PlaceId, Plan, Shape, Ty};

const APIMACHINERY: &str = "io.k8s.apimachinery.pkg.";

pub(super) struct Layout<'p> {
    pub plan: &'p Plan,
    /// Whether this is the package of the built-in kinds, whose schemas the validator has.
    pub is_kubernetes: bool,
    nested: BTreeMap<PlaceId, Vec<PlaceId>>,
    names: HashMap<PlaceId, String>,
}

/// The `apiVersion` and `kind` of a class that knows them.
pub(super) struct TypeMeta {
    pub api_version: String,
    pub kind: String,
}

impl<'p> Layout<'p> {
    pub fn new(plan: &'p Plan, is_kubernetes: bool) -> Self {
        let nested = plan.nested();
        let mut names = HashMap::new();
        for places in nested.values() {
            let shortcuts = plan.shortcuts(places);
            for &id in places {
                let place = &plan[id];
                let name = if shortcuts.get(place.name.as_str()) == Some(&id) {
                    format!("I{}", place.name)
                } else {
                    let way = place.module.get(1..).unwrap_or_default();
                    format!("I{}${}", place.name, way.join("$"))
                };
                names.insert(id, name);
            }
        }
        Self {
            plan,
            is_kubernetes,
            nested,
            names,
        }
    }

    /// The places inside `root`, nearest first.
    pub fn nested(&self, root: PlaceId) -> &[PlaceId] {
        self.nested.get(&root).map_or(&[], Vec::as_slice)
    }

    /// The name of a place's interface, within its root's namespace if it is nested.
    pub fn interface(&self, id: PlaceId) -> String {
        self.names
            .get(&id)
            .cloned()
            .unwrap_or_else(|| format!("I{}", self.plan[id].name))
    }

    /// The path of a root's files within the package, less the extension.
    pub fn module(&self, root: PlaceId) -> String {
        let place = &self.plan[root];
        let package = &self.plan.packages[place.package];
        let built_in = place.definition.as_deref().filter(|_| self.is_kubernetes);
        let folder = built_in
            .filter(|id| builtin::definition(id).is_some())
            .and_then(built_in_folder);
        let folder = folder.unwrap_or_else(|| {
            let version = folder_name(&package.version, &package.version_module);
            match package.group.as_str() {
                "" => version.to_owned(),
                group => format!("{}/{version}", folder_name(group, &package.group_module)),
            }
        });
        format!("{folder}/{}", place.name)
    }

    /// A kind knows what it is, and so does the list of a kind.
    pub fn type_meta(&self, root: PlaceId) -> Option<TypeMeta> {
        let (kind, suffix) = match &self.plan[root].kind {
            Some(kind) => (&**kind, ""),
            None => (self.listed_kind(root)?, "List"),
        };
        Some(TypeMeta {
            api_version: kind.api_version(),
            kind: format!("{}{suffix}", kind.name),
        })
    }

    /// The kind that `root` is the list of.
    pub fn listed_kind(&self, root: PlaceId) -> Option<&'p Kind> {
        let Shape::Struct(fields) = &self.plan[root].shape else {
            return None;
        };
        let items = fields.iter().find(|field| field.property.name == "items")?;
        let Ty::Place(item) = items.ty.innermost() else {
            return None;
        };
        let kind = self.plan[*item].kind.as_deref()?;
        (self.plan[root].name.strip_suffix("List") == Some(&kind.name)).then_some(kind)
    }
}

/// What to import for the built-in definition `id`, and its name.
pub(super) fn built_in_module(id: &str) -> (String, &str) {
    let name = id.rsplit('.').next().unwrap_or(id);
    (
        format!(
            "{BUILT_INS}/{}/{name}",
            built_in_folder(id).unwrap_or_default()
        ),
        name,
    )
}

fn built_in_folder(id: &str) -> Option<String> {
    static API_VERSIONS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let home = |kind: &Kind| {
            let (package, _) = kind.schema.definition.as_ref()?.rsplit_once('.')?;
            Some((package.to_owned(), kind.api_version()))
        };
        builtin::kinds().filter_map(|kind| home(&kind)).collect()
    });
    let (package, _) = id.rsplit_once('.')?;
    match package.strip_prefix(APIMACHINERY) {
        Some(rest) => Some(format!("apimachinery/{}", rest.replace('.', "/"))),
        None => API_VERSIONS.get(package).cloned(),
    }
}

/// Groups and versions keep their names, unless one is nothing that a server would take.
fn folder_name<'a>(written: &'a str, safe: &'a str) -> &'a str {
    let is_label = |label: &str| {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        !label.is_empty() && label.chars().all(allowed)
    };
    let is_file = ["package.json", "index.js", "index.d.ts"].contains(&written);
    if written.split('.').all(is_label) && written.len() < 254 && !is_file {
        written
    } else {
        safe
    }
}

/// The way from the module `from` to the script of the module `to`.
pub(super) fn relative(from: &str, to: &str) -> String {
    let folders: Vec<&str> = from.split('/').rev().skip(1).collect();
    let mut target = to.split('/').peekable();
    let mut ups = folders.len();
    for folder in folders.iter().rev() {
        if target.next_if_eq(folder).is_none() {
            break;
        }
        ups -= 1;
    }
    let start = if ups == 0 {
        "./".to_owned()
    } else {
        "../".repeat(ups)
    };
    format!("{start}{}.js", target.collect::<Vec<_>>().join("/"))
}
