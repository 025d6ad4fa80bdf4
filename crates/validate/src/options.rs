//! The settings that a verdict depends on.

use kubemodel_schema::KubernetesVersion;

/// The settings that a verdict depends on.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The release of the server to answer for.
    pub version: KubernetesVersion,
    /// Whether to add what the controllers of the bundled families would say.
    pub controller_rules: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: KubernetesVersion::DEFAULT,
            controller_rules: true,
        }
    }
}
