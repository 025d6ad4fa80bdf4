//! `table/go_fields.txt`: what the Go type of a field says, and its schema does not.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::row::{Row, rows};
use super::short_id;
use crate::Schema;

type Fields = HashMap<&'static str, GoField>;

static BY_DEFINITION: LazyLock<HashMap<&str, Fields>> = LazyLock::new(|| {
    let all = rows(include_str!("../../table/go_fields.txt"));
    all.map(|row| (row.word(0), parse(row))).collect()
});

/// How Go holds a field of a built-in type, and how patches change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GoField {
    /// Whether `0`, `false`, `""` or `{}` differs from no value.
    pub is_pointer: bool,
    /// Whether JSON has it even when it is empty, for lack of `omitempty`.
    pub is_kept_empty: bool,
    /// How a strategic merge patch changes it.
    pub patch: PatchStrategy,
    /// Whether a patch removes the keys that it does not have, of the value or of each item.
    pub retains_keys: bool,
    /// For the key of a list's items, what server-side apply takes it to be if it is left out.
    pub key_default: Option<&'static str>,
}

/// `patchStrategy` and `patchMergeKey`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PatchStrategy {
    /// A map is merged, and a list is replaced.
    #[default]
    Plain,
    /// A map is replaced.
    Replace,
    /// A list is merged by this field of its items, or by their values.
    Merge(Option<&'static str>),
}

/// The field `name` of `owner`, which is plain unless that is a built-in type.
pub fn go_field(owner: &Schema, name: &str) -> GoField {
    let fields = (owner.definition.as_deref()).and_then(|id| BY_DEFINITION.get(short_id(id)));
    let field = fields.and_then(|fields| fields.get(name));
    field.copied().unwrap_or_default()
}

fn parse(row: Row) -> Fields {
    let mut fields = Fields::new();
    for setting in [
        "pointers",
        "kept-empty",
        "replace",
        "merge",
        "retain-keys",
        "key-defaults",
    ] {
        for entry in row
            .setting(setting)
            .into_iter()
            .flat_map(|list| list.split(','))
        {
            let (name, value) = match entry.split_once(':') {
                Some((name, value)) => (name, Some(value)),
                None => (entry, None),
            };
            let field = fields.entry(name).or_default();
            match setting {
                "pointers" => field.is_pointer = true,
                "kept-empty" => field.is_kept_empty = true,
                "replace" => field.patch = PatchStrategy::Replace,
                "merge" => field.patch = PatchStrategy::Merge(value),
                "retain-keys" => field.retains_keys = true,
                _ => field.key_default = value,
            }
        }
    }
    fields
}
