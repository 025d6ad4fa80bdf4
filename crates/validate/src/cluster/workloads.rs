//! The kinds that make pods.

use super::id::ObjectType;

pub(super) const POD: ObjectType<'_> = ("", "Pod");

pub(super) struct Workload {
    pub ty: ObjectType<'static>,
    /// The path of its pod template.
    pub template: &'static [&'static str],
    /// The `apiVersion` and `kind` of the owner of its pods.
    pub owner: (&'static str, &'static str),
}

const TEMPLATE: &[&str] = &["spec", "template"];
const REPLICA_SET: (&str, &str) = ("apps/v1", "ReplicaSet");
const JOB: (&str, &str) = ("batch/v1", "Job");
const CONTROLLER: (&str, &str) = ("v1", "ReplicationController");

pub(super) const WORKLOADS: [Workload; 9] = [
    Workload::new(("apps", "Deployment"), TEMPLATE, REPLICA_SET),
    Workload::new(("apps", "ReplicaSet"), TEMPLATE, REPLICA_SET),
    Workload::new(
        ("apps", "StatefulSet"),
        TEMPLATE,
        ("apps/v1", "StatefulSet"),
    ),
    Workload::new(("apps", "DaemonSet"), TEMPLATE, ("apps/v1", "DaemonSet")),
    Workload::new(("batch", "Job"), TEMPLATE, JOB),
    Workload::new(
        ("batch", "CronJob"),
        &["spec", "jobTemplate", "spec", "template"],
        JOB,
    ),
    Workload::new(("", "ReplicationController"), TEMPLATE, CONTROLLER),
    Workload::new(("argoproj.io", "Rollout"), TEMPLATE, REPLICA_SET),
    Workload::new(
        ("apps.openshift.io", "DeploymentConfig"),
        TEMPLATE,
        CONTROLLER,
    ),
];

impl Workload {
    const fn new(
        ty: ObjectType<'static>,
        template: &'static [&'static str],
        owner: (&'static str, &'static str),
    ) -> Self {
        Self {
            ty,
            template,
            owner,
        }
    }

    pub fn of(ty: ObjectType<'_>) -> Option<&'static Self> {
        WORKLOADS.iter().find(|it| it.ty == ty)
    }
}

/// The path of what has a pod's `metadata` and `spec`: a Pod itself, or a workload's template.
pub(super) fn pod_path(ty: ObjectType<'_>) -> Option<&'static [&'static str]> {
    match ty {
        POD => Some(&[]),
        _ => Some(Workload::of(ty)?.template),
    }
}
