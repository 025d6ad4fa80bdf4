//! What the server stores, and cannot work.
//!
//! Something outside the input may create any object, so absence alone is no finding. These checks
//! warn of a contradiction, or of a name that is nearly one that exists.

mod names;
mod near;
mod pods;
mod roles;
mod routes;
mod selectable;
mod selectors;
mod summary;
mod targets;

use std::sync::Arc;

use kubemodel_document::Node;
use kubemodel_schema::Kind;

pub(super) use self::near::NearNames;
pub(super) use self::selectable::{Selectable, is_selectable};
pub(super) use self::summary::Summary;
use super::id::{ObjectType, namespace_of, type_of_kind};
use super::workloads::pod_path;
use super::{Cluster, Membership};
use crate::field::{ReadOnly, run_as_controller};
use crate::messages::Quoted;
use crate::rules::Warning;
use crate::{Fix, Issue, Reason};

const SERVICE: ObjectType<'_> = ("", "Service");
const RBAC: &str = "rbac.authorization.k8s.io";

/// Finds objects in one namespace.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    cluster: &'a Cluster<'a>,
    namespace: &'a str,
}

impl Cluster<'_> {
    /// Warnings of what `object` names, and of names of its own that its controller cannot use.
    pub fn check_references(&self, kind: &Kind, object: &Node) -> Vec<Issue> {
        let lookup = Lookup {
            cluster: self,
            namespace: namespace_of(object, kind.scope),
        };
        run_as_controller(object, self.options.version, |root| {
            let spec = root.get("spec");
            if let Some(path) = pod_path(type_of_kind(kind)) {
                pods::check(
                    path.iter().fold(root, |it, name| it.get(name)).get("spec"),
                    lookup,
                );
            }
            match type_of_kind(kind) {
                SERVICE => selectors::check_service(root, lookup),
                ("policy", "PodDisruptionBudget") => selectors::check_budget(root, lookup),
                ("monitoring.coreos.com", "ServiceMonitor" | "PodMonitor") => {
                    selectors::check_monitor(root, lookup)
                }
                ("networking.k8s.io", "Ingress") => routes::check_ingress(spec, lookup),
                ("gateway.networking.k8s.io", _) => routes::check_route(spec, lookup),
                ("autoscaling", "HorizontalPodAutoscaler")
                | ("autoscaling.gke.io", "MultidimPodAutoscaler")
                | ("keda.sh", "ScaledObject") => {
                    targets::check_scaled(spec.get("scaleTargetRef"), lookup)
                }
                ("autoscaling.k8s.io", "VerticalPodAutoscaler") => {
                    targets::check(spec.get("targetRef"), lookup)
                }
                (RBAC, "RoleBinding" | "ClusterRoleBinding") => roles::check_binding(root, lookup),
                ("apps", "StatefulSet") => names::check_stateful_set(root, lookup),
                ("batch", "CronJob") => names::check_cron_job(root),
                _ => {}
            }
        })
    }
}

/// Whether `text` is as the cluster will have it, with nothing for a tool to fill in.
fn is_final(text: &str) -> bool {
    !text.is_empty()
        && !text
            .bytes()
            .any(|it| matches!(it, b'$' | b'<' | b'{' | b'['))
}

/// Reports that there is nothing of the name in `field`.
fn not_found(field: crate::field::Field<'_>, message: impl std::fmt::Display, meant: Option<&str>) {
    field.report_with_fix(
        Reason::NotFound,
        message,
        meant.map(|it| Fix::Replace(it.into())),
    );
}

impl<'a> Lookup<'a> {
    /// The same in the namespace that `field` names, if it names one.
    fn or_in(self, field: ReadOnly<'a>) -> Self {
        Self {
            namespace: if field.is_set() {
                field.str()
            } else {
                self.namespace
            },
            ..self
        }
    }

    /// Each form of the object that `name` names, if those are known. It warns of a near miss.
    fn follow(self, ty: ObjectType<'_>, name: ReadOnly<'_>) -> Option<&'a [Arc<Summary>]> {
        let objects = is_final(name.str()).then(|| self.cluster.objects(ty, self.namespace))??;
        if let Some(copies) = objects.by_name.get(name.str()) {
            return self.cluster.summaries(copies);
        }
        let deployed = objects
            .by_name
            .iter()
            .filter(|it| it.1.membership == Membership::Deployed);
        let near_names = objects
            .near_names
            .get_or_init(|| Box::new(deployed.map(|it| it.0.clone()).collect()));
        let (near, meant) = near_names.near(name.str()).next()?;
        let other = self
            .cluster
            .summaries(objects.by_name.get(near)?)?
            .first()?;
        let field = name.as_warning(Warning::MISSPELT_REFERENCE);
        let message = format_args!("there is no {} named {}", ty.1, Quoted(name.str()));
        not_found(
            field.see_member(&other.related("this one has nearly that name")),
            message,
            Some(meant),
        );
        None
    }
}
