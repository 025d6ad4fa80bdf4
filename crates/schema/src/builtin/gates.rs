//! `table/gates.txt`: a line per feature gate.

use std::sync::LazyLock;

use super::row::{Row, rows};
use crate::KubernetesVersion;

/// Sorted by name, as the file is.
static GATES: LazyLock<Vec<Gate>> = LazyLock::new(|| {
    rows(include_str!("../../table/gates.txt"))
        .map(Gate)
        .collect()
});

/// A feature gate of kube-apiserver.
#[derive(Clone, Copy)]
pub struct Gate(Row);

/// What a [`Gate`] is in one release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GateDefault {
    /// How mature its feature is.
    pub stage: Stage,
    /// Whether it is on unless the server is told otherwise.
    pub is_on: bool,
}

/// How mature a feature is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are Kubernetes' own words")]
pub enum Stage {
    Alpha,
    Beta,
    Stable,
    Deprecated,
}

/// The gate with this name, if any release in the table has it.
pub fn gate(name: &str) -> Option<Gate> {
    let index = GATES.binary_search_by(|gate| gate.name().cmp(name));
    index.ok().map(|index| GATES[index])
}

/// The gates of every release in the table.
pub fn gates() -> impl Iterator<Item = Gate> {
    GATES.iter().copied()
}

impl Gate {
    /// The name, as `--feature-gates` takes it.
    pub fn name(self) -> &'static str {
        self.0.word(0)
    }

    /// `None` before the gate's first release. One that has been removed stays as it last was.
    pub fn default_in(self, version: KubernetesVersion) -> Option<GateDefault> {
        let mut changes = self.0.0.split_ascii_whitespace().filter_map(|word| {
            let (minor, state) = word.strip_prefix("1.")?.split_once('=')?;
            (minor.parse::<u16>().ok()? <= version.minor()).then_some(state)
        });
        let state = changes.next_back()?;
        let stage = match state.trim_end_matches(",on") {
            "alpha" => Stage::Alpha,
            "beta" => Stage::Beta,
            "deprecated" => Stage::Deprecated,
            _ => Stage::Stable,
        };
        let is_on = state.ends_with(",on");
        Some(GateDefault { stage, is_on })
    }
}
