//! Help for walks over schemas that no value bounds.
//!
//! Through `$ref` and `allOf`, schemas form a graph: any schema, named or not, may be shared or
//! contain itself, and a chain of them may be of any length. Such a walk must therefore recognise
//! schemas by address, and keep its own stack or queue.

use std::collections::HashSet;
use std::ptr;

use kubemodel_document::{Entry, Node, Text};

use crate::{Property, Rule, Schema};

impl Schema {
    /// The schemas directly inside this one, in the order of [`to_keywords`](Self::to_keywords).
    pub fn children(&self) -> impl Iterator<Item = &Schema> {
        let fields = self.properties.iter().map(|field| &*field.schema);
        let branches = self.constraints.iter().flat_map(|it| {
            let lists = it.all_of.iter().chain(&it.any_of).chain(&it.one_of);
            lists.chain(&it.not).map(|branch| &**branch)
        });
        let elements = self.values().into_iter().chain(self.items.as_deref());
        fields.chain(elements).chain(branches)
    }

    /// About how many bytes a copy of this schema takes, without its children, which are shared.
    pub(crate) fn own_size(&self) -> usize {
        let length = |text: Option<&str>| text.map_or(0, str::len);
        let name = |name: &Text| size_of::<Text>() + name.len();
        let field = |it: &Property| {
            size_of::<Property>() + it.name.len() + length(it.description.as_deref())
        };
        let rule = |it: &Rule| {
            let texts = [
                &it.message,
                &it.message_expression,
                &it.reason,
                &it.field_path,
            ];
            let texts = texts.into_iter().flatten().chain([&it.rule]);
            size_of::<Rule>() + texts.map(String::len).sum::<usize>()
        };
        let constraints = self.constraints.as_deref().map_or(0, |it| {
            let branches = it.all_of.len() + it.any_of.len() + it.one_of.len();
            size_of_val(it)
                + branches * size_of_val(&it.not)
                + length(it.pattern.as_ref().map(|pattern| pattern.source()))
        });
        let values = self.enum_values().iter().chain(&self.default);
        size_of::<Self>()
            + length(self.description.as_deref())
            + self.properties.iter().map(field).sum::<usize>()
            + self.required.iter().map(name).sum::<usize>()
            + self.rules.iter().map(rule).sum::<usize>()
            + values.map(tree_size).sum::<usize>()
            + constraints
    }
}

/// About how many bytes a tree takes.
pub(crate) fn tree_size(node: &Node) -> usize {
    let entry = |it: &Entry| size_of::<Text>() + it.key.len() + tree_size(&it.value);
    size_of::<Node>()
        + node.as_str().map_or(0, str::len)
        + node.items().iter().map(tree_size).sum::<usize>()
        + node.entries().iter().map(entry).sum::<usize>()
}

/// Measures how much of a walk is spent on schemas that it has visited before.
#[derive(Debug, Default)]
pub struct Revisits {
    visited: HashSet<*const Schema>,
    bytes: usize,
}

impl Revisits {
    /// Records a visit, and returns whether `schema` was visited before.
    pub fn record(&mut self, schema: &Schema) -> bool {
        let is_revisit = !self.visited.insert(ptr::from_ref(schema));
        if is_revisit {
            self.bytes += schema.own_size();
        }
        is_revisit
    }

    /// The size of the schemas that were visited again, counted for each such visit.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
