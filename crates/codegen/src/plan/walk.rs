//! Finds every place that needs a type, nearest to its root first.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use kubemodel_document::Text;
use kubemodel_schema::{Additional, Kind, Property, Scalar, Schema, SchemaRef, SchemaSet, Type};

use super::names::Naming;
use super::{BuiltIn, Choices, Field, OBJECT_META, Place, PlaceId, Plan, Shape, Ty};
use super::{built_in, roots};
use crate::Error;

/// Lists and maps directly inside each other are untyped past this depth: they may be a loop.
const DEEPEST_COLLECTION: usize = 16;

/// References can make a small schema stand for exponentially many places, or very deep ones.
const MOST_PLACES_IN_A_ROOT: usize = 100_000;
const MOST_PLACES: usize = 1_000_000;
const DEEPEST_PLACE: usize = 320;

struct Walk {
    plan: Plan,
    reuse: bool,
    reuse_by_shape: bool,
    definitions: HashMap<Arc<str>, PlaceId>,
    pending: VecDeque<(PlaceId, Site)>,
}

/// Where a schema is used.
#[derive(Clone)]
struct Site {
    root: PlaceId,
    naming: Naming,
    /// The schemas that are being expanded around here, none of which may be expanded again.
    inside: Vec<SchemaRef>,
}

/// The plan for `set`, with a type of its own at every place.
pub(super) fn places(set: &SchemaSet, choices: &Choices) -> Result<Plan, Error> {
    let mut walk = Walk {
        plan: Plan {
            packages: Vec::new(),
            places: Vec::new(),
            renamed: HashSet::new(),
            named_types: Vec::new(),
        },
        reuse: !choices.own_built_ins,
        reuse_by_shape: choices.reuse_by_shape,
        definitions: HashMap::new(),
        pending: VecDeque::new(),
    };
    for (mut package, roots) in roots::list(set, choices)? {
        for (root, naming) in roots {
            let id = PlaceId(walk.plan.places.len());
            let site = Site {
                root: id,
                naming,
                inside: Vec::new(),
            };
            walk.add(walk.plan.packages.len(), &root.schema, &site);
            walk.pending.push_back((id, site));
            walk.definitions
                .extend(root.definition.clone().map(|name| (name, id)));
            let place = &mut walk.plan.places[id.0];
            (place.kind, place.definition) = (root.kind, root.definition);
            package.roots.push(id);
        }
        walk.plan.packages.push(package);
    }
    let mut places_in_root = vec![0; walk.plan.places.len()];
    while let Some((id, site)) = walk.pending.pop_front() {
        let before = walk.plan.places.len();
        walk.plan.places[id.0].shape = walk.shape(id, &site);
        places_in_root[site.root.0] += walk.plan.places.len() - before;
        check_size(&walk.plan, id, places_in_root[site.root.0])?;
    }
    break_alias_loops(&mut walk.plan);
    Ok(walk.plan)
}

fn check_size(plan: &Plan, id: PlaceId, places_in_root: usize) -> Result<(), Error> {
    let excess = if plan[id].keys.len() > DEEPEST_PLACE {
        format!("its fields are nested more than {DEEPEST_PLACE} deep")
    } else if places_in_root > MOST_PLACES_IN_A_ROOT {
        format!("it has more than {MOST_PLACES_IN_A_ROOT} nested types")
    } else if plan.places.len() > MOST_PLACES {
        format!("the sources have more than {MOST_PLACES} types; choose fewer kinds")
    } else {
        return Ok(());
    };
    let root = plan.address(plan[id].root);
    Err(Error::new(format!("cannot generate {root}: {excess}")))
}

/// A definition may be a list of itself, which an alias cannot express. The first place of each
/// such loop becomes untyped.
fn break_alias_loops(plan: &mut Plan) {
    let target = |plan: &Plan, id: PlaceId| match &plan[id].shape {
        Shape::Alias(ty) => match ty.innermost() {
            Ty::Place(target) => Some(*target),
            _ => None,
        },
        _ => None,
    };
    let mut is_visited = vec![false; plan.places.len()];
    for start in (0..plan.places.len()).map(PlaceId) {
        let (mut chain, mut next) = (Vec::new(), Some(start));
        while let Some(id) = next.filter(|id| !is_visited[id.0]) {
            is_visited[id.0] = true;
            chain.push(id);
            next = target(plan, id);
        }
        let in_loop = chain.into_iter().skip_while(|&id| Some(id) != next);
        if let Some(first) = in_loop.min() {
            plan.places[first.0].shape = Shape::Alias(Ty::Any);
        }
    }
}

