//! A nested type that has a name of its own, from upstream's Go or from `--rename`.

use std::cmp::Reverse;

use kubemodel_document::Text;
use kubemodel_schema::{Schema, Type};

use crate::plan::{NamedType, Place, PlaceId, Plan, Role, Ty, Use};

/// The position in a kind that gives a named type its fields and its schema.
pub(super) struct Nested<'p> {
    /// The kind or definition that it is inside.
    pub root: PlaceId,
    /// The way from there: keys, `[]` for the items of a list and `{}` for the values of a map.
    pub path: Vec<&'p str>,
    pub ty: Ty,
    pub schema: &'p Schema,
    /// For a struct that Go embeds inline, its share of the fields.
    pub own_fields: Option<&'p [Text]>,
    pub doc: Option<&'p str>,
    /// Every place that is meant to have this type.
    pub places: Vec<PlaceId>,
}

impl<'p> Nested<'p> {
    /// None for the type of a whole kind.
    ///
    /// A CRD may trim a type at one position, or add rules to it there. So the position that allows
    /// the most defines it, and of equal ones the least nested.
    pub fn named(plan: &'p Plan, named: &'p NamedType) -> Option<Self> {
        let rank = |at: &&Use| {
            let is_embedded = own_fields(at).is_some();
            (Reverse(breadth(at)), is_embedded, at.schema.rules.len())
        };
        let at = named.uses.iter().min_by_key(rank)?;
        let own_fields = own_fields(at);
        if named.is_kind() || at.keys.is_empty() && own_fields.is_none() {
            return None;
        }
        let description = (at.schema.description.as_deref()).filter(|_| own_fields.is_none());
        let declared = named.uses.iter().filter(|at| at.role == Role::Declared);
        let places = declared.filter_map(|at| match at.ty {
            Ty::Place(id) => Some(id),
            _ => None,
        });
        Some(Self {
            root: at.root,
            path: path(&plan[at.root], &at.keys, at.depth),
            ty: at.ty.clone(),
            schema: &at.schema,
            own_fields,
            doc: named.doc.as_deref().or(description),
            places: places.collect(),
        })
    }

    /// The type of the nested place `id`.
    pub fn renamed(plan: &'p Plan, id: PlaceId) -> Self {
        let place = &plan[id];
        Self {
            root: place.root,
            path: path(&plan[place.root], &place.keys, usize::MAX),
            ty: Ty::Place(id),
            schema: &place.schema,
            own_fields: None,
            doc: place.doc.as_deref(),
            places: vec![id],
        }
    }

    /// The place that it is the whole of, if any.
    pub fn place(&self) -> Option<PlaceId> {
        match self.ty {
            Ty::Place(id) if self.own_fields.is_none() => Some(id),
            _ => None,
        }
    }

    /// Whether its values are objects, so that it can have a class.
    pub fn is_object(&self) -> bool {
        self.schema.ty == Type::Object || !self.schema.properties.is_empty()
    }
}

fn own_fields(at: &Use) -> Option<&[Text]> {
    match &at.role {
        Role::Embedded(keys) => Some(keys),
        Role::Declared | Role::Underlying => None,
    }
}

/// How many fields or values the schema at a position has room for.
fn breadth(at: &Use) -> usize {
    match (own_fields(at), at.schema.ty, at.schema.enum_values().len()) {
        (Some(keys), ..) => keys.len(),
        (None, Type::Object | Type::Any, _) => at.schema.properties.len(),
        (None, _, 0) => usize::MAX,
        (None, _, values) => values,
    }
}

/// The steps from `root` through `keys`, and then through at most `depth` lists and maps.
fn path<'p>(root: &'p Place, keys: &'p [Text], depth: usize) -> Vec<&'p str> {
    let mut steps = Vec::new();
    let mut schema: &Schema = &root.schema;
    for key in keys {
        let holder = enter_collections(schema, usize::MAX, &mut steps);
        steps.push(key.as_str());
        match holder.property(key) {
            Some(property) => schema = &property.schema,
            None => return steps,
        }
    }
    enter_collections(schema, depth, &mut steps);
    steps
}

fn enter_collections<'s>(
    mut schema: &'s Schema,
    depth: usize,
    steps: &mut Vec<&str>,
) -> &'s Schema {
    for _ in 0..depth {
        let (step, inner) = match (&schema.items, schema.values()) {
            (Some(items), _) if schema.ty == Type::Array => ("[]", &**items),
            (_, Some(values)) if schema.properties.is_empty() => ("{}", values),
            _ => break,
        };
        steps.push(step);
        schema = inner;
    }
    schema
}
