//! Changes to what a value of the right type must also satisfy.

use kubemodel_document::Node;

use super::Walk;
use crate::{Bound, Constraints, Rule, Schema, SchemaRef, compact};

/// The keywords that bound a value from below, which a greater limit tightens.
const LOWER: f64 = 1.0;
const UPPER: f64 = -1.0;

impl Walk<'_> {
    pub(super) fn limits(&mut self, old: &Schema, new: &Schema) {
        let formats = [old, new].map(|it| it.format.as_deref());
        let wider = matches!(
            formats,
            [_, None]
                | [Some("int32") | None, Some("int64")]
                | [Some("float") | None, Some("double")]
        );
        self.setting(
            "format",
            "the format",
            formats.map(|it| it.map(String::from)),
            wider,
        );
        self.rules(&old.rules, &new.rules);
        if old.constraints.is_none() && new.constraints.is_none() {
            return;
        }
        let none = Constraints::default();
        let both = [old, new].map(|it| it.constraints.as_deref().unwrap_or(&none));
        self.enums(&both[0].enum_values, &both[1].enum_values);
        self.bounds(both);
        let patterns = both.map(|it| it.pattern.as_ref().map(|it| format!("`{}`", it.source())));
        self.setting(
            "pattern",
            "the pattern",
            patterns,
            both[1].pattern.is_none(),
        );
        self.alternatives(both);
    }

    fn enums(&mut self, old: &[Node], new: &[Node]) {
        let only_in = |these: &[Node], those: &[Node]| {
            let values = these.iter().filter(|value| !those.contains(value));
            values.map(Node::to_string).collect::<Vec<_>>().join(", ")
        };
        let (lost, gained) = (only_in(old, new), only_in(new, old));
        match (old, new) {
            ([], []) => {}
            ([], _) => self.note(true, "enum", format!("now allows only {gained}")),
            (_, []) => self.note(false, "enum", format!("is no longer limited to {lost}")),
            _ => {
                if !lost.is_empty() {
                    self.note(true, "enum", format!("no longer allows {lost}"));
                }
                if !gained.is_empty() {
                    self.note(false, "enum", format!("now also allows {gained}"));
                }
            }
        }
    }

    fn bounds(&mut self, both: [&Constraints; 2]) {
        let closed = |count: u64| Bound {
            limit: count as f64,
            exclusive: false,
        };
        let least = |count: Option<u64>| count.filter(|&count| count > 0).map(closed);
        self.bound("minimum", LOWER, both.map(|it| it.minimum));
        self.bound("maximum", UPPER, both.map(|it| it.maximum));
        self.bound("minLength", LOWER, both.map(|it| least(it.min_length)));
        self.bound("maxLength", UPPER, both.map(|it| it.max_length.map(closed)));
        self.bound("minItems", LOWER, both.map(|it| least(it.min_items)));
        self.bound("maxItems", UPPER, both.map(|it| it.max_items.map(closed)));
        self.bound(
            "minProperties",
            LOWER,
            both.map(|it| least(it.min_properties)),
        );
        self.bound(
            "maxProperties",
            UPPER,
            both.map(|it| it.max_properties.map(closed)),
        );
        let steps @ [old, new] = both.map(|it| it.multiple_of);
        let finer = new.is_none_or(|new| old.is_some_and(|old| old % new == 0.0));
        self.setting(
            "bound",
            "multipleOf",
            steps.map(|it| it.map(|it| it.to_string())),
            finer,
        );
        let unique = both.map(|it| it.unique_items.then(|| "set".into()));
        self.setting("bound", "uniqueItems", unique, !both[1].unique_items);
    }

    fn bound(&mut self, keyword: &str, side: f64, both: [Option<Bound>; 2]) {
        let [old, new] = both.map(|bound| bound.map(|it| (it.limit * side, it.exclusive)));
        let show = |it: Bound| {
            format!(
                "{}{}",
                it.limit,
                if it.exclusive { " (exclusive)" } else { "" }
            )
        };
        self.setting("bound", keyword, both.map(|it| it.map(show)), new < old);
    }

    /// A rule with new text counts as new: whether it means the same cannot be told.
    fn rules(&mut self, old: &[Rule], new: &[Rule]) {
        let only_in = |these: &[Rule], those: &[Rule]| -> Vec<String> {
            let those: Vec<_> = those.iter().map(rule_text).collect();
            these
                .iter()
                .map(rule_text)
                .filter(|rule| !those.contains(rule))
                .collect()
        };
        for rule in only_in(new, old) {
            self.note(true, "rule", format!("new rule: {rule}"));
        }
        for rule in only_in(old, new) {
            self.note(false, "rule", format!("rule removed: {rule}"));
        }
    }

    fn alternatives(&mut self, both: [&Constraints; 2]) {
        let [old, new] = both.map(|it| {
            it.branch_lists()
                .into_iter()
                .chain([("not", it.not.as_slice())])
        });
        for ((keyword, old), (_, new)) in old.zip(new) {
            let [old, new] = [old, new].map(branch_texts);
            let harmless = match keyword {
                "allOf" => new.iter().all(|branch| old.contains(branch)),
                "anyOf" if !old.is_empty() && !new.is_empty() => {
                    old.iter().all(|branch| new.contains(branch))
                }
                _ => new.is_empty(),
            };
            let shown =
                [old, new].map(|it| (!it.is_empty()).then(|| format!("[{}]", it.join(","))));
            self.setting("alternatives", keyword, shown, harmless);
        }
    }
}

fn rule_text(rule: &Rule) -> String {
    let text = rule
        .rule
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ");
    if rule.optional_old_self {
        text + " (also on create)"
    } else {
        text
    }
}

fn branch_texts(branches: &[SchemaRef]) -> Vec<String> {
    let mut texts: Vec<_> = branches
        .iter()
        .map(|branch| compact::write(branch))
        .collect();
    texts.sort();
    texts
}
