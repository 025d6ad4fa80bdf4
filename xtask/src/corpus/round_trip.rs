//! Whether an object came back from its type as it went in.

use std::fmt;

use jiff::Timestamp;
use serde_json::Value;

use super::packages::Case;

const FAILURES_SHOWN: usize = 8;

#[derive(Default)]
pub struct Tally {
    equal: usize,
    /// Numbers too large for their `int32`, which must be refused.
    overflows: usize,
    /// Edited objects that k8s-openapi's types cannot hold: what reuse costs.
    costs: usize,
    pub failures: Vec<String>,
}

pub fn judge(cases: &[Case], answers: &[Value], reuse: bool) -> Tally {
    let mut tally = Tally::default();
    for (case, answer) in cases.iter().zip(answers) {
        match fault(&case.object, answer) {
            None => tally.equal += 1,
            Some(fault) if fault.contains("does not fit the int32") => tally.overflows += 1,
            Some(_) if reuse && case.is_edited => tally.costs += 1,
            Some(fault) => tally.failures.push(format!("{}: {fault}", case.origin)),
        }
    }
    tally
}

fn fault(object: &Value, answer: &Value) -> Option<String> {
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
fn difference(sent: &Value, back: &Value) -> Option<String> {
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

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            equal,
            overflows,
            costs,
            failures,
        } = self;
        write!(
            formatter,
            "{equal} equal, {overflows} int32 overflows, {costs} edits beyond built-in types, {} failed",
            failures.len()
        )?;
        failures
            .iter()
            .take(FAILURES_SHOWN)
            .try_for_each(|failure| write!(formatter, "\n    {failure}"))
    }
}
