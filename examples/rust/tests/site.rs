//! The controller's CRD and its webhook, without a server.

use kube::CustomResourceExt;
use kube::core::admission::AdmissionResponse;
use kubemodel::{Model, Validator, Value, crd, json};
use models::site::Site;

#[test]
fn a_server_would_accept_the_crd() {
    Site::crd().validate().unwrap();
}

#[test]
fn the_crd_breaks_nothing_that_was_released() {
    let released = Model::from_yaml(include_str!("released-site.yaml")).unwrap();
    let changes = crd::changes(&released, &Site::crd()).unwrap();
    assert!(changes.iter().any(|it| it.path == "spec.replicas"));
    assert!(!changes.iter().any(|it| it.breaking), "{changes:#?}");
}

fn site(host: &str, image: &str) -> Value {
    let spec = json!({"host": host, "image": image, "issuer": {"name": "ca"}});
    json!({"apiVersion": "example.com/v1", "kind": "Site", "metadata": {"name": "shop"}, "spec": spec})
}

fn review(object: Value, old: Value) -> AdmissionResponse {
    let request = json!({
        "uid": "1", "name": "shop", "operation": "UPDATE", "userInfo": {}, "dryRun": false,
        "kind": {"group": "example.com", "version": "v1", "kind": "Site"},
        "resource": {"group": "example.com", "version": "v1", "resource": "sites"},
        "object": object, "oldObject": old,
    });
    let validator = Validator::new().crd(&Site::crd()).unwrap();
    models::webhook::review(&validator, &serde_json::from_value(request).unwrap())
}

#[test]
fn the_webhook_refuses_what_the_crd_or_a_pod_would() {
    assert!(review(site("a", "web:2"), site("a", "web:1")).allowed);
    let moved = review(site("b", "web"), site("a", "web"));
    assert!(!moved.allowed && moved.result.message.contains("spec.host: cannot change"));
    let empty = review(site("a", ""), Value::Null);
    assert!(!empty.allowed && empty.result.message.contains("image"));
}
