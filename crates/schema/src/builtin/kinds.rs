//! `table/kinds.txt` and `table/lifecycle.txt`: a line per kind.

use std::sync::{Arc, LazyLock, OnceLock};

use super::definitions;
use super::row::{Row, rows};
use crate::{Kind, KubernetesVersion, Provenance, Scope};

static KINDS: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    let listed = |row: Row| Listed {
        api_version: row.word(0),
        name: row.word(1),
        row,
        kind: OnceLock::new(),
    };
    rows(include_str!("../../table/kinds.txt"))
        .map(listed)
        .collect()
});

static LIFECYCLE: &str = include_str!("../../table/lifecycle.txt");

struct Listed {
    api_version: &'static str,
    name: &'static str,
    row: Row,
    kind: OnceLock<Arc<Kind>>,
}

/// The kind, if any release in the table has it. Its `versions` say which.
pub fn kind(api_version: &str, name: &str) -> Option<Arc<Kind>> {
    listed(api_version, name).map(Listed::kind)
}

/// The kinds of every release in the table.
pub fn kinds() -> impl Iterator<Item = Arc<Kind>> {
    KINDS.iter().map(Listed::kind)
}

/// Whether a server answers for `kind` only if its `--runtime-config` asks for it.
pub fn is_off_by_default(kind: &Kind) -> bool {
    kind.provenance == Provenance::BuiltIn
        && listed(&kind.api_version(), &kind.name).is_some_and(|listed| listed.row.has("off"))
}

fn listed(api_version: &str, name: &str) -> Option<&'static Listed> {
    KINDS
        .iter()
        .find(|listed| listed.name == name && listed.api_version == api_version)
}

impl Listed {
    fn kind(&self) -> Arc<Kind> {
        self.kind.get_or_init(|| self.parse().into()).clone()
    }

    fn parse(&self) -> Kind {
        let row = self.row;
        let mut kind = Kind {
            plural: row.word(3).into(),
            short_names: row.list("short").unwrap_or_default(),
            scope: if row.has("namespaced") {
                Scope::Namespaced
            } else {
                Scope::Cluster
            },
            served: !row.has("subresource"),
            status_subresource: row.has("status"),
            versions: row.versions(),
            provenance: Provenance::BuiltIn,
            ..Kind::new(
                self.api_version,
                self.name,
                definitions::of_type(row.word(2)),
            )
        };
        kind.deprecation = Lifecycle::of(self.api_version, self.name).and_then(|lifecycle| {
            let (since, advice) = (lifecycle.deprecated()?, lifecycle.advice()?);
            Some(format!(
                "{kind} is deprecated since Kubernetes {since}: {advice}"
            ))
        });
        kind
    }
}

/// When a kind is deprecated and removed, and what replaces it.
pub(crate) struct Lifecycle(Row);

impl Lifecycle {
    pub fn of(api_version: &str, name: &str) -> Option<Self> {
        let lists = |row: &Row| row.word(1).split(',').any(|listed| listed == name);
        rows(LIFECYCLE)
            .find(|row| row.word(0) == api_version && lists(row))
            .map(Self)
    }

    pub fn deprecated(&self) -> Option<KubernetesVersion> {
        self.0.release("deprecated")
    }

    pub fn removed(&self) -> Option<KubernetesVersion> {
        self.0.release("removed")
    }

    /// What to do instead, as a phrase.
    pub fn advice(&self) -> Option<&'static str> {
        self.0.0.split_once(": ").map(|(_, advice)| advice)
    }
}
