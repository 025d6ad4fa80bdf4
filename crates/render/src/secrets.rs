//! The values that a build took from Secrets, and that no report may show.

use std::collections::BTreeSet;

use kubemodel_check::{Finding, Place};
use kubemodel_document::{Node, Value, parse_all};
use kubemodel_formats::base64;

use crate::field::scalar_text;

const HIDDEN: &str = "…";

/// Unquoted text shorter than this is more likely a message's own word than a value.
const TELLING_BYTES: usize = 4;

/// A message may cut a long value short, but not before this many bytes.
const PREFIX_BYTES: usize = 7;

/// The secret values of one build, wherever they end up.
#[derive(Clone, Default)]
pub struct Secrets(BTreeSet<String>);

impl Secrets {
    /// Adds a value, which a build may also encode, or read as YAML.
    pub(crate) fn add(&mut self, value: &str) {
        self.0.insert(base64::encode(value.as_bytes()));
        self.0.insert(value.replace('\n', ""));
        self.0
            .extend(value.lines().map(|line| line.trim().to_owned()));
        for document in parse_all(value).unwrap_or_default() {
            self.add_leaves(&document.root);
        }
        self.0.remove("");
    }

    fn add_leaves(&mut self, node: &Node) {
        if let Some(text) = scalar_text(node).filter(|_| node.as_bool().is_none()) {
            self.0.extend([base64::encode(text.as_bytes()), text]);
        }
        let values = node.entries().iter().map(|entry| &entry.value);
        values
            .chain(node.items())
            .for_each(|child| self.add_leaves(child));
    }

    /// Adds the values of `object`, if it is a Secret.
    pub(crate) fn add_object(&mut self, object: &Node) {
        if object.str_at(&["kind"]) != Some("Secret") {
            return;
        }
        for data in ["data", "stringData"]
            .iter()
            .filter_map(|it| object.get(it))
        {
            self.add_leaves(data);
            let texts = data.entries().iter().filter_map(|it| it.value.as_str());
            for bytes in texts.filter_map(|text| base64::decode(text).ok()) {
                self.add(&String::from_utf8_lossy(&bytes));
            }
        }
        self.0.remove("");
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    /// `text` without the values.
    pub(crate) fn hide(&self, text: &str) -> String {
        let mut is_hidden = vec![false; text.len()];
        for value in &self.0 {
            let prefix = &value[..value.ceil_char_boundary(PREFIX_BYTES)];
            for (start, _) in text.match_indices(prefix) {
                let shared = text[start..]
                    .chars()
                    .zip(value.chars())
                    .take_while(|(a, b)| a == b);
                let end = start + shared.map(|(letter, _)| letter.len_utf8()).sum::<usize>();
                let is_quoted = text[..start].ends_with(['"', '\'', '`']);
                let is_cut = ["\"…", "...", "\\"]
                    .iter()
                    .any(|it| text[end..].starts_with(it));
                let is_telling = value.len() >= TELLING_BYTES
                    || (is_quoted && text[end..].starts_with(['"', '\'', '`']));
                if (end - start == value.len() && is_telling) || is_cut {
                    is_hidden[start..end].fill(true);
                }
            }
        }
        let mut shown = String::new();
        for (at, letter) in text.char_indices() {
            match is_hidden[at] {
                false => shown.push(letter),
                true if at == 0 || !is_hidden[at - 1] => shown.push_str(HIDDEN),
                true => {}
            }
        }
        shown
    }

    /// Takes the values out of `finding`.
    pub fn hide_in(&self, finding: &mut Finding) {
        let shows = |text: &str| self.hide(text) != text;
        let hide_line = |place: &mut Place| {
            (place.excerpt).take_if(|it| shows(&format!("{}{}{}", it.before, it.marked, it.after)));
        };
        finding.message = self.hide(&finding.message);
        finding
            .suggestion
            .take_if(|it| shows(&it.hint) || it.replacement.as_deref().is_some_and(shows));
        hide_line(&mut finding.place);
        finding
            .related
            .iter_mut()
            .for_each(|it| hide_line(&mut it.place));
    }

    /// Masks the values in `object`, and all of its data if it is a Secret.
    pub fn mask(&self, object: &mut Node) {
        if let Some(text) = scalar_text(object).filter(|text| self.hide(text) != *text) {
            object.value = Value::String(self.hide(&text).into());
        }
        let is_secret = object
            .str_at(&["kind"])
            .is_some_and(|it| it.eq_ignore_ascii_case("Secret"));
        object
            .items_mut()
            .iter_mut()
            .for_each(|item| self.mask(item));
        for (key, value) in object
            .as_map_mut()
            .into_iter()
            .flat_map(|map| map.iter_mut())
        {
            match (is_secret, key) {
                (false, _) | (_, "apiVersion" | "kind" | "metadata" | "type" | "immutable") => {
                    self.mask(value)
                }
                _ => mask_all(value),
            }
        }
    }
}

fn mask_all(value: &mut Node) {
    match value.as_map_mut() {
        Some(map) => map.iter_mut().for_each(|(_, value)| *value = HIDDEN.into()),
        None => *value = HIDDEN.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hides_values_whole_encoded_and_cut_short() {
        let mut secrets = Secrets::default();
        secrets.add("password: hunter2-and-more\npin: 42");
        assert_eq!(secrets.hide("a hunter2-and-more b"), "a … b");
        assert_eq!(secrets.hide("aHVudGVyMi1hbmQtbW9yZQ=="), "…");
        assert_eq!(secrets.hide("`hunter2...` is bad"), "`…...` is bad");
        assert_eq!(secrets.hide("\"42\" at line 42"), "\"…\" at line 42");
    }
}
