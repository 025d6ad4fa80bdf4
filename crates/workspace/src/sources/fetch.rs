//! `--fetch` and `init`: the packages that have the kinds which no other source has.

use std::collections::BTreeSet;

use kubemodel_catalog::{Detail, Package, PackagedKind, Tier};
use kubemodel_schema::{KindNames, LazyKind, Missing, Registry, split_api_version};

use super::remote::is_in_first_release;
use super::{Remotes, Source};
use crate::missing::packaged_versions;
use crate::{Error, Workspace};

/// The catalog's answer for each of `types` that `registry` does not know, if it has one.
pub(crate) fn choose_packages(registry: &Registry, types: &[(&str, &str)]) -> Vec<PackagedKind> {
    let unknown = types.iter().filter(|it| is_unknown(registry, it.0, it.1));
    let choices = unknown.map(|(api_version, kind)| {
        let mut packaged = packaged_versions(api_version, kind);
        // A second-hand copy that lacks a version may only be too old, which proves nothing.
        packaged.retain(|it| it.tier == Tier::FirstHand || it.api_version == *api_version);
        packaged
    });
    from_fewest_packages(choices.collect())
}

/// The `chosen` kinds. They come in all their versions, so that one which a first-hand package has
/// dropped is reported as not served. The packages' other kinds are left out, so that they replace
/// none that the user chose.
pub(crate) fn fetch(
    workspace: &Workspace,
    registry: &Registry,
    chosen: &[PackagedKind],
    detail: Detail,
) -> Result<Vec<LazyKind>, Error> {
    let mut names = Vec::new();
    for packaged in chosen {
        if !names.contains(&packaged.package) {
            names.push(packaged.package);
        }
    }
    let mut kinds = Remotes::packages(&names)?.list(workspace, detail)?;
    kinds.retain(|LazyKind { names, .. }| {
        let is_chosen = chosen
            .iter()
            .any(|it| names.name == it.kind && names.group == group_of(it));
        is_chosen && is_unknown(registry, &names.api_version(), &names.name)
    });
    if !kinds.is_empty() && workspace.store()?.may_lack_packages() {
        drop_unavailable(workspace, chosen, &mut kinds)?;
    }
    Ok(kinds)
}

/// A mirror or an offline cache may have been filled before a package existed. The kinds of such a
/// package then stay without a schema, as they were, and do not stop the command.
fn drop_unavailable(
    workspace: &Workspace,
    chosen: &[PackagedKind],
    kinds: &mut Vec<LazyKind>,
) -> Result<(), Error> {
    let is_newer = |LazyKind { names, .. }: &LazyKind| {
        let mut newer = chosen.iter().filter(|it| !is_in_first_release(it.package));
        newer.any(|it| names.name == it.kind && names.group == group_of(it))
    };
    // All versions of a kind are in one file, which is asked for once.
    let mut newer: Vec<_> = kinds.iter().filter(|it| is_newer(it)).collect();
    newer.dedup_by(|a, b| a.names.name == b.names.name && a.names.group == b.names.group);
    let read = |kind: &&LazyKind| {
        let _kept_for_later = kind.get();
        Ok::<_, Error>(())
    };
    workspace.store()?.read_each(&newer, read)?;
    let mut unavailable = Vec::new();
    for kind in newer {
        if let Err(cause) = kind.get() {
            let KindNames { name, group, .. } = kind.names.clone();
            (workspace.observer).warning(&format!("--fetch found no schema for {name}: {cause}"));
            unavailable.push((name, group));
        }
    }
    kinds.retain(|it| !unavailable.contains(&(it.names.name.clone(), it.names.group.clone())));
    Ok(())
}

/// The catalog's answer for a kind, plural or short name. `api_version` may be just a group.
pub(crate) fn choose_by_name(
    name: &str,
    api_version: Option<&str>,
) -> Result<Vec<PackagedKind>, Error> {
    let mut called = kinds_called(name);
    called.retain(|it| api_version.is_none_or(|asked| split_at_group(asked) == group_of(it)));
    if called.iter().any(|it| it.tier == Tier::FirstHand) {
        called.retain(|it| it.tier == Tier::FirstHand);
    }
    let groups: BTreeSet<_> = called.iter().map(group_of).collect();
    if groups.len() > 1 && called[0].tier == Tier::SecondHand {
        let groups = Vec::from_iter(groups);
        let name = name.to_owned();
        return Err(Error::AmbiguousKind { name, groups });
    }
    let of_group = |group: &str| {
        let mut kinds = called.clone();
        kinds.retain(|it| group_of(it) == group);
        kinds.sort_by_key(|it| (Some(it.api_version) != api_version, it.package));
        kinds
    };
    let choices = groups.into_iter().map(of_group);
    Ok(from_fewest_packages(choices.collect()))
}

