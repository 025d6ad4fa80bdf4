//! Where each class finds its schema: the forms of `static kubemodelSchema` that the runtime reads.
//!
//! A schema's text stands once. A kind has its own, a nested type points into its kind's, and
//! named definitions, which refer to each other, point into one that has them all.

use std::collections::{BTreeMap, HashMap, HashSet};

use kubemodel_document::Text;
use kubemodel_schema::{Kind, Property, Schema, Type, builtin, compact};

use super::modules::{Content, Module, listed_kind};
use crate::plan::{PlaceId, Plan, Shape, Ty};

/// A kind that needs more definitions than this gets no copy of them, and reads the shared ones.
const MOST_DEFINITIONS_IN_A_KIND: usize = 128;

/// What the runtime is told about a class.
pub(super) enum ClassSchema<'m> {
    /// A kind with its whole schema, as JSON.
    Kind(String),
    /// A kind's names and scope, as JSON. Its schema is among the shared definitions.
    SharedKind(String, PlaceId),
    /// A list of this kind.
    ListOf(PlaceId),
    /// A part of `whole`, and of that only `fields`, if given.
    Part {
        whole: Whole<'m>,
        path: &'m [&'m str],
        fields: Option<&'m [Text]>,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Whole<'m> {
    /// The id of a definition that the validator has.
    BuiltIn(&'m str),
    /// A root among the shared definitions.
    Shared(PlaceId),
    /// The schema of this kind's class.
    Kind(PlaceId),
}

pub(super) struct Schemas<'m> {
    plan: &'m Plan,
    is_kubernetes: bool,
    /// The other roots that each root names.
    references: HashMap<PlaceId, HashSet<PlaceId>>,
}

impl<'m> Schemas<'m> {
    pub fn new(plan: &'m Plan, is_kubernetes: bool) -> Self {
        let mut references = HashMap::<_, HashSet<_>>::new();
        for (_, place) in plan.iter() {
            let types = match &place.shape {
                Shape::Struct(fields) => fields.iter().map(|field| &field.ty).collect(),
                Shape::Alias(ty) => vec![ty],
                Shape::Enum(_) => Vec::new(),
            };
            for ty in types {
                if let &Ty::Place(target) = ty.innermost()
                    && plan[target].root != place.root
                {
                    references.entry(place.root).or_default().insert(target);
                }
            }
        }
        Self {
            plan,
            is_kubernetes,
            references,
        }
    }

    /// None if the validator knows the kind, or the kind of the list.
    pub fn of(&self, module: &'m Module<'m>) -> Option<ClassSchema<'m>> {
        match &module.content {
            Content::Reexport(_) => None,
            Content::Root(root) => self.of_root(*root),
            Content::List(kind) => self.of_list(*kind),
            Content::Nested(nested) => Some(ClassSchema::Part {
                whole: self.whole(nested.root),
                path: &nested.path,
                fields: nested.own_fields,
            }),
        }
    }

    fn of_root(&self, root: PlaceId) -> Option<ClassSchema<'m>> {
        if let Some((kind, _)) = listed_kind(self.plan, root) {
            return self.of_list(kind);
        }
        Some(match (self.plan[root].kind.as_deref(), self.whole(root)) {
            (None, whole) => ClassSchema::Part {
                whole,
                path: &[],
                fields: None,
            },
            (Some(_), Whole::BuiltIn(_)) => return None,
            (Some(kind), _) if self.is_self_contained(root) => {
                ClassSchema::Kind(compact::write_kind(kind))
            }
            (Some(kind), _) => {
                let without_schema = Kind {
                    schema: Schema::of(Type::Object).into(),
                    ..kind.clone()
                };
                ClassSchema::SharedKind(compact::write_kind(&without_schema), root)
            }
        })
    }

    fn of_list(&self, kind: PlaceId) -> Option<ClassSchema<'m>> {
        matches!(self.whole(kind), Whole::Kind(_)).then_some(ClassSchema::ListOf(kind))
    }

    fn whole(&self, root: PlaceId) -> Whole<'m> {
        let place = &self.plan[root];
        let is_built_in = |id: &&str| self.is_kubernetes && builtin::definition(id).is_some();
        match (
            place.definition.as_deref().filter(is_built_in),
            &place.shape,
        ) {
            (Some(id), _) => Whole::BuiltIn(id),
            (None, Shape::Alias(Ty::BuiltIn(built_in))) => Whole::BuiltIn(&built_in.id),
            (None, _) if place.kind.is_some() => Whole::Kind(root),
            (None, _) => Whole::Shared(root),
        }
    }

    /// Whether `kind` gets a copy of all that it needs, so that it loads nothing else. If every
    /// kind did, kinds that contain each other would make the output grow with their square.
    fn is_self_contained(&self, kind: PlaceId) -> bool {
        let mut reached = HashSet::from([kind]);
        let mut pending = vec![kind];
        while let Some(root) = pending.pop() {
            for &target in self.references.get(&root).into_iter().flatten() {
                if !reached.insert(target) {
                    continue;
                }
                if self.plan[target].kind.is_some() || reached.len() > MOST_DEFINITIONS_IN_A_KIND {
                    return false;
                }
                pending.push(target);
            }
        }
        true
    }

    /// The shared definitions, as JSON: one schema with a property for each of `roots`.
    pub fn shared(&self, roots: &BTreeMap<&str, PlaceId>) -> String {
        let property =
            |(&key, &root): (&&str, &PlaceId)| Property::new(key, self.plan[root].schema.clone());
        compact::write(&Schema {
            properties: roots.iter().map(property).collect(),
            ..Schema::of(Type::Object)
        })
    }
}

impl ClassSchema<'_> {
    /// The root whose entry in the shared definitions it needs, if any.
    pub fn shared_root(&self) -> Option<PlaceId> {
        match *self {
            Self::SharedKind(_, root)
            | Self::Part {
                whole: Whole::Shared(root),
                ..
            } => Some(root),
            _ => None,
        }
    }
}
