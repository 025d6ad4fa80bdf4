//! Changes to a kind's names, scope and subresources.

use super::notes::{Notes, only_in};
use crate::Kind;

pub(super) fn compare(notes: &mut Notes, old: &Kind, new: &Kind) {
    let both = |show: fn(&Kind) -> Option<String>| [old, new].map(show);
    let scope = both(|it| Some(format!("{:?}", it.scope)));
    notes.setting("scope", "the scope", scope, false);
    let plural = both(|it| Some(it.plural.to_string()));
    notes.setting("names", "the plural", plural, false);
    for name in only_in(&old.short_names, &new.short_names) {
        notes.breaking("names", format!("the short name {name} is removed"));
    }
    for name in only_in(&new.short_names, &old.short_names) {
        notes.compatible("names", format!("new short name {name}"));
    }
    let status = both(|it| it.status_subresource.then(|| "a subresource".into()));
    notes.setting("subresource", "status", status, false);
    notes.setting("subresource", "the scale", both(scale), old.scale.is_none());
    let deprecated = both(|it| it.deprecation.as_ref().map(|_| "deprecated".into()));
    notes.setting("deprecated", "this version", deprecated, true);
}

fn scale(kind: &Kind) -> Option<String> {
    let scale = kind.scale.as_ref()?;
    let mut paths = vec![scale.spec_replicas.as_str(), &scale.status_replicas];
    paths.extend(scale.label_selector.as_deref());
    Some(format!("read from {}", paths.join(", ")))
}
