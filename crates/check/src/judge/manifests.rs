//! Objects that were read from text, which may hold placeholders and may be meant for other tools.

use kubemodel_document::{Node, Position};
use kubemodel_schema::Kind;
use kubemodel_validate::{Fix, Issue, Rule, Severity, has_references};

use super::{Judge, Old, second_hand, without_unknown_fields};
use crate::placeholders::{self, Placeholders};
use crate::tool_configuration::ToolConfiguration;
use crate::{Manifest, Place, RelatedPlace, Resource, Treatment, TypeMeta, input_issues};

/// What the set knows of an object's other versions.
#[derive(Default)]
pub struct History {
    /// What it was before the change.
    pub old: Old,
    /// The line at which its own stream already had it.
    pub earlier_line: Option<usize>,
}

/// The issues of an object that has a schema.
pub(super) struct Verdict {
    pub issues: Vec<Issue>,
    /// Why the object could be checked only in part.
    pub note: Option<&'static str>,
}

impl Judge<'_> {
    /// The verdict on `manifest`.
    pub fn manifest(self, mut manifest: Manifest, history: History) -> Resource {
        let mut resource = self.resource(&manifest);
        let meta = TypeMeta::of(&manifest.root);
        let treatment = meta
            .as_ref()
            .and_then(|it| self.settings.treatments.get(it));
        let mut issues = self.reader_warnings(&manifest);
        if issues.iter().any(Issue::is_error) {
            resource.findings = self.findings(&manifest, issues);
            return self.conclude(resource.failed(), &manifest);
        }
        if let Some(line) = history.earlier_line {
            let place = format!("at line {line} of this stream");
            issues.push(input_issues::duplicate_object(&manifest.root, &place));
        }

        let mut old = None;
        match treatment {
            Some(
                Treatment::Check(kind)
                | Treatment::AllowUnknownFields(kind)
                | Treatment::SecondHand { kind, .. },
            ) => {
                let verdict;
                (verdict, old) = self.create_or_update(kind, &mut manifest, history.old);
                resource.note = verdict.note.map(String::from);
                issues.extend(verdict.issues);
                if matches!(treatment, Some(Treatment::AllowUnknownFields(_))) {
                    issues = without_unknown_fields(issues);
                }
                if let Some(Treatment::SecondHand { source, .. }) = treatment {
                    issues = second_hand::allow_for_age(issues, source);
                }
            }
            Some(Treatment::SchemaOnly(_)) => {
                issues.extend(self.issues(treatment, &mut manifest.root, None));
            }
            Some(Treatment::Skip { reason, .. }) => {
                resource = resource.skipped(&self.redacted_note(&manifest, reason));
                resource.is_skipped_on_request = true;
                issues = self.issues(treatment, &mut manifest.root, None);
            }
            None | Some(Treatment::Fail(_)) => {
                if let Some(reason) = meta.as_ref().and_then(|it| self.skip_reason(&manifest, it)) {
                    return resource.skipped(reason);
                }
                let mut failures = self.issues(treatment, &mut manifest.root, None);
                if let Some(tool) = meta.as_ref().and_then(ToolConfiguration::of) {
                    let advice = Fix::Advice(tool.advice().into());
                    (failures.iter_mut()).for_each(|issue| issue.fix = Some(advice.clone()));
                }
                issues.extend(failures);
                resource = resource.failed();
            }
        }

        resource.findings = self.findings(&manifest, issues);
        if let Some(old) = old {
            old.explain(&mut resource.findings);
        }
        if let Some(line) = history.earlier_line {
            point_at_earlier_copy(&mut resource, line);
        }
        self.conclude(resource, &manifest)
    }

    /// The issues that are certain, whatever any placeholders stand for.
    pub(super) fn verdict(
        self,
        kind: &Kind,
        manifest: &mut Manifest,
        old: Option<Node>,
    ) -> Verdict {
        let judge = |object: &mut Node, old| self.validate(kind, object, old, true);
        let reads_values = || {
            has_references(&manifest.root) || self.admission().is_some_and(|it| it.has_policies())
        };
        if !self.settings.literal
            && let Some(placeholders) = Placeholders::of(manifest)
            && let Some(mut issues) =
                placeholders.validate(kind, &manifest.root, old.as_ref(), reads_values(), judge)
        {
            self.check_references(kind, &manifest.root, &mut issues);
            let note = Some(placeholders.note());
            return Verdict { issues, note };
        }
        let issues = self.issues_as(kind, &mut manifest.root, old);
        let is_undecided = issues.iter().any(|it| it.rule.is_undecided());
        let note = is_undecided.then_some("some of its admission depends on the cluster");
        Verdict { issues, note }
    }

    fn reader_warnings(self, manifest: &Manifest) -> Vec<Issue> {
        let issue = |warning| {
            let mut issue = input_issues::reader_warning(&manifest.root, warning);
            if self.settings.deny_duplicate_keys && issue.rule == Rule::DUPLICATE_KEY {
                issue.severity = Severity::Error;
            }
            issue
        };
        manifest.warnings.iter().map(issue).collect()
    }

    /// Why an object whose type has no schema needs none.
    fn skip_reason(self, manifest: &Manifest, meta: &TypeMeta) -> Option<&'static str> {
        if !self.settings.literal && placeholders::hide_the_type(&manifest.root, meta) {
            return Some("its apiVersion or kind is filled in later");
        }
        let tool = ToolConfiguration::of(meta).filter(|_| manifest.file().is_optional);
        tool.map(ToolConfiguration::skip_reason)
    }
}

fn point_at_earlier_copy(resource: &mut Resource, line: usize) {
    let mut findings = resource.findings.iter_mut();
    if let Some(finding) = findings.find(|it| it.rule == Rule::DUPLICATE_OBJECT) {
        finding.related.push(RelatedPlace {
            label: "the earlier copy",
            place: Place::at(&resource.file, Position { line, column: 1 }),
        });
    }
}
