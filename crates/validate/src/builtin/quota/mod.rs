//! The kinds that bound what a namespace may use.

mod limit_range;
mod resource_quota;

use super::KindRules;
use super::pod::round_resources;

pub(super) const KINDS: &[KindRules] = &[
    KindRules::new("v1", "ResourceQuota")
        .defaults(|mut quota| round_resources(quota.at("spec.hard")))
        .check(resource_quota::check)
        .on_update(resource_quota::check_update),
    KindRules::new("v1", "LimitRange")
        .optional_name()
        .defaults(limit_range::defaults)
        .check(limit_range::check),
];
