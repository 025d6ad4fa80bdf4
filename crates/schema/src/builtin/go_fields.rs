//! `table/go_fields.txt`: what the Go type of a field says, and its schema does not.

use std::sync::{LazyLock, OnceLock};

use hashbrown::HashMap;

use super::row::{Row, rows};
use super::{definitions, ids::full_id};
use crate::{Property, Scalar, Schema};

type Fields = HashMap<&'static str, GoField>;

/// By the id of every definition.
static STRUCTS: LazyLock<HashMap<String, GoStruct>> = LazyLock::new(|| {
    let all = rows(include_str!("../../table/go_fields.txt"));
    let rows: HashMap<_, _> = all.map(|row| (row.word(0), row)).collect();
    let of = |id| {
        (
            full_id(id),
            GoStruct {
                id,
                row: rows.get(id).copied(),
                ..GoStruct::default()
            },
        )
    };
    definitions::short_ids().map(of).collect()
});

/// The Go struct of a built-in type.
#[derive(Default)]
pub struct GoStruct {
    id: &'static str,
    row: Option<Row>,
    fields: OnceLock<Fields>,
    always_written: OnceLock<Vec<Property>>,
}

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

/// The struct of `schema`, whose fields are all plain unless that is a built-in type.
pub fn go_struct(schema: &Schema) -> &'static GoStruct {
    static PLAIN: LazyLock<GoStruct> = LazyLock::new(GoStruct::default);
    let known = (schema.definition.as_deref()).and_then(|id| STRUCTS.get(id));
    known.unwrap_or(&PLAIN)
}

impl GoStruct {
    /// The field `name`.
    pub fn field(&self, name: &str) -> GoField {
        let fields = self
            .fields
            .get_or_init(|| self.row.map(parse).unwrap_or_default());
        fields.get(name).copied().unwrap_or_default()
    }

    /// The fields that JSON has even when they are empty.
    pub fn always_written(&self) -> &[Property] {
        let is_written = |it: &&Property| {
            let (field, scalar) = (self.field(&it.name), it.schema.scalar());
            let is_struct = !it.schema.properties.is_empty()
                || matches!(scalar, Some(Scalar::Quantity | Scalar::IntOrString));
            // Go writes a struct that is no pointer, whatever its tag says.
            field.is_kept_empty || (is_struct && !field.is_pointer)
        };
        self.always_written.get_or_init(|| {
            let schema = definitions::find(self.id);
            let properties = schema.iter().flat_map(|it| &it.properties);
            properties.filter(is_written).cloned().collect()
        })
    }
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
