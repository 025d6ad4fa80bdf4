//! Nested built-in types, such as a `Container`, on their own.
//!
//! The server has rules only for whole objects. So a part is put into an object that is otherwise
//! empty, and gets the issues at and below its place there.

use kubemodel_document::{Node, Path, Step, parse_all};
use kubemodel_schema::{Kind, builtin};

use crate::{Apply, Issue, Options, Reason, apply_defaults, validate};

/// Stands for the part in the text of a host.
const PART: &str = "PART";

macro_rules! host {
    ($api_version:literal $kind:literal, $($body:expr),+) => {
        concat!("{apiVersion: ", $api_version, ", kind: ", $kind, ", metadata: {name: a}, ", $($body,)+ "}")
    };
}
macro_rules! spec {
    ($api_version:literal $kind:literal) => {
        &[host!($api_version $kind, "spec: PART")]
    };
}
macro_rules! in_pod {
    ($($body:expr),+) => {
        &[$(host!("v1" "PodTemplate", "template: {spec: {", $body, "}}")),+]
    };
}
macro_rules! in_container {
    ($($body:literal),+) => {
        in_pod!($(concat!("containers: [{name: a, ", $body, "}]")),+)
    };
}

/// Each type, with its hosts. Where the rules depend on the place, it has several, and is valid if
/// any of them takes it.
#[rustfmt::skip]
const HOSTS: &[(&str, &[&str])] = &[
    ("apps.v1.DaemonSetSpec", spec!("apps/v1" "DaemonSet")),
    ("apps.v1.DeploymentSpec", spec!("apps/v1" "Deployment")),
    ("apps.v1.DeploymentStrategy", &[host!("apps/v1" "Deployment", "spec: {strategy: PART}")]),
    ("apps.v1.ReplicaSetSpec", spec!("apps/v1" "ReplicaSet")),
    ("apps.v1.StatefulSetSpec", spec!("apps/v1" "StatefulSet")),
    ("autoscaling.v2.HorizontalPodAutoscalerSpec", spec!("autoscaling/v2" "HorizontalPodAutoscaler")),
    ("batch.v1.CronJobSpec", spec!("batch/v1" "CronJob")),
    ("batch.v1.JobSpec", spec!("batch/v1" "Job")),
    ("core.v1.Affinity", in_pod!("affinity: PART")),
    ("core.v1.Container", in_pod!(
        "containers: [PART]", "initContainers: [PART]",
        "hostUsers: false, containers: [PART]", "hostUsers: false, initContainers: [PART]"
    )),
    ("core.v1.ContainerPort", in_container!("ports: [PART]")),
    ("core.v1.EnvFromSource", in_container!("envFrom: [PART]")),
    ("core.v1.EnvVar", in_container!("env: [PART]")),
    ("core.v1.HostAlias", in_pod!("hostAliases: [PART]")),
    ("core.v1.Lifecycle", in_container!("lifecycle: PART")),
    ("core.v1.LimitRangeSpec", spec!("v1" "LimitRange")),
    ("core.v1.PersistentVolumeClaimSpec", spec!("v1" "PersistentVolumeClaim")),
    ("core.v1.PersistentVolumeSpec", spec!("v1" "PersistentVolume")),
    ("core.v1.PodDNSConfig", in_pod!("dnsConfig: PART")),
    ("core.v1.PodSecurityContext", in_pod!("securityContext: PART")),
    ("core.v1.PodSpec", &[host!("v1" "PodTemplate", "template: {spec: PART}")]),
    ("core.v1.PodTemplateSpec", &[host!("v1" "PodTemplate", "template: PART")]),
    ("core.v1.Probe", in_container!("livenessProbe: PART", "readinessProbe: PART")),
    ("core.v1.ResourceQuotaSpec", spec!("v1" "ResourceQuota")),
    ("core.v1.ResourceRequirements", in_container!("resources: PART")),
    ("core.v1.SecurityContext", in_pod!("hostUsers: false, containers: [{name: a, securityContext: PART}]")),
    ("core.v1.ServicePort", &[host!("v1" "Service", "spec: {type: NodePort, ports: [PART]}")]),
    ("core.v1.ServiceSpec", spec!("v1" "Service")),
    ("core.v1.Toleration", in_pod!("tolerations: [PART]")),
    ("core.v1.TopologySpreadConstraint", in_pod!("topologySpreadConstraints: [PART]")),
    ("core.v1.Volume", in_pod!("volumes: [PART]")),
    ("core.v1.VolumeMount", in_container!("securityContext: {privileged: true}, volumeMounts: [PART]")),
    ("meta.v1.LabelSelector", &[host!("policy/v1" "PodDisruptionBudget", "spec: {selector: PART}")]),
    ("networking.v1.IngressRule", &[host!("networking.k8s.io/v1" "Ingress", "spec: {rules: [PART]}")]),
    ("networking.v1.IngressSpec", spec!("networking.k8s.io/v1" "Ingress")),
    ("networking.v1.NetworkPolicySpec", spec!("networking.k8s.io/v1" "NetworkPolicy")),
    ("policy.v1.PodDisruptionBudgetSpec", spec!("policy/v1" "PodDisruptionBudget")),
    ("rbac.v1.PolicyRule", &[host!("rbac.authorization.k8s.io/v1" "ClusterRole", "rules: [PART]")]),
];

