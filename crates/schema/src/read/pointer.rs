//! JSON pointers within one document, as `$ref` writes them.

use std::collections::HashMap;

use kubemodel_document::Node;

/// Up to this many keys, scanning a map is faster than indexing it.
const SMALL_MAP: usize = 32;

/// Finds nodes by pointer, in constant time for each step.
pub(super) struct Pointers<'a> {
    root: &'a Node,
    indexes: HashMap<*const Node, HashMap<&'a str, &'a Node>>,
}

impl<'a> Pointers<'a> {
    pub fn new(root: &'a Node) -> Self {
        Self {
            root,
            indexes: HashMap::new(),
        }
    }

    /// The node at `pointer`, which is a URL's fragment, and the keys that lead to it.
    pub fn find(&mut self, pointer: &str) -> Option<(&'a Node, Vec<String>)> {
        if !pointer.is_empty() && !pointer.starts_with('/') {
            return None;
        }
        let keys: Vec<String> = pointer.split('/').skip(1).map(unescape).collect();
        let root = self.root;
        let node = keys
            .iter()
            .try_fold(root, |node, key| self.child(node, key))?;
        Some((node, keys))
    }

    fn child(&mut self, node: &'a Node, key: &str) -> Option<&'a Node> {
        if let Some(items) = node.as_list() {
            return items.get(key.parse::<usize>().ok()?);
        }
        if node.entries().len() <= SMALL_MAP {
            return node.get(key);
        }
        let pairs = node.entries().iter().map(|it| (it.key.as_str(), &it.value));
        let index = self.indexes.entry(node).or_insert_with(|| pairs.collect());
        index.get(key).copied()
    }
}

/// Undoes the escapes of a URL fragment, then those of a JSON pointer.
fn unescape(step: &str) -> String {
    let mut parts = step.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part
            .get(..2)
            .and_then(|hex| u8::from_str_radix(hex, 16).ok())
        {
            Some(byte) => bytes.extend([byte].into_iter().chain(part.bytes().skip(2))),
            None => bytes.extend([b'%'].into_iter().chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes)
        .replace("~1", "/")
        .replace("~0", "~")
}
