//! What the catalog can say about a kind that has no schema.

use kubemodel_catalog::PackagedKind;
use kubemodel_schema::{Missing, split_api_version};

/// Adds what the catalog knows to `missing`, and gives advice on where to get the schema. The
/// advice is for an unknown kind whose [`hint`](Missing::hint) is `None`.
///
/// A kind that a package has is not a misspelling, so it loses its suggestion. A kind that is like
/// one of a package's gains one, and [`Missing::when_ignored`] changes to match.
pub fn advise(missing: &mut Missing) -> String {
    if let Missing::Unknown {
        api_version,
        kind,
        nearest,
        ..
    } = missing
    {
        if let Some(&packaged) = packaged_versions(api_version, kind).first() {
            *nearest = None;
            return package_advice(packaged, api_version);
        }
        let in_group = PackagedKind::in_group(&split_api_version(api_version).0.to_lowercase());
        let in_group = in_group.map(|it| (it.api_version.into(), it.kind.into()));
        missing.compare_with(&in_group.collect::<Vec<_>>());
    }
    "pass its CRD with --crd".into()
}

/// The packages that have this version of a kind or, if none does, another version of it.
pub(crate) fn packaged_versions(api_version: &str, kind: &str) -> Vec<PackagedKind> {
    let in_group = PackagedKind::in_group(split_api_version(api_version).0);
    let (exact, others): (Vec<_>, Vec<_>) = in_group
        .filter(|it| it.kind == kind)
        .partition(|it| it.api_version == api_version);
    if exact.is_empty() { others } else { exact }
}

fn package_advice(packaged: PackagedKind, api_version: &str) -> String {
    let name = packaged.package;
    if packaged.api_version == api_version {
        return format!(
            "the package {name} has this kind: run `kubemodel add {name}`, or pass \
             `--package {name}` or `--fetch`"
        );
    }
    format!(
        "the package {name} has this kind as {}: use that version, or pass \
         `--package {name}@REF` with the release that your cluster runs",
        packaged.api_version
    )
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
