//! What the controllers and webhooks of the bundled families refuse after the server has accepted it.
//!
//! These rules may run under a schema of the user's, so they assume nothing about the tree's shape.

mod checkpoint;
mod checks;
mod multidim;

mod references;
mod rollouts;
mod vpa;

use std::collections::HashSet;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, KubernetesVersion, Schema};

pub(crate) use self::references::type_of;
pub use self::references::{Neighbour, ObjectKey, check_against_neighbours, has_references};
use crate::field::{ReadOnly, run_as_controller};
use crate::{Issue, Path, Step};

type Check = fn(ReadOnly<'_>);

/// The rules of one API group, by the name of the kind or nested type that they check.
struct Family {
    group: &'static str,
    /// What the ids of its definitions begin with.
    prefix: &'static str,
    checks: &'static [(&'static str, Check)],
}

const ARGO: &str = "argoproj.io";
const GKE: &str = "autoscaling.gke.io";

const FAMILIES: [Family; 3] = [
    Family {
        group: ARGO,
        prefix: "com.github.argoproj.argo-rollouts.pkg.apis.rollouts.v1alpha1.",
        checks: rollouts::CHECKS,
    },
    Family {
        group: "autoscaling.k8s.io",
        prefix: "io.k8s.autoscaler.vertical-pod-autoscaler.pkg.apis.autoscaling.k8s.io.v1.",
        checks: vpa::CHECKS,
    },
    Family {
        group: GKE,
        prefix: "io.gke.autoscaling.v1beta1.",
        checks: multidim::CHECKS,
    },
];

/// The release whose pod rules Argo Rollouts is built with, whatever the cluster runs.
const POD_RULES: KubernetesVersion = KubernetesVersion::v1(34);

/// Adds to the server's `issues` what the controller would say of a whole object.
pub(crate) fn check_object(kind: &Kind, object: &Node, issues: &mut Vec<Issue>) {
    let family = FAMILIES.iter().find(|family| kind.group == family.group);
    if let Some(check) = family.and_then(|family| family.check_for(&kind.name)) {
        merge(issues, run(object, check));
    }
}

/// The same for a value of a named type, such as one step of a Rollout.
pub(crate) fn check_part(schema: &Schema, value: &Node, issues: &mut Vec<Issue>) {
    let id = schema.definition.as_deref().unwrap_or_default();
    let check_for = |id: &str| {
        FAMILIES
            .iter()
            .find_map(|family| family.check_for(id.strip_prefix(family.prefix)?))
    };
    if let Some(check) = check_for(id) {
        merge(issues, run(value, check));
    } else if let Some(check) = id.strip_suffix("List").and_then(check_for) {
        merge(
            issues,
            run(value, |list| list.items("items").for_each(check)),
        );
    }
}

impl Family {
    fn check_for(&self, name: &str) -> Option<Check> {
        let row = self.checks.iter().find(|(checked, _)| *checked == name);
        row.map(|&(_, check)| check)
    }
}

fn run(value: &Node, check: impl FnOnce(ReadOnly<'_>)) -> Vec<Issue> {
    run_as_controller(value, POD_RULES, check)
}

/// Adds those of `found` that do not merely follow from an error among `issues`. An error hides
/// the controller's issues at its own path, below it, and at the struct that it is a field of.
fn merge(issues: &mut Vec<Issue>, mut found: Vec<Issue>) {
    if found.is_empty() {
        return;
    }
    let errors = issues.iter().filter(|issue| issue.is_error());
    let refused: HashSet<Vec<Step>> = errors.map(|issue| as_fields(&issue.path)).collect();
    let parents: HashSet<&[Step]> = refused
        .iter()
        .filter_map(|path| Some(path.split_last()?.1))
        .collect();
    found.retain(|issue| {
        let path = as_fields(&issue.path);
        !parents.contains(&path[..])
            && !(1..=path.len()).any(|depth| refused.contains(&path[..depth]))
    });
    issues.extend(found);
    issues.sort_by_key(|issue| issue.span.start);
}

/// The steps of `path`, with no difference between `.name` and `[name]`.
fn as_fields(path: &Path) -> Vec<Step> {
    let as_field = |step: &Step| match step {
        Step::Key(name) => Step::Field(name.clone()),
        other => other.clone(),
    };
    path.0.iter().map(as_field).collect()
}
