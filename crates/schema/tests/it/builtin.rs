use kubemodel_schema::{KubernetesVersion, ListType, Scope, builtin, compact};

use crate::at;

#[test]
fn every_release_resolves_all_its_types() {
    for minor in KubernetesVersion::OLDEST.minor()..=KubernetesVersion::NEWEST.minor() {
        let set = builtin::set(KubernetesVersion::v1(minor));
        assert!(set.kinds.len() > 60);
        for (id, schema) in &set.definitions {
            assert_eq!(schema.definition.as_ref(), Some(id));
            assert!(builtin::definition(id).is_some(), "{id}");
            assert!(
                schema.properties.is_sorted_by_key(|field| &field.name),
                "{id}"
            );
        }
    }
}

#[test]
fn tells_what_go_decodes() {
    let kind = builtin::kind("apps/v1", "Deployment").unwrap();
    assert_eq!(
        (&*kind.plural, kind.scope, kind.status_subresource),
        ("deployments", Scope::Namespaced, true)
    );
    let pod = at(&kind.schema, "spec.template.spec");
    assert_eq!(at(&kind.schema, "spec.replicas").type_name(), "int32");
    assert_eq!(at(pod, "activeDeadlineSeconds").type_name(), "int64");
    assert_eq!(
        at(pod, "containers.resources.limits").type_name(),
        "map<Quantity>"
    );
    assert_eq!(
        at(pod, "containers").list_type,
        ListType::Map(vec!["name".into()])
    );
    assert_eq!(
        at(pod, "restartPolicy").known_values,
        ["Always", "Never", "OnFailure"]
    );
    assert!(pod.requires("containers"));
    assert!(!compact::write(&kind.schema).contains("\"default\":"));
}

#[test]
fn a_release_has_only_its_own_fields() {
    let has_pod_resources = |minor| {
        let set = builtin::set(KubernetesVersion::v1(minor));
        set.definitions["io.k8s.api.core.v1.PodSpec"]
            .property("resources")
            .is_some()
    };
    assert!(!has_pod_resources(31) && has_pod_resources(32));
}

#[test]
fn knows_what_is_off_by_default() {
    let off = |api_version| {
        builtin::is_off_by_default(&builtin::kind(api_version, "DeviceClass").unwrap())
    };
    assert!(off("resource.k8s.io/v1beta1") && !off("resource.k8s.io/v1"));
}

#[test]
fn known_values_are_whole_and_span_the_releases() {
    let spec = |id: &str| builtin::definition(&format!("io.k8s.api.{id}")).unwrap();
    let request = spec("certificates.v1.CertificateSigningRequestSpec");
    let usages = &at(&request, "usages").items.as_ref().unwrap().known_values;
    assert_eq!((usages.len(), usages[1].as_str()), (23, "cert sign"));
    let toleration = spec("core.v1.Toleration");
    assert_eq!(
        at(&toleration, "operator").known_values,
        ["Equal", "Exists", "Gt", "Lt"]
    );
}