impl Walk {
    fn add(&mut self, package: usize, schema: &SchemaRef, site: &Site) -> PlaceId {
        let naming = &site.naming;
        self.plan.places.push(Place {
            package,
            root: site.root,
            keys: naming.keys.clone(),
            module: naming.module.clone(),
            inner_module: naming.inner_module.clone(),
            name: naming.name.clone(),
            doc: schema.description.as_deref().map(str::to_owned),
            schema: schema.clone(),
            kind: None,
            definition: None,
            shape: Shape::Alias(Ty::Any),
        });
        PlaceId(self.plan.places.len() - 1)
    }

    fn shape(&mut self, id: PlaceId, site: &Site) -> Shape {
        let schema = self.plan[id].schema.clone();
        if let Some(kind) = self.plan[id].kind.clone() {
            return self.kind(&kind, site);
        }
        if let Some(ty) = self.leaf(&schema) {
            return Shape::Alias(ty);
        }
        match values(&schema) {
            Some(values) => Shape::Enum(values),
            None if is_struct(&schema) => {
                let mut fields = self.fields(&schema, schema.properties.iter().collect(), site);
                if self.plan.is_status_subresource(id) {
                    fields.iter_mut().for_each(|field| field.required = false);
                }
                Shape::Struct(fields)
            }
            None => Shape::Alias(self.collection(&schema, site, 0)),
        }
    }

    fn kind(&mut self, kind: &Kind, site: &Site) -> Shape {
        if let Some(found) = self.reuse.then(|| built_in::kind(kind)).flatten() {
            return Shape::Alias(Ty::BuiltIn(found));
        }
        let declared = kind.schema.properties.iter();
        let own = declared.filter(|p| !matches!(&*p.name, "apiVersion" | "kind" | "metadata"));
        let untyped = Property::new("metadata", Schema::default());
        let mut fields = self.fields(
            &kind.schema,
            [&untyped].into_iter().chain(own).collect(),
            site,
        );
        fields[0].required = true;
        fields[0].doc = Some("The object's name, namespace, labels and annotations.".to_owned());
        fields[0].ty = match self.definitions.get(OBJECT_META) {
            Some(&id) => Ty::Place(id),
            None => Ty::BuiltIn(BuiltIn {
                id: OBJECT_META.into(),
                since: None,
            }),
        };
        Shape::Struct(fields)
    }

    fn fields(&mut self, schema: &Schema, properties: Vec<&Property>, site: &Site) -> Vec<Field> {
        let keys: Vec<&str> = properties.iter().map(|p| p.name.as_str()).collect();
        let required: HashSet<&Text> = schema.required.iter().collect();
        let named = properties
            .iter()
            .zip(site.naming.field_and_type_names(&keys));
        named
            .map(|(&property, (name, type_name))| {
                let ty = self.known(&property.schema).unwrap_or_else(|| {
                    let site = site.at(site.naming.field(&property.name, &name, type_name));
                    self.unnamed(&property.schema, site, 0)
                });
                Field {
                    required: required.contains(&property.name)
                        && property.schema.default.is_none(),
                    doc: property.description().map(str::to_owned),
                    property: property.clone(),
                    rust_type: None,
                    name,
                    ty,
                }
            })
            .collect()
    }

    /// The type of a schema that needs no place: a scalar, or a reference to a named type.
    fn known(&self, schema: &Schema) -> Option<Ty> {
        let Some(id) = schema
            .definition
            .as_ref()
            .filter(|_| schema.scalar().is_none())
        else {
            return self.leaf(schema);
        };
        match self.definitions.get(id) {
            Some(&place) => Some(Ty::Place(place)),
            None => self.leaf(schema).or_else(|| {
                let found = self.reuse.then(|| built_in::by_id(schema));
                found.flatten().map(Ty::BuiltIn)
            }),
        }
    }

