//! What the catalog can do for kinds that have no schema: name their package, or fetch it.

use kubemodel_catalog::Package;
use kubemodel_check::{Treatment, TypeMeta};
use kubemodel_schema::{Missing, Registry, SchemaSet};

use crate::loader::Loader;

/// Adds to `registry` those of the `needed` kinds that it does not know and a package has. The
/// package's other kinds are left out, so that they replace none that the user chose.
pub fn fetch<'a>(
    needed: impl Iterator<Item = &'a TypeMeta>,
    loader: &Loader,
    registry: &mut Registry,
) -> anyhow::Result<()> {
    let is_unknown = |meta: &&TypeMeta| {
        matches!(
            registry.find(&meta.api_version, &meta.kind),
            Err(Missing::Unknown { .. })
        )
    };
    let unknown: Vec<_> = needed.filter(is_unknown).collect();
    let offers = unknown
        .iter()
        .map(|meta| Package::with_kind(&meta.api_version, &meta.kind));
    let mut kinds = loader.read_packages(&fewest(offers.collect()))?.kinds;
    kinds.retain(|kind| {
        unknown
            .iter()
            .any(|meta| meta.kind == kind.name && meta.api_version == kind.api_version())
    });
    registry.add(SchemaSet {
        kinds,
        ..SchemaSet::default()
    });
    Ok(())
}

/// One package of each offer. A package that some kind cannot do without serves the others too.
fn fewest(mut offers: Vec<Vec<&str>>) -> Vec<&str> {
    offers.sort_by_key(Vec::len);
    let mut chosen = Vec::new();
    for offer in offers {
        if !offer.iter().any(|name| chosen.contains(name)) {
            chosen.extend(offer.first());
        }
    }
    chosen
}

/// Fails the objects of a missing kind, and says which package has it.
pub fn treatment(mut missing: Missing) -> Treatment {
    if let Missing::Unknown {
        api_version,
        kind,
        nearest,
        ..
    } = &mut missing
        && let [name, ..] = Package::with_kind(api_version, kind)[..]
    {
        // It is no misspelling, then.
        *nearest = None;
        let advice = format!(
            "the package {name} has this kind: run `kubemodel add {name}`, or pass \
             `--package {name}` or `--fetch`"
        );
        return Treatment::missing(&missing, &advice);
    }
    Treatment::missing(&missing, "pass its CRD with --crd")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_package_that_is_needed_anyway_is_preferred() {
        assert_eq!(
            super::fewest(vec![vec!["a", "b"], vec![], vec!["b"]]),
            ["b"]
        );
        assert_eq!(super::fewest(vec![vec!["a", "b"], vec!["c"]]), ["c", "a"]);
    }
}
