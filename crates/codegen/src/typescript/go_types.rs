//! The folders and long names that kubernetes-models derives from a Go type's package.

use std::collections::{HashMap, HashSet};

use super::text::pascal_case;
use crate::plan::{NamedType, Role, Use};

/// The types that may get a file, each with the names that it has had. They are in the order in
/// which kubernetes-models settles a tie for a file: by package, and then by name.
pub(super) fn distinct_types(all: &[NamedType]) -> Vec<Vec<&NamedType>> {
    let mut by_name = HashMap::<_, Vec<Vec<&NamedType>>>::new();
    for named in all {
        let namesakes = by_name.entry((home(named), &named.name)).or_default();
        match namesakes.iter_mut().find(|it| has_moved(it[0], named)) {
            Some(same) => same.push(named),
            None => namesakes.push(vec![named]),
        }
    }
    let mut types: Vec<_> = by_name.into_values().flatten().collect();
    types.sort_by_key(|same| (&same[0].go_package, &same[0].name));
    types
}

/// Two types of one name at one position are one type, whose package had another import path.
fn has_moved(one: &NamedType, other: &NamedType) -> bool {
    fn position(at: &Use) -> impl std::hash::Hash + Eq {
        (at.root, &at.keys, at.depth, at.role == Role::Declared)
    }
    let positions: HashSet<_> = one.uses.iter().map(position).collect();
    other
        .uses
        .iter()
        .any(|at| positions.contains(&position(at)))
}

/// The API version that the type's package defines, or else its import path.
pub(super) fn home(named: &NamedType) -> &str {
    named.api_version.as_ref().unwrap_or(&named.go_package)
}

/// `example.com/api/v1.Backup` as `ComExampleApiV1Backup`: its OpenAPI id, in Pascal case.
pub(super) fn long_name(named: &NamedType) -> String {
    let package = &*named.go_package;
    let (host, path) = package.split_once('/').unwrap_or((package, ""));
    let id: Vec<&str> = host.rsplit('.').chain([path, &named.name]).collect();
    pascal_case(&id.join("."))
}
