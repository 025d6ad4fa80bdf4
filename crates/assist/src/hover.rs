//! What `kubemodel explain` says of the field at a place.

use std::ops::Range;

use kubemodel_workspace::Check;
use kubemodel_workspace::explain::Topic;

use crate::cursor::Cursor;
use crate::outline::{Role, child, ends_with};
use crate::rollout;

/// The word at `offset`, and what there is to say of it, as Markdown.
pub fn hover(check: &Check, text: &str, offset: usize) -> Option<(Range<usize>, String)> {
    let cursor = Cursor::at(text, offset).filter(|it| it.token.role != Role::Block)?;
    let path = match cursor.token.role {
        Role::Key => child(cursor.path(), cursor.text()),
        _ if cursor.path().len() == 1 && ends_with(cursor.path(), &["kind"]) => Vec::new(),
        _ => cursor.path().to_vec(),
    };
    let explained = cursor
        .describe(check.registry()?, &path)
        .map(|it| page(&it.0));
    let parts: Vec<_> = rollout::step(&cursor, &path)
        .into_iter()
        .chain(explained)
        .collect();
    (!parts.is_empty()).then(|| (cursor.token.range, parts.join("\n\n---\n\n")))
}

fn page(topic: &Topic) -> String {
    let explanation = topic.explain();
    let mut page = format!(
        "**{}** ({})\n\n",
        escaped(&topic.path),
        escaped(&topic.kind.api_version())
    );
    for fact in &explanation.facts {
        let each = if fact.is_about_each { "each " } else { "" };
        page += &format!(
            "- {each}{}: {}\n",
            escaped(&fact.name),
            escaped(&fact.value)
        );
    }
    for rule in &explanation.rules {
        let message = rule
            .message
            .map(|it| format!(" ({})", escaped(it)))
            .unwrap_or_default();
        page += &format!(
            "- rule: {}{message}\n",
            escaped(&rule.expression.replace('\n', " "))
        );
    }
    for description in &explanation.descriptions {
        page += &format!("\n{}\n", escaped(description));
    }
    page
}

/// A CRD in a cloned repository must not be able to load an image or hide a link.
pub(crate) fn escaped(text: &str) -> String {
    let escape = |it: char| {
        "\\`*[]<>"
            .contains(it)
            .then_some('\\')
            .into_iter()
            .chain([it])
    };
    text.chars().flat_map(escape).collect()
}
