//! The analysis templates that a Rollout combines into one run.

use std::collections::{BTreeMap, BTreeSet};

use kubemodel_document::{Node, Value};

use super::Input;
use super::key::{CLUSTER_TEMPLATE, TEMPLATE};
use crate::field::{Field, Names};
use crate::words::Quoted;

/// The lists that may not name a metric twice, and the field of an entry that names it.
const NAME_LISTS: [(&str, &str); 3] = [
    ("metrics", "name"),
    ("dryRun", "metricName"),
    ("measurementRetention", "metricName"),
];

/// The templates of one analysis that could be found.
struct Gathered {
    templates: Vec<Node>,
    /// Whether that is all of them. If not, a missing one might give any argument its value.
    complete: bool,
}

pub(super) fn check(strategy: Field<'_>, input: &mut Input<'_>) {
    let steps = strategy.at("canary.steps").each();
    let steps: Vec<_> = steps
        .filter_map(|step| step.get("analysis").present())
        .collect();
    let promotions = [
        "blueGreen.prePromotionAnalysis",
        "blueGreen.postPromotionAnalysis",
    ];
    let foreground = steps
        .iter()
        .copied()
        .chain(promotions.map(|path| strategy.at(path)));
    let background = strategy.at("canary.analysis");
    for (analysis, in_background) in foreground
        .map(|one| (one, false))
        .chain([(background, true)])
    {
        let gathered = gather(analysis, input);
        let templates: Vec<_> = gathered
            .templates
            .iter()
            .map(|one| strategy.holding(one))
            .collect();
        let blamed = analysis.get("templates");
        check_names(blamed, &templates, &steps);
        check_argument_values(blamed, &templates);
        if in_background {
            check_supplied(
                analysis,
                templates.iter().flat_map(|&one| bare_arguments(one)),
            );
            continue;
        }
        if gathered.complete {
            check_supplied(analysis, unresolved_arguments(&templates));
        }
        for &template in &templates {
            check_foreground(blamed, template);
        }
    }
}

/// Follows `templates`, and the `templates` of those, each once.
fn gather(analysis: Field<'_>, input: &mut Input<'_>) -> Gathered {
    let references = |owner: Field<'_>| -> Vec<(bool, String)> {
        let name = |one: Field<'_>| {
            (
                one.get("clusterScope").is_true(),
                one.get("templateName").str().to_owned(),
            )
        };
        owner.items("templates").map(name).collect()
    };
    let mut queue = references(analysis);
    let mut seen = BTreeSet::new();
    let mut gathered = Gathered {
        templates: Vec::new(),
        complete: true,
    };
    queue.reverse();
    while let Some((cluster_wide, name)) = queue.pop() {
        if !seen.insert((cluster_wide, name.clone())) {
            continue;
        }
        let ty = if cluster_wide {
            CLUSTER_TEMPLATE
        } else {
            TEMPLATE
        };
        match input.get_in(input.namespace, ty, &name) {
            Some(template) => {
                queue.extend(references(analysis.holding(&template).get("spec")));
                gathered.templates.push(template);
            }
            None => gathered.complete = false,
        }
    }
    gathered
}

fn name_of(template: Field<'_>) -> Quoted<'_> {
    Quoted(template.at("metadata.name").str())
}

fn check_names(blamed: Field<'_>, templates: &[Field<'_>], steps: &[Field<'_>]) {
    for (list, key) in NAME_LISTS {
        let mut seen = Names::new();
        let mut repeated = Names::new();
        for entry in templates
            .iter()
            .flat_map(|template| template.get("spec").items(list))
        {
            let name = entry.get(key).str();
            repeated.extend(seen.replace(name));
        }
        // The controller tries the templates against every analysis step, not only their own.
        for step in steps.iter().filter(|_| !templates.is_empty()) {
            let mut own = Names::new();
            let names = step.items(list).map(|entry| entry.get(key).str());
            repeated.extend(names.filter(|name| seen.contains(name) || !own.insert(name)));
        }
        for name in repeated {
            blamed.invalid(format_args!(
                "together have {} twice in `{list}`",
                Quoted(name)
            ));
        }
    }
}

fn arguments(template: Field<'_>) -> impl Iterator<Item = (&str, Field<'_>)> {
    let all = template.at("spec.args").each();
    all.map(|argument| (argument.get("name").str(), argument))
}

fn has_value(argument: Field<'_>) -> bool {
    argument.has("value") || argument.has("valueFrom")
}

fn bare_arguments(template: Field<'_>) -> impl Iterator<Item = &str> {
    arguments(template)
        .filter(|&(_, argument)| !has_value(argument))
        .map(|(name, _)| name)
}

/// The arguments to which no template gives a value.
fn unresolved_arguments<'a>(templates: &[Field<'a>]) -> Names<'a> {
    let mut bare: Names<'a> = templates
        .iter()
        .flat_map(|&one| bare_arguments(one))
        .collect();
    for (name, argument) in templates.iter().flat_map(|&one| arguments(one)) {
        if has_value(argument) {
            bare.remove(name);
        }
    }
    bare
}

