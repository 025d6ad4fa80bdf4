//! The verdict on one object.

use std::io;

use kubemodel_document::{Document, Node, Span};
use kubemodel_schema::Kind;
use kubemodel_validate::{Hint, Issue, Origin, Path, Reason, Severity, Step, validate};

use super::placeholders::{self, Placeholders};
use super::{Judge, Treatment};
use crate::input::Input;
use crate::resource::Scene;
use crate::survey::Pairing;
use crate::{Finding, Resource, TypeMeta, triage};

impl Judge<'_> {
    pub(super) fn object(
        &self,
        input: &Input,
        document: Document,
        earlier_line: Option<usize>,
    ) -> io::Result<Resource> {
        let mut resource = Resource::of(input, &document);
        let scene = Scene::of(input, &document);
        let root = &document.root;
        let mut findings: Vec<Finding> = document
            .warnings
            .iter()
            .map(|w| scene.warning(root, w))
            .collect();
        let meta = TypeMeta::of(root);
        let (kind, is_strict) = match meta
            .as_ref()
            .and_then(|meta| Some((meta, self.treatments.get(meta)?)))
        {
            Some((_, Treatment::Check(kind))) => (kind, true),
            Some((_, Treatment::CheckLoosely(kind))) => (kind, false),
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
                let hint = triage::advice(meta)
                    .map(String::from)
                    .or_else(|| hint.clone());
                findings.push(scene.finding(without_schema(root, field, message, hint)));
                return Ok(resource.unjudged(findings));
            }
            None => {
                findings.extend(
                    without_type(root)
                        .into_iter()
                        .map(|issue| scene.finding(issue)),
                );
                return Ok(resource.unjudged(findings));
            }
        };
        if self.settings.deny_duplicate_keys && deny_duplicates(&mut findings) {
            return Ok(resource.unjudged(findings));
        }

        let mut issues: Vec<Issue> = earlier_line
            .map(|line| repeated(root, line))
            .into_iter()
            .collect();
        let old = self.old_object(input, root, &mut issues)?;
        resource.note = self
            .validate(kind, document, old, &mut issues)?
            .map(String::from);
        issues.retain(|issue| is_strict || issue.reason != Reason::UnknownField);
        findings.extend(issues.into_iter().map(|issue| scene.finding(issue)));
        Ok(resource.judged(findings))
    }

    fn needs_no_schema(&self, input: &Input, meta: &TypeMeta) -> Option<&'static str> {
        if !self.settings.literal && placeholders::hide_the_type(meta) {
            return Some("its apiVersion or kind is filled in later");
        }
        triage::by_type(meta).filter(|_| input.is_optional)
    }

    fn old_object(
        &self,
        input: &Input,
        object: &Node,
        issues: &mut Vec<Issue>,
    ) -> io::Result<Option<Node>> {
        let Some(old_objects) = &self.settings.old else {
            return Ok(None);
        };
        match old_objects.pair(input, object)? {
            Pairing::Update(old) => return Ok(Some(old)),
            Pairing::New => {}
            Pairing::Ambiguous => {
                let message = "several old objects have this name, so it is checked as a new one";
                issues.push(about_name(object, Reason::Invalid, message.into()));
            }
        }
        Ok(None)
    }

    /// Adds the validator's issues, and says why if the object could be checked only in part.
    fn validate(
        &self,
        kind: &Kind,
        mut document: Document,
        old: Option<Node>,
        issues: &mut Vec<Issue>,
    ) -> io::Result<Option<&'static str>> {
        let options = &self.settings.options;
        if let Some(placeholders) = Placeholders::of(&document).filter(|_| !self.settings.literal) {
            let (certain, note) =
                placeholders.validate(kind, &document.root, old.as_ref(), options);
            issues.extend(certain);
            return Ok(note);
        }
        issues.extend(validate(kind, &mut document.root, old, options));
        Ok(None)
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

fn issue(severity: Severity, reason: Reason, keys: &[&str], message: String, span: Span) -> Issue {
    Issue {
        severity,
        origin: Origin::Input,
        path: Path(keys.iter().map(|&key| Step::Field(key.into())).collect()),
        reason,
        message,
        hint: None,
        span,
    }
}

fn span_at(object: &Node, keys: &[&str]) -> Span {
    object.at(keys).unwrap_or(object).span
}

fn about_name(object: &Node, reason: Reason, message: String) -> Issue {
    let keys = ["metadata", "name"];
    issue(
        Severity::Warning,
        reason,
        &keys,
        message,
        span_at(object, &keys),
    )
}

fn repeated(object: &Node, earlier_line: usize) -> Issue {
    let message = format!("the same object is already at line {earlier_line} of this stream");
    about_name(object, Reason::Duplicate, message)
}

fn without_schema(object: &Node, field: &str, message: &str, hint: Option<String>) -> Issue {
    let span = span_at(object, &[field]);
    Issue {
        hint: hint.map(Hint::Advice),
        ..issue(
            Severity::Error,
            Reason::NotFound,
            &[field],
            message.into(),
            span,
        )
    }
}

/// What is wrong with a document that lacks a usable `apiVersion` or `kind`.
fn without_type(root: &Node) -> Vec<Issue> {
    let error =
        |reason, keys: &[&str], message, span| issue(Severity::Error, reason, keys, message, span);
    if root.as_map().is_none() {
        let message = format!(
            "a manifest is a map with apiVersion and kind, not {}",
            root.kind_name()
        );
        return vec![error(Reason::TypeInvalid, &[], message, root.span)];
    }
    let fault = |field: &str| match root.get(field) {
        Some(value) if value.as_str().is_some_and(|text| !text.is_empty()) => None,
        Some(value) if value.as_str().is_none() && !value.is_null() => {
            let message = format!("must be a string, not {}", value.kind_name());
            Some(error(Reason::TypeInvalid, &[field], message, value.span))
        }
        empty => {
            let misspelt = root.entries().iter().find_map(|entry| {
                Some((
                    entry.key_span,
                    Hint::nearest(&entry.key, [field]).filter(|_| empty.is_none())?,
                ))
            });
            let (span, hint) = misspelt.unzip();
            let span = span.unwrap_or(empty.unwrap_or(root).span);
            Some(Issue {
                hint,
                ..error(Reason::Required, &[field], "is required".into(), span)
            })
        }
    };
    ["apiVersion", "kind"]
        .into_iter()
        .filter_map(fault)
        .collect()
}
