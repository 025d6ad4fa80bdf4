//! Changes to what a value of the right type must also satisfy.

use kubemodel_document::Node;

use super::notes::{Notes, only_in};
use crate::{Bound, Constraints, Rule, Schema};

/// Multiplied by the sign of its side, a greater limit is always the tighter one.
const LOWER: f64 = 1.0;
const UPPER: f64 = -1.0;

pub(super) fn format_and_rules(notes: &mut Notes, old: &Schema, new: &Schema) {
    let formats = [old, new].map(|it| it.format.as_deref());
    let wider = matches!(
        formats,
        [_, None] | [Some("int32") | None, Some("int64")] | [Some("float") | None, Some("double")]
    );
    let formats = formats.map(|it| it.map(String::from));
    notes.setting("format", "the format", formats, wider);
    rules(notes, &old.rules, &new.rules);
}

pub(super) fn compare(notes: &mut Notes, both @ [old, new]: [&Constraints; 2]) {
    enums(notes, &old.enum_values, &new.enum_values);
    bounds(notes, both);
    let patterns = both.map(|it| it.pattern.as_ref().map(|it| format!("`{}`", it.source())));
    notes.setting("pattern", "the pattern", patterns, new.pattern.is_none());
}

fn enums(notes: &mut Notes, old: &[Node], new: &[Node]) {
    let [lost, gained] = [only_in(old, new), only_in(new, old)]
        .map(|values| values.map(Node::to_string).collect::<Vec<_>>().join(", "));
    match (old, new) {
        ([], []) => {}
        ([], _) => notes.breaking("enum", format!("now allows only {gained}")),
        (_, []) => notes.compatible("enum", format!("is no longer limited to {lost}")),
        _ => {
            if !lost.is_empty() {
                notes.breaking("enum", format!("no longer allows {lost}"));
            }
            if !gained.is_empty() {
                notes.compatible("enum", format!("now also allows {gained}"));
            }
        }
    }
}

fn bounds(notes: &mut Notes, both: [&Constraints; 2]) {
    let inclusive = |count: u64| Bound {
        limit: count as f64,
        exclusive: false,
    };
    let least = |count: Option<u64>| count.filter(|&count| count > 0).map(inclusive);
    let most = |count: Option<u64>| count.map(inclusive);
    for (keyword, side, limits) in [
        ("minimum", LOWER, both.map(|it| it.minimum)),
        ("maximum", UPPER, both.map(|it| it.maximum)),
        ("minLength", LOWER, both.map(|it| least(it.min_length))),
        ("maxLength", UPPER, both.map(|it| most(it.max_length))),
        ("minItems", LOWER, both.map(|it| least(it.min_items))),
        ("maxItems", UPPER, both.map(|it| most(it.max_items))),
        (
            "minProperties",
            LOWER,
            both.map(|it| least(it.min_properties)),
        ),
        (
            "maxProperties",
            UPPER,
            both.map(|it| most(it.max_properties)),
        ),
    ] {
        let [old, new] = limits.map(|bound| bound.map(|it| (it.limit * side, it.exclusive)));
        notes.setting(
            "bound",
            keyword,
            limits.map(|it| it.map(bound_text)),
            new < old,
        );
    }
    let steps @ [old, new] = both.map(|it| it.multiple_of);
    let finer = new.is_none_or(|new| old.is_some_and(|old| old % new == 0.0));
    let steps = steps.map(|it| it.map(|it| it.to_string()));
    notes.setting("bound", "multipleOf", steps, finer);
    let unique = both.map(|it| it.unique_items.then(|| "set".into()));
    notes.setting("bound", "uniqueItems", unique, !both[1].unique_items);
}

fn bound_text(bound: Bound) -> String {
    let suffix = if bound.exclusive { " (exclusive)" } else { "" };
    format!("{}{suffix}", bound.limit)
}

/// A rule with new text counts as new, because we cannot tell whether it means the same.
fn rules(notes: &mut Notes, old: &[Rule], new: &[Rule]) {
    let [old, new] = [old, new].map(|rules| rules.iter().map(rule_text).collect::<Vec<_>>());
    for rule in only_in(&new, &old) {
        notes.breaking("rule", format!("new rule: {rule}"));
    }
    for rule in only_in(&old, &new) {
        notes.compatible("rule", format!("rule removed: {rule}"));
    }
}

fn rule_text(rule: &Rule) -> String {
    let lines: Vec<_> = rule.rule.lines().map(str::trim).collect();
    let suffix = if rule.optional_old_self {
        " (also on create)"
    } else {
        ""
    };
    lines.join(" ") + suffix
}