    fn leaf(&self, schema: &Schema) -> Option<Ty> {
        let format = schema.format.as_deref();
        Some(match schema.ty {
            _ if built_in::is_quantity(schema) && self.reuse => Ty::Quantity,
            _ if schema.scalar() == Some(Scalar::Quantity) => Ty::Quantity,
            _ if built_in::is_int_or_string(schema) => Ty::IntOrString,
            _ if values(schema).is_some() => return None,
            Type::Boolean => Ty::Bool,
            Type::Integer if format == Some("int32") => Ty::Int32,
            Type::Integer => Ty::Int64,
            Type::Number => Ty::Number,
            Type::String if format == Some("date-time") => Ty::DateTime,
            Type::String => Ty::String,
            Type::Array => return None,
            _ if is_struct(schema) || is_map(schema) => return None,
            _ => Ty::Any,
        })
    }

    fn unnamed(&mut self, schema: &SchemaRef, mut site: Site, depth: usize) -> Ty {
        let is_same = |outer: &SchemaRef| {
            std::ptr::eq::<Schema>(&**outer, &**schema)
                || outer.definition.is_some() && outer.definition == schema.definition
        };
        if site.inside.iter().any(is_same) {
            return Ty::Any;
        }
        site.inside.push(schema.clone());
        if schema.ty == Type::Array || is_map(schema) {
            return self.collection(schema, &site, depth);
        }
        let id = self.add(self.plan[site.root].package, schema, &site);
        let key = site.naming.keys.last().map_or("", Text::as_str);
        match self
            .reuse
            .then(|| {
                let by_key = built_in::by_shape_and_key(schema, key);
                by_key.or_else(|| self.reuse_by_shape.then(|| built_in::by_shape(schema))?)
            })
            .flatten()
        {
            Some(found) => self.plan.places[id.0].shape = Shape::Alias(Ty::BuiltIn(found)),
            None => self.pending.push_back((id, site)),
        }
        Ty::Place(id)
    }

    fn collection(&mut self, schema: &Schema, site: &Site, depth: usize) -> Ty {
        let is_list = schema.ty == Type::Array;
        let inner = match &schema.additional {
            _ if is_list => schema.items.as_ref(),
            Additional::Values(values) => Some(values),
            _ => None,
        };
        let ty = inner
            .filter(|_| depth < DEEPEST_COLLECTION)
            .map_or(Ty::Any, |inner| {
                let known = self.known(inner);
                let ty = known.unwrap_or_else(|| {
                    self.unnamed(inner, site.at(site.naming.items()), depth + 1)
                });
                // The server replaces a null item with the default.
                let takes_null = inner.nullable || inner.default.is_some();
                if takes_null && ty != Ty::Any {
                    Ty::Nullable(ty.into())
                } else {
                    ty
                }
            });
        if is_list {
            Ty::List(ty.into())
        } else {
            Ty::Map(ty.into())
        }
    }
}

impl Site {
    fn at(&self, naming: Naming) -> Self {
        Self {
            root: self.root,
            naming,
            inside: self.inside.clone(),
        }
    }
}

fn is_map(schema: &Schema) -> bool {
    matches!(schema.ty, Type::Object | Type::Any)
        && schema.properties.is_empty()
        && matches!(
            schema.additional,
            Additional::Values(_) | Additional::Allowed
        )
}

/// An object with no fields is a struct too, so that its first field takes no name away.
fn is_struct(schema: &Schema) -> bool {
    match schema.ty {
        Type::Object | Type::Any if !schema.properties.is_empty() => true,
        Type::Object => !is_map(schema) && !schema.preserve_unknown_fields,
        _ => false,
    }
}

/// The known values of a string, each once.
fn values(schema: &Schema) -> Option<Vec<Text>> {
    if schema.ty != Type::String {
        return None;
    }
    let listed = schema
        .enum_values()
        .iter()
        .filter_map(|value| value.as_str());
    let mut seen = HashSet::new();
    let values = listed.chain(schema.known_values.iter().map(|value| value.as_str()));
    let values: Vec<Text> = values
        .filter(|value| seen.insert(*value))
        .map(Text::from)
        .collect();
    (!values.is_empty()).then_some(values)
}