/// A nested built-in type that has rules.
#[derive(Clone, Copy, Debug)]
pub struct BuiltInPart {
    hosts: &'static [&'static str],
}

/// An object with a place for a part.
struct Host {
    kind: std::sync::Arc<Kind>,
    object: Node,
    place: Path,
}

impl BuiltInPart {
    /// The type with a short id such as `core.v1.Container`.
    pub fn named(id: &str) -> Option<Self> {
        let (_, hosts) = HOSTS.iter().find(|(known, _)| *known == id)?;
        Some(Self { hosts })
    }

    /// The issues of `value`, as an update of `old` if there is one, with paths from the value.
    pub fn validate(self, value: &Node, old: Option<&Node>, options: &Options) -> Vec<Issue> {
        let mut best: Option<Vec<Issue>> = None;
        let errors = |issues: &[Issue]| issues.iter().filter(|it| it.is_error()).count();
        for host in self.hosts.iter().filter_map(|text| Host::parse(text)) {
            let issues = host.issues(value, old, options);
            if errors(&issues) == 0 {
                return issues;
            }
            if best
                .as_ref()
                .is_none_or(|best| errors(&issues) < errors(best))
            {
                best = Some(issues);
            }
        }
        best.unwrap_or_default()
    }

    /// Fills in the defaults that `value` gets in its first host.
    pub fn apply_defaults(self, value: &mut Node, options: &Options) {
        let Some(host) = self.hosts.first().and_then(|text| Host::parse(text)) else {
            return;
        };
        let mut object = host.around(value);
        apply_defaults(&host.kind, &mut object, options);
        if let Some(defaulted) = host.place.find_mut(&mut object) {
            std::mem::swap(value, defaulted);
        }
    }
}

impl Host {
    fn parse(text: &str) -> Option<Self> {
        let root = parse_all(text).ok()?.pop()?.root;
        let start = text.find(PART)?;
        let span = kubemodel_document::Span::new(start, start + PART.len());
        Some(Self {
            kind: builtin::kind(root.str_at(&["apiVersion"])?, root.str_at(&["kind"])?)?,
            place: Path::to(span, &root).0,
            object: root.detached(),
        })
    }

    fn around(&self, value: &Node) -> Node {
        let mut object = self.object.clone();
        if let Some(place) = self.place.find_mut(&mut object) {
            place.clone_from(value);
        }
        object
    }

    fn issues(&self, value: &Node, old: Option<&Node>, options: &Options) -> Vec<Issue> {
        let old = old.map(|old| self.around(old));
        // Only a whole object can be applied.
        let options = Options {
            apply: Apply::Replace,
            ..options.clone()
        };
        let mut issues = validate(&self.kind, &mut self.around(value), old, &options);
        // A container names volumes and claims that only its pod has.
        let is_in_list = self.place.0.iter().any(|it| matches!(it, Step::Index(_)));
        issues.retain_mut(|issue| {
            let Some(below) = self.below(&issue.path.0) else {
                return false;
            };
            issue.path = Path(below.into());
            !(is_in_list && issue.reason == Reason::NotFound)
        });
        issues
    }

    /// The rest of `path`, if it leads through the place. The server leaves out some indexes.
    fn below<'a>(&self, path: &'a [Step]) -> Option<&'a [Step]> {
        (self.place.0.iter()).try_fold(path, |rest, step| match rest.split_first() {
            Some((first, after)) if first == step => Some(after),
            _ => matches!(step, Step::Index(_)).then_some(rest),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_host_has_a_place_of_its_type() {
        for (id, hosts) in HOSTS {
            for text in *hosts {
                let host = Host::parse(text).unwrap();
                let steps = host.place.0.iter();
                let schema = steps.fold(&*host.kind.schema, |schema, step| match step {
                    Step::Index(_) => schema.items.as_deref().unwrap(),
                    Step::Field(key) | Step::Key(key) => schema.child(key).unwrap(),
                });
                assert_eq!(
                    builtin::short_id(schema.definition.as_deref().unwrap()),
                    *id
                );
            }
        }
    }
}
