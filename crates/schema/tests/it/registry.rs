use kubemodel_schema::{KubernetesVersion, Provenance, Registry};

use crate::{set, widget_crd};

fn missing(minor: u16, api_version: &str, kind: &str) -> String {
    let missing = Registry::new(KubernetesVersion::v1(minor))
        .find(api_version, kind)
        .unwrap_err();
    format!("{missing}; {}", missing.hint().unwrap_or_default())
}

#[test]
fn says_why_a_kind_is_missing() {
    assert_eq!(
        missing(34, "batch/v1beta1", "CronJob"),
        "batch/v1beta1 CronJob was removed in Kubernetes 1.25; use batch/v1"
    );
    assert_eq!(
        missing(34, "apps/v2", "Deployment"),
        "Deployment is not served as apps/v2; use apps/v1"
    );
    assert!(
        missing(32, "networking.k8s.io/v1", "ServiceCIDR")
            .contains("needs Kubernetes 1.33 or later, not 1.32")
    );
    assert!(
        missing(34, "resource.k8s.io/v1alpha3", "DeviceClass")
            .ends_with("1.34; use resource.k8s.io/v1")
    );
    assert!(missing(34, "v1", "Deployment").ends_with("did you mean `apiVersion: apps/v1`?"));
    assert!(missing(34, "apps/v1", "deploymnet").ends_with("did you mean `Deployment`?"));
    assert!(missing(34, "serving.knative.dev/v1", "Service").ends_with("Service; "));
}

#[test]
fn a_deprecation_starts_with_its_release() {
    let warns = |minor| {
        Registry::new(KubernetesVersion::v1(minor))
            .find("v1", "Endpoints")
            .unwrap()
            .deprecation
            .is_some()
    };
    assert!(!warns(32) && warns(33));
}

#[test]
fn the_users_crd_replaces_a_bundled_one_whole() {
    let mut registry = Registry::default();
    assert_eq!(
        registry
            .find("argoproj.io/v1alpha1", "Rollout")
            .unwrap()
            .provenance,
        Provenance::Bundled
    );
    registry.add(set(&widget_crd("{}")
        .replace("example.com", "argoproj.io")
        .replace("Widget", "Rollout")));
    assert_eq!(
        registry
            .find("argoproj.io/v1", "Rollout")
            .unwrap()
            .provenance,
        Provenance::User
    );
    let missing = registry
        .find("argoproj.io/v1alpha1", "Rollout")
        .unwrap_err();
    assert_eq!(missing.hint().unwrap(), "use argoproj.io/v1");
}
