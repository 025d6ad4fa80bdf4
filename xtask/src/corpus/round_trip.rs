//! Whether an object came back from its type as it went in.

use std::fmt;

use jiff::Timestamp;
use serde_json::Value;

use super::packages::Case;

const FAILURES_SHOWN: usize = 8;

#[derive(Default)]
pub struct Counts {
    equal: usize,
    /// Numbers too large for their `int32`, which must be refused.
    overflows: usize,
    /// Edited objects that k8s-openapi's types cannot hold, which is the cost of reuse.
    lost_to_reuse: usize,
    pub failures: Vec<String>,
}

pub fn compare(cases: &[Case], answers: &[Value], reuse: bool) -> Counts {
    let mut counts = Counts::default();
    for (case, answer) in cases.iter().zip(answers) {
        let overflows = |path| overflows_int32(&case.object, path);
        match problem(&case.object, answer) {
            None => counts.equal += 1,
            Some(_) if answer["path"].as_str().is_some_and(overflows) => counts.overflows += 1,
            Some(_) if reuse && case.is_edited => counts.lost_to_reuse += 1,
            Some(problem) => counts.failures.push(format!("{}: {problem}", case.origin)),
        }
    }
    counts
}

/// Whether the keys in `path` lead to an integer that needs more than 32 bits.
fn overflows_int32(value: &Value, path: &str) -> bool {
    match value {
        Value::Object(fields) => fields.iter().any(|(key, field)| {
            let rest = path.split_once(key.as_str());
            rest.is_some_and(|(_, rest)| overflows_int32(field, rest))
        }),
        Value::Array(items) => items.iter().any(|item| overflows_int32(item, path)),
        _ => value.as_i64().is_some_and(|it| i32::try_from(it).is_err()),
    }
}

fn problem(object: &Value, answer: &Value) -> Option<String> {
    let written = answer["written"]
        .as_str()
        .and_then(|json| serde_json::from_str(json).ok());
    match written {
        Some(written) => {
            difference(object, &written).map(|path| format!("{path} came back changed"))
        }
        None => Some(answer["error"].to_string()),
    }
}

/// The first place where they differ: null and absent are alike, and quantities and times count by value.
pub fn difference(sent: &Value, back: &Value) -> Option<String> {
    let below =
        |step: &dyn fmt::Display, a, b| difference(a, b).map(|rest| format!("/{step}{rest}"));
    match (sent, back) {
        (Value::Object(a), Value::Object(b)) => a
            .keys()
            .chain(b.keys().filter(|key| !a.contains_key(*key)))
            .find_map(|key| below(key, &sent[key], &back[key])),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|index| below(&index, &a[index], &b[index]))
        }
        _ => (!is_same_value(sent, back)).then(String::new),
    }
}

fn is_same_value(sent: &Value, back: &Value) -> bool {
    let time = |value: &Value| value.as_str()?.parse::<Timestamp>().ok();
    let number = back.as_f64().or_else(|| back.as_str()?.parse().ok());
    sent == back
        || sent.is_number() && sent.as_f64() == number
        || time(sent).is_some() && time(sent) == time(back)
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            equal,
            overflows,
            lost_to_reuse,
            failures,
        } = self;
        write!(
            formatter,
            "{equal} equal, {overflows} int32 overflows, {lost_to_reuse} edits beyond built-in types, {} failed",
            failures.len()
        )?;
        failures
            .iter()
            .take(FAILURES_SHOWN)
            .try_for_each(|failure| write!(formatter, "\n    {failure}"))
    }
}
