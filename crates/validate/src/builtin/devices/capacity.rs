//! How a device is shared: the counters that its parts draw on, and how much one claim may ask for.
//!
//! Matches `validateCounterSet`, `validateDeviceCounterConsumption` and `validateRequestPolicy` in
//! Kubernetes' `pkg/apis/resource/validation`.

use kubemodel_formats::names::dns_label;

use crate::Reason;
use crate::field::{Field, Seen};

/// Returns the names of the sets.
pub(super) fn check_counter_sets(sets: Field<'_>) -> Seen<&str> {
    let mut names = Seen::new();
    for set in sets.each() {
        set.get("name")
            .required()
            .format(dns_label)
            .unique_in(&mut names);
        check_counters(set.get("counters"));
    }
    names
}

pub(super) fn check_consumption(consumed: Field<'_>, sets: &Seen<&str>) {
    let mut names = Seen::new();
    for entry in consumed.each() {
        let set = entry.get("counterSet").required().unique_in(&mut names);
        // From 1.35 the set is in another slice of the pool.
        let is_known = set.since(35) || sets.contains(set.str());
        set.ensure(is_known, "must be the name of one of `sharedCounters`");
        check_counters(entry.get("counters"));
    }
}

fn check_counters(counters: Field<'_>) {
    for (_, counter) in counters.required().entries() {
        counter.as_key().format(dns_label);
    }
}

pub(super) fn check_request_policy(capacity: Field<'_>, is_shared: bool) {
    let policy = capacity.get("requestPolicy").if_present();
    let policy = policy.unless(
        is_shared,
        Reason::Forbidden,
        "needs `allowMultipleAllocations: true`",
    );
    let (values, range) = (policy.get("validValues"), policy.get("validRange"));
    let has_both = values.is_set() && range.is_present();
    policy.unless(
        !has_both,
        Reason::Forbidden,
        "cannot have both `validValues` and `validRange`",
    );
    if has_both || !(values.is_set() || range.is_present()) {
        return;
    }
    let default = policy.get("default").required_present();
    let amount = |field: Field<'_>| field.quantity().unwrap_or_default();
    let at_most = |field: Field<'_>, most: Field<'_>| {
        let message = format_args!("must not be above `{}`", most.name());
        field
            .if_present()
            .ensure(!most.is_present() || amount(field) <= amount(most), message);
    };
    let total = capacity.get("value");
    if values.is_set() {
        let amounts: Vec<_> = values.each().map(amount).collect();
        default.reported_as(values).ensure(
            amounts.contains(&amount(default)),
            "must be one of `validValues`",
        );
        values.max_items(10).ensure(
            amounts.is_sorted_by(|left, right| left < right),
            "must be in rising order",
        );
        values.each().for_each(|value| at_most(value, total));
        return;
    }
    let (least, most) = (range.get("min").required_present(), range.get("max"));
    at_most(least, total);
    at_most(most, total);
    at_most(least, most);
    at_most(default, most);
    default.ensure(amount(default) >= amount(least), "must not be below `min`");
}
