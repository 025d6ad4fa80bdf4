//! The workload that an autoscaler is for.

use kubemodel_schema::split_api_version;

use super::{Lookup, not_found};
use crate::cluster::workloads::WORKLOADS;
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::rules::Warning;

const WITHOUT_SCALE: [&str; 3] = ["DaemonSet", "Job", "CronJob"];

/// The target of an autoscaler that changes the number of replicas.
pub(super) fn check_scaled(target: ReadOnly<'_>, lookup: Lookup<'_>) {
    let (kind, api_version) = (target.get("kind"), target.get("apiVersion").str());
    let is_built_in = !split_api_version(api_version).0.contains('.');
    (kind.as_warning(Warning::WRONG_TARGET)).ensure(
        !is_built_in || !WITHOUT_SCALE.contains(&kind.str()),
        format_args!("a {} has no replicas to scale", kind.str()),
    );
    check(target, lookup);
}

pub(super) fn check(target: ReadOnly<'_>, lookup: Lookup<'_>) {
    let (kind, name, api_version) = (
        target.get("kind"),
        target.get("name"),
        target.get("apiVersion"),
    );
    // KEDA lets both be left out.
    let group = if api_version.is_set() {
        split_api_version(api_version.str()).0
    } else {
        "apps"
    };
    let ty = (
        group,
        if kind.is_set() {
            kind.str()
        } else {
            "Deployment"
        },
    );
    let find = |ty| lookup.cluster.find(ty, lookup.namespace, name.str());
    // An operator's own kind may well share its name with the workload that it makes.
    let is_workload = !group.contains('.') || WORKLOADS.iter().any(|it| it.ty.0 == group);
    let mut others = WORKLOADS
        .iter()
        .filter(|_| is_workload && find(ty).is_none());
    let namesake =
        others.find_map(|it| Some((it.ty, lookup.cluster.summaries(find(it.ty)?)?.first()?)));
    let Some(((other_group, other_kind), other)) = namesake else {
        lookup.follow(ty, name);
        return;
    };
    let (field, meant) = if other_kind == ty.1 {
        (api_version, None)
    } else {
        (kind, Some(other_kind))
    };
    let field = field
        .as_warning(Warning::WRONG_TARGET)
        .see_member(&other.related("it is here"));
    let name = Quoted(name.str());
    not_found(
        field,
        format_args!("{name} is a {other_kind} of the group {other_group:?}"),
        meant,
    );
}
