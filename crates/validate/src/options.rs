//! The settings that a verdict depends on.

use std::str::FromStr;

use kubemodel_schema::{FeatureGates, KubernetesVersion, RuntimeConfig};

use crate::PodSecurityLevel;
use crate::features::Server;

/// The settings that a verdict depends on.
#[derive(Clone, Debug)]
pub struct Options {
    /// The release of the server to answer for.
    pub version: KubernetesVersion,
    /// That server's `--feature-gates`.
    pub feature_gates: FeatureGates,
    /// That server's `--runtime-config`.
    pub runtime_config: RuntimeConfig,
    /// How the object reaches the server.
    pub apply: Apply,
    /// Who applies it on the server's side. With a name, a conflict with another manager is an error.
    pub field_manager: Option<String>,
    /// Whether a client-side apply keeps a copy of the manifest in an annotation. helm keeps none.
    pub records_manifest: bool,
    /// Whether to add what the controllers of the bundled families would say.
    pub controller_rules: bool,
    /// Whether a set of objects is put through the admission that its own objects set up.
    pub admission: bool,
    /// The Pod Security level of the namespaces that the set lacks.
    pub pod_security: Option<PodSecurityLevel>,
    /// Whether to check the references within a set of objects.
    pub references: bool,
}

/// How an object reaches the server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Apply {
    /// As it is, by `kubectl create` or `kubectl replace`.
    #[default]
    Replace,
    /// By `kubectl apply`.
    Client,
    /// By server-side apply.
    Server,
    /// By one of the two kinds of apply. A create is judged as it is.
    Either,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: KubernetesVersion::DEFAULT,
            feature_gates: FeatureGates::default(),
            runtime_config: RuntimeConfig::default(),
            apply: Apply::default(),
            field_manager: None,
            records_manifest: true,
            controller_rules: true,
            admission: false,
            pod_security: None,
            references: false,
        }
    }
}

impl Options {
    /// Whether a verdict needs a [`Cluster`](crate::Cluster).
    pub fn needs_cluster(&self) -> bool {
        self.admission || self.references
    }

    pub(crate) fn server(&self) -> Server {
        Server::new(self.version, &self.feature_gates)
    }
}

impl FromStr for Apply {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "client" => Ok(Self::Client),
            "server" => Ok(Self::Server),
            "replace" => Ok(Self::Replace),
            _ => Err(format!(
                "{text:?} is not a way to apply: choose client, server or replace"
            )),
        }
    }
}
