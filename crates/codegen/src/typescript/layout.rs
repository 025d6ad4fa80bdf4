//! Where the type of each nested place is declared, and what the place is called in its root.
//!
//! Every nested place has a name in its root's namespace. Most are aliases: of a named type's
//! module, of a built-in type, or of an earlier place that has the same type.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use super::modules::{Content, Module, Modules};
use super::types::{References, union};
use super::{built_ins, members};
use crate::plan::{PlaceId, Plan, Shape};

pub(super) struct Layout<'m> {
    pub plan: &'m Plan,
    pub modules: &'m Modules<'m>,
    nested: BTreeMap<PlaceId, Vec<PlaceId>>,
    names: HashMap<PlaceId, String>,
    declarations: HashMap<PlaceId, Declaration<'m>>,
}

/// What declares the type of a place.
#[derive(Clone, Copy)]
pub(super) enum Declaration<'m> {
    Module(&'m Module<'m>),
    /// The namespace of this place's root, under this place's name.
    Namespace(PlaceId),
    /// The package of the built-in kinds.
    BuiltIn,
}

impl<'m> Layout<'m> {
    pub fn new(plan: &'m Plan, modules: &'m Modules<'m>) -> Self {
        let nested = plan.nested();
        Self {
            plan,
            modules,
            names: names(plan, &nested),
            declarations: declarations(plan, modules),
            nested,
        }
    }

    /// The places inside `root`, nearest first.
    pub fn nested(&self, root: PlaceId) -> &[PlaceId] {
        self.nested.get(&root).map_or(&[], Vec::as_slice)
    }

    /// The name of a nested place in its root's namespace.
    pub fn name(&self, id: PlaceId) -> &str {
        &self.names[&id]
    }

    pub fn declaration(&self, id: PlaceId) -> Declaration<'m> {
        match self.declarations.get(&id) {
            Some(&declaration) => declaration,
            None => Declaration::Module(self.modules.of_root(id)),
        }
    }
}

/// Of the places in a root that have one name, the nearest has it, and the others add their path.
fn names(plan: &Plan, nested: &BTreeMap<PlaceId, Vec<PlaceId>>) -> HashMap<PlaceId, String> {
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
    names
}

fn declarations<'m>(plan: &Plan, modules: &'m Modules<'m>) -> HashMap<PlaceId, Declaration<'m>> {
    let numbers = TypeNumbers::of(plan);
    let mut declarations = HashMap::new();
    for module in modules.iter() {
        let Content::Nested(nested) = &module.content else {
            continue;
        };
        let Some(number) = nested.place().and_then(|id| numbers.get(id)) else {
            continue;
        };
        // A CRD may have trimmed a Go type at one of its places. That one keeps a type of its own.
        for &id in (nested.places.iter()).filter(|&&id| numbers.get(id) == Some(number)) {
            (declarations.entry(id)).or_insert(Declaration::Module(module));
        }
    }
    let mut first_places = HashMap::new();
    for (id, place) in plan.iter().filter(|(id, place)| place.root != *id) {
        declarations.entry(id).or_insert_with(|| match place.shape {
            Shape::Alias(_) => Declaration::BuiltIn,
            _ => {
                let first = first_places.entry((place.package, numbers.get(id)));
                Declaration::Namespace(*first.or_insert(id))
            }
        });
    }
    declarations
}

/// A number for each nested place. Places have the same one if TypeScript cannot tell them apart.
struct TypeNumbers(HashMap<PlaceId, usize>);

impl TypeNumbers {
    fn of(plan: &Plan) -> Self {
        let mut numbers = Self(HashMap::new());
        let mut by_text = HashMap::new();
        let nested: Vec<_> = plan.iter().filter(|(id, it)| it.root != *id).collect();
        // A place comes after the one that holds it, so this numbers fields before their struct.
        for &(id, place) in nested.iter().rev() {
            let text = match &place.shape {
                Shape::Struct(fields) => {
                    let mut text = String::from("{");
                    for member in members::of_struct(place, fields, None, &mut numbers) {
                        text += &member.signature;
                        // The default is in the member's doc comment.
                        let field = member.field.map(|field| &field.property.schema);
                        if let Some(default) = field.and_then(|schema| schema.default.as_ref()) {
                            let _ = write!(text, " = {default}");
                        }
                        text.push('\n');
                    }
                    text
                }
                Shape::Enum(values) => union(values),
                Shape::Alias(_) => built_ins::originals(place).join(" "),
            };
            let next = by_text.len();
            numbers.0.insert(id, *by_text.entry(text).or_insert(next));
        }
        numbers
    }

    fn get(&self, id: PlaceId) -> Option<usize> {
        self.0.get(&id).copied()
    }
}

impl References for TypeNumbers {
    fn place(&mut self, id: PlaceId) -> String {
        match self.get(id) {
            Some(number) => format!("#{number}"),
            None => format!("{id:?}"),
        }
    }

    fn built_in(&mut self, id: &str) -> String {
        id.to_owned()
    }
}
