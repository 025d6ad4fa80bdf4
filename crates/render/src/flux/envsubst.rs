//! The `${VAR}` expressions of Flux.
//!
//! Matches `Eval` in Flux's `pkg/envsubst`.

use globset::Glob;

const MOST_LEVELS: usize = 32;

/// The operators after a name, each before those that begin it.
const OPERATORS: [&str; 18] = [
    ":=", ":-", ":?", ":+", "=", ":", ",,", ",", "^^", "^", "//", "/#", "/%", "/", "##", "#", "%%",
    "%",
];
const DEFAULTS: usize = 5;

pub(super) enum Variable {
    Set(String),
    /// It is filled in later, so an expression that uses it stays as it is.
    Unknown,
}

/// Gives a variable by its name, and is told whether the expression has a default.
type Lookup<'a> = dyn FnMut(&str, bool) -> Variable + 'a;

/// `text` with its variables. The error is the start of the expression that cannot be read.
pub(super) fn substitute(mut text: &str, lookup: &mut Lookup<'_>) -> Result<String, String> {
    let mut result = String::with_capacity(text.len());
    while let Some(at) = text.find('$') {
        let start = &text[at..];
        result += &text[..at];
        text = &start[1..];
        if let Some(inside) = start.strip_prefix("${") {
            let malformed = || {
                start
                    .split_whitespace()
                    .next()
                    .unwrap_or(start)
                    .split_inclusive('}')
                    .take(1)
                    .collect::<String>()
            };
            text = inside;
            let value = expression(&mut text, lookup, 0).ok_or_else(malformed)?;
            result += value
                .as_deref()
                .unwrap_or(&start[..start.len() - text.len()]);
        } else {
            result.push('$');
            text = text.strip_prefix('$').unwrap_or(text);
        }
    }
    Ok(result + text)
}

/// Reads what follows `${`. The inner `None` is an unknown value.
fn expression(text: &mut &str, lookup: &mut Lookup<'_>, depth: usize) -> Option<Option<String>> {
    let is_length = skip(text, "#");
    let end = text
        .find(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|end| *end > 0 && depth < MOST_LEVELS)?;
    let name = &text[..end];
    *text = &text[end..];
    let found = OPERATORS.iter().position(|it| !is_length && skip(text, it));
    let operator = found.map_or("", |index| OPERATORS[index]);
    let separator = operator
        .chars()
        .next()
        .filter(|it| *it == '/' || operator == ":");
    let mut arguments = Vec::new();
    if !operator.is_empty() && !operator.starts_with([',', '^']) {
        arguments.push(argument(text, separator, lookup, depth)?);
        if separator.is_some_and(|it| skip(text, &it.to_string())) {
            arguments.push(argument(text, None, lookup, depth)?);
        }
    }
    skip(text, "}").then_some(())?;
    let has_default = found.is_some_and(|index| index < DEFAULTS);
    let (Variable::Set(value), Some(arguments)) = (
        lookup(name, has_default),
        arguments.into_iter().collect::<Option<Vec<_>>>(),
    ) else {
        return Some(None);
    };
    Some(Some(match is_length {
        true => value.len().to_string(),
        false => apply(operator, value, &arguments),
    }))
}

fn skip(text: &mut &str, start: &str) -> bool {
    text.strip_prefix(start).map(|rest| *text = rest).is_some()
}

fn argument(
    text: &mut &str,
    separator: Option<char>,
    lookup: &mut Lookup<'_>,
    depth: usize,
) -> Option<Option<String>> {
    let mut value = Some(String::new());
    loop {
        let mut letter = text.chars().next()?;
        if letter == '}' || Some(letter) == separator {
            return Some(value);
        }
        if skip(text, "${") {
            value = value
                .zip(expression(text, lookup, depth + 1)?)
                .map(|(left, right)| left + &right);
            continue;
        }
        if separator == Some('/') && text.starts_with("\\/") {
            (*text, letter) = (&text[1..], '/');
        }
        *text = &text[letter.len_utf8()..];
        value.iter_mut().for_each(|value| value.push(letter));
    }
}

fn apply(operator: &str, value: String, arguments: &[String]) -> String {
    let [first, second] = [0, 1].map(|index| arguments.get(index).map_or("", String::as_str));
    let (initial, rest) = value.split_at(value.ceil_char_boundary(1));
    match operator {
        "" => value,
        "," => initial.to_lowercase() + rest,
        ",," => value.to_lowercase(),
        "^" => initial.to_uppercase() + rest,
        "^^" => value.to_uppercase(),
        ":" => substring(&value, first, arguments.get(1))
            .unwrap_or(&value)
            .into(),
        "/" => value.replacen(first, second, 1),
        "//" => value.replace(first, second),
        "/#" => value
            .strip_prefix(first)
            .map_or(value.clone(), |rest| format!("{second}{rest}")),
        "/%" => value
            .strip_suffix(first)
            .map_or(value.clone(), |rest| format!("{rest}{second}")),
        "#" | "##" | "%" | "%%" => trimmed(&value, first, operator).unwrap_or(&value).into(),
        _ if value.is_empty() => first.into(),
        _ => value,
    }
}

fn substring<'a>(value: &'a str, start: &str, length: Option<&String>) -> Option<&'a str> {
    let start: isize = start.parse().ok()?;
    let start = if start < 0 {
        value.len().saturating_add_signed(start)
    } else {
        start.unsigned_abs().min(value.len())
    };
    let length = length.map_or(Some(usize::MAX), |it| it.parse().ok())?;
    value.get(start..start.saturating_add(length).min(value.len()))
}

/// `#` takes the shortest match from the start, `%` from the end, and each doubled the longest.
fn trimmed<'a>(value: &'a str, pattern: &str, operator: &str) -> Option<&'a str> {
    let pattern = Glob::new(pattern).ok()?.compile_matcher();
    let cuts = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
    let is_prefix = operator.starts_with('#');
    let mut rests = cuts
        .map(|(start, end)| {
            if is_prefix {
                (start, end)
            } else {
                (end, start)
            }
        })
        .filter(|(cut, _)| pattern.is_match(cut));
    let (_, rest) = if is_prefix == (operator.len() == 1) {
        rests.next()?
    } else {
        rests.next_back()?
    };
    Some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(text: &str) -> Result<String, String> {
        substitute(text, &mut |name, _| match name {
            "host" => Variable::Set("shop.example.com".into()),
            "later" => Variable::Unknown,
            _ => Variable::Set(String::new()),
        })
    }

    #[test]
    fn each_operator_gives_what_flux_gives() {
        for (text, expected) in [
            (
                "a ${host} $host $$ $${host}",
                "a shop.example.com $host $ ${host}",
            ),
            (
                "${none:=a:b} ${none:-${host^}} ${host=a} ${#host}",
                "a:b Shop.example.com shop.example.com 16",
            ),
            (
                "${host:5} ${host:0:4} ${host^^}",
                "example.com shop SHOP.EXAMPLE.COM",
            ),
            (
                "${host/./-} ${host//./-} ${host/%com/org}",
                "shop-example.com shop-example-com shop.example.org",
            ),
            (
                "${host#*.} ${host##*.} ${host%.*} ${host%%.*}",
                "example.com com shop.example shop",
            ),
            (
                "${later:=1} ${none:=${later}}",
                "${later:=1} ${none:=${later}}",
            ),
        ] {
            assert_eq!(result(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_malformed_expression_is_named() {
        assert_eq!(result("a ${b.c}d e"), Err("${b.c}".into()));
        assert_eq!(result("${"), Err("${".into()));
        assert!(result(&"${a:=".repeat(100_000)).is_err());
    }
}
