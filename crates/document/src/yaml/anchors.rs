//! Anchors and their aliases, which must not be able to fill the memory.

use std::collections::BTreeMap;

use crate::builder::Builder;
use crate::error::{ParseError, Parsed};
use crate::limits::{MAX_ALIAS_BYTES, MAX_ALIAS_VALUES};
use crate::{Node, Span, Value};

#[derive(Default)]
pub(super) struct Anchors<'a> {
    nodes: BTreeMap<&'a str, Option<(Node, Size)>>,
    copied: Size,
}

#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    bytes: usize,
    height: usize,
}

impl<'a> Anchors<'a> {
    /// Starts the anchor `&name`, which replaces any earlier anchor of that name.
    pub fn begin(&mut self, name: &'a str) {
        self.nodes.insert(name, None);
    }

    /// Gives a started anchor its node, unless the name was used again inside that node.
    pub fn define(&mut self, name: &'a str, node: &Node) -> Parsed<()> {
        if let Some(slot @ None) = self.nodes.get_mut(name) {
            let size = Size::of(node);
            self.copied.add_copy(size, node.span)?;
            *slot = Some((node.clone(), size));
        }
        Ok(())
    }

    /// A copy of the anchored node. It is placed at the alias, and its children at the anchor.
    pub fn expand(&mut self, name: &str, span: Span, builder: &Builder) -> Parsed<Node> {
        let Some(anchored) = self.nodes.get(name) else {
            let message = "no anchor of this name comes earlier in the document";
            return Err(ParseError::syntax(span, message)
                .hint("a string that starts with `*` needs quotes"));
        };
        let Some((node, size)) = anchored else {
            let message = "this alias is inside the value that it refers to";
            return Err(ParseError::syntax(span, message));
        };
        self.copied.add_copy(*size, span)?;
        builder.check_depth(size.height, span)?;
        let value = node.value.clone();
        Ok(Node { value, span })
    }
}

impl Size {
    fn of(node: &Node) -> Self {
        let mut size = Self {
            values: 1,
            bytes: node.as_str().map_or(0, str::len),
            height: usize::from(matches!(node.value, Value::List(_) | Value::Map(_))),
        };
        let items = node.items().iter().map(|item| (0, item));
        let entries = node.entries().iter().map(|e| (e.key.len(), &e.value));
        for (key_bytes, child) in items.chain(entries) {
            let child = Self::of(child);
            size.values += child.values;
            size.bytes += key_bytes + child.bytes;
            size.height = size.height.max(child.height + 1);
        }
        size
    }

    fn add_copy(&mut self, copy: Self, at: Span) -> Parsed<()> {
        self.values += copy.values;
        self.bytes += copy.bytes;
        let limit = if self.values > MAX_ALIAS_VALUES {
            format!("{MAX_ALIAS_VALUES} values")
        } else if self.bytes > MAX_ALIAS_BYTES {
            format!("{} MiB", MAX_ALIAS_BYTES >> 20)
        } else {
            return Ok(());
        };
        let message = format!("aliases expand to more than the limit of {limit}");
        Err(ParseError::limit(at, message))
    }
}
