//! Typed access to the keys of a schema document, with errors that name the key.

use kubemodel_document::{Entry, Node, Text};

use crate::NodeError;

/// A key and its value. Null counts as absent, as it does to the server.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub key: &'a str,
    node: Option<&'a Node>,
    /// Where to report the error if the value is absent.
    parent: &'a Node,
}

impl<'a> From<&'a Entry> for Setting<'a> {
    fn from(entry: &'a Entry) -> Self {
        Self::new(&entry.key, Some(&entry.value), &entry.value)
    }
}

impl<'a> Setting<'a> {
    fn new(key: &'a str, node: Option<&'a Node>, parent: &'a Node) -> Self {
        let node = node.filter(|node| !node.is_null());
        Self { key, node, parent }
    }

    pub fn of(parent: &'a Node, key: &'a str) -> Self {
        Self::new(key, parent.get(key), parent)
    }

    /// A key of this value, which must be a map if it is there.
    pub fn get(self, key: &'a str) -> Result<Self, NodeError> {
        self.entries()?;
        let value = self.node.and_then(|node| node.get(key));
        Ok(Self::new(key, value, self.node.unwrap_or(self.parent)))
    }

    pub fn node(self) -> Option<&'a Node> {
        self.node
    }

    pub fn error(self, phrase: impl std::fmt::Display) -> NodeError {
        let node = self.node.unwrap_or(self.parent);
        NodeError::at(node, format!("`{}` {phrase}", self.key))
    }

    pub fn required(self) -> Result<Self, NodeError> {
        match self.node {
            Some(_) => Ok(self),
            None => Err(self.error("is missing")),
        }
    }

    fn typed<T>(
        self,
        wanted: &str,
        read: impl FnOnce(&'a Node) -> Option<T>,
    ) -> Result<Option<T>, NodeError> {
        let Some(node) = self.node else {
            return Ok(None);
        };
        let wrong = || self.error(format!("must be {wanted}, not {}", node.kind_name()));
        read(node).map(Some).ok_or_else(wrong)
    }

    /// The string, unless it is empty, which Go does not distinguish from absent.
    pub fn text(self) -> Result<Option<&'a str>, NodeError> {
        let text = self.typed("a string", Node::as_str)?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    pub fn string(self) -> Result<Option<String>, NodeError> {
        Ok(self.text()?.map(String::from))
    }

    pub fn required_text(self) -> Result<&'a str, NodeError> {
        let text = self.required()?.text()?;
        text.ok_or_else(|| self.error("is empty"))
    }

    pub fn flag_or(self, default: bool) -> Result<bool, NodeError> {
        let flag = self.typed("true or false", Node::as_bool)?;
        Ok(flag.unwrap_or(default))
    }

    pub fn flag(self) -> Result<bool, NodeError> {
        self.flag_or(false)
    }

    pub fn number(self) -> Result<Option<f64>, NodeError> {
        self.typed("a number", Node::as_number)
    }

    pub fn count(self) -> Result<Option<u64>, NodeError> {
        let count = self.typed("a whole number", Node::as_int)?;
        let count = count.map(u64::try_from).transpose();
        count.map_err(|_| self.error("must not be negative"))
    }

    pub fn items(self) -> Result<&'a [Node], NodeError> {
        Ok(self.typed("a list", Node::as_list)?.unwrap_or_default())
    }

    /// The items of a list, each under the list's key.
    pub fn each(self) -> Result<impl Iterator<Item = Self>, NodeError> {
        let item = move |item| Self::new(self.key, Some(item), item);
        Ok(self.items()?.iter().map(item))
    }

    pub fn entries(self) -> Result<&'a [Entry], NodeError> {
        let map = self.typed("a map", Node::as_map)?;
        Ok(map.map_or(&[], |map| map.entries()))
    }

    pub fn names(self) -> Result<Vec<Text>, NodeError> {
        let name = |item: &Node| {
            item.as_str().map(Text::from).ok_or_else(|| {
                let (key, found) = (self.key, item.kind_name());
                NodeError::at(item, format!("`{key}` must list strings, not {found}"))
            })
        };
        self.items()?.iter().map(name).collect()
    }
}
