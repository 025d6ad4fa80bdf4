//! What a field passes on to those below it: the rule to report under, and a related place.

use kubemodel_document::{Node, Span};

use super::{Field, Findings, ReadOnly, first_key};
use crate::rules::{ControllerError, ServerError, Warning};
use crate::{ObjectKey, Related};

/// Kept apart from [`Field`], which is copied at every step.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub findings: &'a Findings,
    pub report_as: ReportAs,
    /// The object that the field is in, unless that is the one being checked.
    object: Option<&'a ObjectKey>,
    related: Option<(Option<&'a ObjectKey>, Span, &'static str)>,
    /// The object of the cluster that the related place is in.
    related_member: Option<usize>,
}

/// The rule and severity of an issue.
#[derive(Clone, Copy)]
pub(super) enum ReportAs {
    /// An error under the rule for the server's reason.
    Refusal,
    Warning(Warning),
    ServerError(ServerError),
    ControllerError(ControllerError),
}

impl<'a> Context<'a> {
    pub fn new(findings: &'a Findings) -> Self {
        Self {
            findings,
            report_as: ReportAs::Refusal,
            object: None,
            related: None,
            related_member: None,
        }
    }

    /// The related place, unless no text produced it.
    pub fn related(&self) -> Option<Related> {
        let (object, span, label) = self.related?;
        (span != Span::NONE).then(|| Related {
            object: object.cloned(),
            member: self.related_member,
            span,
            label,
        })
    }
}

impl<'a, const CAN_REPORT: bool> Field<'a, CAN_REPORT> {
    /// The same field, with issues at and below it as warnings under `rule`.
    pub fn as_warning(self, rule: Warning) -> Field<'a> {
        self.with_context(|context| context.report_as = ReportAs::Warning(rule))
    }

    /// The same field, for checks that must name a rule of their own.
    pub fn read_only(self) -> ReadOnly<'a> {
        self.in_context(self.context)
    }

    /// The same field, with issues that also point at `other`. `label` says what is there.
    pub fn see<const OTHER: bool>(self, other: Field<'a, OTHER>, label: &'static str) -> Self {
        let related = (other.context.object, other.span(), label);
        self.with_context(|context| context.related = Some(related))
    }

    /// The same, for text that is known only by its span in `object`, or else in this object.
    pub fn see_span(self, object: Option<&'a ObjectKey>, span: Span, label: &'static str) -> Self {
        self.with_context(|context| context.related = Some((object, span, label)))
    }

    /// The same, for a place in another object of the cluster.
    pub fn see_member(self, place: &Related) -> Self {
        self.with_context(|context| {
            context.related = Some((None, place.span, place.label));
            context.related_member = place.member;
        })
    }

    /// The root of another object, to read and to [`Field::see`].
    pub fn other_object(self, key: &'a ObjectKey, root: &'a Node) -> ReadOnly<'a> {
        Field {
            node: Some(root),
            key_span: first_key(root),
            path: None,
            ..self.with_context(|context| context.object = Some(key))
        }
    }

    fn with_context<const NEW: bool>(
        self,
        change: impl FnOnce(&mut Context<'a>),
    ) -> Field<'a, NEW> {
        let context = self.findings().store(*self.context);
        change(context);
        self.in_context(context)
    }

    fn in_context<const NEW: bool>(self, context: &'a Context<'a>) -> Field<'a, NEW> {
        Field {
            node: self.node,
            key_span: self.key_span,
            path: self.path,
            context,
            silent: self.silent,
        }
    }
}

impl<'a> ReadOnly<'a> {
    /// The same field, with issues at and below it as a controller's errors under `rule`.
    pub fn as_error(self, rule: ControllerError) -> Field<'a> {
        self.with_context(|context| context.report_as = ReportAs::ControllerError(rule))
    }
}

impl Field<'_> {
    /// The same field, with errors under `rule` instead of the rule for their reason.
    pub fn under_rule(self, rule: ServerError) -> Self {
        self.with_context(|context| context.report_as = ReportAs::ServerError(rule))
    }

    /// The same field, with issues as warnings under `rule` unless the server `refuses` them.
    pub fn warning_unless(self, refuses: bool, rule: Warning) -> Self {
        if refuses { self } else { self.as_warning(rule) }
    }
}
