//! The verdict on one object.

use std::io;

use kubemodel_document::{Document, Node};
use kubemodel_schema::Kind;
use kubemodel_validate::{
    Issue, Reason, Severity, check_references, has_references, validate, validate_part,
};

use super::placeholders::{self, Placeholders};
use super::{Judge, Treatment, issues};
use crate::input::Input;
use crate::resource::Scene;
use crate::survey::Pairing;
use crate::{Finding, Resource, Status, TypeMeta, triage};

pub(super) struct Verdict {
    pub issues: Vec<Issue>,
    /// Why the object could be checked only in part.
    pub note: Option<&'static str>,
}

impl Judge<'_> {
    pub(super) fn object(
        &self,
        input: &Input,
        mut document: Document,
        earlier_line: Option<usize>,
    ) -> io::Result<Resource> {
        let mut resource = Resource::of(input, &document);
        let scene = Scene::of(input, &document);
        let root = &document.root;
        let warnings = document
            .warnings
            .iter()
            .map(|warning| scene.warning(root, warning));
        let mut findings: Vec<Finding> = warnings.collect();
        if self.settings.deny_duplicate_keys && deny_duplicates(&mut findings) {
            return Ok(resource.unjudged(findings));
        }
        let mut found = Vec::from_iter(earlier_line.map(|line| issues::repeated(root, line)));
        let treatment = TypeMeta::of(root).and_then(|meta| self.treatments.get_key_value(&meta));
        match treatment {
            None => found.extend(issues::without_type(root)),
            Some((_, Treatment::Skip(reason))) => return Ok(resource.skipped(reason)),
            Some((
                meta,
                Treatment::Missing {
                    message,
                    hint,
                    field,
                },
            )) => {
                if let Some(reason) = self.needs_no_schema(input, meta) {
                    return Ok(resource.skipped(reason));
                }
                let hint = triage::advice(meta).or(hint.as_deref());
                found.push(issues::without_schema(root, field, message, hint));
            }
            Some((_, Treatment::Check(kind))) => {
                resource.note = self.validate(input, kind, &mut document, &mut found)?;
            }
            Some((_, Treatment::CheckLoosely(kind))) => {
                resource.note = self.validate(input, kind, &mut document, &mut found)?;
                found.retain(|issue| issue.reason != Reason::UnknownField);
            }
            Some((_, Treatment::Conform(schema))) => {
                found.extend(validate_part(
                    schema,
                    &mut document.root,
                    None,
                    &self.settings.options,
                ));
            }
        }
        findings.extend(scene.findings(&document.root, found));
        let mut resource = resource.judged(findings);
        if matches!(treatment, None | Some((_, Treatment::Missing { .. }))) {
            resource.status = Status::Error;
        }
        Ok(resource)
    }

    fn needs_no_schema(&self, input: &Input, meta: &TypeMeta) -> Option<&'static str> {
        if !self.settings.literal && placeholders::hide_the_type(meta) {
            return Some("its apiVersion or kind is filled in later");
        }
        triage::by_type(meta).filter(|_| input.is_optional)
    }

    /// Adds the validator's issues, and says why if the object could be checked only in part.
    fn validate(
        &self,
        input: &Input,
        kind: &Kind,
        document: &mut Document,
        found: &mut Vec<Issue>,
    ) -> io::Result<Option<String>> {
        let verdict = match self.pairing(input, kind, &document.root)? {
            Pairing::Update(file, old) => self.update(kind, document, file, old)?,
            Pairing::New => self.verdict(kind, document, None)?,
            Pairing::Ambiguous => {
                found.push(issues::ambiguous(&document.root));
                self.verdict(kind, document, None)?
            }
        };
        found.extend(verdict.issues);
        Ok(verdict.note.map(String::from))
    }

    pub(super) fn verdict(
        &self,
        kind: &Kind,
        document: &mut Document,
        old: Option<Node>,
    ) -> io::Result<Verdict> {
        let options = &self.settings.options;
        if let Some(placeholders) = Placeholders::of(document).filter(|_| !self.settings.literal)
            && let Some(issues) = placeholders.validate(kind, &document.root, old.as_ref(), options)
        {
            let note = Some(placeholders.note());
            return Ok(Verdict { issues, note });
        }
        let mut issues = validate(kind, &mut document.root, old, options);
        if options.controller_rules && has_references(&document.root) {
            issues.extend(self.references(&document.root)?);
        }
        Ok(Verdict { issues, note: None })
    }

    fn references(&self, object: &Node) -> io::Result<Vec<Issue>> {
        let mut trouble = None;
        let found = check_references(object, |key| {
            let neighbour = self
                .survey
                .neighbour(key)
                .map_err(|error| trouble = Some(error));
            // One with values still to be filled in proves nothing.
            neighbour
                .ok()?
                .filter(|node| self.settings.literal || !placeholders::are_in(node))
        });
        trouble.map_or(Ok(found), Err)
    }
}

fn deny_duplicates(warnings: &mut [Finding]) -> bool {
    let duplicates = warnings
        .iter_mut()
        .filter(|finding| finding.reason == Reason::Duplicate);
    duplicates
        .map(|finding| finding.severity = Severity::Error)
        .count()
        > 0
}
