//! An object that others refer to, with what rules have worked out about it.

use std::collections::HashSet;
use std::sync::OnceLock;

use kubemodel_document::{Node, Span, Text};

use super::ObjectKey;
use super::istio::RouteIndex;
use super::templates::TemplateSummary;
use crate::Reason;
use crate::field::{Field, ReadOnly};
use crate::rules::ControllerError;

/// An object that the rules of another may look at.
///
/// It is scanned once, when a rule first needs it. Keep it for as long as others may refer to it,
/// so that many Rollouts which share one VirtualService take linear time.
#[derive(Debug)]
pub struct Neighbour {
    key: ObjectKey,
    object: Node,
    /// Of an Istio VirtualService.
    pub(super) routes: OnceLock<RouteIndex>,
    /// The Services behind an Ingress.
    pub(super) backends: OnceLock<HashSet<Text>>,
    /// Of an analysis template.
    pub(super) template: OnceLock<TemplateSummary>,
    /// What is wrong with a workload or an App Mesh router, whoever refers to it.
    pub(super) defects: OnceLock<Vec<Defect>>,
}

/// An error in a neighbour, which is reported at each reference to it.
#[derive(Debug)]
pub(super) struct Defect {
    pub rule: ControllerError,
    pub reason: Reason,
    pub message: String,
    /// In the neighbour.
    pub span: Span,
}

impl Neighbour {
    /// `object` as a neighbour, if it is of a kind that a rule can ask for.
    pub fn new(object: Node) -> Option<Self> {
        Some(Self::with_key(ObjectKey::of(&object)?, object))
    }

    fn with_key(key: ObjectKey, object: Node) -> Self {
        Self {
            key,
            object,
            routes: OnceLock::new(),
            backends: OnceLock::new(),
            template: OnceLock::new(),
            defects: OnceLock::new(),
        }
    }

    /// The key under which rules ask for it.
    pub fn key(&self) -> &ObjectKey {
        &self.key
    }

    /// The object itself.
    pub fn object(&self) -> &Node {
        &self.object
    }

    /// The root of the object, as the rules of `from` read it.
    pub(super) fn root<'a>(&'a self, from: ReadOnly<'a>) -> ReadOnly<'a> {
        from.other_object(&self.key, &self.object)
    }

    /// `field`, with issues that also point at `span` in this object.
    pub(super) fn point_at<'a>(
        &'a self,
        field: Field<'a>,
        span: Span,
        label: &'static str,
    ) -> Field<'a> {
        field.see_span(Some(&self.key), span, label)
    }

    /// Reports each of `defects` at the `reference` to this object.
    pub(super) fn report(&self, defects: &[Defect], reference: ReadOnly<'_>) {
        for defect in defects {
            self.point_at(
                reference.as_error(defect.rule),
                defect.span,
                "the cause is here",
            )
            .report(defect.reason, &defect.message);
        }
    }
}

impl Defect {
    pub fn invalid(rule: ControllerError, field: ReadOnly<'_>, message: String) -> Self {
        Self {
            rule,
            reason: Reason::Invalid,
            message,
            span: field.span(),
        }
    }
}
