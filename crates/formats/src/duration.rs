//! Lengths of time, in nanoseconds.

use crate::Fault;
use crate::scan::{split_digits, split_sign};

/// Nanoseconds in a second.
pub const SECOND: i64 = 1_000_000_000;
/// Nanoseconds in a minute.
pub const MINUTE: i64 = 60 * SECOND;
/// Nanoseconds in an hour.
pub const HOUR: i64 = 60 * MINUTE;

const MALFORMED: &str = "must be a duration, such as 30s or 1h15m, in ns, us, ms, s, m and h";
const TOO_LONG: &str = "must be shorter than 292 years";

/// The units of OpenAPI's `duration`: abbreviations, the stem of the full word, the length.
const LOOSE_UNITS: [(&[&str], &str, i64); 8] = [
    (&["ns"], "nano", 1),
    (&["us", "µs"], "micro", 1_000),
    (&["ms"], "milli", 1_000_000),
    (&["s"], "sec", SECOND),
    (&["m"], "min", MINUTE),
    (&["h", "hr"], "hour", HOUR),
    (&["d"], "day", 24 * HOUR),
    (&["w", "wk"], "week", 7 * 24 * HOUR),
];

/// Reads a duration as Go's `time.ParseDuration` does: `1h30m`, `-1.5s`, `0`.
pub fn parse(text: &str) -> Result<i64, Fault> {
    let (negative, mut rest) = split_sign(text);
    if rest == "0" {
        return Ok(0);
    }
    let mut total: i128 = 0;
    loop {
        let (term, after) = read_term(rest)?;
        total += if negative { -term } else { term };
        let total = i64::try_from(total).map_err(|_| Fault::new(TOO_LONG))?;
        if after.is_empty() {
            return Ok(total);
        }
        rest = after;
    }
}

/// One number with its unit, and what follows them.
fn read_term(text: &str) -> Result<(i128, &str), Fault> {
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    let end = rest.find(|c: char| c == '.' || c.is_ascii_digit());
    let (unit, rest) = rest.split_at(end.unwrap_or(rest.len()));
    let unit = match unit {
        _ if whole.is_empty() && fraction.is_empty() => return Err(Fault::new(MALFORMED)),
        "ns" => 1,
        "us" | "µs" | "μs" => 1_000,
        "ms" => 1_000_000,
        "s" => SECOND,
        "m" => MINUTE,
        "h" => HOUR,
        _ => return Err(Fault::new(MALFORMED)),
    };
    let whole = if whole.is_empty() {
        Ok(0)
    } else {
        whole.parse::<u64>()
    };
    let whole = whole.map_err(|_| Fault::new(TOO_LONG))?;
    let fraction = &fraction[..fraction.len().min(18)];
    let step = unit as f64 / 10_f64.powi(fraction.len() as i32);
    let part = fraction.parse::<u64>().unwrap_or(0) as f64 * step;
    Ok((i128::from(whole) * i128::from(unit) + part as i128, rest))
}

/// Reads OpenAPI's `format: duration`: Go's syntax, or else any text in which a whole number
/// stands before a known unit, as in `3 days` and `1w2d`.
pub fn parse_openapi(text: &str) -> Result<i64, Fault> {
    let fault = || Fault::new("must be a duration, such as 30s, 1h15m or 2d");
    parse(text).or_else(|_| sum_loose_terms(text).ok_or_else(fault))
}

fn sum_loose_terms(mut text: &str) -> Option<i64> {
    let mut total = None;
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let (digits, rest) = split_digits(&text[start..]);
        let word = rest.trim_ascii_start();
        text = word.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == 'µ');
        let word = word[..word.len() - text.len()].to_ascii_lowercase();
        if word.is_empty() {
            continue;
        }
        let count: i64 = digits.parse().ok()?;
        for (short, stem, length) in LOOSE_UNITS {
            if short.contains(&word.as_str()) || word.starts_with(stem) {
                total = Some(count.wrapping_mul(length).wrapping_add(total.unwrap_or(0)));
            }
        }
    }
    total
}
