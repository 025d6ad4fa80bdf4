//! What the controllers and webhooks of the bundled families refuse after the server has said yes.
//!
//! These rules may run under a schema of the user's, so they assume nothing about the tree's shape.

mod checkpoint;
mod multidim;
mod reading;
mod references;
mod rollouts;
mod vpa;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, KubernetesVersion, Schema};

pub use self::references::{Neighbours, ObjectKey, check_references, has_references};
use crate::field::{Field, Findings};
use crate::{Issue, Origin, Path, Step};

type Rule = fn(Field<'_>);

/// The rules of one API group, by the name of the kind or nested type that they judge.
struct Family {
    group: &'static str,
    /// What the ids of its definitions begin with.
    prefix: &'static str,
    rules: &'static [(&'static str, Rule)],
}

const ARGO: &str = "argoproj.io";
const GKE: &str = "autoscaling.gke.io";

const FAMILIES: [Family; 3] = [
    Family {
        group: ARGO,
        prefix: "com.github.argoproj.argo-rollouts.pkg.apis.rollouts.v1alpha1.",
        rules: rollouts::RULES,
    },
    Family {
        group: "autoscaling.k8s.io",
        prefix: "io.k8s.autoscaler.vertical-pod-autoscaler.pkg.apis.autoscaling.k8s.io.v1.",
        rules: vpa::RULES,
    },
    Family {
        group: GKE,
        prefix: "io.gke.autoscaling.v1beta1.",
        rules: multidim::RULES,
    },
];

/// The release whose pod rules Argo Rollouts is built with, whatever the cluster runs.
const POD_RULES: KubernetesVersion = KubernetesVersion::v1(34);

/// Adds to the server's `issues` what the controller would say of a whole object.
pub(crate) fn check_object(kind: &Kind, object: &Node, issues: &mut Vec<Issue>) {
    let family = FAMILIES.iter().find(|family| kind.group == family.group);
    if let Some(rule) = family.and_then(|family| family.rule(&kind.name)) {
        merge(issues, run(object, rule));
    }
}

/// The same for a value of a named type, such as one step of a Rollout.
pub(crate) fn check_part(schema: &Schema, value: &Node, issues: &mut Vec<Issue>) {
    let id = schema.definition.as_deref().unwrap_or_default();
    let rule_for = |id: &str| {
        FAMILIES
            .iter()
            .find_map(|family| family.rule(id.strip_prefix(family.prefix)?))
    };
    if let Some(rule) = rule_for(id) {
        merge(issues, run(value, rule));
    } else if let Some(rule) = id.strip_suffix("List").and_then(rule_for) {
        merge(
            issues,
            run(value, |list| list.items("items").for_each(rule)),
        );
    }
}

impl Family {
    fn rule(&self, name: &str) -> Option<Rule> {
        let row = self.rules.iter().find(|(judged, _)| *judged == name);
        row.map(|&(_, rule)| rule)
    }
}

fn run(value: &Node, rule: impl FnOnce(Field<'_>)) -> Vec<Issue> {
    let findings = Findings::new(POD_RULES);
    rule(findings.root(value).with_origin(Origin::Controller));
    findings.into_verdict(&[])
}

/// Adds those of `found` that do not merely follow from an error among `issues`.
fn merge(issues: &mut Vec<Issue>, mut found: Vec<Issue>) {
    if found.is_empty() {
        return;
    }
    let refused = issues.iter().filter(|issue| issue.is_error());
    let refused: Vec<&Path> = refused.map(|issue| &issue.path).collect();
    found.retain(|issue| !refused.iter().any(|cause| explains(cause, &issue.path)));
    issues.extend(found);
    issues.sort_by_key(|issue| issue.span.start);
}

/// A fault spoils its own place, all below it, and the struct that it is a field of.
fn explains(cause: &Path, effect: &Path) -> bool {
    let same = |(a, b): (&Step, &Step)| match (a, b) {
        (Step::Field(a) | Step::Key(a), Step::Field(b) | Step::Key(b)) => a == b,
        _ => a == b,
    };
    (1..=effect.0.len() + 1).contains(&cause.0.len()) && cause.0.iter().zip(&effect.0).all(same)
}
