//! The metrics of an analysis. The controller looks at them only when a run starts, in the middle
//! of a release, so these are warnings.

use kubemodel_formats::duration;

use crate::field::{Field, Names};

const LIMITS: [&str; 4] = [
    "count",
    "failureLimit",
    "inconclusiveLimit",
    "consecutiveSuccessLimit",
];

pub(super) fn check_all(spec: Field<'_>) {
    let mut names = Names::new();
    for metric in spec.items("metrics") {
        metric.get("name").as_warning().unique_in(&mut names);
        check(metric);
    }
}

pub(super) fn check(metric: Field<'_>) {
    let metric = metric.as_warning();
    for name in ["interval", "initialDelay"] {
        let length = metric.get(name).if_set();
        length.when(is_literal(length)).format(duration::parse);
    }
    let errors = metric.get("consecutiveErrorLimit");
    errors.ensure(errors.count() >= 0, "must not be negative");
    let limits = LIMITS.map(|name| metric.get(name));
    if limits.into_iter().all(is_literal) {
        check_limits(limits, metric.get("interval"));
    }
    check_provider(metric.get("provider"));
}

/// Whether the value is known now, and not only once the arguments are filled in.
fn is_literal(value: Field<'_>) -> bool {
    !value.str().contains("{{")
}

fn check_limits([count, failures, inconclusive, successes]: [Field<'_>; 4], interval: Field<'_>) {
    for limit in [inconclusive, successes] {
        limit.ensure(limit.count() >= 0, "must not be negative");
    }
    let can_end = failures.count() != -1 || successes.count() != 0;
    failures
        .ensure(
            failures.count() >= -1,
            "must be at least 0, or -1 for no limit",
        )
        .ensure(can_end, "can be -1 only with a `consecutiveSuccessLimit`");
    let decisive = failures.count().max(0).saturating_add(successes.count());
    let needed = decisive.max(inconclusive.count());
    let message = format_args!("must be at least {needed} for the metric's limits to be reached");
    count
        .when(count.count() > 0)
        .ensure(count.count() >= needed, message);
    interval
        .when(count.count() > 1 && !interval.is_set())
        .missing("is required when `count` is more than 1");
}

fn check_provider(provider: Field<'_>) {
    let named = provider.fields().map(|(name, settings)| match name {
        "plugin" => settings.len(),
        _ => usize::from(settings.is_present()),
    });
    let count: usize = named.sum();
    provider.ensure(
        count == 1,
        format_args!("must name exactly one provider, not {count}"),
    );
}
