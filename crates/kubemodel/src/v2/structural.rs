//! A model's schema as a CRD must spell it: whole, with no reference, and with a type for each value.

use kubemodel_check::Subject;
use kubemodel_document::{Map, Node};
use kubemodel_schema::{KubernetesVersion, Schema, Type};

use crate::{Model, Value, k8s, schemas};

/// The traits that ask for a schema have no way to fail, and only edited code makes this fail.
const INTACT: &str = "generated code holds its own schema";

/// The kind that `model` is.
#[cfg(feature = "kube")]
pub(super) fn kind_of(model: &impl Model) -> std::sync::Arc<kubemodel_schema::Kind> {
    kind(schemas::resolve(model.__subject()).expect(INTACT)).expect(INTACT)
}

fn kind(subject: Subject) -> Option<std::sync::Arc<kubemodel_schema::Kind>> {
    match subject {
        Subject::Kind(kind) => Some(kind),
        Subject::Claimed(meta) => schemas::known(
            &meta.api_version,
            &meta.kind,
            KubernetesVersion::v1(k8s::MINOR),
        )
        .ok(),
        _ => None,
    }
}

/// The keywords of the schema of `model`, without descriptions.
pub(super) fn schema_of(model: &impl Model) -> serde_json::Map<String, Value> {
    let schema = match schemas::resolve(model.__subject()).expect(INTACT) {
        Subject::Part(schema) => schema,
        whole => kind(whole).expect(INTACT).schema.clone(),
    };
    let keywords = keywords(&schema, &mut Vec::new());
    serde::Deserialize::deserialize(&keywords).expect(INTACT)
}

/// `around` holds the schemas that are being written. One that contains itself is untyped there.
fn keywords<'a>(schema: &'a Schema, around: &mut Vec<&'a Schema>) -> Node {
    let is_same = |outer: &&Schema| {
        std::ptr::eq(*outer, schema)
            || outer.definition.is_some() && outer.definition == schema.definition
    };
    let is_branch = around.last().is_some_and(|outer| has_branch(outer, schema));
    let mut written = Map::default();
    let is_repeated = around.iter().any(is_same);
    if !is_repeated {
        around.push(schema);
        written = schema.to_keywords(&mut |child| keywords(child, around));
        around.pop();
    }
    // Inside `oneOf` and the like, a schema must not say what it keeps.
    let is_inside_branch = is_branch || around.windows(2).any(|pair| has_branch(pair[0], pair[1]));
    if is_repeated || schema.ty == Type::Any && !is_inside_branch {
        written.insert("x-kubernetes-preserve-unknown-fields", true);
    }
    written.into()
}

fn has_branch(outer: &Schema, inner: &Schema) -> bool {
    outer.constraints.as_ref().is_some_and(|it| {
        let mut branches = it
            .all_of
            .iter()
            .chain(&it.any_of)
            .chain(&it.one_of)
            .chain(&it.not);
        branches.any(|branch| std::ptr::eq(&**branch, inner))
    })
}
