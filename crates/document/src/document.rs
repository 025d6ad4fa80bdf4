//! One document of a stream.

use std::sync::Arc;

use crate::{Node, Position, Source, Span, Value, Warning};

/// One document: its tree, its text, and the warnings about it.
#[derive(Clone, Debug)]
pub struct Document {
    /// The tree.
    pub root: Node,
    /// What kubectl accepts silently, but probably not as the author meant it, in text order.
    pub warnings: Vec<Warning>,
    /// The text, which the items of a `List` share.
    pub source: Arc<Source>,
}

impl Document {
    /// The text that the tree's spans index.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Where `span` starts in the file.
    pub fn position(&self, span: Span) -> Position {
        self.source.position(span)
    }

    /// Whether this is a `List`, or a list of one kind such as a `PodList`.
    pub fn is_list(&self) -> bool {
        let is_list_kind = |kind: &str| kind.ends_with("List");
        let holds_items = |items: &Node| matches!(items.value, Value::List(_) | Value::Null);
        self.root.str_at(&["kind"]).is_some_and(is_list_kind)
            && self.root.get("items").is_some_and(holds_items)
    }

    /// The items of a `List` (and of the lists among them), or else the document itself.
    pub fn into_objects(self) -> Vec<Document> {
        if !self.is_list() {
            return vec![self];
        }
        let Self {
            mut root,
            warnings,
            source,
        } = self;
        let mut items = match root.get_mut("items").map(std::mem::take) {
            Some(Node {
                value: Value::List(items),
                ..
            }) => items.into_iter(),
            _ => return Vec::new(),
        };
        let mut warnings = warnings.into_iter().peekable();
        let mut objects = Vec::with_capacity(items.len());
        while let Some(mut item) = items.next() {
            inherit_type(&mut item, &root);
            // The list's own warnings go with the nearest item, so that none is lost.
            let belongs_to_item =
                |warning: &Warning| items.len() == 0 || warning.span.start < item.span.end;
            let warnings = std::iter::from_fn(|| warnings.next_if(belongs_to_item)).collect();
            let document = Self {
                root: item,
                warnings,
                source: Arc::clone(&source),
            };
            objects.extend(document.into_objects());
        }
        objects
    }
}

/// The server leaves apiVersion and kind out of the items of a `PodList`, and kubectl puts them back.
fn inherit_type(item: &mut Node, list: &Node) {
    let has = |key| item.str_at(&[key]).is_some_and(|text| !text.is_empty());
    if has("apiVersion") || has("kind") {
        return;
    }
    let kind = list.str_at(&["kind"]).and_then(|k| k.strip_suffix("List"));
    if let (Some(map), Some(api_version), Some(kind)) =
        (item.as_map_mut(), list.str_at(&["apiVersion"]), kind)
        && !kind.is_empty()
    {
        map.insert("apiVersion", api_version);
        map.insert("kind", kind);
    }
}
