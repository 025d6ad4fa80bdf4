//! Names and descriptions that come from outside the schemas: from the user, or from Go sources.

use std::collections::{HashMap, HashSet};

use super::names::is_type_name;
use super::{PlaceId, Plan, Shape};
use crate::Error;

/// What is known of one place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hint {
    /// The name of its type.
    pub name: Option<String>,
    /// A description of its type, to use instead of the schema's.
    pub doc: Option<String>,
    /// A description of the field that leads to it, for when the schema has none.
    pub field_doc: Option<String>,
}

/// Hints by address: `Kind.key.key`, with `group/version/` before it to mean one version only.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// The user's names: one that cannot be given is an error.
    pub renames: Vec<(String, String)>,
    /// Names and descriptions from Go. One that cannot be given is skipped.
    pub suggestions: HashMap<String, Hint>,
}

impl Hints {
    /// Renames and describes the places of `plan`, and returns those that got a name.
    pub(super) fn apply(
        &self,
        plan: &mut Plan,
        is_unfiltered: bool,
    ) -> Result<HashSet<PlaceId>, Error> {
        let mut named = HashSet::new();
        if self.renames.is_empty() && self.suggestions.is_empty() {
            return Ok(named);
        }
        let addresses: Vec<_> = plan
            .iter()
            .map(|(id, _)| (id, addresses(plan, id)))
            .collect();
        let mut names = Names::of(plan);
        for (address, name) in &self.renames {
            let matching = addresses.iter().filter(|(_, both)| both.contains(address));
            let matching: Vec<PlaceId> = matching.map(|(id, _)| *id).collect();
            if matching.is_empty() && (is_unfiltered || has_root_of(address, &addresses)) {
                let known = addresses.iter().map(|(_, [_, short])| short.as_str());
                return Err(Error::unknown("struct or enum at", address, known));
            }
            for id in matching {
                names.give(plan, id, name, true).map_err(|cause| {
                    Error::new(format!("cannot name {address:?} {name:?}: {cause}"))
                })?;
                named.insert(id);
            }
        }
        for (id, both) in &addresses {
            self.describe(plan, *id, both);
            let name = self
                .suggestion(both, "")
                .and_then(|hint| hint.name.as_ref());
            if let Some(name) = name.filter(|_| plan[*id].root != *id && !named.contains(id))
                && names.give(plan, *id, name, false).is_ok()
            {
                named.insert(*id);
            }
        }
        Ok(named)
    }

    fn suggestion(&self, addresses: &[String; 2], suffix: &str) -> Option<&Hint> {
        (addresses.iter()).find_map(|address| self.suggestions.get(&format!("{address}{suffix}")))
    }

    fn describe(&self, plan: &mut Plan, id: PlaceId, addresses: &[String; 2]) {
        let place = &mut plan.places[id.0];
        if let Some(doc) = self
            .suggestion(addresses, "")
            .and_then(|hint| hint.doc.clone())
        {
            place.doc = Some(doc);
        }
        if let Shape::Struct(fields) = &mut place.shape {
            for field in fields.iter_mut().filter(|field| field.doc.is_none()) {
                let hint = self.suggestion(addresses, &format!(".{}", field.property.name));
                field.doc = hint.and_then(|hint| hint.field_doc.clone());
            }
        }
    }
}

/// A place's address with its group and version, and without.
pub(super) fn addresses(plan: &Plan, id: PlaceId) -> [String; 2] {
    let package = &plan.packages[plan[id].package];
    let short = plan.address(id);
    let full = format!("{}/{}/{short}", package.group, package.version);
    [full.trim_start_matches('/').to_owned(), short]
}

/// A name may be meant for a kind that the filter left out.
pub(super) fn has_root_of(address: &str, places: &[(PlaceId, [String; 2])]) -> bool {
    let leads_there = |known: &String| {
        address
            .strip_prefix(known.as_str())
            .is_some_and(|rest| rest.starts_with('.'))
    };
    places.iter().any(|(_, both)| both.iter().any(leads_there))
}

/// The place that has each name, by package and module.
struct Names(HashMap<(usize, Vec<String>, String), PlaceId>);

impl Names {
    fn of(plan: &Plan) -> Self {
        let places = plan.iter();
        Self(
            places
                .map(|(id, p)| ((p.package, p.module.clone(), p.name.clone()), id))
                .collect(),
        )
    }

    /// Names a place in its module, and in its package too unless that is taken and not `needed`.
    fn give(
        &mut self,
        plan: &mut Plan,
        id: PlaceId,
        name: &str,
        needed: bool,
    ) -> Result<(), String> {
        if !is_type_name(name) {
            return Err("a name is ASCII letters and digits, and begins with a capital".to_owned());
        }
        let place = &plan[id];
        let key = |module: &[String], name: &str| (place.package, module.to_vec(), name.to_owned());
        let (own, exported) = (key(&place.module, name), key(&[], name));
        let taken_by = |key| self.0.get(key).copied().filter(|&other| other != id);
        if let Some(other) = taken_by(&own).or(taken_by(&exported).filter(|_| needed)) {
            return Err(format!("{} has that name", plan.address(other)));
        }
        self.0.remove(&key(&place.module, &place.name));
        self.0.insert(own, id);
        let package = place.package;
        if *self.0.entry(exported).or_insert(id) == id && place.root != id {
            plan.packages[package].exports.retain(|&other| other != id);
            plan.packages[package].exports.push(id);
        }
        name.clone_into(&mut plan.places[id.0].name);
        Ok(())
    }
}
