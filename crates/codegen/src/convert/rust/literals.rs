//! Strings, numbers and untyped JSON.

use kubemodel_document::{Entry, Node, Value};

use super::Function;
use crate::__convert::expression::{Expression, Item};
use crate::typescript::text::is_invisible;

/// `json!` recurses for each entry and item, and rustc stops at 128 levels.
const DEEPEST_MACRO: usize = 100;

/// A string literal, which is raw where that spares it many escapes.
pub(super) fn string(text: &str) -> String {
    let wants_raw = text.trim_end().contains('\n') || text.matches(['"', '\\']).count() > 1;
    // Editors strip the spaces at the end of a line.
    let is_fragile = text.contains(|c| c != '\n' && is_invisible(c)) || text.contains(" \n");
    let hashes = ["", "#", "##", "###"]
        .into_iter()
        .find(|it| !text.contains(&format!("\"{it}")));
    match hashes.filter(|_| wants_raw && !is_fragile) {
        Some(hashes) => format!("r{hashes}\"{text}\"{hashes}"),
        None => format!("{text:?}"),
    }
}

/// An integer that needs no more than inference gives it, which is `i32`, has no suffix.
pub(super) fn integer(number: i64) -> String {
    match i32::try_from(number) {
        Ok(_) => number.to_string(),
        Err(_) => format!("{number}_i64"),
    }
}

impl Function<'_> {
    /// A `kubemodel::Value`.
    pub(super) fn json(&mut self, node: &Node) -> Expression {
        if macro_depth(node) <= DEEPEST_MACRO {
            let name = self.imports.name("kubemodel::json") + "!";
            return Expression::call(&name, [self.inside_macro(node)]);
        }
        let mut items = Vec::new();
        for Entry {
            key,
            key_span,
            value,
        } in node.entries()
        {
            items.push(self.item(*key_span, |it| {
                Expression::call("", [string(key).into(), it.json(value)])
            }));
        }
        for item in node.items() {
            items.push(self.item(item.span, |it| it.json(item)));
        }
        let function = self.imports.name("kubemodel::Value") + "::from_iter";
        Expression::call(&function, [Expression::Group("[".into(), items, "]")])
    }

    fn inside_macro(&mut self, node: &Node) -> Expression {
        match &node.value {
            Value::Map(map) => {
                let entry = |Entry {
                                 key,
                                 key_span,
                                 value,
                             }: &Entry| Item {
                    prefix: format!("{}: ", string(key)),
                    ..self.item(*key_span, |it| it.inside_macro(value))
                };
                Expression::Group("{".into(), map.entries().iter().map(entry).collect(), "}")
            }
            Value::List(items) => {
                let item = |item: &Node| self.item(item.span, |it| it.inside_macro(item));
                Expression::Group("[".into(), items.iter().map(item).collect(), "]")
            }
            Value::String(text) => string(text).into(),
            Value::Int(number) => integer(*number).into(),
            Value::Float(number) => format!("{number:?}").into(),
            Value::Null | Value::Bool(_) => node.to_string().into(),
        }
    }
}

/// A bound on the levels of macros that `json!` needs for `node`.
fn macro_depth(node: &Node) -> usize {
    let values = node
        .entries()
        .iter()
        .map(|entry| &entry.value)
        .chain(node.items());
    let depths = values
        .enumerate()
        .map(|(index, it)| 3 * index + 6 + macro_depth(it));
    depths.max().unwrap_or(1)
}
