//! The vocabulary that defaults are written in.

use kubemodel_document::{Entry, Map, Node};

use super::dotted;
use crate::features::{Feature, Server};

/// A place in an object that is being changed. Where it is empty, changes do nothing.
pub(crate) struct FieldMut<'a> {
    node: Option<&'a mut Node>,
    server: Server,
}

impl<'a> FieldMut<'a> {
    pub fn new(node: &'a mut Node, server: Server) -> Self {
        Self {
            node: Some(node),
            server,
        }
    }

    /// The same place, to hand to a function and use again after.
    pub fn reborrow(&mut self) -> FieldMut<'_> {
        FieldMut {
            node: self.node.as_deref_mut(),
            server: self.server,
        }
    }

    /// The field at the end of a dotted chain of names, if it is there.
    #[inline(never)]
    pub fn at(&mut self, names: &str) -> FieldMut<'_> {
        let start = self.node.as_deref_mut();
        FieldMut {
            node: start.and_then(|node| dotted(names).try_fold(node, Node::get_mut)),
            server: self.server,
        }
    }

    /// The same, with empty objects added on the way: for Go structs that are not pointers.
    #[inline(never)]
    pub fn make(&mut self, names: &str) -> FieldMut<'_> {
        let node = self.node.as_deref_mut().and_then(|node| {
            dotted(names).try_fold(node, |node, name| {
                Some(
                    node.as_map_mut()?
                        .get_or_insert_with(name, || Map::default().into()),
                )
            })
        });
        FieldMut {
            node,
            server: self.server,
        }
    }

    /// The items of the list at `names`.
    pub fn items(&mut self, names: &str) -> impl Iterator<Item = FieldMut<'_>> + use<'_> {
        let FieldMut { node, server } = self.at(names);
        let items = node.map(Node::items_mut).unwrap_or_default();
        items
            .iter_mut()
            .map(move |item| FieldMut::new(item, server))
    }

    /// The values of the map at `names`.
    pub fn values(&mut self, names: &str) -> impl Iterator<Item = FieldMut<'_>> + use<'_> {
        let FieldMut { node, server } = self.at(names);
        let entries = node
            .and_then(Node::as_map_mut)
            .into_iter()
            .flat_map(Map::iter_mut);
        entries.map(move |(_, value)| FieldMut::new(value, server))
    }

    /// Sets `name` if it is absent, as for a nil pointer.
    pub fn default(&mut self, name: &str, value: impl Into<Node>) -> &mut Self {
        if let Some(map) = self.map() {
            map.get_or_insert_with(name, || value.into());
        }
        self
    }

    /// Sets `name` if it is absent, `""`, `0` or `[]`.
    pub fn default_if_empty(&mut self, name: &str, value: impl Into<Node>) -> &mut Self {
        let is_empty = |node: &Node| {
            node.as_str() == Some("") || node.as_int() == Some(0) || node.as_list() == Some(&[])
        };
        if self.get(name).is_none_or(is_empty) {
            self.set(name, value);
        }
        self
    }

    pub fn set(&mut self, name: &str, value: impl Into<Node>) -> &mut Self {
        if let Some(map) = self.map() {
            map.insert(name, value);
        }
        self
    }

    /// Adds `entries`, whose keys must be new.
    pub fn append(&mut self, entries: Vec<Entry>) {
        if let Some(map) = self.map() {
            let mut all = std::mem::take(map).into_entries();
            all.extend(entries);
            *map = Map::from_unique(all);
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Node> {
        self.map()?.remove(name)
    }

    /// The value at the end of a dotted chain of names.
    #[inline(never)]
    pub fn get(&self, names: &str) -> Option<&Node> {
        dotted(names).try_fold(self.node.as_deref()?, Node::get)
    }

    /// The string there, or `""`.
    pub fn str(&self, names: &str) -> &str {
        self.get(names).and_then(Node::as_str).unwrap_or_default()
    }

    /// The value itself, for changes that have no method here.
    pub fn node(&mut self) -> Option<&mut Node> {
        self.node.as_deref_mut()
    }

    /// The server to answer for.
    pub fn server(&self) -> Server {
        self.server
    }

    /// Whether that server has this feature gate on.
    pub fn is_on(&self, feature: Feature) -> bool {
        self.server.is_on(feature)
    }

    fn map(&mut self) -> Option<&mut Map> {
        self.node.as_deref_mut()?.as_map_mut()
    }
}
