//! `--runtime-config`.
//!
//! Matches `MergeAPIResourceConfigs` in `k8s.io/apiserver/pkg/server/resourceconfig`.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::{FlagError, boolean, pairs, unknown};
use crate::{Kind, builtin};

const ALL: &str = "api/all";
const STAGES: [&str; 3] = ["api/alpha", "api/beta", "api/ga"];

/// The built-in APIs that a server was told to turn on or off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuntimeConfig(BTreeMap<String, bool>);

impl RuntimeConfig {
    /// Turns one kind on or off.
    pub fn set(&mut self, kind: &Kind, is_served: bool) {
        self.0.insert(resource_key(kind), is_served);
    }

    /// Adds the settings of `later`, which win over those with the same key.
    pub fn extend(&mut self, later: &Self) {
        self.0.extend(later.0.clone());
    }

    /// Whether `kind` was turned on or off, by the most specific setting that covers it.
    pub fn serves(&self, kind: &Kind) -> Option<bool> {
        if self.0.is_empty() {
            return None;
        }
        let stage = crate::kind::maturity(&kind.version).map_or(2, |(stage, ..)| stage);
        let (resource, version) = (resource_key(kind), kind.api_version());
        let keys = [&resource, &version, STAGES[usize::from(stage)], ALL];
        keys.iter().find_map(|key| self.0.get(*key).copied())
    }
}

fn resource_key(kind: &Kind) -> String {
    format!("{}/{}", kind.api_version(), kind.plural)
}

impl FromStr for RuntimeConfig {
    type Err = FlagError;

    /// Reads `api/beta=true,batch/v1/cronjobs=false,storage.k8s.io/v1alpha1`.
    fn from_str(text: &str) -> Result<Self, FlagError> {
        let of_kinds = builtin::kinds().flat_map(|kind| [kind.api_version(), resource_key(&kind)]);
        let wildcards = STAGES.into_iter().chain([ALL]).map(String::from);
        let known: BTreeSet<String> = of_kinds.chain(wildcards).collect();
        let setting = |(written, value): (&str, Option<&str>)| {
            let key = match written {
                "api/v1" | "api/legacy" => "v1",
                _ => written.strip_prefix('/').unwrap_or(written),
            };
            if !known.contains(key) {
                let what = "a built-in GROUP/VERSION or GROUP/VERSION/RESOURCE";
                return Err(unknown(written, what, known.iter().map(String::as_str)));
            }
            let value = value.filter(|value| !value.is_empty());
            Ok((key.to_owned(), boolean(key, value.unwrap_or("true"))?))
        };
        pairs(text).map(setting).collect::<Result<_, _>>().map(Self)
    }
}
