//! What the rules of a Rollout need to know of one analysis template.
//!
//! Matches `ValidateAnalysisTemplateWithType` in Argo Rollouts' `pkg/apis/rollouts/validation`.

use std::collections::BTreeMap;

use kubemodel_document::{Span, Text};

use super::Neighbour;
use super::neighbour::Defect;
use crate::controller::rollouts::{fill_in, placeholders_in};
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::rules::ControllerError;

/// The lists that may not name a metric twice, and the field of an entry that names it.
pub(super) const NAME_LISTS: [(&str, &str); 3] = [
    ("metrics", "name"),
    ("dryRun", "metricName"),
    ("measurementRetention", "metricName"),
];

#[derive(Debug)]
pub(super) struct TemplateSummary {
    /// The metrics that each of [`NAME_LISTS`] names.
    pub names: [MetricNames; 3],
    pub arguments: Vec<Argument>,
    /// What is wrong with it in an analysis that the release waits for.
    pub foreground_defects: Vec<Defect>,
}

#[derive(Debug, Default)]
pub(super) struct MetricNames {
    /// Where each is first written.
    pub first: BTreeMap<Text, Span>,
    pub repeated: BTreeMap<Text, Span>,
}

#[derive(Debug)]
pub(super) struct Argument {
    pub name: Text,
    pub value: Option<Text>,
    /// Whether it has a `value` or a `valueFrom`.
    pub has_default: bool,
    pub span: Span,
}

impl Neighbour {
    pub(super) fn as_template(&self, from: ReadOnly<'_>) -> &TemplateSummary {
        self.template
            .get_or_init(|| TemplateSummary::of(self.root(from)))
    }
}

impl TemplateSummary {
    fn of(template: ReadOnly<'_>) -> Self {
        let spec = template.get("spec");
        let argument = |argument: ReadOnly<'_>| Argument {
            name: argument.get("name").str().into(),
            value: argument
                .get("value")
                .present()
                .map(|value| value.str().into()),
            has_default: argument.has("value") || argument.has("valueFrom"),
            span: argument.get("name").span(),
        };
        Self {
            names: NAME_LISTS
                .map(|(list, key)| spec.items(list).map(|entry| entry.get(key)).collect()),
            arguments: spec.items("args").map(argument).collect(),
            foreground_defects: foreground_defects(template),
        }
    }
}

impl<'a> FromIterator<ReadOnly<'a>> for MetricNames {
    fn from_iter<I: IntoIterator<Item = ReadOnly<'a>>>(names: I) -> Self {
        let mut all = Self::default();
        for name in names {
            let is_repeat = all.first.contains_key(name.str());
            let list = if is_repeat {
                &mut all.repeated
            } else {
                &mut all.first
            };
            list.insert(name.str().into(), name.span());
        }
        all
    }
}

/// A template that the release waits for must make sense on its own, and come to an end.
fn foreground_defects(template: ReadOnly<'_>) -> Vec<Defect> {
    let title = Quoted(template.at("metadata.name").str());
    let (mut defects, mut values) = (Vec::new(), BTreeMap::new());
    for argument in template.at("spec.args").each() {
        let name = argument.get("name").str();
        values.insert(name, argument.get("value").str());
        if argument.has("value") && argument.has("valueFrom") {
            let message = format!(
                "{title} gives its argument {} both `value` and `valueFrom`",
                Quoted(name)
            );
            defects.push(Defect::invalid(
                ControllerError::ROLLOUT_ARGUMENT_CONFLICT,
                argument,
                message,
            ));
        }
    }
    let value_of = |name: &str| values.get(name).copied();
    for metric in template.at("spec.metrics").each() {
        let name = Quoted(metric.get("name").str());
        for placeholder in placeholders_in(metric) {
            if placeholder.argument().and_then(value_of).is_none() {
                let tag = Quoted(placeholder.tag);
                let message =
                    format!("metric {name} of {title} uses {tag}, which is none of its arguments");
                let rule = ControllerError::ROLLOUT_ARGUMENT_UNDECLARED;
                defects.push(Defect::invalid(rule, placeholder.field, message));
            }
        }
        let (count, interval) = (metric.get("count"), metric.get("interval"));
        let filled = fill_in(count.str(), value_of).parse::<i64>();
        if interval.is_set() && count.count() == 0 && filled.unwrap_or_default() == 0 {
            let message = format!(
                "metric {name} of {title} would never end: it has an `interval`, and no `count` that the template itself gives"
            );
            defects.push(Defect::invalid(
                ControllerError::ROLLOUT_ENDLESS_ANALYSIS,
                interval,
                message,
            ));
        }
    }
    defects
}
