//! Rust types of the user's own, at the fields that they name.

use std::collections::HashSet;

use super::hints::{addresses, has_root_of};
use super::{Choices, PlaceId, Plan, Shape};
use crate::Error;

/// Gives each named field its type. Returns the places around those fields, which no longer equal
/// any other.
pub(super) fn apply(plan: &mut Plan, choices: &Choices) -> Result<HashSet<PlaceId>, Error> {
    let mut changed = Vec::new();
    if choices.rust_types.is_empty() {
        return Ok(HashSet::new());
    }
    let places: Vec<_> = plan
        .iter()
        .map(|(id, _)| (id, addresses(plan, id)))
        .collect();
    for (address, path) in &choices.rust_types {
        if !is_rust_path(path) {
            return Err(Error::new(format!(
                "{path:?}, for {address:?}, is not the path of a Rust type"
            )));
        }
        let before = changed.len();
        for (id, both) in &places {
            let mut rests = both
                .iter()
                .filter_map(|it| address.strip_prefix(it)?.strip_prefix('.'));
            let Some(key) = rests.next() else { continue };
            let is_kind = plan[*id].kind.is_some();
            match &mut plan.places[id.0].shape {
                Shape::Struct(fields) if !(is_kind && key == "metadata") => {
                    if let Some(field) = fields.iter_mut().find(|it| it.property.name == key) {
                        field.rust_type = Some(path.clone());
                        changed.push(*id);
                    }
                }
                Shape::Alias(super::Ty::BuiltIn(built_in)) => {
                    let name = super::roots::split_id(&built_in.id).1;
                    return Err(Error::new(format!(
                        "{address:?} is inside Kubernetes' own {name}, whose fields cannot change; turn reuse off"
                    )));
                }
                _ => {}
            }
        }
        if changed.len() == before && (choices.filter.is_empty() || has_root_of(address, &places)) {
            let known = field_addresses(plan);
            return Err(Error::unknown(
                "field",
                address,
                known.iter().map(String::as_str),
            ));
        }
    }
    let is_around = |outer: PlaceId, inner: &PlaceId| {
        plan[outer].root == plan[*inner].root && plan[*inner].keys.starts_with(&plan[outer].keys)
    };
    let ids = plan.iter().map(|(id, _)| id);
    Ok(ids
        .filter(|&id| changed.iter().any(|inner| is_around(id, inner)))
        .collect())
}

fn field_addresses(plan: &Plan) -> Vec<String> {
    let mut all = Vec::new();
    for (id, place) in plan.iter() {
        if let Shape::Struct(fields) = &place.shape {
            all.extend(
                fields
                    .iter()
                    .map(|it| format!("{}.{}", plan.address(id), it.property.name)),
            );
        }
    }
    all
}

/// Whether `text` is a path such as `crate::Cron` or `Vec<u8>`, and so nothing but a type in code.
pub(crate) fn is_rust_path(text: &str) -> bool {
    let mut depth = 0_usize;
    let is_allowed = |c: char| match c {
        '<' => {
            depth += 1;
            true
        }
        '>' => depth.checked_sub(1).map(|less| depth = less).is_some(),
        ',' | ' ' => depth > 0,
        _ => c.is_ascii_alphanumeric() || c == '_' || c == ':',
    };
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == ':')
        && text.chars().all(is_allowed)
        && depth == 0
}
