//! The admission plugins that kube-apiserver runs itself, and whose settings are objects.

mod go_form;
mod limit_range;
mod pod_security;
mod policy;
mod standards;
mod template;

use kubemodel_document::{Node, Span, Text};
use kubemodel_schema::Kind;

pub use self::pod_security::PodSecurityLevel;
pub(super) use self::policy::Policy;
use super::id::{ObjectType, namespace_of, type_of_kind};
use super::workloads::POD;
use super::{Cluster, Stored, items_at};
use crate::field::{Field, Findings};
use crate::rules::Warning;
use crate::{Issue, Options, Origin, Related, pipeline, validate};

const NAMESPACE: (&str, &str) = ("", "Namespace");

/// An object on its way into the server.
#[derive(Clone, Copy)]
struct Request<'a> {
    cluster: &'a Cluster<'a>,
    options: &'a Options,
    kind: &'a Kind,
    object: &'a Node,
    old: Option<&'a Node>,
    /// Empty for a cluster-scoped object.
    namespace: &'a str,
    /// Whether samples stand in it for values that are filled in later.
    has_samples: bool,
}

impl Cluster<'_> {
    /// Whether a ValidatingAdmissionPolicy is in force, which may look at any value.
    pub fn has_policies(&self) -> bool {
        !self.policies().is_empty()
    }

    /// As [`validate`], with admission. A policy cannot refuse an object that `has_samples`.
    pub fn admit(
        &self,
        kind: &Kind,
        object: &mut Node,
        old: Option<Node>,
        options: &Options,
        has_samples: bool,
    ) -> Vec<Issue> {
        let namespace = Text::from(namespace_of(object, kind.scope));
        let defaults = match (type_of_kind(kind), &old) {
            (POD, None) => limit_range::give_defaults(self, &namespace, object),
            _ => Vec::new(),
        };
        let stored = (old.clone()).map(|old| pipeline::Stored::new(kind, old, options.server()));
        let mut issues = validate(kind, object, old, options);
        for issue in &mut issues {
            limit_range::explain(issue, &defaults);
        }
        // What is left of an object that the server cannot read would mislead a policy.
        if issues
            .iter()
            .any(|it| it.is_error() && it.origin == Origin::Server)
        {
            return issues;
        }
        let request = Request {
            cluster: self,
            options,
            kind,
            object,
            old: stored.as_ref().map(|it| &it.object),
            namespace: &namespace,
            has_samples,
        };
        let admitted = request.admit(&defaults);
        let of_pods = template::admit_pods(request, &admitted);
        issues.extend(admitted.into_iter().chain(of_pods));
        issues
    }
}

impl<'a> Request<'a> {
    fn admit(self, defaults: &[limit_range::GivenDefault]) -> Vec<Issue> {
        let mut issues = limit_range::check(self, defaults);
        issues.extend(pod_security::check(self));
        issues.extend(policy::check(self));
        issues
    }

    fn ty(self) -> ObjectType<'a> {
        type_of_kind(self.kind)
    }

    /// The forms of its Namespace: none if the input lacks it, and several if they differ.
    fn namespaces(self) -> &'a [Stored] {
        let copies = self.cluster.find(NAMESPACE, "", self.namespace);
        copies.map_or(&[], |it| self.cluster.stored(it))
    }

    /// The issues that `checks` report in the object.
    fn issues(self, checks: impl FnOnce(Field<'_>)) -> Vec<Issue> {
        let findings = Findings::new(self.options.server());
        checks(findings.root(self.object));
        findings.into_issues(0)
    }

    /// The warning that `subject` may refuse the object, for all that is known.
    fn not_judged(self, subject: &str, unknown: &str, place: Option<Related>) -> Vec<Issue> {
        let message = format!("{subject} is not judged: it depends on {unknown}");
        let mut issues = self.issues(|root| {
            let name = root.at("metadata.name").reported_as(root);
            name.warn(Warning::ADMISSION_NOT_JUDGED, &message);
        });
        issues
            .iter_mut()
            .for_each(|it| it.related.extend(place.clone()));
        issues
    }
}

impl Stored {
    fn name(&self) -> &str {
        self.object
            .str_at(&["metadata", "name"])
            .unwrap_or_default()
    }

    /// `node`, which is in this object. A default that is not written is put on the object's name.
    fn related(&self, node: Option<&Node>, label: &'static str) -> Related {
        let span = |node: Option<&Node>| node.map_or(Span::NONE, |it| it.span);
        Related {
            object: None,
            member: Some(self.number),
            span: span(node).or(span(self.object.at(&["metadata", "name"]))),
            label,
        }
    }
}
