//! `allOf`, `anyOf`, `oneOf` and `not`.

use std::cmp::Reverse;

use kubemodel_schema::{Schema, SchemaRef};

use super::{Past, Walk};
use crate::field::Field;
use crate::words::Choices;
use crate::{Fix, Issue, Reason, Severity};

impl Walk {
    pub(super) fn check_alternatives(&mut self, field: Field<'_>, schema: &Schema, past: Past<'_>) {
        let Some(limits) = &schema.constraints else {
            return;
        };
        for part in &limits.all_of {
            self.visit(field, part, past, false);
        }
        if !limits.any_of.is_empty() {
            self.count_matches(field, &limits.any_of, past);
        }
        if !limits.one_of.is_empty() && self.count_matches(field, &limits.one_of, past) > 1 {
            past.excuse(field)
                .invalid(match required_names(&limits.one_of) {
                    Some(names) => format!("may have only one of {}", Choices(&names)),
                    None => "fits more than one of the forms that its schema offers".to_owned(),
                });
        }
        if let Some(banned) = &limits.not
            && self.errors_against(field, banned, past).is_empty()
        {
            past.excuse(field)
                .invalid(match banned.required.as_slice() {
                    [] => "has a form that its schema rules out".to_owned(),
                    names => format!("must not have `{}`", names.join("` together with `")),
                });
        }
    }

    /// How many of `forms` the value fits. If none, it reports against the nearest.
    fn count_matches(&mut self, field: Field<'_>, forms: &[SchemaRef], past: Past<'_>) -> usize {
        let verdicts: Vec<_> = forms
            .iter()
            .map(|f| self.errors_against(field, f, past))
            .collect();
        let matches = verdicts.iter().filter(|errors| errors.is_empty()).count();
        let depth = field.depth();
        let nearest = forms.iter().zip(verdicts).min_by_key(|(form, errors)| {
            let mistyped = |e: &Issue| e.reason == Reason::TypeInvalid && e.path.0.len() == depth;
            (
                errors.iter().any(mistyped),
                Reverse(fields_met(field, form)),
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
            field.adopt(errors.into_iter().map(|mut issue| {
                issue.fix.get_or_insert_with(|| Fix::Advice(advice.clone()));
                if past.is_unchanged() {
                    issue.severity = Severity::Warning;
                }
                issue
            }));
        }
        matches
    }

    fn errors_against(&mut self, field: Field<'_>, form: &Schema, past: Past<'_>) -> Vec<Issue> {
        // Excused, an unchanged value would fit every form.
        let past = if past.is_unchanged() {
            Past::NONE
        } else {
            past
        };
        let mut issues = field.trial(|| self.visit(field, form, past, false));
        issues.retain(Issue::is_error);
        issues
    }
}

/// How many of the value's fields a form speaks of, which is how the server picks the nearest.
fn fields_met(field: Field<'_>, form: &Schema) -> usize {
    form.properties
        .iter()
        .filter(|property| field.has(&property.name))
        .count()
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
