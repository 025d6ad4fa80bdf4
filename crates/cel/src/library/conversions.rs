//! Functions that are named for the type that they give.

use jiff::SignedDuration;
use kubemodel_formats::time::{self, Time};
use kubemodel_formats::{Fault, duration};

use super::times::shifted;
use super::{Cost, Function, in_range, read};
use crate::EvalError;
use crate::value::Value::{self, *};

pub(super) const FUNCTIONS: &[Function] = &[
    function!("dyn(A) -> dyn", Cost::Unit, |_| [value] => value),
    function!("type(A) -> type", Cost::Unit, |_| [value] => Type(value.type_name())),
    function!("bool(T) -> bool for bool string", Cost::Unit, |_|
        [Bool(value)] => value,
        [String(text)] => read(text, parse_bool)?,
    ),
    function!("bytes(T) -> bytes for bytes string", Cost::Recode, |_|
        [Bytes(bytes)] => bytes,
        [String(text)] => text.as_bytes(),
    ),
    function!("int(T) -> int for int uint double string duration timestamp", Cost::Unit, |_|
        [Int(value) | Duration(value)] => value,
        [Uint(value)] => in_range(i64::try_from(value).ok())?,
        [Double(value)] => in_range((value.abs() < i64::MAX as f64).then_some(value as i64))?,
        [String(text)] => read(text, |text| text.parse::<i64>().map_err(|_| Fault::new("is not an int")))?,
        [Timestamp(time)] => time.since_epoch.as_nanos().div_euclid(duration::SECOND.into()) as i64,
    ),
    function!("uint(T) -> uint for int uint double string", Cost::Unit, |_|
        [Uint(value)] => value,
        [Int(value)] => in_range(u64::try_from(value).ok())?,
        [Double(value)] => in_range((0.0..u64::MAX as f64).contains(&value).then_some(value as u64))?,
        [String(text)] => read(text, parse_uint)?,
    ),
    function!("double(T) -> double for int uint double string", Cost::Unit, |_|
        [Double(value)] => value,
        [Int(value)] => value as f64,
        [Uint(value)] => value as f64,
        [String(text)] => read(text, parse_double)?,
    ),
    function!(
        "string(T) -> string for string bool bytes int uint double duration timestamp IP CIDR",
        Cost::Recode, |run|
        [String(text)] => text,
        [value] => run.string(&to_text(value)?)?,
    ),
    function!("duration(T) -> duration for duration string int", Cost::Unit, |_|
        [Duration(length)] => Duration(length),
        [String(text)] => Duration(read(text, duration::parse)?),
    ),
    function!("timestamp(T) -> timestamp for timestamp string int", Cost::Unit, |_|
        [Timestamp(time)] => Timestamp(time),
        [String(text)] => shifted(read(text, time::parse)?, SignedDuration::ZERO)?,
        [Int(seconds)] => shifted(Time::utc(SignedDuration::ZERO), SignedDuration::from_secs(seconds))?,
    ),
];

fn parse_bool(text: &str) -> Result<bool, Fault> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Ok(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Ok(false),
        _ => Err(Fault::new("is not a bool")),
    }
}

fn parse_uint(text: &str) -> Result<u64, Fault> {
    text.parse()
        .ok()
        .filter(|_| !text.starts_with('+'))
        .ok_or(Fault::new("is not a uint"))
}

pub(super) fn parse_double(text: &str) -> Result<f64, Fault> {
    // Go refuses digits that overflow, and a sign before NaN.
    let is_meant = |double: &f64| match double.is_nan() {
        true => text.len() == 3,
        false => double.is_finite() || !text.contains(|c: char| c.is_ascii_digit()),
    };
    let is_digit = |c: char| c.is_ascii_digit();
    let only_groups =
        |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    let plain = text
        .match_indices('_')
        .all(only_groups)
        .then(|| text.replace('_', ""));
    let double = plain.and_then(|plain| plain.parse().ok().or_else(|| parse_hex_double(&plain)));
    double.filter(is_meant).ok_or(Fault::new("is not a double"))
}

/// Go's `0x1.8p3`.
fn parse_hex_double(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let unsigned = text
        .strip_prefix(['+', '-'])
        .unwrap_or(text)
        .to_ascii_lowercase();
    let (digits, power) = unsigned.strip_prefix("0x")?.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut digits = whole
        .chars()
        .chain(fraction.chars())
        .map(|digit| digit.to_digit(16).map(f64::from));
    let first = digits.next()??;
    let mantissa = digits.try_fold(first, |sum, digit| Some(sum * 16.0 + digit?))?;
    let power = f64::from(power.parse::<i32>().ok()?) - 4.0 * fraction.len() as f64;
    Some(sign * mantissa * power.exp2())
}

/// `string(value)`.
pub(super) fn to_text(value: Value<'_>) -> Result<std::string::String, EvalError> {
    Ok(match value {
        String(text) => text.into(),
        Bool(value) => value.to_string(),
        Int(value) => value.to_string(),
        Uint(value) => value.to_string(),
        Double(value) => double_text(value),
        Bytes(bytes) => str::from_utf8(bytes)
            .map_err(|_| EvalError::new("the bytes are not UTF-8"))?
            .into(),
        Duration(length) => format!("{}s", SignedDuration::from_nanos(length).as_secs_f64()),
        Timestamp(time) => time.to_string(),
        Ip(address) => address.to_string(),
        Cidr(range) => range.to_string(),
        Type(name) => name.into(),
        _ => return Err(value.is_not("something that can be a string")),
    })
}

/// As Go's `%g` writes it.
fn double_text(value: f64) -> std::string::String {
    let scientific = format!("{value:e}");
    let parts = scientific
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)));
    match parts {
        Some((_, -4..6)) => value.to_string(),
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None if value.is_nan() => "NaN".into(),
        None => if value > 0.0 { "+Inf" } else { "-Inf" }.into(),
    }
}
