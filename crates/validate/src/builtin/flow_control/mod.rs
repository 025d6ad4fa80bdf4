//! API priority and fairness.

mod flow_schema;
mod priority_level;

use super::KindRules;

const API_VERSION: &str = "flowcontrol.apiserver.k8s.io/v1";

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new(API_VERSION, "FlowSchema")
        .defaults(|mut schema| {
            _ = schema
                .make("spec")
                .default_if_empty("matchingPrecedence", 1000)
        })
        .check(flow_schema::check),
    KindRules::new(API_VERSION, "PriorityLevelConfiguration")
        .defaults(priority_level::defaults)
        .check(priority_level::check),
];
