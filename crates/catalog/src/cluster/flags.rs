//! What a cluster shows of its `--feature-gates` and `--runtime-config`.

use std::collections::BTreeMap;

use kubemodel_schema::{FeatureGates, KubernetesVersion, RuntimeConfig, builtin};
use serde::Deserialize;

use super::Api;

/// The flags of a server, as far as they could be read.
#[derive(Clone, Debug, Default)]
pub struct ServerFlags {
    /// The gates that are not at their defaults. Reading them takes access to `/metrics`.
    pub feature_gates: FeatureGates,
    /// Which alpha and beta kinds it serves.
    pub runtime_config: RuntimeConfig,
}

#[derive(Deserialize)]
struct Resources {
    resources: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    name: String,
}

impl ServerFlags {
    /// What cannot be read is left at its default.
    pub(super) async fn read(api: &Api, version: KubernetesVersion) -> Self {
        let metrics = api.text("/metrics").await.unwrap_or_default();
        let mut flags = Self {
            feature_gates: FeatureGates::observed(version, metrics.lines().filter_map(gate_state)),
            runtime_config: RuntimeConfig::default(),
        };
        let mut unstable = BTreeMap::<_, Vec<_>>::new();
        for kind in builtin::kinds().filter(|it| it.versions.contains(version)) {
            if kind.served && kind.version.contains(['a', 'b']) {
                unstable.entry(kind.api_version()).or_default().push(kind);
            }
        }
        for (api_version, kinds) in unstable {
            let served = match api.json::<Resources>(&format!("/apis/{api_version}")).await {
                Ok(list) => list.resources,
                Err(error) if super::has_status(&error, 404) => Vec::new(),
                Err(_) => continue,
            };
            for kind in kinds {
                let is_served = served.iter().any(|resource| kind.plural == resource.name);
                flags.runtime_config.set(&kind, is_served);
            }
        }
        flags
    }
}

/// Reads `kubernetes_feature_enabled{name="HPAScaleToZero",stage="ALPHA"} 1`.
fn gate_state(line: &str) -> Option<(&str, bool)> {
    let rest = line.strip_prefix("kubernetes_feature_enabled{name=\"")?;
    Some((rest.split_once('"')?.0, line.ends_with(" 1")))
}
