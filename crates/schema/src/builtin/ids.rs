//! The ids of built-in definitions, in full and as the table shortens them.

/// What a short id starts with, and what comes before that in the full id. The last takes the rest.
const PREFIXES: [(&str, &str); 7] = [
    ("meta.", "io.k8s.apimachinery.pkg.apis."),
    ("Quantity", "io.k8s.apimachinery.pkg.api.resource."),
    ("IntOrString", "io.k8s.apimachinery.pkg.util.intstr."),
    ("RawExtension", "io.k8s.apimachinery.pkg.runtime."),
    ("apiextensions.", "io.k8s.apiextensions-apiserver.pkg.apis."),
    ("apiregistration.", "io.k8s.kube-aggregator.pkg.apis."),
    ("", "io.k8s.api."),
];

/// Whether `id` is the full id of a type that is compiled into the server, of whichever release.
pub fn owns(id: &str) -> bool {
    short_id(id).len() < id.len()
}

/// `core.v1.PodSpec` for `io.k8s.api.core.v1.PodSpec`; any other id as it is.
pub fn short_id(id: &str) -> &str {
    let shorten = |&(start, prefix): &(&str, &str)| {
        id.strip_prefix(prefix)
            .filter(|short| short.starts_with(start))
    };
    PREFIXES.iter().find_map(shorten).unwrap_or(id)
}

pub(super) fn full_id(short: &str) -> String {
    let prefix = PREFIXES.iter().find(|(start, _)| short.starts_with(start));
    format!("{}{short}", prefix.map_or("", |(_, prefix)| prefix))
}
