//! Strings and regular expressions. Positions count characters, not bytes.

use kubemodel_formats::regex::{PatternError, Regex};

use super::{Cost, Function, pass, position, printf};
use crate::EvalError;
use crate::budget::Run;
use crate::value::Value::{self, Int, List, Pattern, String as Text};
use crate::value::{self, Outcome};

/// The steps of building an automaton, for each character of its pattern.
const COMPILE_EFFORT: usize = 50;

pub(super) const FUNCTIONS: &[Function] = &[
    function!("string.contains(string) -> bool", Cost::Contains, |_| [Text(text), Text(part)] => text.contains(part)),
    function!("string.startsWith(string) -> bool", Cost::Scan(1), |_| [Text(text), Text(part)] => text.starts_with(part)),
    function!("string.endsWith(string) -> bool", Cost::Scan(1), |_| [Text(text), Text(part)] => text.ends_with(part)),
    function!("string.lowerAscii() -> string", Cost::Scan(1), |run| [Text(text)] => run.string(&text.to_ascii_lowercase())?),
    function!("string.upperAscii() -> string", Cost::Scan(1), |run| [Text(text)] => run.string(&text.to_ascii_uppercase())?),
    function!("string.trim() -> string", Cost::Scan(1), |_| [Text(text)] => text.trim()),
    function!("string.charAt(int) -> string", Cost::Unit, |_|
        [Text(text), Int(index)] => characters(&text[offset(text, index)?..]).next().unwrap_or_default()
    ),
    function!("string.substring(int) -> string; string.substring(int, int) -> string", Cost::Scan(1), |_|
        [Text(text), Int(start)] => &text[offset(text, start)?..],
        [Text(text), Int(start), Int(end)] => text
            .get(offset(text, start)?..offset(text, end)?)
            .ok_or_else(|| EvalError::new("a substring ends before it starts"))?,
    ),
    function!(
        "string.replace(string, string) -> string; string.replace(string, string, int) -> string",
        Cost::Scan(2), |run|
        [Text(text), Text(old), Text(new)] => replace(run, text, old, new, usize::MAX)?,
        [Text(text), Text(old), Text(new), Int(most)] => replace(run, text, old, new, limit(most))?,
    ),
    function!(
        "string.split(string) -> list<string>; string.split(string, int) -> list<string>",
        Cost::Scan(2), |run|
        [Text(text), Text(separator)] => split(run, text, separator, usize::MAX)?,
        [Text(text), Text(separator), Int(most)] => split(run, text, separator, limit(most))?,
    ),
    function!("list<string>.join() -> string; list<string>.join(string) -> string", Cost::Join, |run|
        [List(parts)] => join(run, parts, "")?,
        [List(parts), Text(separator)] => join(run, parts, separator)?,
    ),
    function!("string.format(list<dyn>) -> string", Cost::Scan(1), |run|
        [Text(template), List(arguments)] => run.string(&printf::format(run, template, arguments)?)?
    ),
    function!("strings.quote(string) -> string", Cost::Scan(1), |run|
        [Text(text)] => run.string(&printf::quote(text, |_| false))?
    ),
    function!("string.matches(string) -> bool; matches(string, string) -> bool", Cost::Match, |run|
        [Text(text), pattern] => with_regex(run, pattern, |regex| regex.is_match(text))?
    ),
    function!("string.find(string) -> string", Cost::Match, |run|
        [Text(text), pattern] => with_regex(run, pattern, |regex| regex.find_all(text).next().unwrap_or_default())?
    ),
    function!(
        "string.findAll(string) -> list<string>; string.findAll(string, int) -> list<string>",
        Cost::Match, |run|
        [Text(text), pattern] => with_regex(run, pattern, |regex| run.list(regex.find_all(text)))??,
        [Text(text), pattern, Int(most)] =>
            with_regex(run, pattern, |regex| run.list(regex.find_all(text).take(limit(most))))??,
    ),
];

/// A count in which anything negative means no limit.
fn limit(count: i64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

fn out_of_range(index: i64) -> EvalError {
    EvalError::new(format!("the string has no position {index}"))
}

/// The offset of a position, which may be the end.
fn offset(text: &str, index: i64) -> Result<usize, EvalError> {
    let mut offsets = text
        .char_indices()
        .map(|(offset, _)| offset)
        .chain([text.len()]);
    offsets.nth(limit(index)).ok_or_else(|| out_of_range(index))
}

/// The position of `part`, at or after `from`; or, backwards, at or before it.
pub(super) fn search(text: &str, part: &str, from: i64, backwards: bool) -> Result<i64, EvalError> {
    if part.is_empty() {
        return Ok(from);
    }
    if from < 0 {
        return Err(out_of_range(from));
    }
    let found = text
        .char_indices()
        .nth(limit(from))
        .and_then(|(start, _)| match backwards {
            true => text[..text.floor_char_boundary(start + part.len())].rfind(part),
            false => text[start..].find(part).map(|found| start + found),
        });
    Ok(position(found.map(|offset| text[..offset].chars().count())))
}

pub(super) fn last_position(text: &str, part: &str) -> i64 {
    position(
        text.rfind(part)
            .map(|offset| text[..offset].chars().count()),
    )
}

fn replace<'a>(run: &'a Run, text: &str, old: &str, new: &str, most: usize) -> Outcome<'a> {
    run.reserve(
        text.matches(old)
            .take(most)
            .count()
            .saturating_mul(new.len()),
    )?;
    run.string(&text.replacen(old, new, most))
}

fn split<'a>(run: &'a Run, text: &'a str, separator: &str, most: usize) -> Outcome<'a> {
    if !separator.is_empty() || most == 0 {
        return run.list(text.splitn(most, separator));
    }
    let mut parts: Vec<&str> = characters(text).take(most - 1).collect();
    let rest = &text[parts.iter().map(|part| part.len()).sum()..];
    parts.extend((!rest.is_empty()).then_some(rest));
    run.list(parts)
}

fn join<'a>(run: &'a Run, parts: value::List<'a>, separator: &str) -> Outcome<'a> {
    let parts: Vec<&str> = parts
        .to_vec(run)?
        .into_iter()
        .map(Value::as_str)
        .collect::<Result<_, _>>()?;
    run.reserve(
        parts
            .iter()
            .map(|part| part.len() + separator.len())
            .fold(0, usize::saturating_add),
    )?;
    let joined = parts.join(separator);
    run.charge(pass(2 * joined.chars().count() as u64))?;
    run.string(&joined)
}

pub(crate) fn bad_pattern(error: &PatternError) -> String {
    format!("the regular expression is not valid: {error}")
}

fn with_regex<T>(
    run: &Run,
    pattern: Value<'_>,
    apply: impl FnOnce(&Regex) -> T,
) -> Result<T, EvalError> {
    if let Pattern(regex) = pattern {
        return Ok(apply(regex));
    }
    let source = pattern.as_str()?;
    run.count_steps(source.len() * COMPILE_EFFORT)?;
    let regex = Regex::new(source).map_err(|error| EvalError::new(bad_pattern(&error)))?;
    Ok(apply(&regex))
}
