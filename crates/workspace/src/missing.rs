//! What the catalog can say about a kind that has no schema.

use kubemodel_catalog::{EarlierKind, PackagedKind, Tier};
use kubemodel_schema::{Missing, split_api_version};

/// Adds what the catalog knows to `missing`, and gives advice on where to get the schema. The
/// advice is for an unknown kind whose [`hint`](Missing::hint) is `None`.
///
/// A kind that a package has is not a misspelling, so it loses its suggestion. A kind that is like
/// one of a package's gains one, and [`Missing::when_ignored`] changes to match. A version that is
/// not served gains the package or release that serves it.
pub fn advise(missing: &mut Missing) -> String {
    match missing {
        Missing::Unknown {
            api_version,
            kind,
            nearest,
            ..
        } => {
            if let Some(advice) = package_advice(api_version, kind) {
                *nearest = None;
                return advice;
            }
            let in_group = PackagedKind::in_group(&split_api_version(api_version).0.to_lowercase());
            let in_group = in_group.map(|it| (it.api_version.into(), it.kind.into()));
            missing.compare_with(&in_group.collect::<Vec<_>>());
        }
        Missing::Unserved {
            api_version,
            kind,
            elsewhere,
            ..
        } => *elsewhere = serving_source(api_version, kind),
        _ => {}
    }
    "pass its CRD with --crd".into()
}

/// The package that serves exactly this version of a kind, if the catalog has one.
pub fn package_for(api_version: &str, kind: &str) -> Option<&'static str> {
    let mut all = packaged_versions(api_version, kind).into_iter();
    Some(
        all.find(|it| it.served && it.api_version == api_version)?
            .package,
    )
}

/// The packages that have this version of a kind or, if none does, another version of it.
pub(crate) fn packaged_versions(api_version: &str, kind: &str) -> Vec<PackagedKind> {
    let in_group = PackagedKind::in_group(split_api_version(api_version).0);
    let (exact, others): (Vec<_>, Vec<_>) = in_group
        .filter(|it| it.kind == kind)
        .partition(|it| it.api_version == api_version);
    if exact.is_empty() { others } else { exact }
}

/// Where to get a kind that no source has, if the catalog knows any version of it.
fn package_advice(api_version: &str, kind: &str) -> Option<String> {
    let in_group = PackagedKind::in_group(split_api_version(api_version).0);
    let served = Vec::from_iter(in_group.filter(|it| it.served && it.kind == kind));
    if let Some(&exact) = served.iter().find(|it| it.api_version == api_version) {
        let (package, name) = (describe(exact), exact.package);
        return Some(format!(
            "{package} has this kind: run `kubemodel add {name}`, or pass `--package {name}` or \
             `--fetch`"
        ));
    }
    let elsewhere = serving_source(api_version, kind);
    let second_hand = || second_hand_versions(api_version, kind).next();
    let Some(other) = served.first().copied() else {
        return elsewhere.or_else(|| second_hand().map(other_version));
    };
    let any_release = || {
        let name = other.package;
        let advice = format!("pass `--package {name}@REF` with the release that your cluster runs");
        (other.tier == Tier::FirstHand).then_some(advice)
    };
    Some(match elsewhere.or_else(any_release) {
        Some(elsewhere) => format!("{}, or {elsewhere}", other_version(other)),
        None => other_version(other),
    })
}

fn other_version(other: PackagedKind) -> String {
    let (package, api_version) = (describe(other), other.api_version);
    format!("{package} has this kind as {api_version}: use that version")
}

/// Advice to use what serves exactly this version: a first-hand package, else an earlier release of
/// one, else a second-hand package.
fn serving_source(api_version: &str, kind: &str) -> Option<String> {
    let serves = |it: &PackagedKind| it.served && it.api_version == api_version;
    let pass = |it: PackagedKind| {
        let (package, name) = (describe(it), it.package);
        format!("take it from {package}, with `--package {name}` or `kubemodel add {name}`")
    };
    let mut packaged = packaged_versions(api_version, kind).into_iter();
    let first_hand = packaged.find(|it| serves(it) && it.tier == Tier::FirstHand);
    (first_hand.map(pass))
        .or_else(|| EarlierKind::find(api_version, kind).map(earlier_release))
        .or_else(|| {
            second_hand_versions(api_version, kind)
                .find(serves)
                .map(pass)
        })
}

fn earlier_release(earlier: EarlierKind) -> String {
    let (name, release) = (earlier.package, earlier.release);
    match earlier.repository {
        None => format!(
            "take it from the last release that serves it, with `--package {name}@{release}` or \
             `kubemodel add {name}@{release}`"
        ),
        Some(repository) => format!(
            "take it from the last release that serves it: in kubemodel.toml, give the package \
             {name} `refs = {{ \"{repository}\" = \"{release}\" }}`"
        ),
    }
}

fn second_hand_versions(api_version: &str, kind: &str) -> impl Iterator<Item = PackagedKind> {
    let in_group = PackagedKind::second_hand(split_api_version(api_version).0);
    in_group.filter(move |it| it.served && it.kind == kind)
}

