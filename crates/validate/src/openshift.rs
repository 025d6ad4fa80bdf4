//! The kinds that OpenShift's own API servers serve, such as `Route`.
//!
//! Like built-in kinds, and unlike custom resources, they are decoded into Go structs, where a
//! quantity may be a fraction. Their servers' other rules are not checked.

use kubemodel_schema::Kind;

/// Whether `kind` has the schema of one of OpenShift's Go types.
pub(crate) fn serves(kind: &Kind) -> bool {
    let id = kind.schema.definition.as_deref();
    id.is_some_and(|id| id.starts_with("com.github.openshift.api."))
}

/// Whether any segment of a path will do as a name, such as `Jo Smith` or `ruby:3.3`.
pub(crate) fn takes_any_name(kind: &Kind) -> bool {
    let area = kind.group.strip_suffix(".openshift.io");
    serves(kind) && matches!(area, Some("authorization" | "image" | "oauth" | "user"))
}
