//! `allOf`, `anyOf`, `oneOf` and `not`.
//!
//! Matches `schemaPropsValidator.Validate` in `k8s.io/kube-openapi/pkg/validation/validate`.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use kubemodel_document::Node;
use kubemodel_schema::{Constraints, Schema, SchemaRef};

use super::{OldValue, SchemaValidator};
use crate::field::{Field, PendingIssue};
use crate::messages::Choices;
use crate::rules::Warning;
use crate::{Fix, Reason};

/// How many alternatives may be inside one another, which only `$ref`s can exceed.
const MOST_NESTED: usize = 200;

/// What is known of the alternatives that have been tried.
///
/// Through shared `$ref`s, exponentially many routes can lead one value to one schema. So the
/// issues of an alternative inside another are kept, by the addresses of its value and schema.
#[derive(Default)]
pub(super) struct Alternatives {
    depth: usize,
    is_too_deep: bool,
    known: HashMap<Visit, Vec<PendingIssue>>,
}

/// A value, a schema, and [`OldValue::state`].
type Visit = (*const Node, *const Schema, (bool, bool));

impl Alternatives {
    /// Reports at the `root` if some alternative could not be tried.
    pub fn check_depth(&self, root: Field<'_>) {
        root.when(self.is_too_deep).invalid(format_args!(
            "cannot be checked: its schema leads through more than {MOST_NESTED} nested `allOf`, `anyOf`, `oneOf` and `not`"
        ));
    }
}

impl SchemaValidator {
    pub(super) fn check_alternatives(
        &mut self,
        field: Field<'_>,
        schema: &Schema,
        old: OldValue<'_>,
    ) {
        let limits = schema
            .constraints
            .as_deref()
            .filter(|it| has_alternatives(it));
        let (Some(limits), Some(node)) = (limits, field.node()) else {
            return;
        };
        let key = (&raw const *node, &raw const *schema, old.state());
        if let Some(issues) = self.alternatives.known.get(&key) {
            return field.report_all(issues.iter().cloned());
        }
        self.alternatives.is_too_deep |= self.alternatives.depth == MOST_NESTED;
        if self.alternatives.is_too_deep {
            return;
        }
        self.alternatives.depth += 1;
        let issues = distinct(field.collect_issues(|| self.try_alternatives(field, limits, old)));
        self.alternatives.depth -= 1;
        if self.alternatives.depth > 0 {
            self.alternatives.known.insert(key, issues.clone());
        }
        field.report_all(issues);
    }

    fn try_alternatives(&mut self, field: Field<'_>, limits: &Constraints, old: OldValue<'_>) {
        for part in &limits.all_of {
            // Inside an alternative, the server ratchets only the value as a whole.
            self.visit(field, part, old.ratcheting_if(old.is_unchanged()), false);
        }
        if !limits.any_of.is_empty() {
            self.count_matches(field, &limits.any_of, old);
        }
        if !limits.one_of.is_empty() && self.count_matches(field, &limits.one_of, old) > 1 {
            old.ratchet(field).invalid(too_many_choices(&limits.one_of));
        }
        if let Some(banned) = &limits.not
            && self.errors_against(field, banned, old).is_empty()
        {
            old.ratchet(field)
                .invalid(match banned.required.as_slice() {
                    [] => "has a form that its schema rules out".to_owned(),
                    names => format!("must not have `{}`", names.join("` together with `")),
                });
        }
    }

    /// How many of `forms` the value fits. If none, it reports against the nearest.
    fn count_matches(&mut self, field: Field<'_>, forms: &[SchemaRef], old: OldValue<'_>) -> usize {
        let mut verdicts = Vec::new();
        for form in forms {
            verdicts.push(self.errors_against(field, form, old));
        }
        let matches = verdicts.iter().filter(|errors| errors.is_empty()).count();
        let depth = field.depth();
        let nearest = forms.iter().zip(verdicts).min_by_key(|(form, errors)| {
            let mistyped =
                |e: &PendingIssue| e.reason == Reason::TypeInvalid && e.path.0.len() == depth;
            (
                errors.iter().any(mistyped),
                Reverse(declared_fields(field, form)),
                errors.len(),
            )
        });
        if let (0, Some((_, errors))) = (matches, nearest) {
            let advice = match required_names(forms) {
                Some(names) => format!("give one of {}", Choices(&names)),
                None => format!(
                    "this is the nearest of {} forms that are allowed",
                    forms.len()
                ),
            };
            let advice = Fix::Advice(advice);
            field.report_all(errors.into_iter().map(|mut issue| {
                issue.default_fix(&advice);
                issue.downgrade_if(old.is_unchanged(), Warning::UNCHANGED_INVALID_VALUE);
                issue
            }));
        }
        matches
    }

    fn errors_against(
        &mut self,
        field: Field<'_>,
        form: &Schema,
        old: OldValue<'_>,
    ) -> Vec<PendingIssue> {
        let old = old.ratcheting_if(false);
        let mut issues = field.collect_issues(|| self.visit(field, form, old, false));
        issues.retain(|issue| issue.is_error());
        issues
    }
}

fn has_alternatives(limits: &Constraints) -> bool {
    limits.not.is_some()
        || limits
            .branch_lists()
            .iter()
            .any(|(_, forms)| !forms.is_empty())
}

/// Each issue once, however many alternatives found it.
fn distinct(issues: Vec<PendingIssue>) -> Vec<PendingIssue> {
    let mut seen = HashSet::new();
    let first = issues
        .iter()
        .filter(|issue| seen.insert((issue.identity(), issue.span)));
    first.cloned().collect()
}

/// How many of the value's fields a form declares, which is how the server picks the nearest.
fn declared_fields(field: Field<'_>, form: &Schema) -> usize {
    let entries = field.node().map_or(&[][..], Node::entries).iter();
    entries
        .filter(|entry| !entry.value.is_null() && form.property(&entry.key).is_some())
        .count()
}

/// A `oneOf` may also have a form that requires nothing, so that choosing none is allowed.
fn too_many_choices(forms: &[SchemaRef]) -> String {
    let choices = forms.iter().filter(|form| !form.required.is_empty());
    let choices: Vec<String> = choices.map(|form| form.required.join("` with `")).collect();
    if choices.len() < 2 {
        return "fits more than one of the forms that its schema offers".to_owned();
    }
    let choices: Vec<&str> = choices.iter().map(String::as_str).collect();
    format!("may have only one of {}", Choices(&choices))
}

/// The field that each form requires, if that is all that the forms are.
fn required_names(forms: &[SchemaRef]) -> Option<Vec<&str>> {
    forms
        .iter()
        .map(|form| match form.required.as_slice() {
            [name] => Some(name.as_str()),
            _ => None,
        })
        .collect()
}