fn describe(packaged: PackagedKind) -> String {
    match packaged.tier {
        Tier::FirstHand => format!("the package {}", packaged.package),
        Tier::SecondHand => format!("the second-hand package {}", packaged.package),
    }
}

#[cfg(test)]
mod tests {
    use kubemodel_schema::WhenIgnored::{self, Fail, Skip, Warn};
    use kubemodel_schema::{Kind, Registry, Schema};

    use super::*;

    fn diagnose(api_version: &str, kind: &str) -> (WhenIgnored, String) {
        let mut registry = Registry::default();
        let known = Kind::new("example.com/v1", "VLSingle", Schema::any());
        registry.add_lazy([std::sync::Arc::new(known).into()]);
        let mut missing = registry.find(api_version, kind).unwrap_err();
        let advice = advise(&mut missing);
        (missing.when_ignored(), missing.hint().unwrap_or(advice))
    }

    fn hint_beside(loaded: &str, api_version: &str, kind: &str) -> String {
        let mut registry = Registry::default();
        registry.add_lazy([std::sync::Arc::new(Kind::new(loaded, kind, Schema::any())).into()]);
        let mut missing = registry.find(api_version, kind).unwrap_err();
        advise(&mut missing);
        missing.hint().unwrap()
    }

    #[test]
    fn what_serves_a_version_is_named_whether_or_not_another_is_loaded() {
        for (group, [loaded, wanted], kind, named) in [
            (
                "gateway.networking.k8s.io",
                ["v1", "v1alpha2"],
                "TCPRoute",
                "`--package gateway-api-experimental`",
            ),
            (
                "kafka.strimzi.io",
                ["v1", "v1beta2"],
                "KafkaTopic",
                "`--package strimzi-kafka-operator@0.51.0`",
            ),
            (
                "helm.toolkit.fluxcd.io",
                ["v2", "v2beta1"],
                "HelmRelease",
                "flux-cd `refs = { \"fluxcd/helm-controller\" = \"v1.3.0\" }`",
            ),
        ] {
            let [loaded, wanted] = [loaded, wanted].map(|it| format!("{group}/{it}"));
            let hint = hint_beside(&loaded, &wanted, kind);
            assert!(hint.starts_with(&format!("use {loaded}, or ")), "{hint}");
            for said in [hint, diagnose(&wanted, kind).1] {
                assert!(said.contains(named), "{said}");
            }
        }
        let hint = hint_beside("keda.sh/v1alpha1", "keda.sh/v9", "ScaledJob");
        assert_eq!(hint, "use keda.sh/v1alpha1");
    }

    #[test]
    fn a_second_hand_package_is_named_as_one_and_without_a_release() {
        let exact = diagnose("cilium.io/v2", "CiliumNode").1;
        assert!(exact.starts_with("the second-hand package cilium has this kind: "));
        assert_eq!(
            diagnose("cilium.io/v9", "CiliumNode").1,
            "the second-hand package cilium has this kind as cilium.io/v2: use that version"
        );
        // `--fetch` keeps to first-hand packages in a group that they have.
        let beside = diagnose("argoproj.io/v1alpha1", "ArgoCDExtension").1;
        assert!(
            beside.contains("second-hand") && !beside.contains("--fetch"),
            "{beside}"
        );
    }

    #[test]
    fn only_what_may_be_a_real_kind_can_be_ignored() {
        let flux = "helm.toolkit.fluxcd.io/v2";
        for (api_version, kind, expected, hint) in [
            ("apps/v1", "Deploymnet", Fail, "did you mean `Deployment`?"),
            ("v1", "Frobnicator", Fail, "--crd"),
            ("networking.k8s.io/v1", "Frobnicator", Fail, "--crd"),
            ("app/v1", "Deployment", Fail, "`apiVersion: apps/v1`"),
            ("mine/v1", "Frobnicator", Fail, "--crd"),
            ("apps/v2", "Deployment", Fail, "use apps/v1"),
            (
                "example.com/v2",
                "Vlsingle",
                Fail,
                "`VLSingle`, in `example.com/v1`",
            ),
            (
                "Example.com/v1",
                "VLSingle",
                Fail,
                "`apiVersion: example.com/v1`",
            ),
            (flux, "Helmrelease", Fail, "did you mean `HelmRelease`?"),
            (
                "example.com/v1",
                "VMSingle",
                Warn,
                "did you mean `VLSingle`?",
            ),
            (
                "exmaple.com/v1",
                "VLSingle",
                Warn,
                "`apiVersion: example.com/v1`",
            ),
            (flux, "HelmRelase", Warn, "did you mean `HelmRelease`?"),
            (flux, "HelmRelease", Skip, "`kubemodel add flux-cd`"),
            ("helm.toolkit.fluxcd.io/v2beta1", "HelmRelease", Skip, flux),
            ("gateway.networking.k8s.io/v1", "Frobnicator", Skip, "--crd"),
            ("argoproj.io/v1alpha1", "Frobnicator", Skip, "--crd"),
            ("mine.io/v1", "deployment", Skip, "--crd"),
        ] {
            let (when_ignored, said) = diagnose(api_version, kind);
            assert_eq!(when_ignored, expected, "{api_version} {kind}");
            assert!(said.contains(hint), "{api_version} {kind}: {said}");
        }
    }
}
