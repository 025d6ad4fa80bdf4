//! Objects that hold other objects: `List`, and lists of one kind such as `PodList`.

use crate::{Node, Value};

impl Node {
    /// Whether this object is a `List`, or a list of one kind such as a `PodList`.
    pub fn is_list(&self) -> bool {
        let is_list_kind = |kind: &str| kind.ends_with("List");
        let holds_items = |items: &Node| matches!(items.value, Value::List(_) | Value::Null);
        self.str_at(&["kind"]).is_some_and(is_list_kind)
            && self.get("items").is_some_and(holds_items)
    }

    /// Takes the `items` out of an object that [is a list](Self::is_list), each with its
    /// `apiVersion` and `kind`. An item may itself be a list.
    pub fn take_items(&mut self) -> Vec<Node> {
        let items = self
            .get_mut("items")
            .map(std::mem::take)
            .unwrap_or_default();
        let Value::List(mut items) = items.value else {
            return Vec::new();
        };
        items.iter_mut().for_each(|item| inherit_type(item, self));
        items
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
