//! `table/definitions.txt`: a block of lines per definition, parsed when it is first used.

use std::sync::{LazyLock, OnceLock};

use super::ids::full_id;
use super::row::{Row, rows};
use super::special;
use crate::{ListType, Property, Schema, SchemaRef, Type, VersionRange, type_name};

static TEXT: &str = include_str!("../../table/definitions.txt");

/// Less than the average, so that the list of blocks never has to grow.
const SMALL_BLOCK_BYTES: usize = 128;

/// Sorted by short id, as the file is.
static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let mut starts = memchr::memmem::find_iter(TEXT.as_bytes(), "\n\n")
        .map(|at| at + 2)
        .peekable();
    let mut blocks = Vec::with_capacity(TEXT.len() / SMALL_BLOCK_BYTES);
    while let Some(start) = starts.next() {
        let text = &TEXT[start..starts.peek().copied().unwrap_or(TEXT.len())];
        blocks.push(Block {
            short_id: Row(text).word(0),
            text,
            schema: OnceLock::new(),
        });
    }
    blocks
});

struct Block {
    short_id: &'static str,
    text: &'static str,
    schema: OnceLock<SchemaRef>,
}

/// The definition with this short id.
pub(crate) fn find(short_id: &str) -> Option<SchemaRef> {
    block(short_id).map(Block::schema)
}

/// The releases that have the definition with this short id.
pub(super) fn versions(short_id: &str) -> Option<VersionRange> {
    block(short_id).map(|block| block.heading().versions())
}

fn block(short_id: &str) -> Option<&'static Block> {
    let index = BLOCKS.binary_search_by(|block| block.short_id.cmp(short_id));
    index.ok().map(|index| &BLOCKS[index])
}

pub(super) fn short_ids() -> impl Iterator<Item = &'static str> {
    BLOCKS.iter().map(|block| block.short_id)
}

/// Every definition, with the releases that have it.
pub(super) fn all() -> impl Iterator<Item = (String, VersionRange, SchemaRef)> {
    BLOCKS.iter().map(|block| {
        (
            full_id(block.short_id),
            block.heading().versions(),
            block.schema(),
        )
    })
}

/// The schema for a type name in the table.
pub(super) fn of_type(name: &str) -> SchemaRef {
    type_name::parse(name, &mut |id| find(id).ok_or(()))
        .expect("the table defines every type that it names")
}

impl Block {
    fn heading(&self) -> Row {
        Row(self.text.lines().next().unwrap_or_default())
    }

    fn schema(&'static self) -> SchemaRef {
        self.schema
            .get_or_init(|| SchemaRef::lazy(|| self.parse()))
            .clone()
    }

    fn parse(&self) -> Schema {
        let id = full_id(self.short_id);
        special(&id).unwrap_or_else(|| {
            let fields: Vec<Row> = rows(self.text).skip(1).collect();
            let required = fields.iter().filter(|row| row.has("required"));
            Schema {
                definition: Some(id.into()),
                properties: fields.iter().copied().map(field).collect(),
                required: required.map(|row| row.word(0).into()).collect(),
                atomic_map: self.heading().has("atomic"),
                ..Schema::of(Type::Object)
            }
        })
    }
}

fn field(row: Row) -> Property {
    let mut schema = of_type(row.word(1));
    let list_type = row
        .list("keys")
        .map(ListType::Map)
        .or(row.has("set").then_some(ListType::Set));
    let atomic_map = row.has("atomic");
    if list_type.is_some() || atomic_map {
        let list_type = list_type.unwrap_or_default();
        schema = Schema {
            list_type,
            atomic_map,
            ..Schema::clone(&schema)
        }
        .into();
    }
    if let Some(known_values) = row.values() {
        let known = |string: &Schema| Schema {
            known_values: known_values.clone(),
            ..string.clone()
        };
        schema = match schema.ty {
            Type::String => known(&schema).into(),
            _ => schema.map_children(|item| known(item).into()).into(),
        };
    }
    Property {
        versions: row.versions(),
        ..Property::new(row.word(0), schema)
    }
}
