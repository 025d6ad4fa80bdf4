//! What to generate, in any language: a name for every place, and one type for equal shapes.
//!
//! `docs/names.md` states the scheme. It is a promise: a change here must change no name.

mod built_in;
pub(crate) mod hints;
mod named_types;
mod names;
mod roots;
mod rust_types;
mod sharing;
mod walk;
pub(crate) mod words;

use std::collections::{BTreeMap, HashSet};
use std::ops::Index;
use std::sync::Arc;

use kubemodel_document::Text;
use kubemodel_schema::{Kind, KubernetesVersion, Property, SchemaRef, SchemaSet};

use crate::Error;
use crate::type_names::TypeNames;
pub(crate) use hints::{Hint, Hints};
pub(crate) use named_types::{NamedType, Role, Use};
pub(crate) use names::from_go;
pub(crate) use roots::Filter;
pub(crate) use rust_types::is_rust_path;

/// The id of the type of every kind's `metadata`.
pub(crate) const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

/// Every type to generate.
#[derive(Debug)]
pub(crate) struct Plan {
    /// Sorted by group and version.
    pub packages: Vec<Package>,
    /// The roots first, then the rest by their distance from a root.
    pub places: Vec<Place>,
    /// The places that the user or `--go-src` named, instead of the scheme.
    pub renamed: HashSet<PlaceId>,
    /// Upstream's Go types. Where two compete for a name, the earlier one gets it.
    pub named_types: Vec<NamedType>,
}

/// One version of one API group.
#[derive(Debug)]
pub(crate) struct Package {
    /// The group as written; empty for the core group.
    pub group: String,
    /// The version as written.
    pub version: String,
    /// The group in snake case, unique among groups and safe as a file name.
    pub group_module: String,
    /// The version in snake case, unique in its group and safe as a file name.
    pub version_module: String,
    /// Its kinds and named definitions, sorted by name.
    pub roots: Vec<PlaceId>,
    /// Nested places that were given a name, under which the package exports them too.
    pub exports: Vec<PlaceId>,
}

/// An index into [`Plan::places`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlaceId(usize);

/// A kind, a named definition, or a struct or enum somewhere inside one.
#[derive(Debug)]
pub(crate) struct Place {
    /// An index into [`Plan::packages`].
    pub package: usize,
    /// The kind or definition that it is, or is inside.
    pub root: PlaceId,
    /// The fields that lead here from the root; lists and maps add no step.
    pub keys: Vec<Text>,
    /// The modules below the package that hold it, in snake case; none for a root.
    pub module: Vec<String>,
    /// The module, below the package, that holds the types of its fields.
    pub inner_module: Vec<String>,
    /// Its name, unique in its module and safe as a file name.
    pub name: String,
    /// Its description.
    pub doc: Option<String>,
    /// Its schema.
    pub schema: SchemaRef,
    /// The kind that it is, if any.
    pub kind: Option<Arc<Kind>>,
    /// The id of the named definition that it is, if any.
    pub definition: Option<Arc<str>>,
    /// What it is.
    pub shape: Shape,
}

/// What a [`Place`] is.
#[derive(Debug)]
pub(crate) enum Shape {
    /// An object. A kind's fields begin with `metadata`, and leave out `apiVersion` and `kind`.
    Struct(Vec<Field>),
    /// A string with known values.
    Enum(Vec<Text>),
    /// Another name for a type: an equal place, a built-in type, or a scalar or list.
    Alias(Ty),
}

/// A field of a struct.
#[derive(Debug)]
pub(crate) struct Field {
    /// The field as declared.
    pub property: Property,
    /// Its key in snake case, unique in the struct.
    pub name: String,
    /// Its description.
    pub doc: Option<String>,
    /// What it holds, null aside.
    pub ty: Ty,
    /// Whether an object must have it: it is required, no default fills it, and it is not a
    /// field of a status subresource.
    pub required: bool,
    /// The user's own Rust type for it, or for its items.
    pub rust_type: Option<String>,
}

