//! Applying a manifest to an object that came from a server.

use kubemodel_document::Node;
use kubemodel_schema::{KubernetesVersion, Registry};
use kubemodel_validate::{Apply, Options, validate};
use serde_json::{Value, json};

fn config_map(data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "app"}, "data": data})
}

/// `ours` was applied by `deploy`, and `theirs` written by `tuner`.
fn live() -> Value {
    let mut live = config_map(json!({"ours": "1", "theirs": "2"}));
    let owns = |key: &str| json!({"f:data": {format!("f:{key}"): {}}});
    live["metadata"]["uid"] = json!("7");
    live["metadata"]["managedFields"] = json!([
        {"manager": "deploy", "operation": "Apply", "fieldsV1": owns("ours")},
        {"manager": "tuner", "operation": "Update", "fieldsV1": owns("theirs")},
    ]);
    live
}

/// The merged data, and the issues.
fn apply(apply: Apply, manager: Option<&str>, live: Value, data: Value) -> (Value, Vec<String>) {
    let node = |value| serde_json::from_value::<Node>(value).unwrap();
    let kind = Registry::new(KubernetesVersion::DEFAULT)
        .find("v1", "ConfigMap")
        .unwrap();
    let options = Options {
        apply,
        field_manager: manager.map(str::to_owned),
        ..Options::default()
    };
    let mut object = node(config_map(data));
    let issues = validate(&kind, &mut object, Some(node(live)), &options);
    let issues = issues.iter().map(|it| format!("{} {}", it.rule, it.path));
    (json!(object.get("data")), issues.collect())
}

#[test]
fn changing_a_field_of_another_manager_is_a_conflict() {
    let issues = |manager, data| apply(Apply::Server, manager, live(), data).1;
    let conflict = ["field-manager-conflict data.theirs"];
    assert_eq!(
        issues(Some("deploy"), json!({"ours": "3", "theirs": "3"})),
        conflict
    );
    assert_eq!(
        issues(Some("deploy"), json!({"ours": "3", "theirs": "2"})),
        [""; 0]
    );
    assert_eq!(issues(None, json!({"theirs": "3"})), [""; 0]);
}

#[test]
fn server_side_apply_removes_only_what_its_manager_owned() {
    let (data, _) = apply(Apply::Server, Some("deploy"), live(), json!({"new": "3"}));
    assert_eq!(data, json!({"new": "3", "theirs": "2"}));
}

#[test]
fn kubectl_removes_only_what_its_annotation_records() {
    let mut live = live();
    let last = config_map(json!({"theirs": "2"})).to_string();
    live["metadata"]["annotations"] =
        json!({"kubectl.kubernetes.io/last-applied-configuration": last});
    let (data, _) = apply(Apply::Client, None, live, json!({"new": "3"}));
    assert_eq!(data, json!({"new": "3", "ours": "1"}));
}
