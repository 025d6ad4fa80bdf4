//! A CRD that kube derives, and a validator that gets CRDs at run time.

use kube::core::DynamicObject;
use kube::{CustomResource, CustomResourceExt};
use kubemodel::k8s::meta::v1::Condition;
use kubemodel::prelude::*;
use kubemodel::{ErrorKind, Untyped, Validator, crd, json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::edition_2::{CRDS, listener};
use crate::snapshot_2::net_example_com::v1::listener::prefixed::*;

#[derive(CustomResource, JsonSchema, Serialize, Deserialize, Clone, Debug)]
#[kube(
    group = "example.com",
    version = "v1",
    kind = "Proxy",
    status = "ProxyStatus"
)]
struct ProxySpec {
    #[schemars(extend("x-kubernetes-validations" = [{"rule": "self == oldSelf"}]))]
    zone: String,
    listeners: Vec<ListenerSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback: Option<ListenerProtocol>,
}

#[derive(JsonSchema, Serialize, Deserialize, Clone, Debug)]
struct ProxyStatus {
    #[schemars(schema_with = "kubemodel::conditions::schema")]
    conditions: Vec<Condition>,
}

fn proxy(zone: &str, port: i32) -> Proxy {
    let spec = ProxySpec {
        zone: zone.into(),
        listeners: vec![listener().spec.port(port)],
        fallback: None,
    };
    Proxy::new("edge", spec)
}

#[test]
fn a_derived_crd_holds_generated_types_with_their_limits() {
    Proxy::crd().validate().unwrap();
    let validator = Validator::new().crd(&Proxy::crd()).unwrap();
    validator.validate_object(&proxy("a", 80)).unwrap();
    let issues = validator.object_issues(&proxy("a", 70_000));
    assert_eq!(issues[0].path(), "spec.listeners[0].port");
}

#[test]
fn an_update_runs_transition_rules_on_any_thread() {
    let validator = Validator::new().crd(&Proxy::crd()).unwrap();
    let old: DynamicObject = serde_json::from_value(json!(proxy("a", 80))).unwrap();
    let update = |zone| validator.validate_object_update(&proxy(zone, 81), &old);
    std::thread::scope(|scope| {
        scope.spawn(|| update("a").unwrap());
        scope.spawn(|| assert_eq!(update("b").unwrap_err().issues()[0].path(), "spec.zone"));
    });
}

#[test]
fn a_kind_without_a_schema_never_passes() {
    let issues = Validator::new().object_issues(&proxy("a", 80));
    assert_eq!(issues[0].rule(), "missing-schema");
    assert!(Validator::new().validate_object(&json!([1])).is_err());
}

#[test]
fn a_crd_of_run_time_replaces_the_generated_one_and_survives_other_options() {
    let validator = Validator::new().crds(CRDS.replace("65535", "100")).unwrap();
    let validator = validator.kubernetes_version("1.33").unwrap();
    assert_eq!(validator.issues(&listener())[0].path(), "spec.port");
    validator.crds(CRDS).unwrap().validate(&listener()).unwrap();
}

#[test]
fn text_without_a_usable_crd_is_an_error() {
    for text in ["", "{", "apiVersion: v1\nkind: ConfigMap"] {
        let error = Validator::new().crds(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Schema, "{text}");
    }
}

#[test]
fn a_new_version_that_requires_more_is_breaking() {
    let mut new = json!(Proxy::crd());
    let spec = &mut new["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    spec["required"]
        .as_array_mut()
        .unwrap()
        .push("fallback".into());
    let changes = crd::changes(&Proxy::crd(), &serde_json::from_value(new).unwrap()).unwrap();
    assert_eq!(
        (changes[0].path.as_str(), changes[0].breaking),
        ("spec.fallback", true)
    );
}

#[test]
fn an_issue_of_text_has_its_line_and_serializes() {
    let text = "apiVersion: net.example.com/v1\nkind: Tunnel\nmetadata: {name: a}\nspec:\n  protocl: GRE\n";
    let validator = Validator::new().crds(CRDS).unwrap();
    assert_eq!(
        json!(validator.issues(&Untyped::from_yaml(text).unwrap())),
        json!([{
            "rule": "unknown-field", "path": "spec.protocl", "reason": "UnknownField", "origin": "server",
            "severity": "error", "message": "is not a known field", "hint": "did you mean `protocol`?",
            "line": 5, "column": 3,
        }])
    );
}
