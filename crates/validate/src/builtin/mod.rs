//! The server's own defaults and rules for built-in kinds, a module per API area.

mod admission;
mod autoscaling;
mod cluster;
mod config;
mod crd;
mod devices;

pub(crate) mod expressions;
mod flow_control;
mod gates;
mod kind_rules;
mod metadata;
mod network;
pub(crate) mod pod;
mod quota;
mod rbac;
mod reviews;
mod storage;
mod subresources;
pub(crate) mod workloads;

use std::sync::LazyLock;

use hashbrown::HashMap;
use kubemodel_schema::Kind;

pub(crate) use self::kind_rules::KindRules;
pub(crate) use self::metadata::{checks_names_on_update, sets_generation, warn_of_host_name};

/// The kinds of each area.
const AREAS: &[&[KindRules]] = &[
    pod::KINDS,
    workloads::KINDS,
    network::KINDS,
    config::KINDS,
    rbac::KINDS,
    reviews::KINDS,
    subresources::KINDS,
    storage::KINDS,
    autoscaling::KINDS,
    quota::KINDS,
    cluster::KINDS,
    admission::KINDS,
    flow_control::KINDS,
    devices::KINDS,
    crd::KINDS,
];

/// The rules for `kind`. One that has none, such as an alpha version, is checked only against its schema.
pub(crate) fn rules_for(kind: &Kind) -> &'static KindRules {
    const NONE: KindRules = KindRules::new("", "").any_name();
    static BY_KIND: LazyLock<HashMap<&str, Vec<&KindRules>>> = LazyLock::new(|| {
        let mut by_kind = HashMap::<_, Vec<_>>::new();
        for rules in AREAS.iter().copied().flatten() {
            by_kind.entry(rules.kind).or_default().push(rules);
        }
        by_kind
    });
    let mut named = BY_KIND.get(&*kind.name).into_iter().flatten().copied();
    named.find(|rules| rules.are_for(kind)).unwrap_or(&NONE)
}
