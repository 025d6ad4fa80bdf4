//! Which release of the server first takes a new expression that uses each addition to CEL.
//!
//! A server compiles new expressions as the release before it would, so that it can be rolled back.

use kubemodel_schema::KubernetesVersion;

/// `self.namespace`, where `self.__namespace__` was needed before.
pub(crate) const KEYWORDS_AS_FIELDS: KubernetesVersion = KubernetesVersion::v1(32);
/// Macros with two variables, as in `self.all(key, value, …)`.
pub(crate) const TWO_VARIABLES: KubernetesVersion = KubernetesVersion::v1(33);

/// The release that brought the function or macro `name`, unless it is in all that we know.
pub(crate) fn first_release(name: &str) -> Option<KubernetesVersion> {
    Some(KubernetesVersion::v1(match name {
        "fieldSelector" | "labelSelector" => 32,
        _ if name.starts_with("format.") => 32,
        "first" | "last" | "optional.unwrap" | "unwrapOpt" => 33,
        "semver" | "isSemver" => 34,
        "distinct" | "flatten" | "lists.range" | "reverse" | "slice" | "sort" | "sortBy" => 35,
        _ => return None,
    }))
}
