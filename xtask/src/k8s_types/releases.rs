//! Sets of Kubernetes releases, as the `cfg` predicates that the kubemodel crate's build script serves.

use std::collections::BTreeSet;

/// The releases that have something, by their minor numbers.
pub type Releases = BTreeSet<u16>;

/// The attribute that picks `some` out of `all`, if one is needed.
pub fn condition(some: &Releases, all: &Releases) -> String {
    match predicate(some, all).as_str() {
        "true" => String::new(),
        predicate => format!("#[cfg({predicate})] "),
    }
}

/// The predicate that picks `some` out of `all`.
pub fn predicate(some: &Releases, all: &Releases) -> String {
    let mut runs = Vec::new();
    for &first in some.iter().filter(|&minor| !some.contains(&(minor - 1))) {
        let end = (first..)
            .find(|minor| !some.contains(minor))
            .unwrap_or(first);
        let since = (all.first() != Some(&first)).then(|| format!("since = \"1.{first}\""));
        let until = (all.last() >= Some(&end)).then(|| format!("not(since = \"1.{end}\")"));
        runs.extend(joined("all", since.into_iter().chain(until).collect()));
    }
    joined("any", runs).unwrap_or_else(|| (!some.is_empty()).to_string())
}

fn joined(operator: &str, mut conditions: Vec<String>) -> Option<String> {
    match conditions.len() {
        0 | 1 => conditions.pop(),
        _ => Some(format!("{operator}({})", conditions.join(", "))),
    }
}
