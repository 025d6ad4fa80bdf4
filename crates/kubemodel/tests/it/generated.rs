//! Generated types, through the snapshot that `cargo xtask snapshot` writes.

use kubemodel::argo_rollouts::v1alpha1::{CanaryStep, Rollout};
use kubemodel::{IntOrString, Model, Object, Reason, Value, json};

use crate::error_paths;
use crate::snapshot::AnyObject;
use crate::snapshot::example_com::v1::backup::prelude::*;
use crate::snapshot::odd_example_com::v1beta1::{self as odd, option::spec::OptionType};
use crate::snapshot::woods_example_com::v1::{Forest, Tree, tree::TreeBark};

pub fn backup() -> Backup {
    let destination = BackupDestination::default().bucket("copies");
    Backup::named("nightly").spec(
        BackupSpec::default()
            .schedule("0 3 * * *")
            .destination(destination),
    )
}

fn oddity(spec: Value) -> Value {
    json!({"apiVersion": "odd.example.com/v1beta1", "kind": "Option", "metadata": {"name": "a"}, "spec": spec})
}

#[test]
fn every_issue_is_listed_with_its_path() {
    backup().validate().unwrap();
    let mut wrong = backup();
    wrong.spec = wrong.spec.schedule("daily").compression("lz4");
    wrong
        .spec
        .unknown_fields
        .insert("retension".into(), json!({}));
    let mut paths = error_paths(&wrong);
    paths.sort();
    assert_eq!(
        paths,
        ["spec.compression", "spec.retension", "spec.schedule"]
    );
    let issues = wrong.issues();
    let unknown = issues
        .iter()
        .find(|issue| issue.reason() == Reason::UnknownField);
    assert_eq!(unknown.unwrap().hint(), Some("did you mean `retention`?"));
}

#[test]
fn nested_types_validate_and_default_by_themselves() {
    assert_eq!(error_paths(&BackupRetention::default().min(31)), ["min"]);
    assert_eq!(
        error_paths(&odd::Upstream::default().url("x".repeat(21))),
        ["url"]
    );
    assert_eq!(error_paths(&TreeBark::default().depth(10)), ["depth"]);
    let mut retention = BackupRetention::default().max(5);
    retention.apply_defaults().unwrap();
    assert_eq!(retention, BackupRetention::default().min(3).max(5));
}

#[test]
fn an_update_runs_transition_rules_and_ratchets() {
    let mut old = backup();
    old.spec.schedule = "daily".into();
    old.clone()
        .with_label("a", "b")
        .validate_update(&old)
        .unwrap();
    let mut new = old.clone();
    new.spec.destination.bucket = "elsewhere".into();
    let invalid = new.validate_update(&old).unwrap_err();
    let errors = invalid.issues().iter().filter(|issue| issue.is_error());
    assert_eq!(
        errors.map(|issue| issue.path()).collect::<Vec<_>>(),
        ["spec.destination.bucket"]
    );
}

#[test]
fn nothing_is_lost() {
    let object = oddity(json!({
        "owner": null, "zone": null, "type": "newer", "default": true, "unknownFields": "a",
        "max-age": 1.5, "maxAge": 9_000_000_000_i64, "2fa": true, "a\"b\\c\n": "d",
        "since": "2025-01-02T03:04:05.000000001+01:00", "share": 9_000_000_000_i64,
        "tags": ["a", null], "matrix": {"a": {"b": "c"}}, "raw": {"a": [null]},
        "std": {"sources": [{"url": "a", "more": 1}]}, "undeclared": {"a": null},
    }));
    let model = odd::Option::from_value(&object).unwrap();
    assert_eq!(json!(model), object);
    assert_eq!(
        model.spec.unwrap().type_,
        Some(OptionType::Unlisted("newer".into()))
    );
}

#[test]
fn nulls_that_the_server_drops_are_dropped() {
    let object =
        oddity(json!({"owner": "a", "tags": null, "matrix": {"a": {"b": null}, "c": null}}));
    let model = odd::Option::from_value(&object).unwrap();
    assert_eq!(
        json!(model),
        oddity(json!({"owner": "a", "matrix": {"a": {}}}))
    );
}

#[test]
fn an_incomplete_status_decodes_as_the_server_ignores_it() {
    let mut object = oddity(json!({"owner": "a"}));
    object["status"] = json!({});
    let model = odd::Option::from_value(&object).unwrap();
    model.validate().unwrap();
    assert_eq!(json!(model), object);
}

#[test]
fn a_null_label_is_read_as_absent() {
    let mut object = json!(backup());
    object["metadata"]["labels"] = json!({"a": "b", "c": null});
    assert_eq!(
        Backup::from_value(&object).unwrap(),
        backup().with_label("a", "b")
    );
    object["metadata"]["name"] = json!(1);
    assert_eq!(
        Backup::from_value(&object).unwrap_err().path(),
        "metadata.name"
    );
}

#[test]
fn what_a_type_cannot_hold_is_an_error_at_its_path() {
    let error = |object: Value| odd::Option::from_value(&object).unwrap_err().to_string();
    assert_eq!(
        error(oddity(json!({"owner": "a", "size": 3_000_000_000_i64}))),
        "spec.size: 3000000000 does not fit the int32 that the schema declares"
    );
    assert_eq!(
        error(oddity(json!({}))),
        "spec.owner: this field is required"
    );
    assert!(error(json!(backup())).starts_with("apiVersion: "));
}

#[test]
fn a_definition_may_contain_itself() {
    let forest = Forest::named("old")
        .oldest(Tree::default().graft(Tree::default().branches([Tree::default().height(-1)])));
    assert_eq!(error_paths(&forest), ["oldest.graft.branches[0].height"]);
    assert_eq!(
        error_paths(forest.oldest.as_ref().unwrap()),
        ["graft.branches[0].height"]
    );
}

#[test]
fn any_object_goes_by_api_version_and_kind() {
    let any: AnyObject = serde_json::from_value(json!(backup())).unwrap();
    assert_eq!(any.downcast_ref(), Some(&backup()));
    assert_eq!((any.kind(), json!(any)), ("Backup", json!(backup())));
    any.validate().unwrap();
    let error = AnyObject::from_yaml("apiVersion: example.com/v2\nkind: Backup").unwrap_err();
    assert_eq!((error.path(), error.line()), ("kind", Some(2)));
}

#[test]
fn a_spelt_out_int_or_string_decodes_but_not_in_a_manifest() {
    let step = json!({"pause": {"duration": {"type": 1, "intVal": 0, "strVal": "5m"}}});
    let decoded: CanaryStep = serde_json::from_value(step.clone()).unwrap();
    assert_eq!(json!(decoded), json!({"pause": {"duration": "5m"}}));
    assert_eq!(
        decoded.pause.unwrap().duration,
        Some(IntOrString::from("5m"))
    );

    let mut rollout = json!(Rollout::named("a"));
    rollout["spec"] = json!({"strategy": {"canary": {"steps": [step]}}});
    assert_eq!(
        Rollout::from_value(&rollout).unwrap_err().path(),
        "spec.strategy.canary.steps[0].pause.duration"
    );
}
