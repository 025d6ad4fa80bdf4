//! When a job has failed, and when it has succeeded.
//!
//! Matches `validatePodFailurePolicy` and `validateSuccessPolicy` in Kubernetes'
//! `pkg/apis/batch/validation`.

use crate::field::{Field, Names, Seen};
use std::cell::LazyCell;

use kubemodel_formats::names::qualified_name;

use crate::Reason;
use crate::messages::Quoted;

const MOST_RULES: usize = 20;

pub(super) fn check_failure_policy(spec: Field<'_>) {
    let policy = spec.get("podFailurePolicy");
    let replacement = spec.get("podReplacementPolicy").if_present();
    replacement
        .one_of(&["TerminatingOrFailed", "Failed"])
        .unless(
            !policy.is_present() || replacement.str() == "Failed",
            Reason::NotSupported,
            "must be `Failed` with a podFailurePolicy",
        );
    policy.get("rules").max_items(MOST_RULES);
    let pod = spec.at("template.spec");
    let containers = pod.items("containers").chain(pod.items("initContainers"));
    let containers = LazyCell::new(|| containers.map(|it| it.get("name").str()).collect());
    for rule in policy.items("rules") {
        let action =
            rule.get("action")
                .required()
                .one_of(&["FailJob", "FailIndex", "Ignore", "Count"]);
        let can_act = action.str() != "FailIndex" || spec.has("backoffLimitPerIndex");
        action.ensure(can_act, "can be `FailIndex` only with backoffLimitPerIndex");
        let (codes, conditions) = (rule.get("onExitCodes"), rule.get("onPodConditions"));
        let has_one = codes.is_present() != conditions.is_set();
        rule.ensure(
            has_one,
            "must have either `onExitCodes` or `onPodConditions`",
        );
        check_exit_codes(codes.if_present(), &containers);
        conditions.max_items(MOST_RULES);
        for condition in conditions.each() {
            condition.get("type").format(qualified_name);
            condition
                .get("status")
                .one_of(&["True", "False", "Unknown"]);
        }
    }
}

fn check_exit_codes(codes: Field<'_>, containers: &Names<'_>) {
    let operator = codes.get("operator").required().one_of(&["In", "NotIn"]);
    let name = codes.get("containerName").if_present();
    name.ensure(
        containers.contains(name.str()),
        format_args!("the template has no container named {}", Quoted(name.str())),
    );
    let values = codes.get("values");
    values
        .ensure(values.is_set(), "must have at least one exit code")
        .max_items(255)
        .ensure(
            values.each().map(Field::int).is_sorted(),
            "must be in rising order",
        );
    let mut seen = Seen::new();
    for value in values.each() {
        let code = value.int();
        value
            .ensure(
                code != 0 || operator.str() != "In",
                "cannot be 0 with `In`, as 0 is success",
            )
            .unique_by(
                code,
                &mut seen,
                Reason::Duplicate,
                format_args!("{code} is listed twice"),
            );
    }
}

pub(super) fn check_success_policy(spec: Field<'_>) {
    let completions = spec.get("completions");
    let rules = spec
        .get("successPolicy")
        .if_present()
        .when(completions.is_present())
        .get("rules");
    rules.required().max_items(MOST_RULES);
    for rule in rules.each() {
        let (indexes, count) = (rule.get("succeededIndexes"), rule.get("succeededCount"));
        rule.when(!indexes.is_present() && !count.is_present())
            .missing("must have `succeededIndexes` or `succeededCount`");
        let listed = count_indexes(indexes.str(), completions.int());
        indexes.max_bytes(64 * 1024).format(|_| listed.as_ref());
        let most = listed
            .ok()
            .filter(|_| indexes.is_present())
            .unwrap_or(completions.int());
        let message =
            format_args!("must be at most {most}, the number of indexes that it counts among");
        count
            .if_present()
            .non_negative()
            .ensure(count.int() <= most, message);
    }
}

/// How many indexes a list like `0,2-4` has.
fn count_indexes(list: &str, completions: i64) -> Result<i64, String> {
    let (mut count, mut next) = (0, 0);
    for interval in list.split(',').filter(|_| !list.is_empty()) {
        let (from, to) = interval.split_once('-').unwrap_or((interval, interval));
        let (Ok(first), Ok(last)) = (from.parse::<u32>(), to.parse::<u32>()) else {
            return Err("must be numbers and ranges with commas between, as in `0,2-4`".to_owned());
        };
        let (first, last) = (i64::from(first), i64::from(last));
        if first < next || (interval.contains('-') && first >= last) {
            return Err("must be in rising order, with no index twice".to_owned());
        }
        if last >= completions {
            return Err(format!(
                "has index {last}, but all must be below completions, which is {completions}"
            ));
        }
        count += last - first + 1;
        next = last + 1;
    }
    Ok(count)
}
