//! The analysis templates that a Rollout combines into one run.
//!
//! Matches `ValidateAnalysisTemplatesWithType` in Argo Rollouts' `pkg/apis/rollouts/validation`,
//! and `FlattenTemplates` and `MergeArgs` in `utils/analysis`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kubemodel_document::{Span, Text};

use super::key::{CLUSTER_TEMPLATE, TEMPLATE};
use super::templates::{Argument, MetricNames, NAME_LISTS};
use super::{Lookup, Neighbour};
use crate::field::{Names, ReadOnly};
use crate::messages::Quoted;
use crate::rules::ControllerError;

/// One analysis of a Rollout, with those of its templates that were found.
struct Analysis<'a> {
    field: ReadOnly<'a>,
    templates: Vec<Arc<Neighbour>>,
    /// Whether that is all of them. If not, a missing one might give any argument its value.
    is_complete: bool,
}

pub(super) fn check(strategy: ReadOnly<'_>, lookup: &mut Lookup<'_>) {
    let steps = strategy.at("canary.steps").each();
    let steps = steps.filter_map(|step| step.get("analysis").present());
    let step_names = NAME_LISTS.map(|(list, key)| names_in_steps(steps.clone(), list, key));
    let promotions = [
        "blueGreen.prePromotionAnalysis",
        "blueGreen.postPromotionAnalysis",
    ];
    let foreground = steps.chain(promotions.map(|path| strategy.at(path)));
    let background = strategy.at("canary.analysis");
    for (field, in_background) in foreground
        .map(|one| (one, false))
        .chain([(background, true)])
    {
        let analysis = Analysis::resolve(field, lookup);
        if analysis.templates.is_empty() {
            continue;
        }
        for (index, steps) in step_names.iter().enumerate() {
            analysis.check_names(index, steps);
        }
        analysis.check_argument_values();
        if in_background {
            // Here the default of one template does not serve another.
            analysis.check_supplied(Names::new());
        } else {
            analysis.check_foreground();
        }
    }
}

/// The metrics that the steps name in `list`. A name is repeated if one step has it twice.
fn names_in_steps<'a>(
    steps: impl Iterator<Item = ReadOnly<'a>>,
    list: &'a str,
    key: &'a str,
) -> MetricNames {
    let mut all = MetricNames::default();
    for step in steps {
        let own: MetricNames = step.items(list).map(|entry| entry.get(key)).collect();
        all.first.extend(own.first);
        all.repeated.extend(own.repeated);
    }
    all
}

impl<'a> Analysis<'a> {
    /// Follows `templates`, and the `templates` of those, each once.
    fn resolve(field: ReadOnly<'a>, lookup: &mut Lookup<'_>) -> Self {
        let references = |owner: ReadOnly<'_>| -> Vec<(bool, Text)> {
            let name = |one: ReadOnly<'_>| {
                (
                    one.get("clusterScope").is_true(),
                    one.get("templateName").str().into(),
                )
            };
            owner.items("templates").map(name).collect()
        };
        let (mut queue, mut seen) = (references(field), BTreeSet::new());
        let mut analysis = Self {
            field,
            templates: Vec::new(),
            is_complete: true,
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
            match lookup.get_in(lookup.namespace, ty, &name) {
                Some(template) => {
                    queue.extend(references(template.root(field).get("spec")));
                    analysis.templates.push(template);
                }
                None => analysis.is_complete = false,
            }
        }
        analysis
    }

    /// No metric may be twice in the list at `index` of [`NAME_LISTS`]. The controller tries the
    /// templates with the names of all `steps`, not only of their own.
    fn check_names(&self, index: usize, steps: &MetricNames) {
        let mut lists: Vec<(Option<&Neighbour>, &MetricNames)> = vec![(None, steps)];
        for template in &self.templates {
            lists.push((
                Some(template),
                &template.as_template(self.field).names[index],
            ));
        }
        // The longest list is only searched, so that one which many Rollouts share is not scanned.
        lists.sort_by_key(|(_, names)| names.first.len());
        let longest = &lists[lists.len() - 1].1.first;
        let mut seen = BTreeSet::new();
        let mut repeated = BTreeMap::<&Text, (Option<&Neighbour>, Span)>::new();
        for (position, &(object, names)) in lists.iter().enumerate() {
            let scanned = names
                .first
                .iter()
                .take_while(|_| position + 1 < lists.len());
            let clashes =
                scanned.filter(|(name, _)| !seen.insert(*name) || longest.contains_key(*name));
            repeated.extend(
                clashes
                    .chain(&names.repeated)
                    .map(|(name, span)| (name, (object, *span))),
            );
        }
        let list = NAME_LISTS[index].0;
        for (name, (object, span)) in repeated {
            let templates = self.field.get("templates");
            templates
                .as_error(ControllerError::ROLLOUT_DUPLICATE_METRIC)
                .see_span(object.map(Neighbour::key), span, "one of them is here")
                .invalid(format_args!(
                    "together have {} twice in `{list}`",
                    Quoted(name)
                ));
        }
    }

    fn arguments(&self) -> impl Iterator<Item = (&Neighbour, &Argument)> {
        self.templates.iter().flat_map(|template| {
            let arguments = &template.as_template(self.field).arguments;
            arguments.iter().map(|argument| (&**template, argument))
        })
    }

    fn check_argument_values(&self) {
        let templates = self
            .field
            .get("templates")
            .as_error(ControllerError::ROLLOUT_ARGUMENT_CONFLICT);
        let mut values = BTreeMap::new();
        for (
            template,
            Argument {
                name, value, span, ..
            },
        ) in self.arguments()
        {
            if value.is_some() && *values.entry(name).or_insert(value) != value {
                template
                    .point_at(templates, *span, "the second value is here")
                    .invalid(format_args!(
                        "give the argument {} different values",
                        Quoted(name)
                    ));
            }
        }
    }

    /// Each argument without a default must be in `args`, or among `supplied`.
    fn check_supplied<'s>(&'s self, mut supplied: Names<'s>) {
        supplied.extend(self.field.items("args").map(|one| one.get("name").str()));
        let templates = self
            .field
            .get("templates")
            .as_error(ControllerError::ROLLOUT_ARGUMENT_MISSING);
        for (template, argument) in self.arguments() {
            if !argument.has_default && supplied.insert(&argument.name) {
                let name = Quoted(&argument.name);
                template
                    .point_at(templates, argument.span, "the argument is declared here")
                    .invalid(format_args!(
                        "need a value for the argument {name}: give one in `args`"
                    ));
            }
        }
    }

    fn check_foreground(&self) {
        if self.is_complete {
            let defaults = self
                .arguments()
                .filter(|(_, argument)| argument.has_default);
            self.check_supplied(defaults.map(|(_, argument)| &*argument.name).collect());
        }
        for template in &self.templates {
            let defects = &template.as_template(self.field).foreground_defects;
            template.report(defects, self.field.get("templates"));
        }
    }
}
