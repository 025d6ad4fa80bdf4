//! The fields that a `scale` subresource points at.
//!
//! Matches `customResourceValidator.ValidateScaleSpec` and
//! `customResourceValidator.ValidateScaleStatus` in
//! `k8s.io/apiextensions-apiserver/pkg/registry/customresource`.

use kubemodel_document::Node;
use kubemodel_schema::ScalePaths;

use crate::field::Field;

pub(crate) fn check_scale(object: Field<'_>, paths: &ScalePaths) {
    for path in [&paths.spec_replicas, &paths.status_replicas] {
        let replicas = follow(object, path);
        let is_integer = replicas.node().and_then(Node::as_int).is_some();
        replicas
            .ensure(is_integer, "must be an integer")
            .within(0..=i32::MAX.into());
    }
    if let Some(path) = &paths.label_selector {
        let selector = follow(object, path);
        selector.ensure(
            selector.node().and_then(Node::as_str).is_some(),
            "must be a string",
        );
    }
}

/// The field at `path`, silenced if the object lacks it. Null counts as a value here.
fn follow<'a>(object: Field<'a>, path: &'a str) -> Field<'a> {
    let field = object.at(path.trim_start_matches('.'));
    field.when(field.node().is_some())
}
