//! The role and the service accounts of a binding.

use super::near::is_slip;
use super::{Lookup, RBAC, not_found, pods};
use crate::field::ReadOnly;
use crate::messages::Quoted;
use crate::rules::Warning;

/// Every cluster has these.
const CLUSTER_ROLES: [&str; 5] = [
    "admin",
    "cluster-admin",
    "edit",
    "system:auth-delegator",
    "view",
];

pub(super) fn check_binding<'a>(binding: ReadOnly<'a>, lookup: Lookup<'a>) {
    let (kind, name) = (binding.at("roleRef.kind").str(), binding.at("roleRef.name"));
    let of_cluster = Lookup {
        namespace: "",
        ..lookup
    };
    let exists = || lookup.cluster.find((RBAC, kind), "", name.str()).is_some();
    match CLUSTER_ROLES
        .into_iter()
        .find(|it| *it == name.str() || is_slip(name.str(), it))
    {
        _ if kind == "Role" => _ = lookup.follow((RBAC, kind), name),
        Some(meant) if meant != name.str() && !exists() => {
            let message = format_args!("there is no ClusterRole named {}", Quoted(name.str()));
            not_found(
                name.as_warning(Warning::MISSPELT_REFERENCE),
                message,
                Some(meant),
            );
        }
        Some(_) => {}
        None => _ = of_cluster.follow((RBAC, kind), name),
    }
    for subject in binding
        .items("subjects")
        .filter(|it| it.get("kind").str() == "ServiceAccount")
    {
        pods::check_account(subject.get("name"), lookup.or_in(subject.get("namespace")));
    }
}
