//! Changing the text of `kubemodel.toml`, and nothing in it but the source in question.

use toml_edit::{Document, DocumentMut, InlineTable, Item, TableLike, TomlError, Value};

use super::Source;

const SOURCE_KEYS: [&str; 6] = ["package", "ref", "refs", "url", "path", "bundled"];

/// `text` with the source `name` added, or changed in place.
pub(super) fn set_source(text: &str, name: &str, source: &Source) -> Result<String, TomlError> {
    let mut document: DocumentMut = text.parse()?;
    let sources = document.entry("sources").or_insert_with(toml_edit::table);
    let entries = source.entries();
    match sources.get_mut(name).filter(|entry| entry.is_table_like()) {
        Some(entry) => {
            if let Some(table) = entry.as_table_like_mut() {
                set_keys(table, entries);
            }
            if let Some(table) = entry.as_inline_table_mut() {
                respace(table);
            }
        }
        None => sources[name] = toml_edit::value(InlineTable::from_iter(entries)),
    }
    Ok(document.to_string())
}

fn set_keys(table: &mut dyn TableLike, entries: Vec<(&str, Value)>) {
    for key in SOURCE_KEYS {
        if entries.iter().all(|(kept, _)| *kept != key) {
            table.remove(key);
        }
    }
    for (key, mut value) in entries {
        match table.get_mut(key) {
            // No command changes `refs`, so it keeps its layout.
            Some(_) if key == "refs" => {}
            Some(Item::Value(old)) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            _ => drop(table.insert(key, Item::Value(value))),
        }
    }
}

/// The space before `}` belongs to what was the last value.
fn respace(table: &mut InlineTable) {
    let mut bare = table.clone();
    bare.decor_mut().clear();
    if !bare.to_string().contains('\n') {
        table.fmt();
        table.set_trailing("");
    }
}

/// `text` without the source `name`. Comments on lines of their own stay.
pub(super) fn remove_source(text: &str, name: &str) -> Result<String, TomlError> {
    let document = Document::parse(text)?;
    if document["sources"].is_inline_table() {
        let mut document = document.into_mut();
        document["sources"]
            .as_inline_table_mut()
            .map(|table| table.remove(name));
        return Ok(document.to_string());
    }
    // toml_edit would take the comments above an entry away with it.
    let mut spans = Vec::new();
    collect_spans(&document["sources"][name], &mut spans);
    let mut start = 0;
    let kept = text.split_inclusive('\n').filter(|line| {
        let (first, end) = (start, start + line.len());
        start = end;
        !spans.iter().any(|&(from, to)| from < end && first < to)
    });
    Ok(kept.collect())
}

/// Where the headers and values of `item` are.
fn collect_spans(item: &Item, spans: &mut Vec<(usize, usize)>) {
    match item {
        Item::Table(table) => {
            let has_header = !table.is_dotted() && !table.is_implicit();
            let header = table.span().filter(|_| has_header);
            spans.extend(header.map(|span| (span.start, span.start + 1)));
            table
                .iter()
                .for_each(|(_, item)| collect_spans(item, spans));
        }
        value => spans.extend(value.span().map(|span| (span.start, span.end))),
    }
}
