//! `--feature-gates`.
//!
//! Matches `featureGate.Set` in `k8s.io/component-base/featuregate`.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::{FlagError, boolean, pairs, unknown};
use crate::KubernetesVersion;
use crate::builtin::{self, Stage};

const ALL_ALPHA: &str = "AllAlpha";
const ALL_BETA: &str = "AllBeta";

/// The feature gates that a server was told to turn on or off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FeatureGates(BTreeMap<&'static str, bool>);

impl FeatureGates {
    /// The gates that differ from their defaults in `version`, given the state of each.
    pub fn observed<'a>(
        version: KubernetesVersion,
        states: impl IntoIterator<Item = (&'a str, bool)>,
    ) -> Self {
        let changed = states.into_iter().filter_map(|(name, is_on)| {
            let gate = builtin::gate(name)?;
            (gate.default_in(version)?.is_on != is_on).then_some((gate.name(), is_on))
        });
        Self(changed.collect())
    }

    /// Whether every gate is as it is by default.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the settings of `later`, which win.
    pub fn extend(&mut self, later: &Self) {
        self.0.extend(&later.0);
    }

    /// Whether the gate `name` is on in `version`; `None` if it comes with a later release.
    pub fn is_on(&self, name: &str, version: KubernetesVersion) -> Option<bool> {
        let default = builtin::gate(name)?.default_in(version)?;
        let of_stage = match default.stage {
            Stage::Alpha => self.0.get(ALL_ALPHA),
            Stage::Beta => self.0.get(ALL_BETA),
            Stage::Stable | Stage::Deprecated => None,
        };
        Some(*self.0.get(name).or(of_stage).unwrap_or(&default.is_on))
    }
}

impl FromStr for FeatureGates {
    type Err = FlagError;

    /// Reads `HPAScaleToZero=true,AllBeta=false`. A gate of any known release is accepted.
    fn from_str(text: &str) -> Result<Self, FlagError> {
        let names = || {
            builtin::gates()
                .map(|it| it.name())
                .chain([ALL_ALPHA, ALL_BETA])
        };
        let setting = |(key, value): (&str, Option<&str>)| {
            // The server takes the name of its own component in front.
            let key = key.strip_prefix("kube:").unwrap_or(key);
            let name = names().find(|name| *name == key);
            let name = name.ok_or_else(|| unknown(key, "a feature gate", names()))?;
            let without_value = || FlagError(format!("write {name}=true or {name}=false"));
            Ok((name, boolean(name, value.ok_or_else(without_value)?)?))
        };
        pairs(text).map(setting).collect::<Result<_, _>>().map(Self)
    }
}
