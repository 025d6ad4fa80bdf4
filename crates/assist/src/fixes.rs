//! The ways to mend a finding.

use std::ops::Range;

use kubemodel_check::{Finding, Resource};
use kubemodel_document::Step;
use kubemodel_schema::{Registry, Type};
use kubemodel_validate::{Reason, Rule};
use kubemodel_workspace::explain::Topic;
use kubemodel_workspace::{Check, package_for};

use crate::cursor::{Cursor, describe};

/// One way to mend a finding.
#[derive(Clone, Debug)]
pub struct QuickFix {
    /// What it does, as a command.
    pub title: String,
    /// How it is done.
    pub action: Action,
    /// Whether it is surely what is wanted.
    pub is_preferred: bool,
}

/// What a [`QuickFix`] does.
#[derive(Clone, Debug)]
pub enum Action {
    /// Puts a text in the place of a range.
    Edit(Range<usize>, String),
    /// Downloads the package of this name, and adds it to the project.
    AddPackage(&'static str),
}

fn edit(title: String, range: Range<usize>, text: String) -> QuickFix {
    QuickFix {
        title,
        action: Action::Edit(range, text),
        is_preferred: false,
    }
}

/// The fixes for a finding of `resource`, which marks `range` of `text`.
pub fn quick_fixes(
    check: &Check,
    text: &str,
    resource: &Resource,
    finding: &Finding,
    range: Range<usize>,
) -> Vec<QuickFix> {
    let replacement = finding
        .suggestion
        .as_ref()
        .and_then(|it| it.replacement.clone());
    let replacement = replacement.map(|new| QuickFix {
        is_preferred: true,
        ..edit(format!("Change to {new}"), range.clone(), new)
    });
    let mut fixes = Vec::from_iter(replacement);
    if let Some(registry) = check.registry() {
        fixes.extend(add_field(registry, text, finding, range.start));
        fixes.extend(other_versions(registry, resource, finding, &range));
    }
    if finding.rule == Rule::MISSING_SCHEMA {
        fixes.extend(
            package_for(&resource.api_version, &resource.kind).map(|name| QuickFix {
                title: format!("Download the package {name}, and add it to kubemodel.toml"),
                action: Action::AddPackage(name),
                is_preferred: true,
            }),
        );
    }
    fixes.extend(ignore(text, finding.rule, range.start));
    fixes
}

fn line_break(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

fn is_json(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('{')
        .is_some_and(|it| it.trim_start().starts_with('"'))
}

/// Writes a missing field before the first key of its map.
fn add_field(
    registry: &Registry,
    text: &str,
    finding: &Finding,
    offset: usize,
) -> Option<QuickFix> {
    let (Step::Field(name), parent) = finding
        .path
        .0
        .split_last()
        .filter(|_| finding.reason == Reason::Required)?
    else {
        return None;
    };
    // An item in braces is marked at its brace, just before its first key.
    let cursor = (offset..offset + 3).find_map(|at| Cursor::at(text, at))?;
    let (_, schema) = describe(
        Topic::of_kind(cursor.kind(registry)?, registry.version()),
        &finding.path.0,
    )?;
    let path = [cursor.root(), parent].concat();
    let keys: Vec<_> = cursor.outline.keys(&path).collect();
    let first = keys
        .first()
        .filter(|_| keys.iter().all(|it| cursor.outline.str(it) != name))?;
    let value = match schema.ty {
        Type::Object => "{}",
        Type::Array => "[]",
        Type::Boolean => "false",
        Type::Integer | Type::Number => "0",
        _ => "\"\"",
    };
    let at = first.range.start - usize::from(text[..first.range.start].ends_with(['"', '\'']));
    let is_plain = !is_json(text) && name.bytes().all(|it| it.is_ascii_alphanumeric());
    let key = if is_plain {
        name.to_string()
    } else {
        format!("{name:?}")
    };
    let end = match first.is_in_flow {
        true => ", ".to_owned(),
        false => line_break(text).to_owned() + &" ".repeat(at - line_start(text, at)),
    };
    Some(edit(
        format!("Add the field {name}"),
        at..at,
        format!("{key}: {value}{end}"),
    ))
}

/// The versions of the kind that the finding itself recommends.
fn other_versions(
    registry: &Registry,
    resource: &Resource,
    finding: &Finding,
    range: &Range<usize>,
) -> Vec<QuickFix> {
    if finding.path.to_string() != "apiVersion" || finding.rule == Rule::MISSING_SCHEMA {
        return Vec::new();
    }
    let said = finding.to_string();
    let words: Vec<_> = said
        .split(|it: char| it.is_whitespace() || "`(),;:".contains(it))
        .collect();
    let kinds = registry.kinds_called(&resource.kind).unwrap_or_default();
    let versions = kinds.iter().map(|it| it.api_version());
    let meant = versions.filter(|it| *it != resource.api_version && words.contains(&it.as_str()));
    meant
        .map(|it| edit(format!("Change to {it}"), range.clone(), it))
        .collect()
}

fn ignore(text: &str, rule: Rule, offset: usize) -> Option<QuickFix> {
    let start = line_start(text, offset);
    let indentation = &text[start..text.len() - text[start..].trim_start_matches(' ').len()];
    let comment = format!(
        "{indentation}# kubemodel: ignore {rule}{}",
        line_break(text)
    );
    let can_ignore = !is_json(text) && rule != Rule::SYNTAX && rule != Rule::UNUSED_IGNORE;
    can_ignore.then(|| edit(format!("Ignore {rule} on this line"), start..start, comment))
}
