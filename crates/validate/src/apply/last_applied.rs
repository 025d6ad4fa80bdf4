//! The annotation in which kubectl records the manifest that it applied.

use kubemodel_document::{Node, Span, Value};
use kubemodel_schema::{Kind, Scope};

use crate::field::Field;
use crate::meta::ANNOTATION_BYTES;
use crate::{Fix, Reason};

pub(super) const KEY: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Takes the annotation off `object`, and gives the manifest in it.
pub(super) fn take(object: &mut Node) -> Option<Node> {
    let annotations = object.get_mut("metadata")?.get_mut("annotations")?;
    let text = annotations.as_map_mut()?.remove(KEY)?;
    serde_json::from_str(text.as_str()?).ok()
}

/// Whether kubectl would record `manifest` as `previous`. It adds a namespace and annotations.
pub(super) fn is_record_of(previous: &Node, manifest: &Node) -> bool {
    let as_written = |object: &Node| {
        let mut object = object.clone();
        if let Some(metadata) = object.get_mut("metadata").and_then(Node::as_map_mut) {
            metadata.retain(|key, _: Span, value| {
                key != "namespace" && (key != "annotations" || !value.entries().is_empty())
            });
        }
        object
    };
    as_written(previous) == as_written(manifest)
}

/// The record counts towards the limit on annotations.
pub(super) fn check_size(kind: &Kind, manifest: Field<'_>, merged: &Node) {
    let (metadata, mut record) = (manifest.get("metadata"), "\n".len());
    record += manifest.node().map_or(0, json_bytes);
    if let Some(own) = metadata.get("annotations").key(KEY).node() {
        record -= json_bytes(own) + KEY.len();
    }
    if !metadata.has("annotations") {
        record += r#""annotations":{},"#.len();
    }
    if kind.scope == Scope::Namespaced && !metadata.has("namespace") {
        record += r#""namespace":"default","#.len();
    }
    let annotations = merged
        .at(&["metadata", "annotations"])
        .map_or(&[][..], Node::entries);
    let others = annotations.iter().filter(|entry| entry.key != KEY);
    let others = others.map(|it| it.key.len() + it.value.as_str().map_or(0, str::len));
    let bytes = KEY.len() + record + others.sum::<usize>();
    let message = format_args!(
        "must be at most 256 KiB in all, but would be {bytes} bytes, as kubectl keeps a copy of the manifest there"
    );
    let advice = Fix::Advice("apply it with `--server-side`".to_owned());
    (metadata.get("annotations").when(bytes > ANNOTATION_BYTES)).report_with_fix(
        Reason::TooLong,
        message,
        Some(advice),
    );
}

/// The length of what Go's encoder writes.
fn json_bytes(node: &Node) -> usize {
    let with_punctuation = |parts: usize, count: usize| parts + count.max(1) + 1;
    match &node.value {
        Value::String(text) => string_bytes(text),
        Value::List(items) => with_punctuation(items.iter().map(json_bytes).sum(), items.len()),
        Value::Map(map) => {
            let entries = map.entries().iter();
            let parts = entries.map(|it| string_bytes(&it.key) + 1 + json_bytes(&it.value));
            with_punctuation(parts.sum(), map.entries().len())
        }
        _ => node.to_string().len(),
    }
}

fn string_bytes(text: &str) -> usize {
    let escaped = |letter: char| match letter {
        '"' | '\\' | '\n' | '\r' | '\t' | '\u{8}' | '\u{c}' => 2,
        '\0'..='\u{1f}' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => 6,
        _ => letter.len_utf8(),
    };
    2 + text.chars().map(escaped).sum::<usize>()
}
