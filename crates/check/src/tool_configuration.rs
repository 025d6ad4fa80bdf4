//! Types that configure a tool, and that no API server serves.

use crate::TypeMeta;

const GROUPS: [&str; 13] = [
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

/// A type that looks like an object's, but is the input of a tool.
#[derive(Clone, Copy)]
pub(crate) enum ToolConfiguration {
    Kustomization,
    Other,
}

impl TypeMeta {
    /// Whether this is the type of a tool's input, such as a kubeconfig or a kustomization.
    pub fn configures_a_tool(&self) -> bool {
        ToolConfiguration::of(self).is_some()
    }
}

impl ToolConfiguration {
    pub fn of(meta: &TypeMeta) -> Option<Self> {
        let group = meta.api_version.split('/').next().unwrap_or_default();
        if group == "kustomize.config.k8s.io" {
            return Some(Self::Kustomization);
        }
        let is_kubeconfig = group == "v1" && meta.kind == "Config";
        (GROUPS.contains(&group) || group.ends_with(".config.k8s.io") || is_kubeconfig)
            .then_some(Self::Other)
    }

    /// Why such a file is skipped when it is found in a folder.
    pub fn skip_reason(self) -> &'static str {
        match self {
            Self::Kustomization => "a kustomization",
            Self::Other => "a tool's configuration, not an API object",
        }
    }

    /// What to tell someone who named such a file.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Kustomization => "check what it builds with `--render`",
            Self::Other => "this configures a tool, and no API server takes it",
        }
    }
}
