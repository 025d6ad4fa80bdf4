//! Which files in a folder are not manifests, and why. A file that was named is never skipped, so
//! callers ask only about those that were found in a folder.

use std::ffi::OsStr;
use std::path::Path;

use kubemodel_document::{Node, ReadError, ReadErrorKind};

use crate::{Found, oversized};

/// The reason for skipping a kustomization.
pub const KUSTOMIZATION: &str = "a kustomization";

/// The reason for skipping a template of a Helm chart.
pub const HELM_TEMPLATE: &str = "a Helm chart's template";

/// The reason for skipping a document that does not say what it is.
pub const NO_TYPE: &str = "it has no apiVersion and no kind";

/// Why a file need not even be opened.
pub fn by_path(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_str()?;
    let is_chart = |folder: &Path| folder.join("Chart.yaml").is_file();
    let text = path.to_string_lossy();
    let is_in = |part: &str| {
        text.contains(part)
            && path
                .ancestors()
                .any(|it| it.ends_with(part) && it.parent().is_some_and(is_chart))
    };
    if name == "Chart.yaml" {
        Some("a Helm chart's description")
    } else if is_in("templates") {
        Some(HELM_TEMPLATE)
    } else if (name.contains("values") && path.parent().is_some_and(is_chart)) || is_in("ci") {
        Some("a Helm chart's values")
    } else {
        None
    }
}

/// Why a document is not a manifest. `has_manifests` says whether any document of its file has an
/// `apiVersion` and a `kind`: kubectl refuses a file in which only some do.
pub fn by_content(path: &Path, root: &Node, has_manifests: bool) -> Option<&'static str> {
    if is_kustomization(path, root) {
        return Some(KUSTOMIZATION);
    }
    if is_local_configuration(root) {
        return Some("marked as local configuration");
    }
    // Grafana's provisioning files, among others, number their format.
    let is_numbered = |version: &Node| version.as_int().is_some() && root.get("metadata").is_none();
    let names_a_type =
        root.get("kind").is_some() || root.get("apiVersion").is_some_and(|it| !is_numbered(it));
    // kubectl refuses a plain list of manifests.
    let is_manifest = |item: &Node| {
        let has = |key| item.str_at(&[key]).is_some_and(|text| !text.is_empty());
        has("apiVersion") && has("kind") && item.get("metadata").is_some()
    };
    (!names_a_type && !root.items().iter().any(is_manifest) && !has_manifests).then_some(NO_TYPE)
}

/// Why text that could not be read was never meant as a manifest. `has_manifests` is as for
/// [`by_content`]. A file that is past a limit is read once more, in constant memory.
pub fn by_error(file: &Found, error: &ReadError, has_manifests: bool) -> Option<&'static str> {
    if error.kind() == ReadErrorKind::Limit {
        let is_other = !has_manifests && !oversized::may_hold_manifests(&file.path);
        return is_other.then_some("it is past a limit, and has no apiVersion and no kind");
    }
    let text = error.place()?.0.text();
    if text.starts_with("\0GITCRYPT") {
        return Some("encrypted by git-crypt");
    }
    if has_manifests || mentions_a_type(text) {
        return None;
    }
    let extension = file.path.extension().unwrap_or_default();
    let is_json = extension.eq_ignore_ascii_case("json");
    let is_hidden = |part: &OsStr| part.as_encoded_bytes().starts_with(b".");
    match error.kind() {
        ReadErrorKind::Template => Some("a template with no apiVersion and no kind"),
        ReadErrorKind::Syntax if is_json || file.relative_path().iter().any(is_hidden) => {
            Some("it does not parse, and has no apiVersion and no kind")
        }
        _ => None,
    }
}

/// Whether text that cannot be parsed seems to have an `apiVersion` or a `kind`.
pub(crate) fn mentions_a_type(text: &str) -> bool {
    text.contains("apiVersion")
        || text.contains("\"kind\"")
        || text.lines().any(|line| line.starts_with("kind:"))
}

/// Whether a document of the file at `path` is a kustomization.
pub fn is_kustomization(path: &Path, root: &Node) -> bool {
    match root.str_at(&["apiVersion"]) {
        Some(api_version) => api_version.starts_with("kustomize.config.k8s.io/"),
        None => path
            .file_stem()
            .is_some_and(|stem| stem == "kustomization" || stem == "Kustomization"),
    }
}

/// Whether an object has the annotation that tells kustomize and kpt never to apply it.
pub fn is_local_configuration(root: &Node) -> bool {
    let annotation = "config.kubernetes.io/local-config";
    let value = root.str_at(&["metadata", "annotations", annotation]);
    value.is_some_and(|value| value != "false")
}
