//! The schema of a value, as far as merging needs it.

use kubemodel_document::{Entry, Map, Node};
use kubemodel_schema::builtin::{GoField, go_struct};
use kubemodel_schema::{Kind, ListType, Schema};

use crate::custom::canonical;
use crate::decode::object_meta;

/// A place in a kind's schema. Below where the schema ends, maps merge and lists do not.
#[derive(Clone, Copy)]
pub(super) struct Shape<'s> {
    pub schema: Option<&'s Schema>,
    is_resource: bool,
}

impl<'s> Shape<'s> {
    pub fn of(kind: &'s Kind) -> Self {
        Self {
            schema: Some(&kind.schema),
            is_resource: true,
        }
    }

    fn below(schema: Option<&'s Schema>) -> Self {
        Self {
            schema,
            is_resource: schema.is_some_and(|it| it.embedded_resource),
        }
    }

    pub fn field(self, name: &str) -> Self {
        Self::below(match self.is_metadata(name) {
            true => object_meta(),
            false => self.schema.and_then(|it| it.child(name)),
        })
    }

    pub fn is_metadata(self, name: &str) -> bool {
        self.is_resource && name == "metadata"
    }

    pub fn go_field(self, name: &str) -> GoField {
        (self.schema).map_or_else(GoField::default, |owner| go_struct(owner).field(name))
    }

    pub fn declares(self, name: &str) -> bool {
        self.is_metadata(name) || self.schema.is_some_and(|it| it.property(name).is_some())
    }

    pub fn is_int32(self) -> bool {
        (self.schema).is_some_and(|it| it.format.as_deref() == Some("int32"))
    }

    pub fn item(self) -> Self {
        Self::below(self.schema.and_then(|it| it.items.as_deref()))
    }

    pub fn list_type(self) -> &'s ListType {
        self.schema.map_or(&ListType::Atomic, |it| &it.list_type)
    }

    /// Whether server-side apply goes into `value`, rather than taking it whole.
    pub fn is_granular(self, value: &Node) -> bool {
        match value.as_list() {
            Some(_) => *self.list_type() != ListType::Atomic,
            None => value.as_map().is_some() && !self.schema.is_some_and(|it| it.atomic_map),
        }
    }

    /// What tells `item` from the others in this list, under server-side apply.
    pub fn identity(self, item: &Node) -> Option<String> {
        let ListType::Map(keys) = self.list_type() else {
            return (!item.is_null()).then(|| canonical(item));
        };
        let (fields, shape) = (item.as_map()?, self.item());
        let entry = |key: &str| {
            let declared = || shape.field(key).schema?.default.clone();
            let of_go = || shape.go_field(key).key_default.map(Node::from);
            let value = fields.get(key).cloned().or_else(declared).or_else(of_go);
            Some(Entry::new(key, value?))
        };
        let entries: Vec<_> = keys.iter().filter_map(|key| entry(key)).collect();
        (!entries.is_empty()).then(|| canonical(&Map::from_unique(entries).into()))
    }
}
