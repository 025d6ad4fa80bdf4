//! What a generated module holds: declarations, aliases and re-exports.

use crate::plan::{NamedType, Place, PlaceId, Plan, Shape, Ty};

/// One public name in a module.
#[derive(Clone)]
pub(super) struct Item<'p> {
    pub name: &'p str,
    pub definition: Definition<'p>,
}

/// What an [`Item`] is.
#[derive(Clone)]
pub(super) enum Definition<'p> {
    /// The struct, enum or alias of a place.
    Place(PlaceId),
    /// The struct or enum of a place, under the name of a Go type.
    GoType(&'p NamedType, PlaceId),
    /// A Go type that is a scalar, a list or a map.
    Alias(&'p NamedType, &'p Ty),
    /// Another name for the type of a place, wherever that is declared.
    ReexportOf(PlaceId),
    /// Another name for an item.
    Reexport(ItemPath),
}

/// Where an item is.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ItemPath {
    /// An index into [`Plan::packages`].
    pub package: usize,
    /// The modules below the package.
    pub module: Vec<String>,
    pub name: String,
}

impl ItemPath {
    /// The path that the naming scheme gives `place`.
    pub fn of(place: &Place) -> Self {
        Self {
            package: place.package,
            module: place.module.clone(),
            name: place.name.clone(),
        }
    }
}

impl<'p> Item<'p> {
    /// The item with the scheme's name for the place `id`, given the `declaration` of its type if
    /// that has a Go name.
    pub fn at(plan: &'p Plan, id: PlaceId, declaration: Option<&ItemPath>) -> Self {
        let definition = match declaration {
            Some(path) if *path != ItemPath::of(&plan[id]) => Definition::ReexportOf(id),
            _ => Definition::Place(id),
        };
        Self {
            name: &plan[id].name,
            definition,
        }
    }

    /// Whether its code names `BTreeMap`.
    pub fn has_map(&self, plan: &Plan) -> bool {
        match self.definition {
            Definition::Place(id) | Definition::GoType(_, id) => match &plan[id].shape {
                Shape::Struct(fields) => fields.iter().any(|field| has_map(&field.ty)),
                Shape::Alias(ty) => has_map(ty),
                Shape::Enum(_) => false,
            },
            Definition::Alias(_, ty) => has_map(ty),
            Definition::ReexportOf(_) | Definition::Reexport(_) => false,
        }
    }
}

fn has_map(ty: &Ty) -> bool {
    match ty {
        Ty::Map(_) => true,
        Ty::List(inner) | Ty::Nullable(inner) => has_map(inner),
        _ => false,
    }
}
