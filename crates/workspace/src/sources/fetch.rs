//! `--fetch`: the packages that have the kinds which no other source has.

use kubemodel_catalog::Detail;
use kubemodel_schema::{LazyKind, Missing, Registry, split_api_version};

use super::{Remotes, Source};
use crate::missing::packaged_versions;
use crate::{Error, Workspace};

/// The kinds among `types` that `registry` does not know and a package has. They come in all their
/// versions, so that one which the package has dropped is reported as not served. The package's
/// other kinds are left out, so that they replace none that the user chose.
pub(crate) fn fetch(
    workspace: &Workspace,
    registry: &Registry,
    types: &[(&str, &str)],
) -> Result<Vec<LazyKind>, Error> {
    let is_unknown = |api_version: &str, kind: &str| {
        let found = registry.find(api_version, kind);
        matches!(found, Err(Missing::Unknown { .. }))
    };
    let unknown: Vec<_> = types.iter().filter(|it| is_unknown(it.0, it.1)).collect();
    let choices = unknown.iter().map(|(api_version, kind)| {
        let packaged = packaged_versions(api_version, kind).into_iter();
        packaged.map(|it| it.package).collect()
    });
    let packages = Remotes::packages(&fewest(choices.collect()))?;
    let mut kinds = packages.list(workspace, Detail::Compact)?;
    kinds.retain(|LazyKind { names, .. }| {
        let is_needed = unknown.iter().any(|(api_version, kind)| {
            names.name == kind && names.group == split_api_version(api_version).0
        });
        is_needed && is_unknown(&names.api_version(), &names.name)
    });
    Ok(kinds)
}

/// One package from each list of choices. A package that is needed anyway serves the others too.
fn fewest(mut choices: Vec<Vec<&str>>) -> Vec<&str> {
    choices.sort_by_key(Vec::len);
    let mut chosen = Vec::new();
    for choice in choices {
        if !choice.iter().any(|name| chosen.contains(name)) {
            chosen.extend(choice.first());
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::fewest;

    #[test]
    fn a_package_that_is_needed_anyway_is_preferred() {
        assert_eq!(fewest(vec![vec!["a", "b"], vec![], vec!["b"]]), ["b"]);
        assert_eq!(fewest(vec![vec!["a", "b"], vec!["c"]]), ["c", "a"]);
    }
}
