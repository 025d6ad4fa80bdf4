//! The metrics of an analysis. The controller looks at them only when a run starts, in the middle
//! of a release, so these are warnings.
//!
//! Matches `ValidateMetrics` in Argo Rollouts' `utils/analysis`, `EvalCondition` in
//! `utils/evaluate`, and `validateIncomingProps` in `metricproviders/datadog`.

use kubemodel_formats::{argo, duration};

use super::arguments::check_declared;

use crate::field::{Field, ReadOnly, Seen};
use crate::rules::Warning;

const LIMITS: [&str; 4] = [
    "count",
    "failureLimit",
    "inconclusiveLimit",
    "consecutiveSuccessLimit",
];

/// The first two decide by themselves, and a plugin may read conditions in any way.
const PROVIDERS_WITHOUT_CONDITIONS: [&str; 3] = ["job", "kayenta", "plugin"];

pub(super) fn check_all(spec: ReadOnly<'_>) {
    let mut names = Seen::new();
    let declared: Seen<_> = spec
        .items("args")
        .map(|argument| argument.get("name"))
        .collect();
    for metric in spec.items("metrics") {
        let name = metric
            .get("name")
            .as_warning(Warning::ANALYSIS_DUPLICATE_METRIC);
        name.unique_in(&mut names);
        check(metric);
        // The templates that this one includes may declare more arguments.
        check_declared(metric.when(!spec.get("templates").is_set()), &declared);
    }
}

pub(super) fn check(metric: ReadOnly<'_>) {
    for name in ["interval", "initialDelay"] {
        let length = metric.get(name).if_set();
        length
            .when(is_literal(length))
            .as_warning(Warning::ANALYSIS_DURATION)
            .format(duration::parse);
    }
    let limits = metric.as_warning(Warning::ANALYSIS_LIMITS);
    let errors = limits.get("consecutiveErrorLimit");
    errors.ensure(errors.count() >= 0, "must not be negative");
    if LIMITS.into_iter().all(|name| is_literal(metric.get(name))) {
        check_limits(LIMITS.map(|name| limits.get(name)), limits.get("interval"));
    }
    check_provider(
        metric
            .get("provider")
            .as_warning(Warning::ANALYSIS_PROVIDER),
    );
    check_conditions(metric);
    check_datadog(metric.at("provider.datadog").if_present());
}

fn check_datadog(datadog: ReadOnly<'_>) {
    let datadog = datadog.as_warning(Warning::ANALYSIS_DATADOG);
    let [query, queries, formula] = ["query", "queries", "formula"].map(|name| datadog.get(name));
    let is_v1 = datadog.get("apiVersion").str() == "v1";
    query
        .when(!query.is_set() && !queries.is_set())
        .missing("is required, unless `queries` is given");
    queries
        .if_set()
        .ensure(!query.is_set(), "cannot be given with `query`")
        .ensure(!is_v1, "needs `apiVersion: v2`");
    formula.if_set().ensure(queries.is_set(), "needs `queries`");
    formula
        .when(queries.len() > 1 && !formula.is_set())
        .missing("is required to combine several `queries`");
    datadog
        .get("aggregator")
        .if_set()
        .ensure(!is_v1, "needs `apiVersion: v2`");
    let timeout = datadog.get("requestTimeout").if_set();
    let is_positive = duration::parse(timeout.str()).is_ok_and(|length| length > 0);
    timeout
        .when(is_literal(timeout.read_only()))
        .format(duration::parse)
        .ensure(is_positive, "must be above zero");
}

fn check_conditions(metric: ReadOnly<'_>) {
    let provider = metric.get("provider");
    let is_evaluated = provider.given(&PROVIDERS_WITHOUT_CONDITIONS).is_empty();
    for name in ["successCondition", "failureCondition"] {
        let condition = metric.get(name).if_set().when(is_evaluated);
        condition
            .as_warning(Warning::ANALYSIS_CONDITION)
            .format(argo::check_condition);
    }
}

/// Whether the value is known now, and not only once the arguments are filled in.
fn is_literal(value: ReadOnly<'_>) -> bool {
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
