//! Turns all but one of the equal unnamed places of a package into aliases.
//!
//! Places are equal when their schemas are, descriptions aside, so that a shared type validates the same
//! wherever it is used.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use kubemodel_schema::{Additional, Constraints, Schema, SchemaRef};

use super::{PlaceId, Plan, Shape, Ty};

/// References can chain without end. A schema deeper than this is taken to equal no other.
const DEEPEST_COMPARED: usize = 320;

/// The type goes to the first of the renamed places that has its shape, or else to the nearest.
/// The `unique` places share with none.
pub(super) fn share(plan: &mut Plan, unique: &HashSet<PlaceId>) {
    let mut shapes = Shapes::default();
    let mut candidates: Vec<_> = plan
        .iter()
        .filter(|(id, place)| place.root != *id && !matches!(place.shape, Shape::Alias(_)))
        .filter(|(id, _)| !unique.contains(id))
        .map(|(id, place)| {
            let shape = shapes.of_content(&place.schema);
            (id, (place.package, plan.is_status_subresource(id), shape))
        })
        .collect();
    candidates.sort_by_key(|(id, _)| !plan.renamed.contains(id));
    let mut owners = HashMap::new();
    for (id, shape) in candidates {
        let owner = *owners.entry(shape).or_insert(id);
        if owner != id {
            plan.places[id.0].shape = Shape::Alias(Ty::Place(owner));
        }
    }
}

/// Numbers schemas so that equal ones get the same number.
#[derive(Default)]
struct Shapes {
    numbers: HashMap<Vec<u8>, usize>,
    seen: HashMap<*const Schema, usize>,
    depth: usize,
}

/// The bytes that `Hash` feeds a hasher, kept whole so that equality is exact.
#[derive(Default)]
struct Key(Vec<u8>);

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

impl Shapes {
    /// Leaves out `default` and `nullable`, which are about the field and not its type.
    fn of_content(&mut self, schema: &Schema) -> usize {
        let address = std::ptr::from_ref(schema);
        if let Some(&number) = self.seen.get(&address) {
            return number;
        }
        // A definition may contain itself; meanwhile it is equal to nothing else.
        let unique = usize::MAX - self.seen.len();
        self.seen.insert(address, unique);
        if self.depth == DEEPEST_COMPARED {
            return unique;
        }
        self.depth += 1;
        let key = self.key(schema);
        self.depth -= 1;
        let next = self.numbers.len();
        let number = *self.numbers.entry(key.0).or_insert(next);
        self.seen.insert(address, number);
        number
    }

    fn key(&mut self, schema: &Schema) -> Key {
        let mut key = Key::default();
        (
            &schema.definition,
            schema.ty,
            &schema.format,
            &schema.list_type,
        )
            .hash(&mut key);
        (
            schema.preserve_unknown_fields,
            schema.embedded_resource,
            &schema.known_values,
        )
            .hash(&mut key);
        (schema.properties.len(), schema.items.is_some()).hash(&mut key);
        let required: HashSet<_> = schema.required.iter().collect();
        for property in &schema.properties {
            (&property.name, required.contains(&property.name)).hash(&mut key);
            self.add(&property.schema, &mut key);
        }
        schema
            .required
            .iter()
            .filter(|name| schema.property(name).is_none())
            .collect::<Vec<_>>()
            .hash(&mut key);
        schema
            .items
            .iter()
            .for_each(|items| self.add(items, &mut key));
        std::mem::discriminant(&schema.additional).hash(&mut key);
        if let Additional::Values(values) = &schema.additional {
            self.add(values, &mut key);
        }
        schema.rules.len().hash(&mut key);
        for rule in &schema.rules {
            (&rule.rule, &rule.message, &rule.message_expression).hash(&mut key);
            (&rule.reason, &rule.field_path, rule.optional_old_self).hash(&mut key);
        }
        if let Some(constraints) = &schema.constraints {
            self.add_constraints(constraints, &mut key);
        }
        key
    }

    fn add(&mut self, schema: &SchemaRef, key: &mut Key) {
        let default = schema.default.as_ref().map(|value| format!("{value:?}"));
        (schema.nullable, default).hash(key);
        match schema
            .definition
            .as_ref()
            .filter(|id| !id.starts_with("io.k8s."))
        {
            // Following references could go as deep as the source has definitions.
            Some(id) => (usize::MAX, id).hash(key),
            None => self.of_content(schema).hash(key),
        }
    }

    fn add_constraints(&mut self, c: &Constraints, key: &mut Key) {
        format!(
            "{:?}",
            (&c.enum_values, c.minimum, c.maximum, c.multiple_of)
        )
        .hash(key);
        (c.min_length, c.max_length, c.min_items, c.max_items).hash(key);
        (c.min_properties, c.max_properties, c.unique_items).hash(key);
        c.pattern.as_ref().map(|pattern| pattern.source()).hash(key);
        for alternatives in [&c.all_of[..], &c.any_of, &c.one_of, c.not.as_slice()] {
            alternatives.len().hash(key);
            alternatives.iter().for_each(|schema| self.add(schema, key));
        }
    }
}