/// What a field or an item holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ty {
    /// Any JSON, or an object that only says that it keeps what it is given.
    Any,
    Bool,
    Int32,
    Int64,
    Number,
    String,
    DateTime,
    IntOrString,
    Quantity,
    List(Box<Ty>),
    Map(Box<Ty>),
    /// An item or a map's value that may be null.
    Nullable(Box<Ty>),
    Place(PlaceId),
    BuiltIn(BuiltIn),
}

/// A type of Kubernetes itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    /// Its definition's id.
    pub id: Arc<str>,
    /// The first release that has every field declared here, unless all releases do.
    pub since: Option<KubernetesVersion>,
}

/// The options that decide what a [`Plan`] has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    /// Which kinds to generate.
    pub filter: Filter,
    /// Names and descriptions from outside the schemas.
    pub hints: Hints,
    /// The Go types behind the kinds. Where several know a kind, the last one's names come first.
    pub type_names: Vec<Arc<TypeNames>>,
    /// Whether to generate built-in types too, instead of referring to them.
    pub own_built_ins: bool,
    /// Whether a copy of a built-in type is recognised under any key.
    pub reuse_by_shape: bool,
    /// The user's own Rust types, each with the address of its field.
    pub rust_types: Vec<(String, String)>,
}

impl Plan {
    /// Names and shares the types of `set`.
    pub fn new(set: &SchemaSet, choices: &Choices) -> Result<Self, Error> {
        let mut plan = Self::unshared(set, choices)?;
        let unique = rust_types::apply(&mut plan, choices)?;
        sharing::share(&mut plan, &unique);
        Ok(plan)
    }

    /// Names the types of `set`, and leaves each place a type of its own.
    pub fn unshared(set: &SchemaSet, choices: &Choices) -> Result<Self, Error> {
        let mut plan = walk::places(set, choices)?;
        plan.renamed = choices.hints.apply(&mut plan, choices.filter.is_empty())?;
        plan.named_types = named_types::find(&plan, &choices.type_names);
        Ok(plan)
    }

    /// Every place, with its id.
    pub fn iter(&self) -> impl Iterator<Item = (PlaceId, &Place)> {
        let places = self.places.iter().enumerate();
        places.map(|(index, place)| (PlaceId(index), place))
    }

    /// The places inside each root, nearest first.
    pub fn nested(&self) -> BTreeMap<PlaceId, Vec<PlaceId>> {
        let mut nested = BTreeMap::<_, Vec<_>>::new();
        for (id, place) in self.iter().filter(|(id, place)| place.root != *id) {
            nested.entry(place.root).or_default().push(id);
        }
        nested
    }

    /// The places of one root as a flat namespace: of those with one name, the nearest has it.
    pub fn shortcuts(&self, nested: &[PlaceId]) -> BTreeMap<&str, PlaceId> {
        let mut shortcuts = BTreeMap::new();
        for &id in nested {
            if self[id].name != self[self[id].root].name {
                shortcuts.entry(self[id].name.as_str()).or_insert(id);
            }
        }
        shortcuts
    }

    /// Whether this is a `status` that only its subresource sets. Manifests leave it incomplete,
    /// which the server ignores, and patches should hold only what they change.
    fn is_status_subresource(&self, id: PlaceId) -> bool {
        let kind = self[self[id].root].kind.as_ref();
        self[id].keys == ["status"] && kind.is_some_and(|kind| kind.status_subresource)
    }

    /// A place as users write it: `Rollout.spec.strategy`.
    pub fn address(&self, id: PlaceId) -> String {
        let keys = self[id].keys.iter().map(Text::as_str);
        let steps: Vec<_> = [self[self[id].root].declared_name()]
            .into_iter()
            .chain(keys)
            .collect();
        steps.join(".")
    }
}

impl Index<PlaceId> for Plan {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.places[id.0]
    }
}

impl Ty {
    /// What is left inside all lists and maps.
    pub fn innermost(&self) -> &Ty {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Nullable(inner) => inner.innermost(),
            other => other,
        }
    }
}

impl Place {
    /// What the source calls this root.
    fn declared_name(&self) -> &str {
        match (&self.kind, &self.definition) {
            (Some(kind), _) => &kind.name,
            (None, Some(id)) => roots::split_id(id).1,
            (None, None) => &self.name,
        }
    }
}

#[cfg(test)]
mod tests;
