//! `'%s is %d'.format([...])`.

use super::conversions::{parse_double, to_text};
use super::read;
use crate::EvalError;
use crate::budget::Run;
use crate::value::{List, Value};

/// Go ignores a longer precision.
const MOST_DECIMALS: usize = 1000;

/// A `%` clause, with the text before it.
pub(crate) struct Clause {
    before: String,
    pub verb: char,
    precision: usize,
}

impl Clause {
    /// The names of the types that it takes, or none if it takes all that can be text.
    pub fn types(&self) -> &'static [&'static str] {
        match self.verb {
            'd' | 'o' => &["int", "uint"],
            'b' => &["int", "uint", "bool"],
            'x' | 'X' => &["int", "uint", "string", "bytes"],
            'f' | 'e' => &["double", "string"],
            _ => &[],
        }
    }
}

/// The clauses of a template, and the text after the last.
pub(crate) fn clauses(mut rest: &str) -> Result<(Vec<Clause>, String), String> {
    let (mut clauses, mut text) = (Vec::new(), String::new());
    while let Some((plain, clause)) = rest.split_once('%') {
        text.push_str(plain);
        if let Some(after) = clause.strip_prefix('%') {
            text.push('%');
            rest = after;
            continue;
        }
        let tail = clause.strip_prefix('.').map_or(clause, |digits| {
            digits.trim_start_matches(|c: char| c.is_ascii_digit())
        });
        let precision = clause[..clause.len() - tail.len()]
            .strip_prefix('.')
            .map_or(Ok(6), str::parse);
        let (Ok(precision), Some(verb @ ('s' | 'd' | 'f' | 'e' | 'b' | 'x' | 'X' | 'o'))) =
            (precision, tail.chars().next())
        else {
            return Err("a '%' must be followed by s, d, f, e, b, x, X, o or %".into());
        };
        clauses.push(Clause {
            before: std::mem::take(&mut text),
            verb,
            precision,
        });
        rest = &tail[1..];
    }
    Ok((clauses, text + rest))
}

pub(super) fn format<'a>(
    run: &'a Run,
    template: &str,
    arguments: List<'a>,
) -> Result<String, EvalError> {
    let (clauses, end) = clauses(template).map_err(EvalError::new)?;
    let mut text = String::new();
    for (index, clause) in clauses.iter().enumerate() {
        let argument = arguments.get(run, index)?;
        let argument =
            argument.ok_or_else(|| EvalError::new("the format has more clauses than arguments"))?;
        text += &clause.before;
        text += &render(run, clause, argument)?;
        run.reserve(text.len())?;
    }
    Ok(text + &end)
}

fn render<'a>(run: &'a Run, clause: &Clause, value: Value<'a>) -> Result<String, EvalError> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let text = match (clause.verb, value) {
        ('s', Value::List(_) | Value::Map(_) | Value::Null) => literal(run, value)?,
        ('s', _) => to_text(value)?,
        ('d' | 'b' | 'o' | 'x' | 'X', Value::Int(number)) => whole(clause.verb, number.into()),
        ('d' | 'b' | 'o' | 'x' | 'X', Value::Uint(number)) => whole(clause.verb, number.into()),
        ('b', Value::Bool(value)) => whole('b', value.into()),
        ('x' | 'X', Value::String(text)) => hex(text.as_bytes()),
        ('x' | 'X', Value::Bytes(bytes)) => hex(bytes),
        ('f' | 'e', Value::Double(number)) => decimal(clause, number),
        ('f' | 'e', Value::String(text @ ("NaN" | "Infinity" | "-Infinity"))) => {
            decimal(clause, read(text, parse_double)?)
        }
        (verb, _) => return Err(value.is_not(&format!("a value for %{verb}"))),
    };
    Ok(if clause.verb == 'X' {
        text.to_ascii_uppercase()
    } else {
        text
    })
}

fn whole(verb: char, number: i128) -> String {
    let (sign, magnitude) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    match verb {
        'b' => format!("{sign}{magnitude:b}"),
        'o' => format!("{sign}{magnitude:o}"),
        'd' => number.to_string(),
        _ => format!("{sign}{magnitude:x}"),
    }
}

/// The server writes `%f` and `%e` for readers of American English: `1,234.50`, `1.2×10⁰³`.
fn decimal(clause: &Clause, number: f64) -> String {
    let sign = if number < 0.0 { "-" } else { "" };
    let (magnitude, precision) = (number.abs(), clause.precision.min(MOST_DECIMALS));
    if number.is_nan() {
        return "NaN".into();
    }
    if number.is_infinite() {
        return format!("{sign}∞");
    }
    if clause.verb == 'e' {
        let scientific = format!("{magnitude:.6e}");
        let (digits, power) = scientific.split_once('e').unwrap_or_default();
        let (minus, power) = power
            .strip_prefix('-')
            .map_or(("", power), |power| ("⁻", power));
        let raise = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
        let power: String = format!("{power:0>2}").chars().filter_map(raise).collect();
        // The server takes the precision of this clause for a width.
        return format!("{:>precision$}", format!("{sign}{digits}×10{minus}{power}"));
    }
    let mut text = format!("{magnitude:.precision$}");
    for comma in (1..text.find('.').unwrap_or(text.len()))
        .rev()
        .skip(2)
        .step_by(3)
    {
        text.insert(comma, ',');
    }
    format!("{sign}{text}")
}

/// A value as it is written inside a list or a map.
fn literal<'a>(run: &'a Run, value: Value<'a>) -> Result<String, EvalError> {
    let text = match value {
        Value::Null => "null".into(),
        Value::String(text) => quote(text, char::is_control),
        Value::Bytes(_) => format!("b{}", quote(&to_text(value)?, char::is_control)),
        Value::Double(number) if number.is_finite() => format!("{number:.6}"),
        Value::Double(_) => format!("\"{}\"", to_text(value)?),
        Value::Duration(_) => format!("duration(\"{}\")", to_text(value)?),
        Value::Timestamp(_) => format!("timestamp(\"{}\")", to_text(value)?),
        Value::List(list) => format!(
            "[{}]",
            each(run, list.to_vec(run)?, |item| literal(run, item))?.join(", ")
        ),
        Value::Map(map) => {
            let pair = |(key, value)| Ok([literal(run, key)?, literal(run, value)?]);
            let mut pairs = each(run, map.to_vec(run)?, pair)?;
            pairs.sort();
            format!(
                "{{{}}}",
                pairs
                    .iter()
                    .map(|pair| pair.join(":"))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        _ => to_text(value)?,
    };
    run.count_steps(text.len()).map(|()| text)
}

fn each<T, U>(
    run: &Run,
    parts: Vec<T>,
    write: impl Fn(T) -> Result<U, EvalError>,
) -> Result<Vec<U>, EvalError> {
    run.nested(|| parts.into_iter().map(write).collect())
}

/// `text` in double quotes, with C's escapes, and in hex any other character that `is_hidden`.
pub(super) fn quote(text: &str, is_hidden: fn(char) -> bool) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(character) {
            Some(index) => quoted.extend(['\\', b"abfnrtv\\\""[index].into()]),
            None if is_hidden(character) => quoted += &format!("\\x{:02x}", u32::from(character)),
            None => quoted.push(character),
        }
    }
    quoted + "\""
}
