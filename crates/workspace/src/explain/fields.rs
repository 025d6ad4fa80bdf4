//! The fields of a topic, one level down or at every depth.

use std::collections::HashSet;
use std::ptr;

use kubemodel_schema::limits::MAX_DEPTH;
use kubemodel_schema::{KubernetesVersion, Property, Schema};

use super::Topic;
use super::topic::innermost;
use crate::descriptions;

/// With more fields than this, a tree lists the fields of each type only once. The number of paths
/// through shared types can be exponential in the number of types.
const MAX_FULL_TREE: usize = 100_000;

/// One field of a struct.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    holder: &'a Schema,
    property: &'a Property,
    is_required: bool,
}

/// A field in the list that [`Topic::field_tree`] gives.
#[derive(Clone, Debug)]
pub struct TreeField<'a> {
    /// The field.
    pub field: Field<'a>,
    /// How many fields lie between it and the topic.
    pub depth: usize,
    /// Why its own fields do not follow it, if it has any and they do not.
    pub omitted: Option<Omitted>,
}

/// Why a tree leaves out the fields of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omitted {
    /// The field is inside its own type.
    Recursive,
    /// The tree is very large, and has listed the fields of this type already.
    ListedAbove,
    /// They would be deeper than [`MAX_DEPTH`].
    TooDeep,
}

impl<'a> Field<'a> {
    pub(super) fn new(holder: &'a Schema, property: &'a Property) -> Self {
        Self {
            holder,
            property,
            is_required: holder.requires(&property.name),
        }
    }

    /// Its key.
    pub fn name(&self) -> &'a str {
        &self.property.name
    }

    /// The schema of its value.
    pub fn schema(&self) -> &'a Schema {
        &self.property.schema
    }

    /// Whether its struct needs it.
    pub fn is_required(&self) -> bool {
        self.is_required
    }

    /// Its type, whether it is required, and the release that added it: `list<Container>, required`.
    pub fn signature(&self) -> String {
        let mut words = vec![self.property.schema.unqualified_type_name()];
        words.extend(self.is_required.then(|| "required".into()));
        words.extend(self.property.versions.since.map(|it| format!("since {it}")));
        words.join(", ")
    }

    /// Its description, or else that of its type.
    pub fn description(&self) -> Option<&'a str> {
        let built_in =
            || descriptions::built_in(self.holder.definition.as_deref()?, Some(self.name()));
        self.property.description().or_else(built_in)
    }
}

/// The fields that `holder` has in Kubernetes `version`.
pub(super) fn of(holder: &Schema, version: KubernetesVersion) -> Vec<Field<'_>> {
    let required: HashSet<_> = holder.required.iter().collect();
    let properties = holder.properties.iter();
    let present = properties.filter(|property| property.versions.contains(version));
    let field = |property| Field {
        holder,
        property,
        is_required: required.contains(&property.name),
    };
    present.map(field).collect()
}

impl Topic {
    /// The fields at every depth, each followed by its own.
    pub fn field_tree(&self) -> Vec<TreeField<'_>> {
        let list = |listed| {
            let mut tree = Tree {
                version: self.version,
                fields: Vec::new(),
                enclosing: Vec::new(),
                listed,
            };
            tree.add_fields_of(innermost(self.schema()));
            tree.fields
        };
        let full = list(None);
        if full.len() <= MAX_FULL_TREE {
            return full;
        }
        list(Some(HashSet::new()))
    }
}

struct Tree<'a> {
    version: KubernetesVersion,
    fields: Vec<TreeField<'a>>,
    enclosing: Vec<*const Schema>,
    /// The types whose fields are listed, if each is to be listed only once.
    listed: Option<HashSet<*const Schema>>,
}

impl<'a> Tree<'a> {
    fn add_fields_of(&mut self, holder: &'a Schema) {
        let depth = self.enclosing.len();
        self.enclosing.push(holder);
        for field in of(holder, self.version) {
            if self.listed.is_none() && self.fields.len() > MAX_FULL_TREE {
                break;
            }
            let inner: &Schema = innermost(&field.property.schema);
            let omitted = self.reason_to_omit(inner);
            self.fields.push(TreeField {
                field,
                depth,
                omitted,
            });
            if omitted.is_none() {
                self.add_fields_of(inner);
            }
        }
        self.enclosing.pop();
    }

    fn reason_to_omit(&mut self, holder: &Schema) -> Option<Omitted> {
        let address = ptr::from_ref(holder);
        if holder.properties.is_empty() {
            None
        } else if self.enclosing.contains(&address) {
            Some(Omitted::Recursive)
        } else if self.enclosing.len() >= MAX_DEPTH {
            Some(Omitted::TooDeep)
        } else {
            let is_new = self.listed.as_mut()?.insert(address);
            (!is_new).then_some(Omitted::ListedAbove)
        }
    }
}
