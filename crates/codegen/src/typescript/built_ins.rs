//! Where Kubernetes' own types are, and where its OpenAPI says less than the server accepts.

use std::collections::HashMap;
use std::sync::LazyLock;

use kubemodel_schema::builtin;

use super::BUILT_INS;
use super::modules::TypeMeta;
use crate::plan::{BuiltIn, Place, Shape, Ty};

pub(super) const LIST_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta";
const APIMACHINERY: &str = "io.k8s.apimachinery.pkg.";
const DEPLOYMENT_STRATEGY: &str = "io.k8s.api.apps.v1.DeploymentStrategy";
const DAEMON_SET_STRATEGY: &str = "io.k8s.api.apps.v1.DaemonSetUpdateStrategy";

/// The fields that OpenAPI calls required, although the server fills them in.
const DEFAULTED: [(&str, &str); 3] = [
    ("io.k8s.api.authentication.v1.TokenRequestSpec", "audiences"),
    (
        "io.k8s.api.batch.v1.PodFailurePolicyOnPodConditionsPattern",
        "status",
    ),
    ("io.k8s.api.rbac.v1.RoleRef", "apiGroup"),
];

/// The built-in kinds, by the id of their definition.
static KINDS: LazyLock<HashMap<String, TypeMeta>> = LazyLock::new(|| {
    builtin::kinds()
        .filter_map(|kind| {
            Some((
                kind.schema.definition.as_deref()?.into(),
                TypeMeta::of(&kind),
            ))
        })
        .collect()
});

/// The kind that the built-in definition `id` is, if any.
pub(super) fn type_meta(id: &str) -> Option<&'static TypeMeta> {
    // Many packages need only apimachinery, which has no kinds, and need not read the table of them.
    (!id.starts_with(APIMACHINERY)).then(|| KINDS.get(id))?
}

/// What to import for the built-in definition `id`, and its name.
pub(crate) fn specifier(id: &str) -> (String, &str) {
    let name = id.rsplit('.').next().unwrap_or(id);
    let folder = folder(id).unwrap_or_default();
    (format!("{BUILT_INS}/{folder}/{name}"), name)
}

/// The folder of the built-in definition `id` in the package of the built-in kinds.
pub(super) fn folder(id: &str) -> Option<String> {
    static API_VERSIONS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        (KINDS.iter())
            .filter_map(|(id, meta)| Some((id.rsplit_once('.')?.0, &*meta.api_version)))
            .collect()
    });
    let (package, _) = id.rsplit_once('.')?;
    match package.strip_prefix(APIMACHINERY) {
        Some(rest) => Some(format!("apimachinery/{}", rest.replace('.', "/"))),
        None => API_VERSIONS.get(package).map(|&folder| folder.to_owned()),
    }
}

/// Whether the server fills in the required field `key` of `place`.
pub(super) fn is_defaulted(place: &Place, key: &str) -> bool {
    (place.schema.definition.as_deref()).is_some_and(|id| is_defaulted_built_in(id, key))
}

/// The same for the built-in definition `id`.
pub(crate) fn is_defaulted_built_in(id: &str, key: &str) -> bool {
    DEFAULTED.contains(&(id, key))
}

/// The built-in types that `place` may be a copy of.
///
/// The update strategies of a Deployment and a DaemonSet have the same fields, so only the key
/// hints at which one a CRD has copied. Their `type` takes different values.
pub(super) fn originals(place: &Place) -> Vec<&str> {
    let Shape::Alias(Ty::BuiltIn(BuiltIn { id, .. })) = &place.shape else {
        return Vec::new();
    };
    let may_be_daemon_set = || {
        let key = place.keys.last().map(|key| key.to_ascii_lowercase());
        key.is_some_and(|key| key.contains("update") && !key.contains("deployment"))
    };
    match &**id {
        DEPLOYMENT_STRATEGY if may_be_daemon_set() => vec![id, DAEMON_SET_STRATEGY],
        id => vec![id],
    }
}
