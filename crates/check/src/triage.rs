//! Telling what is not a whole manifest, and why. Only files found in a folder are passed over.

use std::path::Path;

use kubemodel_document::{Node, ReadError, ReadErrorKind};

use crate::TypeMeta;
use crate::input::Input;

const KUSTOMIZATION: &str = "a kustomization";

/// API groups of files that tools read, and that no API server serves.
const CONFIGURATION_GROUPS: [&str; 13] = [
    "audit.k8s.io",
    "backstage.io",
    "builtin",
    "config.kubernetes.io",
    "eksctl.io",
    "k3d.io",
    "kind.x-k8s.io",
    "kops.k8s.io",
    "kpt.dev",
    "kubeadm.k8s.io",
    "kuttl.dev",
    "scaffolder.backstage.io",
    "skaffold",
];

/// Why a file need not even be opened.
pub(crate) fn by_path(input: &Input) -> Option<&'static str> {
    if !input.is_optional {
        return None;
    }
    let path = &input.path;
    let name = path.file_name()?.to_str()?;
    let is_chart = |folder: &Path| folder.join("Chart.yaml").is_file();
    let text = path.to_string_lossy();
    let is_in = |part: &str| {
        text.contains(part)
            && path
                .ancestors()
                .any(|a| a.ends_with(part) && a.parent().is_some_and(is_chart))
    };
    if name == "Chart.yaml" {
        Some("a Helm chart's description")
    } else if is_in("templates") {
        Some("a Helm chart's template")
    } else if (name.contains("values") && path.parent().is_some_and(is_chart)) || is_in("ci") {
        Some("a Helm chart's values")
    } else {
        None
    }
}

/// Why a document that was read is not a manifest.
pub(crate) fn by_content(input: &Input, root: &Node) -> Option<&'static str> {
    if !input.is_optional {
        return None;
    }
    if is_kustomization(input, root) {
        return Some(KUSTOMIZATION);
    }
    if is_local_configuration(root) {
        return Some("marked as local configuration");
    }
    // Grafana's provisioning files, among others, number their format.
    let is_numbered = |version: &Node| version.as_int().is_some() && root.get("metadata").is_none();
    let has_half =
        root.get("kind").is_some() || root.get("apiVersion").is_some_and(|v| !is_numbered(v));
    // kubectl refuses a list of manifests, and a file in which only some documents are manifests.
    let is_manifest = |item: &Node| TypeMeta::of(item).is_some() && item.get("metadata").is_some();
    (!has_half && !root.items().iter().any(is_manifest) && !input.has_manifests.is_raised())
        .then_some("it has no apiVersion and no kind")
}

/// Why a type that has no schema needs none.
pub(crate) fn by_type(meta: &TypeMeta) -> Option<&'static str> {
    let group = meta.api_version.split('/').next().unwrap_or_default();
    if group == "kustomize.config.k8s.io" {
        return Some(KUSTOMIZATION);
    }
    let configures = CONFIGURATION_GROUPS.contains(&group)
        || group.ends_with(".config.k8s.io")
        || (group == "v1" && meta.kind == "Config");
    configures.then_some("a tool's configuration, not an API object")
}

/// Why text that could not be read was never meant as a manifest.
pub(crate) fn by_error(input: &Input, error: &ReadError) -> Option<&'static str> {
    let text = error.place().filter(|_| input.is_optional)?.0.text();
    if text.starts_with("\0GITCRYPT") {
        return Some("encrypted by git-crypt");
    }
    if input.has_manifests.is_raised() || declares_a_type(text) {
        return None;
    }
    let is_json = input
        .path
        .extension()
        .is_some_and(|e| e.eq_ignore_ascii_case("json"));
    let is_hidden = |part: &std::ffi::OsStr| part.as_encoded_bytes().starts_with(b".");
    match error.kind() {
        ReadErrorKind::Template => Some("a template with no apiVersion and no kind"),
        ReadErrorKind::Syntax if is_json || input.relative_path().iter().any(is_hidden) => {
            Some("it does not parse, and has no apiVersion and no kind")
        }
        _ => None,
    }
}

fn declares_a_type(text: &str) -> bool {
    text.contains("apiVersion")
        || text.contains("\"kind\"")
        || text.lines().any(|line| line.starts_with("kind:"))
}

pub(crate) fn is_kustomization(input: &Input, root: &Node) -> bool {
    match root.str_at(&["apiVersion"]) {
        Some(api_version) => api_version.starts_with("kustomize.config.k8s.io/"),
        None => input
            .path
            .file_stem()
            .is_some_and(|stem| stem == "kustomization"),
    }
}

fn is_local_configuration(root: &Node) -> bool {
    let mark = root.str_at(&[
        "metadata",
        "annotations",
        "config.kubernetes.io/local-config",
    ]);
    mark.is_some_and(|value| value != "false")
}

/// What to tell someone who named a file that is a tool's input.
pub(crate) fn advice(meta: &TypeMeta) -> Option<&'static str> {
    Some(match by_type(meta)? {
        KUSTOMIZATION => "check what it builds: `kubectl kustomize FOLDER | kubemodel validate -`",
        _ => "this configures a tool, and no API server takes it",
    })
}