/// The kinds that `name` may mean, among those that `--fetch` may choose.
pub(crate) fn kinds_called(name: &str) -> Vec<PackagedKind> {
    let first_hand = Package::with_kind_called(name).into_iter();
    let first_hand = first_hand.flat_map(Package::named).flat_map(|it| it.kinds);
    let groups: BTreeSet<_> = first_hand
        .map(|it| split_at_group(&it).to_owned())
        .collect();
    let first_hand = groups.iter().flat_map(|it| PackagedKind::in_group(it));
    let first_hand = first_hand.filter(|it| it.kind.eq_ignore_ascii_case(name));
    let is_offered = |it: &PackagedKind| PackagedKind::in_group(group_of(it)).any(|own| own == *it);
    let second_hand = PackagedKind::second_hand_called(name).filter(is_offered);
    first_hand.chain(second_hand).collect()
}

fn is_unknown(registry: &Registry, api_version: &str, kind: &str) -> bool {
    !registry.lists(api_version, kind)
        && matches!(
            registry.find(api_version, kind),
            Err(Missing::Unknown { .. })
        )
}

fn group_of(packaged: &PackagedKind) -> &'static str {
    split_api_version(packaged.api_version).0
}

fn split_at_group(text: &str) -> &str {
    text.split('/').next().unwrap_or_default()
}

/// One kind from each list of choices. A package that is needed anyway serves the others too.
fn from_fewest_packages(mut choices: Vec<Vec<PackagedKind>>) -> Vec<PackagedKind> {
    choices.sort_by_key(Vec::len);
    let mut chosen: Vec<PackagedKind> = Vec::new();
    for choice in choices {
        let is_needed = |it: &&PackagedKind| chosen.iter().any(|own| own.package == it.package);
        let best = choice.iter().find(is_needed).or(choice.first());
        chosen.extend(best.copied());
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packages_for(types: &[(&str, &str)]) -> Vec<&'static str> {
        let chosen = choose_packages(&Registry::default(), types);
        chosen.iter().map(|it| it.package).collect()
    }

    #[test]
    fn a_package_that_is_needed_anyway_is_preferred() {
        let gateway = ("gateway.networking.k8s.io/v1", "Gateway");
        let mesh = ("gateway.networking.x-k8s.io/v1alpha1", "XMesh");
        assert_eq!(packages_for(&[gateway]), ["gateway-api"]);
        assert_eq!(
            packages_for(&[gateway, mesh]),
            ["gateway-api-experimental"; 2]
        );
    }

    #[test]
    fn a_second_hand_package_is_chosen_only_for_a_version_that_it_has() {
        assert_eq!(packages_for(&[("cilium.io/v2", "CiliumNode")]), ["cilium"]);
        assert!(packages_for(&[("cilium.io/v9", "CiliumNode")]).is_empty());
        assert_eq!(packages_for(&[("keda.sh/v9", "ScaledJob")]), ["keda"]);
    }

    #[test]
    fn a_name_means_a_first_hand_kind_before_a_second_hand_one() {
        let packages = |name, api_version| {
            let chosen = choose_by_name(name, api_version)?;
            Ok::<_, Error>(Vec::from_iter(chosen.iter().map(|it| it.package)))
        };
        assert_eq!(packages("scaledjob", None).unwrap(), ["keda"]);
        assert_eq!(packages("lbippool", None).unwrap(), ["cilium"]);
        let issuers = packages("Certificate", Some("cert-manager.io/v1"));
        assert_eq!(issuers.unwrap(), ["cert-manager"]);
        let error = packages("BucketVersioning", None).unwrap_err().to_string();
        assert!(error.contains("s3.aws.upbound.io"), "{error}");
    }
}
