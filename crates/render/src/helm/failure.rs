//! From what helm says when it fails to the value or the template that it is about.

use kubemodel_validate::{Fix, Rule};

use super::Inputs;
use super::trace::values_named_in;
use crate::field::only;
use crate::{Field, Location, Mark, Mistake};

const SCHEMA_HEADING: &str = "values don't meet the specifications of the schema";
const MOST_MESSAGE_BYTES: usize = 600;

/// At least one mistake. What only a missing value causes is no error unless the chart `is_deployed`,
/// nor if it `lacks_values` that are filled in later.
pub(super) fn explain(
    inputs: &Inputs,
    said: &str,
    is_deployed: bool,
    lacks_values: bool,
) -> Vec<Mistake> {
    let said = said.split("\n\nUse --debug").next().unwrap_or(said);
    let not_rendered = |reason| vec![Mistake::not_rendered(&inputs.reference, reason)];
    let incomplete = match (lacks_values, is_deployed) {
        (true, _) => Some("helm needs values that are filled in later"),
        (_, false) => Some("its defaults are not enough; a file ci/NAME-values.yaml can give more"),
        _ => None,
    };
    if said.starts_with(SCHEMA_HEADING) {
        let mut faults = schema_faults(inputs, said);
        faults.retain(|(_, is_certain)| *is_certain || incomplete.is_none());
        match incomplete {
            _ if !faults.is_empty() => {
                return faults.into_iter().map(|(mistake, _)| mistake).collect();
            }
            Some(reason) => return not_rendered(reason),
            None => {}
        }
    }
    let stops_on_purpose =
        said.starts_with("execution error at") || said.contains("requires kubeVersion");
    if let Some(reason) = incomplete
        .filter(|_| stops_on_purpose || (lacks_values && !said.starts_with("parse error")))
    {
        return not_rendered(reason);
    }
    if said.contains("missing in charts/ directory") {
        return not_rendered("a chart that it depends on is absent");
    }
    let message = said.split_whitespace().collect::<Vec<_>>().join(" ");
    let message = format!(
        "helm fails: {}",
        &message[..message.floor_char_boundary(MOST_MESSAGE_BYTES)]
    );
    vec![Mistake::error(
        Rule::BUILD_FAILED,
        place_of(inputs, said),
        message,
    )]
}

/// The given value that a template fails on, or else the last template that helm names.
fn place_of(inputs: &Inputs, said: &str) -> Location {
    let mut words = said
        .split(|it: char| it.is_whitespace() || "()\"".contains(it))
        .rev();
    let in_template = words.find_map(|word| {
        let (name, rest) = word.split_once(':')?;
        let (template, line) = (
            inputs.template(name)?,
            rest.split(':').next()?.parse::<usize>(),
        );
        let line = line
            .ok()
            .and_then(|line| template.lines().nth(line.checked_sub(1)?));
        Some(line.unwrap_or_else(|| template.inexact()))
    });
    let in_line = || only(values_named_in(in_template.as_ref()?.text()));
    let path = values_named_in(said).last().or_else(in_line);
    let value = path.and_then(|path| wrong_value(inputs, &path));
    match (value, in_template) {
        (Some(value), Some(template)) => value.see("the template fails here", template),
        (Some(value), None) => value,
        (None, Some(template)) => template.see("the release is here", inputs.reference.location()),
        (None, None) => inputs.reference.location(),
    }
}

/// What is given at `path` or in the way of it, or else the key that was meant to give it.
fn wrong_value(inputs: &Inputs, path: &[&str]) -> Option<Location> {
    let given = |values: &Field| {
        let mut fields =
            (1..=path.len()).map(|length| (values.at(&path[..length].join(".")), length));
        let (field, _) = fields.find(|(field, length)| {
            (field.node()).is_some_and(|it| *length == path.len() || it.as_map().is_none())
        })?;
        Some(field.location())
    };
    let all = || inputs.values.iter().rev();
    let misspelt = || all().find_map(|values| values.misspelt_key(path));
    let mut of_user = inputs.values[inputs.default_count..].iter().rev();
    of_user.find_map(given).or_else(misspelt)
}

/// Each value that the schema refuses, and whether it would do so whatever else were set.
fn schema_faults(inputs: &Inputs, said: &str) -> Vec<(Mistake, bool)> {
    let (mut chart, mut faults) = ("", Vec::new());
    let lines: Vec<_> = said.lines().skip(1).collect();
    let depth = |line: &str| line.len() - line.trim_start().len();
    for (index, line) in lines.iter().enumerate() {
        let Some(fault) = line.trim_start().strip_prefix("- ") else {
            chart = line.trim_end_matches(':');
            continue;
        };
        // The lines below it say more.
        if lines
            .get(index + 1)
            .is_some_and(|next| depth(next) > depth(line))
        {
            continue;
        }
        // helm 3.18 and later write `at '/a/b': …`, and earlier ones `a.b: …`.
        let (place, cause) = fault.split_once(": ").unwrap_or(("", fault));
        let place = place.strip_prefix("at '").map_or_else(
            || place.replace("(root)", "").replace('.', "/"),
            |it| it.trim_end_matches('\'').into(),
        );
        let tokens: Vec<_> = place
            .split('/')
            .filter(|it| !it.is_empty())
            .map(|it| it.replace("~1", "/"))
            .collect();
        let path: Vec<_> = tokens.iter().map(String::as_str).collect();
        faults.push(schema_fault(inputs, chart, &path, cause));
    }
    faults.dedup_by(|left, right| left.0.location.start() == right.0.location.start());
    faults
}

fn schema_fault(inputs: &Inputs, chart: &str, path: &[&str], cause: &str) -> (Mistake, bool) {
    let is_unknown_key = cause.to_lowercase().starts_with("additional propert");
    let key = cause
        .split_whitespace()
        .nth(2)
        .filter(|_| is_unknown_key)
        .map(|it| it.trim_matches(['\'', ',']));
    let whole: Vec<_> = path.iter().copied().chain(key).collect();
    let value = inputs
        .value_at(&[&[chart], &whole[..]].concat())
        .or_else(|| inputs.value_at(&whole));
    let mark = if is_unknown_key {
        Mark::Key
    } else {
        Mark::Value
    };
    let missing = cause.strip_prefix("missing property '");
    let misspelt = |it: &Field| it.misspelt_key(&[missing?.trim_end_matches('\'')]);
    let location = value.as_ref().map_or_else(
        || inputs.reference.location(),
        |it| misspelt(it).unwrap_or_else(|| it.locate(&mark)),
    );
    let name = if path.is_empty() {
        "the values".to_owned()
    } else {
        format!("`{}`", path.join("."))
    };
    let mistake = Mistake::error(
        Rule::CHART_VALUES,
        location,
        format!("the chart's schema refuses {name}: {cause}"),
    );
    let known = only(&inputs.values[..inputs.default_count]).map(|it| {
        path.iter()
            .fold(it.clone(), |it, key| it.get(key))
            .entries()
    });
    let fix = key.zip(known).and_then(|(key, known)| {
        Fix::nearest(key, known.iter().map(Field::key).filter(|it| *it != key))
    });
    let is_set = value.and_then(Field::given).is_some_and(|it| {
        it.node().is_some_and(|it| it.as_map().is_none())
            && !it.str().contains("${")
            && !it.str().starts_with("ENC[")
    });
    (mistake.with_fix(fix), is_unknown_key || is_set)
}
