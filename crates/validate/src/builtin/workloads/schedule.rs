//! The syntax of a CronJob's schedule.
//!
//! Matches `validateScheduleFormat` in Kubernetes' `pkg/apis/batch/validation`, and `ParseStandard`
//! in `github.com/robfig/cron/v3`.

use std::ops::RangeInclusive;

use kubemodel_formats::duration;

use crate::messages::{Choices, Quoted};

const MACROS: [&str; 7] = [
    "@hourly",
    "@daily",
    "@midnight",
    "@weekly",
    "@monthly",
    "@yearly",
    "@annually",
];

/// One of the five fields of a schedule.
struct Unit {
    name: &'static str,
    range: RangeInclusive<u64>,
    /// Names for the values, from the first on.
    words: &'static [&'static str],
}

const UNITS: [Unit; 5] = [
    Unit {
        name: "minute",
        range: 0..=59,
        words: &[],
    },
    Unit {
        name: "hour",
        range: 0..=23,
        words: &[],
    },
    Unit {
        name: "day of the month",
        range: 1..=31,
        words: &[],
    },
    Unit {
        name: "month",
        range: 1..=12,
        words: &[
            "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
        ],
    },
    Unit {
        name: "day of the week",
        range: 0..=6,
        words: &["sun", "mon", "tue", "wed", "thu", "fri", "sat"],
    },
];

/// Five fields, a macro such as `@daily`, or `@every` and a duration.
pub(super) fn schedule(text: &str) -> Result<(), String> {
    let text = without_zone(text);
    if let Some(interval) = text.strip_prefix("@every ") {
        return duration::parse(interval)
            .map(drop)
            .map_err(|fault| format!("has an interval that {fault}"));
    }
    if text.starts_with('@') {
        let known = MACROS.contains(&text).then_some(());
        return known.ok_or_else(|| format!("must be `@every DURATION`, {}", Choices(&MACROS)));
    }
    let count = text.split_whitespace().count();
    if count != UNITS.len() {
        return Err(format!(
            "must have 5 fields (minute, hour, day, month, weekday), not {count}"
        ));
    }
    text.split_whitespace()
        .zip(&UNITS)
        .try_for_each(|(field, unit)| {
            field
                .split(',')
                .filter(|item| !item.is_empty())
                .try_for_each(|item| unit.check(item))
        })
}

/// Whether a zone is allowed is checked apart from the syntax.
fn without_zone(text: &str) -> &str {
    let zoned = text.strip_prefix("TZ=").or(text.strip_prefix("CRON_TZ="));
    zoned
        .and_then(|rest| rest.split_once(' '))
        .map_or(text, |(_, rest)| rest.trim())
}

impl Unit {
    /// `*`, `?`, `N` or `N-M`, perhaps with `/STEP`.
    fn check(&self, item: &str) -> Result<(), String> {
        let (span, step) = item.split_once('/').unwrap_or((item, "1"));
        if !step.parse::<i64>().is_ok_and(|step| step > 0) {
            return Err(format!(
                "has the step {}, which must be a number above 0",
                Quoted(step)
            ));
        }
        let (from, to) = span.split_once('-').unwrap_or((span, span));
        if !matches!(from, "*" | "?") && self.value(from)? > self.value(to)? {
            return Err(format!(
                "has the range {}, which runs backwards",
                Quoted(span)
            ));
        }
        Ok(())
    }

    fn value(&self, text: &str) -> Result<u64, String> {
        let (first, last) = (self.range.start(), self.range.end());
        let named = self
            .range
            .clone()
            .zip(self.words)
            .find(|(_, word)| word.eq_ignore_ascii_case(text));
        let value = named.map(|(value, _)| value).or(text.parse().ok());
        value
            .filter(|value| self.range.contains(value))
            .ok_or_else(|| {
                format!(
                    "has {} as the {}, which must be from {first} to {last}",
                    Quoted(text),
                    self.name
                )
            })
    }
}
