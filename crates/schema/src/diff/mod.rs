//! What changes between two sets of schemas, and whether it can break what worked.

mod limits;
mod structure;

use std::collections::BTreeMap;

use crate::{Kind, Schema, SchemaSet};

/// One difference in one version of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The kind's `apiVersion`.
    pub api_version: String,
    /// The kind's name.
    pub kind: String,
    /// The field, with `[]` for a list's items and `*` for a map's keys; empty for the whole kind.
    pub path: String,
    /// The sort of change, such as `field-removed`.
    pub code: &'static str,
    /// Whether an object that was accepted may now be refused, or mean something else.
    pub breaking: bool,
    /// The change in words.
    pub message: String,
}

/// The changes from `old` to `new`, by group, kind and version. Prose is not compared.
pub fn between(old: &SchemaSet, new: &SchemaSet) -> Vec<Change> {
    let mut pairs: BTreeMap<_, [Option<&Kind>; 2]> = BTreeMap::new();
    for (side, set) in [old, new].into_iter().enumerate() {
        for kind in set.kinds.iter().filter(|kind| kind.served) {
            pairs
                .entry((&kind.group, &kind.name, &kind.version))
                .or_default()[side] = Some(kind);
        }
    }
    let declares = |set: &SchemaSet, kind| set.kinds.iter().any(|it| it.is_version_of(kind));
    let mut changes = Vec::new();
    for pair in pairs.into_values() {
        let Some(kind) = pair[0].or(pair[1]) else {
            continue;
        };
        let mut walk = Walk {
            kind,
            path: String::new(),
            inside: Vec::new(),
            changes: &mut changes,
        };
        match pair {
            [Some(old), Some(new)] => walk.kinds(old, new),
            [Some(_), None] if declares(new, kind) => {
                walk.note(true, "version-removed", "this version is no longer served")
            }
            [Some(_), None] => walk.note(true, "kind-removed", "the kind is removed"),
            _ if declares(old, kind) => walk.note(false, "version-added", "new version"),
            _ => walk.note(false, "kind-added", "new kind"),
        }
    }
    changes
}

/// A walk through the two schemas of one kind.
struct Walk<'a> {
    kind: &'a Kind,
    path: String,
    /// The pairs of schemas that enclose the present one; a definition may contain itself.
    inside: Vec<[*const Schema; 2]>,
    changes: &'a mut Vec<Change>,
}

impl Walk<'_> {
    fn note(&mut self, breaking: bool, code: &'static str, message: impl Into<String>) {
        self.changes.push(Change {
            api_version: self.kind.api_version(),
            kind: self.kind.name.to_string(),
            path: self.path.trim_start_matches('.').to_owned(),
            code,
            breaking,
            message: message.into(),
        });
    }

    /// Notes that `what` differs, if it does. `harmless` says that this direction breaks nothing.
    fn setting(
        &mut self,
        code: &'static str,
        what: &str,
        [old, new]: [Option<String>; 2],
        harmless: bool,
    ) {
        let message = match (old, new) {
            (Some(old), Some(new)) if old != new => format!("{what} changes from {old} to {new}"),
            (None, Some(new)) => format!("{what} is now {new}"),
            (Some(old), None) => format!("{what} is no longer {old}"),
            _ => return,
        };
        self.note(!harmless, code, message);
    }

    fn kinds(&mut self, old: &Kind, new: &Kind) {
        let both = |show: fn(&Kind) -> Option<String>| [old, new].map(show);
        self.setting(
            "scope",
            "the scope",
            both(|it| Some(format!("{:?}", it.scope))),
            false,
        );
        self.setting(
            "names",
            "the plural",
            both(|it| Some(it.plural.to_string())),
            false,
        );
        for name in old
            .short_names
            .iter()
            .filter(|name| !new.short_names.contains(name))
        {
            self.note(true, "names", format!("the short name {name} is removed"));
        }
        for name in new
            .short_names
            .iter()
            .filter(|name| !old.short_names.contains(name))
        {
            self.note(false, "names", format!("new short name {name}"));
        }
        let status = both(|it| it.status_subresource.then(|| "a subresource".into()));
        self.setting("subresource", "status", status, false);
        let scale = both(|it| {
            let paths = it.scale.as_ref()?;
            let all = [&paths.spec_replicas, &paths.status_replicas]
                .into_iter()
                .chain(&paths.label_selector);
            Some(format!(
                "read from {}",
                all.cloned().collect::<Vec<_>>().join(", ")
            ))
        });
        self.setting("subresource", "the scale", scale, old.scale.is_none());
        let deprecated = both(|it| it.deprecation.as_ref().map(|_| "deprecated".into()));
        self.setting("deprecated", "this version", deprecated, true);
        self.schemas(&old.schema, &new.schema);
    }
}
