//! k8s-openapi's kinds as models.

use kubemodel::k8s::apps::v1::{Deployment, StatefulSet};
use kubemodel::k8s::core::v1::{ConfigMap, Secret, ServicePort};
use kubemodel::prelude::*;
use kubemodel::{Reason, json};

use crate::error_paths;

const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, creationTimestamp: null}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: web
        image: web:1
        resources: {limits: {cpu: 0.5, memory: 1000}}
";

fn edited(from: &str, to: &str) -> Result<Deployment, kubemodel::Error> {
    assert!(DEPLOYMENT.contains(from));
    Deployment::from_yaml(&DEPLOYMENT.replacen(from, to, 1))
}

#[test]
fn a_valid_object_is_read_written_and_passed() {
    let deployment = Deployment::from_yaml(DEPLOYMENT).unwrap();
    deployment.validate().unwrap();
    assert_eq!(
        Deployment::from_yaml(&deployment.to_yaml().unwrap()).unwrap(),
        deployment
    );
    assert_eq!(
        Deployment::from_json(&deployment.to_json().unwrap()).unwrap(),
        deployment
    );
}

#[test]
fn a_misspelt_field_is_an_error_with_its_place_and_a_hint() {
    assert_eq!(
        edited("image:", "imgae:").unwrap_err().to_string(),
        "spec.template.spec.containers[0].imgae: the type has no such field; did you mean `image`? (line 11, column 9)"
    );
}

#[test]
fn nothing_is_dropped_or_invented() {
    const CONTAINER: &str = "spec.template.spec.containers[0]";
    for (from, to, path) in [
        (
            "image: web:1",
            "volumeMount:",
            &*format!("{CONTAINER}.volumeMount"),
        ),
        ("- name: web", "- tty: true", &format!("{CONTAINER}.name")),
        ("- name: web", "- name:", &format!("{CONTAINER}.name")),
        ("image: web:1", "image: yes", &format!("{CONTAINER}.image")),
        ("image: web:1", "name: again", &format!("{CONTAINER}.name")),
        (
            "selector: {matchLabels: {app: web}}",
            "replicas: 1",
            "spec.selector",
        ),
        ("kind: Deployment\n", "", "kind"),
    ] {
        assert_eq!(edited(from, to).unwrap_err().path(), path, "{to}");
    }
}

#[test]
fn what_the_server_reads_the_same_is_no_loss() {
    edited("null", "'2025-01-02T03:04:05.678+01:00'").unwrap();
    edited("image: web:1", "env:").unwrap();
    let claims = "volumeClaimTemplates: [{metadata: {name: data}}]";
    let set = DEPLOYMENT.replace("Deployment", "StatefulSet") + "  " + claims;
    StatefulSet::from_yaml(&set).unwrap();
}

#[test]
fn text_must_be_one_document_in_the_format_named() {
    let message = |result: Result<Deployment, kubemodel::Error>| result.unwrap_err().to_string();
    assert!(message(Deployment::from_yaml("# nothing")).contains("no document"));
    assert!(
        message(Deployment::from_yaml(&[DEPLOYMENT; 2].join("---\n"))).contains("more than one")
    );
    assert!(message(Deployment::from_json(DEPLOYMENT)).contains("not JSON"));
    assert_eq!(
        Deployment::from_yaml("a: b\n c: [").unwrap_err().line(),
        Some(2)
    );
}

#[test]
fn validation_has_the_kinds_own_rules() {
    let deployment = edited("{labels: {app: web}}", "{labels: {app: other}}").unwrap();
    let invalid = deployment.validate().unwrap_err();
    assert_eq!(invalid.issues()[0].path(), "spec.template.metadata.labels");
    assert_eq!(invalid.issues()[0].reason(), Reason::Invalid);
    assert_eq!(
        error_paths(&ConfigMap::named("Not a name")),
        ["metadata.name"]
    );
}

#[test]
fn an_update_may_not_change_what_is_immutable() {
    let old = Deployment::from_yaml(DEPLOYMENT).unwrap();
    edited("web:1", "web:2")
        .unwrap()
        .validate_update(&old)
        .unwrap();
    let new = Deployment::from_yaml(&DEPLOYMENT.replace("app: web", "app: new")).unwrap();
    assert_eq!(
        new.validate_update(&old).unwrap_err().issues()[0].path(),
        "spec.selector"
    );
}

#[test]
fn defaults_are_the_servers() {
    let mut deployment = Deployment::from_yaml(DEPLOYMENT).unwrap();
    deployment.apply_defaults().unwrap();
    let spec = &json!(deployment)["spec"];
    assert_eq!(spec["replicas"], 1);
    assert_eq!(spec["template"]["spec"]["restartPolicy"], "Always");
}

#[test]
fn setters_take_plain_values() {
    let secret = Secret::named("key")
        .in_namespace("shop")
        .data([("token", "abc")]);
    let written = json!({
        "apiVersion": "v1", "kind": "Secret",
        "metadata": {"name": "key", "namespace": "shop"}, "data": {"token": "YWJj"},
    });
    assert_eq!(json!(secret), written);
    assert!(Secret::is(&written) && !ConfigMap::is(&written) && !Secret::is(&json!([])));
    assert_eq!(
        json!(ServicePort::default().port(80).target_port(8080)),
        json!({"port": 80, "targetPort": 8080})
    );
}

#[test]
fn a_validator_takes_its_options_at_run_time() {
    use kubemodel::Validator;
    use kubemodel::argo_rollouts::v1alpha1::CanaryStep;
    use kubemodel::k8s::networking::v1::ServiceCIDR;

    let range = ServiceCIDR::from_yaml("{apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: a}, spec: {cidrs: [10.0.0.0/24]}}").unwrap();
    let at = |version| Validator::new().kubernetes_version(version);
    at("v1.33.1-eks-0").unwrap().validate(&range).unwrap();
    let too_early = at("1.31").unwrap().validate(&range).unwrap_err();
    assert!(
        too_early.to_string().contains("needs Kubernetes 1.33"),
        "{too_early}"
    );
    assert!(at("1.2").unwrap_err().message().contains("not a supported"));

    let step = CanaryStep::default().set_weight(120);
    assert!(step.validate().is_err());
    Validator::new()
        .controller_rules(false)
        .validate(&step)
        .unwrap();
}

#[test]
fn the_error_names_the_object() {
    let labels = [("app", "shop"), ("tier", "front end")];
    let map = kubemodel::k8s::core::v1::ConfigMap::named("web").in_namespace("shop");
    let error = map.with_labels(labels).validate().unwrap_err().to_string();
    assert!(
        error.starts_with("ConfigMap shop/web is invalid:\n  metadata.labels: "),
        "{error}"
    );
    assert_eq!(error.lines().count(), 2);
}

#[test]
fn an_object_larger_than_a_request_is_invalid() {
    use kubemodel::k8s::core::v1::Endpoints;

    let large = |bytes| Endpoints::named("a").with_owner(owner_named(&"x".repeat(bytes)));
    fn owner_named(name: &str) -> kubemodel::k8s::meta::v1::OwnerReference {
        let owner = kubemodel::k8s::meta::v1::OwnerReference::default();
        owner.api_version("v1").kind("Pod").uid("1").name(name)
    }
    assert!(large(2 << 20).validate().is_ok());
    assert_eq!(crate::error_paths(&large(4 << 20)), [""]);
}