fn check_supplied<'a>(analysis: Field<'_>, needed: impl IntoIterator<Item = &'a str>) {
    let supplied: Names<'_> = analysis
        .items("args")
        .map(|one| one.get("name").str())
        .collect();
    for name in needed
        .into_iter()
        .filter(|name| !supplied.contains(name))
        .collect::<Names<'_>>()
    {
        let message = format_args!(
            "need a value for the argument {}: give one in `args`",
            Quoted(name)
        );
        analysis.get("templates").invalid(message);
    }
}

fn check_argument_values(blamed: Field<'_>, templates: &[Field<'_>]) {
    let mut values = BTreeMap::new();
    for (name, argument) in templates.iter().flat_map(|&one| arguments(one)) {
        if let Some(value) = argument.get("value").present().map(Field::str) {
            let agrees = *values.entry(name).or_insert(value) == value;
            blamed.ensure(
                agrees,
                format_args!("give the argument {} different values", Quoted(name)),
            );
        }
    }
}

/// A template that the release waits for must make sense on its own, and come to an end.
fn check_foreground(blamed: Field<'_>, template: Field<'_>) {
    let title = name_of(template);
    for (name, argument) in arguments(template) {
        let message = format_args!(
            "{title} gives its argument {} both `value` and `valueFrom`",
            Quoted(name)
        );
        blamed.ensure(
            !(argument.has("value") && argument.has("valueFrom")),
            message,
        );
    }
    let values: BTreeMap<_, _> = arguments(template)
        .map(|(name, one)| (name, one.get("value").str()))
        .collect();
    let value_of = |tag: &str| values.get(tag.strip_prefix("args.")?).copied();
    for metric in template.at("spec.metrics").each() {
        let name = Quoted(metric.get("name").str());
        let mut tags = Names::new();
        metric
            .node()
            .into_iter()
            .for_each(|metric| collect_tags(metric, &mut tags));
        for tag in tags.into_iter().filter(|tag| value_of(tag).is_none()) {
            blamed.invalid(format_args!(
                "metric {name} of {title} uses {}, which is none of its arguments",
                Quoted(tag)
            ));
        }
        let count = metric.get("count");
        let counted = count.count() != 0
            || fill_in(count.str(), value_of)
                .parse::<i64>()
                .is_ok_and(|n| n != 0);
        let message = format_args!(
            "metric {name} of {title} would never end: it has an `interval`, and no `count` that the template itself gives"
        );
        blamed.ensure(counted || !metric.get("interval").is_set(), message);
    }
}

/// Splits text at each `{{tag}}`, into the plain text before it and the tag.
fn placeholders(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split_inclusive("}}").map(|piece| {
        let parts = piece
            .strip_suffix("}}")
            .and_then(|piece| piece.split_once("{{"));
        parts.map_or((piece, None), |(plain, tag)| (plain, Some(tag.trim())))
    })
}

fn fill_in<'a>(text: &'a str, value_of: impl Fn(&str) -> Option<&'a str>) -> String {
    let pieces =
        placeholders(text).map(|(plain, tag)| [plain, tag.and_then(&value_of).unwrap_or_default()]);
    pieces.flatten().collect()
}

fn collect_tags<'a>(node: &'a Node, tags: &mut Names<'a>) {
    match &node.value {
        Value::String(text) => tags.extend(placeholders(text).filter_map(|(_, tag)| tag)),
        Value::List(items) => items.iter().for_each(|item| collect_tags(item, tags)),
        Value::Map(map) => map
            .entries()
            .iter()
            .for_each(|entry| collect_tags(&entry.value, tags)),
        _ => {}
    }
}
