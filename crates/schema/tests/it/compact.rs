use kubemodel_schema::{Scope, builtin, bundled, compact};

use crate::at;

#[test]
fn kinds_come_back_the_same() {
    let rollout = bundled::kind("argoproj.io/v1alpha1", "Rollout").unwrap();
    let back = compact::read_kind(&compact::write_kind(&rollout)).unwrap();
    assert_eq!(back.schema.to_node(), rollout.schema.to_node());
    assert_eq!(
        (&back.scale, back.status_subresource),
        (&rollout.scale, true)
    );
    assert_eq!(
        at(&back.schema, "spec.template").type_name(),
        "core.v1.PodTemplateSpec"
    );
}

#[test]
fn a_schema_may_contain_itself() {
    let crd = builtin::kind("apiextensions.k8s.io/v1", "CustomResourceDefinition").unwrap();
    let back = compact::read(&compact::write(&crd.schema)).unwrap();
    let deep = at(
        &back,
        "spec.versions.schema.openAPIV3Schema.not.allOf.not.maxItems",
    );
    assert_eq!(deep.type_name(), "int64");
}

/// Generated code holds text like this for good.
#[test]
fn the_first_form_stays_readable() {
    let text = r##"{"type":"object","properties":{"a":{"$ref":"#/definitions/0"}},
        "definitions":{"0":{"type":"string","x-kubemodel-id":"Name"}},
        "x-kubemodel-kind":{"apiVersion":"example.com/v1","kind":"A","plural":"as","scope":"Cluster","subresources":{"status":{}}}}"##;
    let kind = compact::read_kind(text).unwrap();
    assert_eq!(
        (kind.scope, kind.status_subresource),
        (Scope::Cluster, true)
    );
    assert_eq!(at(&kind.schema, "a").type_name(), "Name");
}
