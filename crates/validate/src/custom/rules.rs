//! Running the CEL rules of `x-kubernetes-validations`.
//!
//! Matches `Validator.Validate` in `k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel`.

use std::sync::Arc;

use kubemodel_cel::{Budget, CompileError, EvalError, Program, Subject};
use kubemodel_document::Node;
use kubemodel_schema::{Rule, Schema};

use super::{OldValue, SchemaValidator, field_path};
use crate::Reason;
use crate::field::Field;

const LONGEST_MESSAGE: usize = 5 * 1024;

struct Compiled {
    rule: Program,
    message: Option<Program>,
}

impl SchemaValidator {
    pub(super) fn run_rules(
        &mut self,
        field: Field<'_>,
        value: &Node,
        schema: &Schema,
        old: OldValue<'_>,
        is_resource: bool,
    ) {
        for rule in &schema.rules {
            let Some(budget) = &mut self.budget else {
                return;
            };
            let subject = Subject {
                schema,
                value,
                old: old.node(),
                optional_old_self: rule.optional_old_self,
                is_resource_root: is_resource || schema.embedded_resource,
            };
            if let Err(error) = run(field, rule, &subject, old, budget) {
                let source = one_line(&rule.rule);
                field.invalid(format_args!(
                    "the rule `{source}` could not be evaluated: {error}"
                ));
                if error.is_fatal() {
                    self.budget = None;
                }
            }
        }
    }
}

fn run(
    field: Field<'_>,
    rule: &Rule,
    subject: &Subject<'_>,
    old: OldValue<'_>,
    budget: &mut Budget,
) -> Result<(), EvalError> {
    let compiled = match compile(rule) {
        Ok(compiled) => compiled,
        Err(error) => {
            let source = one_line(&rule.rule);
            field.invalid(format_args!(
                "the schema's rule `{source}` does not compile: {error}"
            ));
            return Ok(());
        }
    };
    let is_transition = compiled.rule.uses_old_self();
    let applies = !is_transition || subject.old.is_some() || rule.optional_old_self;
    if !applies || compiled.rule.test(subject, budget)? {
        return Ok(());
    }
    let path = rule.field_path.as_deref().unwrap_or_default();
    let keys = field_path(path, subject.schema).unwrap_or_default();
    let reported = keys.iter().fold(field, |field, key| field.get(key));
    let reported = if is_transition {
        reported
    } else {
        old.ratchet(reported)
    };
    reported.report(reason(rule), message(rule, compiled, subject, budget));
    Ok(())
}

fn compile(rule: &Rule) -> Result<&Compiled, &CompileError> {
    type Outcome = Result<Compiled, CompileError>;
    let kept = rule.compiled.get_or_init(|| {
        let message = rule
            .message_expression
            .as_deref()
            .filter(|source| !source.is_empty());
        let outcome: Outcome = Program::compile(&rule.rule).and_then(|rule| {
            let message = message.map(Program::compile).transpose()?;
            Ok(Compiled { rule, message })
        });
        Arc::new(outcome)
    });
    let outcome = kept.downcast_ref::<Outcome>();
    outcome.expect("only this function fills the slot").as_ref()
}

/// The computed message if it is fit to show, else the fixed one, else the rule itself.
fn message(rule: &Rule, compiled: &Compiled, subject: &Subject<'_>, budget: &mut Budget) -> String {
    let subject = Subject {
        optional_old_self: false,
        ..*subject
    };
    let computed = compiled
        .message
        .as_ref()
        .and_then(|p| p.message(&subject, budget).ok());
    let computed = computed.as_deref().map(str::trim);
    let fit =
        computed.filter(|text| (1..=LONGEST_MESSAGE).contains(&text.len()) && !text.contains('\n'));
    match fit.or(rule.message.as_deref()).map(str::trim) {
        None | Some("") => format!("breaks the rule `{}`", one_line(&rule.rule)),
        Some(text) => text.to_owned(),
    }
}

fn reason(rule: &Rule) -> Reason {
    match rule.reason.as_deref() {
        Some("FieldValueForbidden") => Reason::Forbidden,
        Some("FieldValueRequired") => Reason::Required,
        Some("FieldValueDuplicate") => Reason::Duplicate,
        _ => Reason::Invalid,
    }
}

fn one_line(source: &str) -> String {
    source
        .lines()
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ")
        .trim()
        .to_owned()
}
